//! The classic statistics of a permutation: fixed points, cycles, descents and patterns.

use itertools::Itertools;

use super::logic::sieve;
use crate::counting::explanation::condition::{MeasureTest, allowed, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, number, power, product, series,
};
use crate::counting::explanation::listing::{partitions, try_filter};
use crate::counting::explanation::method::RECURRENCE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::number::{Number, mahonian_row};
use crate::counting::value::Value;

pub(super) fn by_statistic(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && !draw.items.has_copies() && draw.size > 0)?;
    let (size, tests, letter) = (draw.size, &problem.tests, solver.wording.unused_name("k"));
    let values = |is_measure: &dyn Fn(&Term) -> bool, range| {
        allowed(tests, is_measure, range).filter(|values| !values.is_empty() && !tests.is_empty())
    };
    let is_own = |part: &Term| {
        measure_of(part).is_some_and(
            |(_, items)| matches!(items[..], [Value::Collection(items)] if items.letters() == size),
        )
    };
    let is_cycles = |part: &Term| matches!(part, Term::Apply(Op::Reduce(Reduce::Size), list) if list.iter().all(|list| is(list, Measure::CycleType) && is_own(list)));
    let triangle = |name: &str, why: &str, what: &str, values: Vec<i128>| {
        let total = series(&letter, &values, |k| Formula::call(name, [number(size), k]));
        Derivation::one_step(
            RECURRENCE,
            format!(
                "Here there are {size} items, and the number of {what} is {}",
                choice_of(&values)
            ),
            total,
        )
        .prefaced(why)
    };
    if let Some(fixed) = values(&|part| is(part, Measure::Fixed) && is_own(part), 0..=size) {
        Some(if fixed == [0] {
            derangements(solver, size)
        } else {
            with_fixed_points(&letter, size, &fixed)
        })
    } else if let Some(cycles) = values(&is_cycles, 1..=size) {
        let why = "The last of n items is a cycle by itself, or follows one of the other n - 1 in a cycle. So the count with k cycles is the Stirling number stirling1(n, k) = stirling1(n - 1, k - 1) + (n - 1) * stirling1(n - 1, k)";
        Some(triangle("stirling1", why, "cycles", cycles))
    } else if let Some(turns) = values(
        &|part| {
            is(part, Measure::Descents { ring: false })
                || is(part, Measure::Ascents { ring: false })
        },
        0..=size - 1,
    ) {
        let why = "Putting the largest of n items into an order of the rest adds one descent or none. So the count with k descents, or by symmetry k ascents, is the Eulerian number eulerian(n, k) = (k + 1) * eulerian(n - 1, k) + (n - k) * eulerian(n - 1, k - 1)";
        Some(triangle("eulerian", why, "them", turns))
    } else if let Some(inversions) = values(
        &|part| is(part, Measure::Inversions) && size <= 60,
        0..=size.min(60) * (size.min(60) - 1) / 2,
    ) {
        with_inversions(solver, size, inversions.into_iter().exactly_one().ok()?)
    } else {
        let (Measure::Avoids, pattern) = measure_of(tests.iter().exactly_one().ok()?)? else {
            return None;
        };
        pattern
            .first()?
            .to_entries()
            .ok()
            .filter(|pattern| pattern.len() == 3 && pattern.iter().all_unique())?;
        let why = "To avoid 1 3 2, all that stands before the largest item must be above all that stands after it, and each side must avoid the pattern too. That is the recurrence of the Catalan numbers, and it is a theorem that every pattern of three gives the same count";
        Some(
            Derivation::one_step(
                RECURRENCE,
                format!("For {size} items"),
                Formula::call("catalan", [number(size)]),
            )
            .prefaced(why),
        )
    }
}

fn derangements(solver: &Solver, size: i128) -> Derivation {
    let j = solver.wording.unused_name("j");
    let all = format!("With no condition, arrange all {size} items");
    let each = format!(
        "There are C({size}, {j}) ways to pick {j} items to stay in their own places, and then ({size} - {j})! ways to arrange the rest"
    );
    sieve(&j, size, [all, each], |held| {
        binomial(size, held.clone()) * factorial((number(size) - held).evaluated())
    })
}

/// A condition on the lengths of the cycles: a case for each list of lengths that passes.
pub(super) fn by_cycles(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let size = problem
        .draw()
        .filter(|draw| draw.is_permutation() && !draw.items.has_copies())?
        .size;
    let measure_test = MeasureTest::of(&problem.tests, |part| is(part, Measure::CycleType))
        .filter(|measure_test| measure_test.measures.len() == 1)?;
    let passes = |lengths: &Vec<i128>| {
        measure_test.holds(
            [Value::list(lengths.iter().copied().map(Value::number))],
            None,
        )
    };
    let types = try_filter(partitions(size, size)?, passes)
        .filter(|types| (1..=10).contains(&types.len()))?;
    let row = |lengths: &Vec<i128>| {
        let same = lengths
            .iter()
            .dedup_with_count()
            .map(|(alike, length)| power(*length, alike as i128) * factorial(alike as i128));
        (
            vec![lengths.iter().join(" + ")],
            factorial(size) / product(same),
        )
    };
    let words = format!(
        "Line up the {size} items and cut the line into cycles. Divide by the ways to start each cycle, and to swap cycles of one length"
    );
    Some(
        Derivation::tabulating(words, &["lengths"], types.iter().map(row).collect())
            .with_method("the division rule"),
    )
}

fn with_fixed_points(letter: &str, size: i128, fixed: &[i128]) -> Derivation {
    let total = series(letter, fixed, |held| {
        binomial(size, held.clone())
            * Formula::call("derangements", [(number(size) - held).evaluated()])
    });
    let steps = [
        Step::says(
            "By inclusion-exclusion, m items can all be moved from their own places in derangements(m) = m! (1 - 1/1! + 1/2! - … ± 1/m!) ways",
        ),
        Step::gives(
            format!(
                "Choose the {} of the {size} items that stay in their own places, and move all the rest",
                choice_of(fixed)
            ),
            &total,
        ),
    ];
    Derivation::new("derangements", steps, total)
}

fn with_inversions(solver: &Solver, size: i128, inversions: i128) -> Option<Derivation> {
    let [f, n, k, j] = ["f", "n", "k", "j"].map(|name| solver.wording.unused_name(name));
    let value = Number::from(
        mahonian_row(size as usize)
            .ok()?
            .get(inversions as usize)?
            .clone(),
    );
    let step = format!("sum({j} in 0..{n} - 1: {f}({n} - 1, {k} - {j}))");
    let rule =
        format!("({n}, {k}) = if {k} = 0 then 1 else if {k} < 0 or {n} = 0 then 0 else {step}");
    let words = format!(
        "Let {f}({n}, {k}) count the orders of {n} items with {k} inversions, so {f}({n}, 0) = 1. The largest item adds an inversion for each of the {j} items after it"
    );
    let total = Formula::recurrence(&f, &rule, &[size, inversions], value);
    let steps = [
        Step {
            working: Some(format!("{f}({n}, {k}) = {step}")),
            ..Step::says(words)
        },
        Step::gives("Work up from 1 item", &total),
    ];
    Some(Derivation::new(RECURRENCE, steps, total))
}
