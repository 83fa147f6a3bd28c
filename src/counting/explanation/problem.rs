//! A question as the rules see it: a family, and a list of tests in normal form.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::draw::Draw;
use super::effort::{spend, spend_on};
use crate::counting::family::{Arrangements, Family, Selections, Words};
use crate::counting::measure::{Member, Term, unfolded};
use crate::counting::query::Query;
use crate::counting::symmetry::Group;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// What a rule is asked to count.
#[derive(Clone)]
pub(crate) struct Problem {
    pub family: Family,
    /// All of them must hold. They are in normal form, and no two are the same.
    pub tests: Vec<Term>,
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
            symmetry: query.symmetry.clone(),
            is_labelled: question.as_drawn,
            splits: 0,
        };
        problem.with([question.condition.clone()])
    }

    /// The same family under these tests alone.
    pub fn with(&self, tests: impl IntoIterator<Item = Term>) -> Problem {
        let size = self.family.facts().size;
        let whole = unfolded(&Term::all(tests), size);
        Problem {
            tests: distinct_conjuncts(&whole),
            ..self.clone()
        }
    }

    /// The same family under these tests as well as its own.
    pub fn and(&self, tests: impl IntoIterator<Item = Term>) -> Problem {
        self.with(self.tests.iter().cloned().chain(tests))
    }

    /// Another family under these tests alone.
    pub fn with_family(
        &self,
        family: impl Into<Family>,
        tests: impl IntoIterator<Item = Term>,
    ) -> Problem {
        let problem = Problem {
            family: family.into(),
            ..self.clone()
        };
        problem.with(tests)
    }

    /// The same problem up to another symmetry, or none.
    pub fn with_symmetry(&self, group: Option<Group>) -> Problem {
        Problem {
            symmetry: group.map(Arc::new),
            ..self.clone()
        }
    }

    /// Draws in the manner of `draw` from another pool, under these tests alone.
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

    /// The tests that pass `is_taken`, and the rest.
    pub fn partition_tests(&self, is_taken: impl Fn(&Term) -> bool) -> (Vec<Term>, Vec<Term>) {
        self.tests.iter().cloned().partition(is_taken)
    }

    /// The tests but the one at this place in the list.
    pub fn tests_except(&self, at: usize) -> Vec<Term> {
        let tests = self.tests.iter().enumerate();
        let others = tests.filter(|(other, _)| *other != at);
        others.map(|(_, test)| test.clone()).collect()
    }

    /// Whether a member with these entries passes every one of these tests. `None` if a test fails
    /// to tell, or the search has run out of steps.
    pub fn passes(&self, tests: &[Term], entries: impl IntoIterator<Item = Value>) -> Option<bool> {
        const ENTRIES_PER_STEP: usize = 16;
        let entries = Vec::from_iter(entries);
        spend(entries.len() / ENTRIES_PER_STEP)?;
        let member = Member::of(entries);
        for test in tests {
            spend_on(test)?;
            let outcome = test.evaluate(&member).ok()?;
            if !outcome.as_bool().ok()? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether a value may stand at this place from 0, by tests that see no other place.
    pub fn passes_at(&self, tests: &[Term], place: usize, value: &Value) -> Option<bool> {
        self.passes(tests, vec![value.clone(); place + 1])
    }

    /// The sizes that a `perm`, `words` or `choose` may have.
    pub fn sizes(&self) -> Option<RangeInclusive<i128>> {
        Some(self.family.pool()?.sizes.clone())
    }

    /// The family as a draw, if it is a `perm`, `words` or `choose` of one size.
    pub fn draw(&self) -> Option<Draw> {
        let sizes = self.sizes()?;
        if sizes.start() != sizes.end() {
            return None;
        }
        self.draw_of_any_size()
    }

    /// The same for any range of sizes. The draw's size is the least of them.
    pub fn draw_of_any_size(&self) -> Option<Draw> {
        Draw::of(&self.family, self.is_labelled)
    }
}

/// The parts that `and` joins, each once.
fn distinct_conjuncts(condition: &Term) -> Vec<Term> {
    let mut distinct = Vec::new();
    for part in condition.conjuncts() {
        if !distinct.contains(part) {
            distinct.push(part.clone());
        }
    }
    distinct
}
