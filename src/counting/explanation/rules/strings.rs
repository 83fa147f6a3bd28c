//! Words with a condition on their runs, on a kind that is kept apart, or on whether counts are even.

use itertools::Itertools;

use super::draws::kind_counted;
use crate::counting::explanation::condition::{MeasureTest, allowed, is, measure_of, period};
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::{binomial, number, power, series, signed_sum};
use crate::counting::explanation::problem::Problem;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{choice_of, listed};
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Reduce, Term};

fn words(problem: &Problem) -> Option<Draw> {
    problem.draw().filter(|draw| {
        draw.is_ordered && draw.repeats && draw.size > 0 && !problem.tests.is_empty()
    })
}

/// So many of one kind, with no two of them side by side.
pub(super) fn gaps(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = words(problem)?;
    let (apart, rest) = problem.partition_tests(|test| is(test, Measure::Apart { ring: false }));
    let kind = *measure_of(
        apart
            .iter()
            .exactly_one()
            .ok()
            .filter(|_| !rest.is_empty())?,
    )?
    .1
    .first()?;
    let (own, size) = (draw.of_kind(kind)?.len() as i128, draw.size);
    let taken = allowed(
        &rest,
        |part| is(part, Measure::CountOf) && kind_counted(part) == Some(kind),
        0..=(size + 1) / 2,
    )?;
    let (k, name, others) = (
        solver.wording.unused_name("k"),
        solver.wording.kind(kind),
        draw.stock - own,
    );
    let total = series(&k, &taken, |taken| {
        let left = (number(size) - taken.clone()).evaluated();
        binomial((left.clone() + 1).evaluated(), taken.clone())
            * power(own, taken)
            * power(others, left)
    });
    let (these, gaps) = match taken[..] {
        [] => {
            return Some(Derivation::impossible(format!(
                "There is no room to keep so many of {name} apart"
            )));
        }
        [only] => (
            format!("Set the {only} of {name} aside"),
            format!(
                "The other {} make {} gaps, counting the two ends. Choose {only} of them",
                size - only,
                size - only + 1
            ),
        ),
        _ => (
            format!("The count {k} of {name} is {}", choice_of(&taken)),
            format!(
                "The others make {} - {k} gaps, counting the two ends. Choose {k} of them",
                size + 1
            ),
        ),
    };
    let filling = if own > 1 || others > 1 {
        ", and then what goes in each place"
    } else {
        ""
    };
    Some(Derivation::one_step("filling gaps", format!("{gaps}{filling}"), total).prefaced(these))
}

pub(super) fn is_of_runs(term: &Term, reduce: Reduce) -> bool {
    let is_runs = |list: &Term| matches!(measure_of(list), Some((Measure::Runs { ring: false }, kinds)) if kinds.is_empty());
    matches!(term, Term::Apply(op, list) if *op == reduce.into() && list.iter().all(is_runs))
}

/// A set number of runs.
pub(super) fn runs(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Draw { size, stock, .. } =
        words(problem).filter(|draw| !draw.items.has_copies() && draw.stock > 1)?;

    let changes = allowed(
        &problem.tests,
        |part| is_of_runs(part, Reduce::Size),
        1..=size,
    )
    .filter(|runs| !runs.is_empty())?
    .iter()
    .map(|runs| runs - 1)
    .collect_vec();
    let later = series(&solver.wording.unused_name("k"), &changes, |changes| {
        binomial(size - 1, changes.clone()) * power(stock - 1, changes)
    });
    let words = format!(
        "A new run starts at {} of the other {} places. Choose those, and for each a value that differs from the one before",
        choice_of(&changes),
        size - 1
    );
    Some(Derivation::multiplying([
        (
            format!("Pick the first {}", solver.wording.noun),
            number(stock),
        ),
        (words, later),
    ]))
}

/// The counts of a few kinds that share no item must each be even or odd.
pub(super) fn parities(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = words(problem).filter(|draw| problem.tests.len() <= 3 && draw.size > 5)?;
    let parity = |test: &Term| {
        let tests = std::slice::from_ref(test);
        let count = MeasureTest::of(tests, |part| is(part, Measure::CountOf))?
            .measures
            .into_iter()
            .exactly_one()
            .ok()?;
        period(tests, &count).filter(|period| *period == 2)?;
        let wanted = allowed(tests, |part| *part == count, 0..=1)?
            .into_iter()
            .exactly_one()
            .ok()?;
        let kind = kind_counted(&count)?;
        Some((solver.wording.kind(kind), draw.of_kind(kind)?, wanted == 1))
    };
    let kinds = problem
        .tests
        .iter()
        .map(parity)
        .collect::<Option<Vec<_>>>()?;
    kinds
        .iter()
        .flat_map(|(_, objects, _)| objects.iter().unique())
        .all_unique()
        .then_some(())?;
    let term = |negated: Vec<&(String, Vec<_>, bool)>| {
        let worth = draw.stock
            - 2 * negated
                .iter()
                .map(|(_, objects, _)| objects.len() as i128)
                .sum::<i128>();
        (
            negated.iter().filter(|(.., is_odd)| *is_odd).count() % 2 == 0,
            power(worth, draw.size),
        )
    };
    let total = signed_sum(
        kinds
            .iter()
            .powerset()
            .map(term)
            .filter(|(_, term)| !term.is_zero()),
    ) / (1 << kinds.len());
    let names = listed(kinds.iter().map(|(name, ..)| name.clone()));
    let opening = format!(
        "Give each item the weight 1 or -1, and each sequence the product of its weights. Then all the sequences together weigh (the sum of the weights)^{}, and a kind with weight -1 changes the sign just if its count is odd",
        draw.size
    );
    let words = format!(
        "Average over the {} ways to weigh {names}, changing the sign where an odd count is wanted. The unwanted sequences cancel",
        1 << kinds.len()
    );
    Some(Derivation::one_step("cancelling signs", words, total).prefaced(opening))
}
