//! A question as the rules see it: a family, and a list of tests in a standard form.

use std::sync::Arc;

use super::condition::{self, conjuncts};
use super::draw::Draw;
use crate::counting::family::{Arrangements, Family, Selections, Words};
use crate::counting::measure::{Member, Term};
use crate::counting::query::Query;
use crate::counting::symmetry::Group;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value};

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
        let whole = condition::standard(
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
    pub fn with_family(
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
    pub fn partition_tests(&self, is_taken: impl Fn(&Term) -> bool) -> (Vec<Term>, Vec<Term>) {
        self.tests.iter().cloned().partition(is_taken)
    }

    /// The tests but the one at this place in the list.
    pub fn tests_except(&self, at: usize) -> Vec<Term> {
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
            (true, true) => self.with_family(Words(pool), tests),
            (true, false) => self.with_family(Arrangements::new(pool), tests),
            (false, repeats) => self.with_family(Selections::new(pool, repeats), tests),
        }
    }
}
