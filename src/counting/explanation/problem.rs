//! A question as the rules see it: a family, and a list of tests in a standard form.

use std::sync::Arc;

use super::clue::{self, conjuncts};
use crate::counting::family::{Arrangements, Family, Selections, Words};
use crate::counting::measure::{Member, Term};
use crate::counting::query::Query;
use crate::counting::symmetry::Group;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value, belongs};

/// Rules look at each item of a collection only if it has no more than this.
pub(super) const MOST_LISTED: i128 = 2000;

#[derive(Clone)]
pub(super) struct Problem {
    pub family: Family,
    /// All of them must hold.
    pub tests: Vec<Term>,
    pub order: Option<Arc<Collection>>,
    pub symmetry: Option<Arc<Group>>,
    /// Copies of an item count as separate objects.
    pub is_labelled: bool,
    /// How many entries have been tried value by value to get here.
    pub splits: u8,
}

/// A `perm`, `words` or `choose` of one size.
#[derive(Clone)]
pub(super) struct Draw {
    /// It has copies only where they matter.
    pub items: Arc<Collection>,
    pub size: i128,
    /// How many items there are, copies included.
    pub stock: i128,
    pub is_ordered: bool,
    pub repeats: bool,
    /// It has copies, and they cannot be told apart.
    pub is_multiset: bool,
}

impl Problem {
    pub fn of(query: &Query) -> Problem {
        let question = &query.question;
        let problem = Problem {
            family: question.family.clone(),
            tests: Vec::new(),
            order: question.order.clone(),
            symmetry: query.symmetry.clone(),
            is_labelled: question.as_drawn,
            splits: 0,
        };
        problem.with([question.condition.clone()])
    }

    /// The same family under these tests alone.
    pub fn with(&self, tests: impl IntoIterator<Item = Term>) -> Problem {
        let whole = clue::standard(
            &Term::all(tests),
            self.family.facts().size,
            self.order.as_deref(),
        );
        Problem {
            tests: conjuncts(whole),
            ..self.clone()
        }
    }

    pub fn and(&self, tests: impl IntoIterator<Item = Term>) -> Problem {
        self.with(self.tests.iter().cloned().chain(tests))
    }

    /// Another family under these tests.
    pub fn about(
        &self,
        family: impl Into<Family>,
        tests: impl IntoIterator<Item = Term>,
    ) -> Problem {
        Problem {
            family: family.into(),
            ..self.clone()
        }
        .with(tests)
    }

    /// The tests that pass `is_taken`, and the rest.
    pub fn split(&self, is_taken: impl Fn(&Term) -> bool) -> (Vec<Term>, Vec<Term>) {
        self.tests.iter().cloned().partition(is_taken)
    }

    /// The tests but the one at this place in the list.
    pub fn except(&self, at: usize) -> Vec<Term> {
        self.tests
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != at)
            .map(|(_, test)| test.clone())
            .collect()
    }

    /// Whether a member with these entries passes every one of these tests.
    pub fn passes(&self, tests: &[Term], entries: impl IntoIterator<Item = Value>) -> Option<bool> {
        let member = Member::of(entries);
        let passes = |test: &Term| {
            test.evaluate(&member, self.order.as_deref())
                .ok()?
                .as_bool()
                .ok()
        };
        tests
            .iter()
            .map(passes)
            .find(|outcome| *outcome != Some(true))
            .unwrap_or(Some(true))
    }

    pub fn draw(&self) -> Option<Draw> {
        self.family
            .pool()
            .filter(|pool| pool.sizes.start() == pool.sizes.end())?;
        self.draw_of_any_size()
    }

    /// The size is the least that the family allows.
    pub fn draw_of_any_size(&self) -> Option<Draw> {
        let pool = self.family.pool()?;
        let (is_ordered, repeats) = match (
            self.family.downcast::<Arrangements>(),
            self.family.downcast::<Selections>(),
        ) {
            (Some(orders), _) => orders.strides.is_empty().then_some((true, false))?,
            (_, Some(selections)) => (false, selections.with_repeats),
            _ => self.family.downcast::<Words>().map(|_| (true, true))?,
        };
        let ignores_copies = repeats && !(self.is_labelled && is_ordered);
        let items = if ignores_copies {
            Arc::new(pool.items.without_copies())
        } else {
            pool.items.clone()
        };
        let (stock, is_multiset) = (
            items.size().to_i128()?,
            items.has_copies() && !self.is_labelled,
        );
        Some(Draw {
            items,
            size: *pool.sizes.start(),
            stock,
            is_ordered,
            repeats,
            is_multiset,
        })
    }

    /// Draws in the manner of `draw` from another pool.
    pub fn drawing(
        &self,
        draw: &Draw,
        pool: Pool,
        tests: impl IntoIterator<Item = Term>,
    ) -> Problem {
        match (draw.is_ordered, draw.repeats) {
            (true, true) => self.about(Words(pool), tests),
            (true, false) => self.about(Arrangements::new(pool), tests),
            (false, repeats) => self.about(Selections::new(pool, repeats), tests),
        }
    }
}

impl Draw {
    /// Every copy of every item.
    pub fn objects(&self) -> Option<Vec<Value>> {
        (self.stock <= MOST_LISTED).then(|| self.items.iter().collect())
    }

    pub fn of_kind(&self, kind: &Value) -> Option<Vec<Value>> {
        keep(self.objects()?, |object| belongs(object, kind).ok())
    }

    /// Whether it puts all of its items in order.
    pub fn is_permutation(&self) -> bool {
        self.is_ordered && !self.repeats && self.size == self.stock
    }

    pub fn copies(&self) -> Option<Vec<(Value, i128)>> {
        let letters = Some(self.items.letters()).filter(|letters| *letters <= MOST_LISTED)?;
        Some(
            (0..letters)
                .map(|letter| (self.items.item(letter), self.items.copies(letter)))
                .collect(),
        )
    }
}

pub(super) fn pool(objects: impl IntoIterator<Item = Value>, size: i128) -> Pool {
    Pool {
        items: Arc::new(objects.into_iter().collect()),
        sizes: size..=size,
    }
}

/// The things that pass, unless the test fails to tell for one.
pub(super) fn keep<T>(
    things: impl IntoIterator<Item = T>,
    passes: impl Fn(&T) -> Option<bool>,
) -> Option<Vec<T>> {
    things.into_iter().try_fold(Vec::new(), |mut kept, thing| {
        kept.extend(passes(&thing)?.then_some(thing));
        Some(kept)
    })
}

/// Every way to write `total` as one number for each limit, with none above its limit, unless there are very many.
pub(super) fn shares(total: i128, limits: &[i128]) -> Option<Vec<Vec<i128>>> {
    const MOST_SHARES: usize = 30_000;
    let mut shares = vec![(Vec::new(), total)];
    for (at, limit) in limits.iter().enumerate() {
        let room = limits
            .iter()
            .skip(at + 1)
            .fold(0, |room: i128, later| room.saturating_add(*later));
        let longer = shares.iter().flat_map(|(start, left): &(Vec<i128>, i128)| {
            ((left - room).max(0)..=*left.min(limit))
                .map(move |next| ([start, &[next][..]].concat(), left - next))
        });
        shares = Some(longer.take(MOST_SHARES + 1).collect::<Vec<_>>())
            .filter(|all| all.len() <= MOST_SHARES)?;
    }
    Some(
        shares
            .into_iter()
            .filter(|(_, left)| *left == 0)
            .map(|(share, _)| share)
            .collect(),
    )
}

/// Every partition of `total` into at most `parts` parts, largest first, unless there are very many.
pub(super) fn partitions(total: i128, parts: i128) -> Option<Vec<Vec<i128>>> {
    const MOST_STEPS: usize = 30_000;
    let (mut open, mut found) = (vec![(Vec::new(), total)], Vec::new());
    for _ in 0..MOST_STEPS {
        let Some((start, left)): Option<(Vec<i128>, i128)> = open.pop() else {
            return Some(found);
        };
        let room = parts - start.len() as i128;
        if left == 0 {
            found.push(start);
        } else if room > 0 && left <= MOST_LISTED {
            let sizes = (left - 1) / room + 1..=start.last().map_or(left, |last| left.min(*last));
            open.extend(sizes.map(|next| ([&start[..], &[next]].concat(), left - next)));
        } else if room > 0 {
            break;
        }
    }
    None
}
