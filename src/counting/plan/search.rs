//! The route that always applies: visit every member that pruning leaves, on every core.

use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::counting::budget::{self, Budget};
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use crate::counting::walk::{self, Step, Walk};

/// A search that ends within so many steps is not worth sharing out.
const SHORT: u64 = 20_000;

pub(super) fn count(question: &Question, prefix: &[Choice]) -> Result<BigUint> {
    let add = |total: &mut BigUint, member: &[Choice]| {
        if question.as_drawn {
            *total += question.weight(member)?
        } else {
            *total += 1_u8
        }
        Ok(())
    };
    Ok(visit(question, prefix, add)?.into_iter().sum())
}

pub(super) fn tally(question: &Question, key: &Term) -> Result<Vec<(Value, BigUint)>> {
    type Rows = IndexMap<Value, BigUint, FxBuildHasher>;
    let add = |rows: &mut Rows, member: &[Choice]| {
        *rows.entry(question.measure(key, member)?).or_default() += question.weight(member)?;
        Ok(())
    };
    Ok(super::merged(
        visit(question, &[], add)?.into_iter().flatten(),
    ))
}

/// Adds each member that starts with `prefix` to one of several parts.
fn visit<T: Default + Send>(
    question: &Question,
    prefix: &[Choice],
    add: impl Fn(&mut T, &[Choice]) -> Result<()> + Sync,
) -> Result<Vec<T>> {
    const PIECES: usize = 512;
    let (mut walk, mut first) = (Walk::pruned(question), T::default());
    walk.confine(prefix)?;
    loop {
        match walk.advance_within(SHORT)? {
            Some(true) => add(&mut first, walk.choices())?,
            Some(false) => return Ok(vec![first]),
            None => break,
        }
    }
    budget::working_on("searching member by member", None);
    forecast(
        question,
        Walk::pruned(question).estimate(prefix)?,
        "this search",
    );
    let (pieces, budget, done) = (
        pieces(&mut walk, prefix, PIECES)?,
        Budget::current(),
        AtomicUsize::new(0),
    );
    let search = |(mut walk, mut part): (Option<Walk>, T), piece: &Piece| {
        budget.enter(|| {
            let cursor = walk.get_or_insert_with(|| Walk::pruned(question));
            cursor.confine(&piece.prefix)?;
            if !piece.is_whole {
                cursor.skip_subtree();
            }
            while cursor.advance()? {
                add(&mut part, cursor.choices())?;
            }
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            budget::working_on(
                "searching member by member",
                Some(done as f64 / pieces.len() as f64),
            );
            Ok((walk, part))
        })
    };
    let runs: Result<_> = crate::host::try_fold(&pieces, || (None, T::default()), search);
    Ok(runs?.into_iter().map(|(_, part)| part).collect())
}

/// A prefix with all that lies below it, or by itself.
pub(crate) struct Piece {
    pub prefix: Vec<Choice>,
    is_whole: bool,
}

/// Cuts the tree below `prefix`, at the least depth that gives `wanted` pieces. They are in member order.
pub(crate) fn pieces(walk: &mut Walk, prefix: &[Choice], wanted: usize) -> Result<Vec<Piece>> {
    const DEEPEST: usize = 64;
    let patience = 200_000 + 50 * wanted as u64;
    let mut best = vec![Piece {
        prefix: prefix.to_vec(),
        is_whole: true,
    }];
    for depth in (prefix.len() + 1..).take(DEEPEST) {
        let (mut cut, start) = (Vec::new(), walk.steps);
        walk.confine(prefix)?;
        loop {
            match walk.step()? {
                _ if walk.steps - start > patience => return Ok(best),
                Step::Finished => break,
                Step::Entered if walk.choices().len() == depth => {
                    walk.skip_subtree();
                    cut.push(Piece {
                        prefix: walk.choices().to_vec(),
                        is_whole: true,
                    });
                }
                Step::Entered if walk.is_member()? => cut.push(Piece {
                    prefix: walk.choices().to_vec(),
                    is_whole: false,
                }),
                _ => {}
            }
        }
        best = cut;
        if best.len() >= wanted || best.iter().all(|piece| !piece.is_whole) {
            break;
        }
    }
    Ok(best)
}

/// Says so if a search of so many steps would take years, and which part of the condition is to blame.
pub(super) fn forecast(question: &Question, steps: f64, search: &str) {
    const STEPS_IN_A_YEAR: f64 = 1e14;
    if steps < 2.0 * STEPS_IN_A_YEAR {
        return;
    }
    let hardest = walk::hardest(question);
    let is_hardest = |test: &Term| test.conjuncts().iter().any(|part| hardest.contains(part));
    let blamed = question.wording.iter().filter(|(test, _)| is_hardest(test));
    let reason = match blamed.map(|(_, text)| format!("`{text}`")).join(" and ") {
        blamed if blamed.is_empty() => "no shortcut is known for this question".to_owned(),
        blamed => format!("no shortcut is known for {blamed} on this family"),
    };
    let years = (steps / STEPS_IN_A_YEAR).log10();
    let time = if years < 2.0 {
        "years".to_owned()
    } else {
        format!("over 10^{:.0} years", years.floor().min(300.0))
    };
    budget::report(|progress| {
        progress.forecast = Some(format!("{search} would take {time}: {reason}"))
    });
}
