//! The terms of inclusion-exclusion: the ways in which one, two, three… tests can hold at once.
//!
//! A member that passes m of the tests is in C(m, k) overlaps of k tests. With alternating signs
//! those add up to 1 for every m > 0, so each such member is added, or taken away, just once.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, number, signed_sum};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::Term;

/// The overlaps that have members, those of fewer tests first.
pub(super) struct Overlaps(Vec<Overlap>);

/// Sets of equally many tests whose counts have the same formula.
struct Overlap {
    /// The first such set.
    tests: Vec<Term>,
    /// Of the count of the members that pass all of `tests`.
    derivation: Derivation,
    other_sets: Vec<Vec<Term>>,
}

/// What is done with the overlaps of an odd number of tests. The others get the opposite.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OddOverlaps {
    Added,
    TakenAway,
}

impl Overlaps {
    /// Solves the problem under each set of the tests. If no k of them hold at once then no more
    /// do, so it stops there.
    pub fn of(solver: &Solver, problem: &Problem, tests: &[Term]) -> Option<Overlaps> {
        let mut overlaps = Vec::new();
        for at_once in 1..=tests.len() {
            let found = overlaps_of_size(solver, problem, tests, at_once)?;
            if found.is_empty() {
                break;
            }
            overlaps.extend(found);
        }
        Some(Overlaps(overlaps))
    }

    /// The most tests that a member passes.
    pub fn most_at_once(&self) -> usize {
        self.0.last().map_or(0, |overlap| overlap.tests.len())
    }

    /// `start`, with the overlaps added and taken away in turn.
    pub fn total(&self, start: Formula, odd: OddOverlaps) -> Formula {
        let mut terms = vec![(true, start)];
        for overlap in &self.0 {
            let is_added = overlap.is_odd() == (odd == OddOverlaps::Added);
            let members = number(overlap.sets()) * overlap.derivation.formula.clone();
            terms.push((is_added, members));
        }
        signed_sum(terms)
    }

    /// A part for each overlap, under a sentence that opens with the verb for its number of tests.
    pub fn parts(
        &self,
        wording: &Wording,
        odd_verb: &str,
        even_verb: &str,
    ) -> Vec<(String, Derivation)> {
        let verb = |overlap: &Overlap| {
            if overlap.is_odd() {
                odd_verb
            } else {
                even_verb
            }
        };
        self.0
            .iter()
            .map(|overlap| overlap.part(wording, verb(overlap)))
            .collect()
    }
}

/// The overlaps of `at_once` of the tests that have members.
fn overlaps_of_size(
    solver: &Solver,
    problem: &Problem,
    tests: &[Term],
    at_once: usize,
) -> Option<Vec<Overlap>> {
    let mut by_formula: IndexMap<String, Overlap> = IndexMap::new();
    for tests in tests.iter().cloned().combinations(at_once) {
        let derivation = solver.solve(&problem.and(tests.clone()))?;
        if derivation.formula.is_zero() {
            continue;
        }
        let script = derivation.formula.script();
        if let Some(alike) = by_formula.get_mut(&script) {
            alike.other_sets.push(tests);
            continue;
        }
        let overlap = Overlap {
            tests,
            derivation,
            other_sets: Vec::new(),
        };
        by_formula.insert(script, overlap);
    }
    Some(by_formula.into_values().collect())
}

impl Overlap {
    fn is_odd(&self) -> bool {
        self.tests.len() % 2 == 1
    }

    /// How many sets of tests it stands for.
    fn sets(&self) -> usize {
        1 + self.other_sets.len()
    }

    /// Derives the count for the first set of tests, and multiplies by the number of sets.
    fn part(&self, wording: &Wording, verb: &str) -> (String, Derivation) {
        let heading = format!("{verb} those where {}", wording.clauses(&self.tests));
        let derivation = self.derivation.clone();
        let multiply = |each| number(self.sets()) * each;
        match &self.other_sets[..] {
            [] => (heading, derivation),
            [other] if other.len() == 1 => {
                let other = wording.clauses(other);
                let heading = format!("{heading}, and those where {other}");
                let words = format!("There are as many where {other}, so double that");
                (heading, derivation.followed_by(words, multiply))
            }
            _ => {
                let heading = format!("{heading}, and the like");
                (
                    heading,
                    derivation.followed_by(self.as_many_for_each(), multiply),
                )
            }
        }
    }

    /// The sentence that multiplies by the number of sets.
    fn as_many_for_each(&self) -> String {
        let what = match self.tests.len() {
            1 => "conditions".to_owned(),
            2 => "pairs of conditions".to_owned(),
            size => format!("sets of {size} conditions"),
        };
        format!(
            "There are as many for each of {} such {what}, so multiply",
            self.sets()
        )
    }
}
