//! The terms of inclusion-exclusion: the ways in which one, two, three… tests can hold at once.
//!
//! A member that passes m of the tests is in C(m, k) overlaps of k tests. With alternating signs
//! those add up to 1 for every m > 0, so each such member is added, or taken away, just once.

use indexmap::IndexMap;
use itertools::Itertools;

use super::sieve::OddOverlaps;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::counted;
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

    /// A part for each overlap, under a sentence that says what is done with `those` that are in it.
    pub fn parts(
        &self,
        wording: &Wording,
        odd: OddOverlaps,
        those: &str,
    ) -> Vec<(String, Derivation)> {
        let part = |overlap: &Overlap| {
            let (tests, derivation) = overlap.part(wording);
            let heading = odd.instruction(overlap.tests.len(), &format!("{those} where {tests}"));
            (heading, derivation)
        };
        self.0.iter().map(part).collect()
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

    /// The tests in words, and the count for the first set of them times the number of sets.
    fn part(&self, wording: &Wording) -> (String, Derivation) {
        let tests = wording.clauses(&self.tests);
        let derivation = self.derivation.clone();
        let sets = self.sets();
        let (others, words) = match &self.other_sets[..] {
            [] => return (tests, derivation),
            [other] if other.len() == 1 => (
                format!("those where {}", wording.clauses(other)),
                "The other case has as many, so double that".to_owned(),
            ),
            _ => (
                format!("the {} like it", counted(sets as i128 - 1, "other case")),
                format!("Each of the {sets} cases has as many"),
            ),
        };
        let derivation = derivation.followed_by(words, |each| number(sets) * each);
        (format!("{tests}, and {others}"), derivation)
    }
}
