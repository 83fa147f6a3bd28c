//! The sum rule: if each member falls under just one case, the counts of the cases add up.

use std::ops::RangeInclusive;
use std::slice;

use crate::counting::explanation::condition::{IT, allowed, is, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::sum;
use crate::counting::explanation::method::CASES;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::{Compositions, Family};
use crate::counting::measure::{Reduce, Term};
use crate::counting::tree::Pool;

const MOST_CASES: usize = 12;

/// No case at all: a test is false, or stands beside its opposite.
pub(crate) fn impossible(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let tests = &problem.tests;
    let is_contradicted = tests
        .iter()
        .filter_map(Term::denied)
        .any(|test| tests.contains(test));
    if !is_contradicted && !tests.contains(&Term::FALSE) {
        return None;
    }
    Some(Derivation::impossible("The condition can never hold"))
}

/// Solves and adds up cases that do not overlap, each under a few words that say what it is.
pub(crate) fn cases(
    solver: &Solver,
    opening: &str,
    cases: Vec<(String, Problem)>,
) -> Option<Derivation> {
    let mut solved = Vec::new();
    for (words, case) in cases {
        solved.push((words, solver.solve(&case)?));
    }
    added(opening, solved)
}

/// Adds up solved cases that do not overlap, unless too many of them have members.
pub(crate) fn added(opening: &str, mut cases: Vec<(String, Derivation)>) -> Option<Derivation> {
    cases.retain(|(_, case)| !case.formula.is_zero());
    match cases.len() {
        0 => Some(Derivation::impossible(format!(
            "{opening}. No case has any"
        ))),
        1 => {
            let (words, only) = cases.pop()?;
            Some(only.prefaced(format!("{words}. No other case has any")))
        }
        2..=MOST_CASES => {
            let total = sum(cases.iter().map(|(_, case)| case.formula.clone()));
            let branch =
                |(words, case): &(String, Derivation)| (words.clone(), case.formula.summary());
            let tree = Sketch::tree(cases.iter().map(branch).collect());
            let derivation = Derivation::of_parts(CASES, cases, total);
            Some(
                derivation
                    .prefaced(opening)
                    .sketched(tree)
                    .concluding("The cases do not overlap, so add"),
            )
        }
        _ => None,
    }
}

/// A family whose members differ in size has a case for each size.
pub(crate) fn by_size(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_SIZES: usize = 2 * MOST_CASES;
    let possible = varying_sizes(&problem.family)?;
    let (of_size, rest) = problem.partition_tests(sees_only_size);
    let sizes = allowed(&of_size, |part| is(part, Reduce::Size), possible)?;
    if sizes.len() > MOST_SIZES {
        return None;
    }
    let mut each_size = Vec::new();
    for size in sizes {
        let words = format!("Take those with {}", solver.wording.counted_entries(size));
        each_size.push((words, at_size(problem, size, &rest)?));
    }
    cases(solver, "Take cases on the size", each_size)
}

/// The sizes of a draw or of compositions, if they are not fixed.
fn varying_sizes(family: &Family) -> Option<RangeInclusive<i128>> {
    if let Family::Compositions(compositions) = family {
        return compositions
            .parts
            .is_none()
            .then_some(0..=compositions.total);
    }
    let sizes = &family.pool()?.sizes;
    (sizes.start() != sizes.end()).then(|| sizes.clone())
}

/// Whether a test can be settled from the size alone, as is found by trying it at size 0.
fn sees_only_size(test: &Term) -> bool {
    allowed(slice::from_ref(test), |part| is(part, Reduce::Size), 0..=0).is_some()
}

/// The members of the problem's family that have this size and pass these tests.
fn at_size(problem: &Problem, size: i128, tests: &[Term]) -> Option<Problem> {
    let tests = replaced(tests, &Term::of(Reduce::Size, [IT]), &Term::number(size));
    if let Family::Compositions(compositions) = &problem.family {
        let family = Compositions {
            total: compositions.total,
            parts: Some(size),
        };
        return Some(problem.with_family(family, tests));
    }
    let pool = Pool {
        items: problem.family.pool()?.items.clone(),
        sizes: size..=size,
    };
    Some(problem.drawing(&problem.draw_of_any_size()?, pool, tests))
}
