//! The route that always applies: visit every member that pruning leaves, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::blame::blame;
use super::totals::{Rows, merged};
use crate::counting::budget::{self, Budget};
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::value::Value;
use crate::counting::walk::{Step, Walk};
use crate::host;

/// A search that ends within so many steps is not worth sharing out.
const SHORT: u64 = 20_000;
/// A longer one is cut into about so many pieces, so that the cores finish together.
const PIECES: usize = 512;

const ACTIVITY: &str = "searching member by member";

/// The weight of the members that start with `prefix`.
pub(super) fn count(question: &Question, prefix: &[Choice]) -> Result<BigUint> {
    let parts = visit(question, prefix, |total: &mut BigUint, member| {
        if question.as_drawn {
            *total += question.weight(member)?;
        } else {
            *total += 1_u8;
        }
        Ok(())
    })?;
    Ok(parts.into_iter().sum())
}

/// Each value that `key` takes, with the weight of the members that have it.
pub(super) fn tally(question: &Question, key: &Term) -> Result<Rows> {
    type Table = IndexMap<Value, BigUint, FxBuildHasher>;
    let parts = visit(question, &[], |table: &mut Table, member| {
        let value = question.measure(key, member)?;
        *table.entry(value).or_default() += question.weight(member)?;
        Ok(())
    })?;
    Ok(merged(parts.into_iter().flatten()))
}

/// The search, where a counter is wanted.
pub(super) struct Searcher<'a>(pub &'a Question);

impl Counter for Searcher<'_> {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        count(self.0, prefix)
    }
}

/// Adds each member that starts with `prefix` to one of several parts.
fn visit<T: Default + Send>(
    question: &Question,
    prefix: &[Choice],
    add: impl Fn(&mut T, &[Choice]) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let mut walk = Walk::pruned(question);
    let mut whole = T::default();
    walk.confine(prefix)?;
    while let Some(is_found) = walk.advance_within(SHORT)? {
        if !is_found {
            return Ok(vec![whole]);
        }
        add(&mut whole, walk.choices())?;
    }
    budget::working_on(ACTIVITY, None);
    let steps = Walk::pruned(question).estimate(prefix)?;
    forecast(question, steps, "this search");
    visit_in_parallel(question, &pieces(&mut walk, prefix, PIECES)?, add)
}

fn visit_in_parallel<T: Default + Send>(
    question: &Question,
    pieces: &[Piece],
    add: impl Fn(&mut T, &[Choice]) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    let budget = Budget::current();
    let finished = AtomicUsize::new(0);
    // A thread keeps its walk from piece to piece, with the automaton that it has built so far.
    let visit_piece = |(walk, mut part): (Option<Walk>, T), piece: &Piece| {
        let mut walk = walk.unwrap_or_else(|| Walk::pruned(question));
        walk.confine(&piece.prefix)?;
        if !piece.has_subtree {
            walk.skip_subtree();
        }
        while walk.advance()? {
            add(&mut part, walk.choices())?;
        }
        let finished = finished.fetch_add(1, Ordering::Relaxed) + 1;
        budget::working_on(ACTIVITY, Some(finished as f64 / pieces.len() as f64));
        Ok((Some(walk), part))
    };
    let parts: Result<_> = host::try_fold(
        pieces,
        || (None, T::default()),
        |so_far, piece| budget.enter(|| visit_piece(so_far, piece)),
    );
    Ok(parts?.into_iter().map(|(_, part)| part).collect())
}

/// A prefix with all that lies below it, or by itself.
pub(crate) struct Piece {
    pub prefix: Vec<Choice>,
    has_subtree: bool,
}

/// Cuts the tree below `prefix`, at the least depth that gives `wanted` pieces. They are in member
/// order.
pub(crate) fn pieces(walk: &mut Walk, prefix: &[Choice], wanted: usize) -> Result<Vec<Piece>> {
    const DEEPEST: usize = 64;
    let most_steps = 200_000 + 50 * wanted as u64;
    let mut best = vec![Piece {
        prefix: prefix.to_vec(),
        has_subtree: true,
    }];
    for depth in (prefix.len() + 1..).take(DEEPEST) {
        let Some(cut) = cut_at(walk, prefix, depth, most_steps)? else {
            break;
        };
        best = cut;
        if best.len() >= wanted || best.iter().all(|piece| !piece.has_subtree) {
            break;
        }
    }
    Ok(best)
}

/// The prefixes of so many choices, and the members that are shorter. `None` if that takes too
/// long.
fn cut_at(
    walk: &mut Walk,
    prefix: &[Choice],
    depth: usize,
    most_steps: u64,
) -> Result<Option<Vec<Piece>>> {
    let mut cut = Vec::new();
    let start = walk.steps;
    walk.confine(prefix)?;
    loop {
        let step = walk.step()?;
        if walk.steps - start > most_steps {
            return Ok(None);
        }
        let has_subtree = match step {
            Step::Finished => return Ok(Some(cut)),
            Step::Entered if walk.choices().len() == depth => true,
            Step::Entered if walk.is_member()? => false,
            _ => continue,
        };
        if has_subtree {
            walk.skip_subtree();
        }
        cut.push(Piece {
            prefix: walk.choices().to_vec(),
            has_subtree,
        });
    }
}

/// Says so if a search of so many steps would take years, and which part of the condition is to
/// blame. The notice opens with `search`, which names it.
pub(super) fn forecast(question: &Question, steps: f64, search: &str) {
    const STEPS_IN_A_YEAR: f64 = 1e14;
    let years = steps / STEPS_IN_A_YEAR;
    if years < 2.0 {
        return;
    }
    let time = if years < 100.0 {
        "years".to_owned()
    } else {
        format!("over 10^{:.0} years", years.log10().floor().min(300.0))
    };
    let notice = format!("{search} would take {time}: {}", blame(question));
    budget::report(|progress| progress.forecast = Some(notice));
}
