//! The classic statistics of a permutation: fixed points, cycles, descents and inversions.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::logic::{COUNT_ALL, sieve};
use super::recurrence::{equation_step, table_of_values, triangle_of_values};
use crate::counting::explanation::condition::{MeasureTest, allowed, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{
    self, Formula, binomial, factorial, number, power, product, series,
};
use crate::counting::explanation::listing::{partitions, try_filter};
use crate::counting::explanation::method::{COMPLEMENT, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::number::{Number, mahonian_row};
use crate::counting::value::Value;

/// The most items whose inversions are counted.
const MOST_FOR_INVERSIONS: i128 = 60;
const MOST_CYCLE_TYPES: usize = 10;
const DERANGEMENTS: &str = "derangements";

/// What the tests ask about, with the values that pass.
enum Statistic {
    FixedPoints(Vec<i128>),
    Cycles(Vec<i128>),
    DescentsOrAscents(Vec<i128>),
    Inversions(Vec<i128>),
}

/// A condition on one statistic whose distribution has a name.
pub(super) fn by_statistic(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let size = items_permuted(problem).filter(|size| *size > 0)?;
    let wording = &solver.wording;
    Some(match Statistic::of(&problem.tests, size)? {
        Statistic::FixedPoints(fixed) if fixed == [0] => derangements(wording, size),
        Statistic::FixedPoints(fixed) if fixed.iter().copied().eq(1..=size) => {
            with_some_fixed_point(wording, size)
        }
        Statistic::FixedPoints(fixed) => with_fixed_points(wording, size, &fixed),
        Statistic::Cycles(cycles) => STIRLING.derive(wording, size, &cycles),
        Statistic::DescentsOrAscents(descents) => EULERIAN.derive(wording, size, &descents),
        Statistic::Inversions(inversions) => {
            with_inversions(wording, size, inversions.into_iter().exactly_one().ok()?)?
        }
    })
}

/// How many items there are, if the family puts all of some different items in order.
fn items_permuted(problem: &Problem) -> Option<i128> {
    let draw = problem.draw()?;
    (draw.is_permutation() && !draw.items.has_copies()).then_some(draw.size)
}

impl Statistic {
    fn of(tests: &[Term], size: i128) -> Option<Statistic> {
        if tests.is_empty() {
            return None;
        }
        let is_fixed = |term: &Term| is_of_all_items(term, Measure::Fixed, size);
        if let Some(fixed) = passing_values(tests, is_fixed, 0..=size) {
            return Some(Statistic::FixedPoints(fixed));
        }
        let is_cycles = |term: &Term| is_number_of_cycles(term, size);
        if let Some(cycles) = passing_values(tests, is_cycles, 1..=size) {
            return Some(Statistic::Cycles(cycles));
        }
        if let Some(descents) = passing_values(tests, is_descents_or_ascents, 0..=size - 1) {
            return Some(Statistic::DescentsOrAscents(descents));
        }
        let is_inversions = |term: &Term| is(term, Measure::Inversions);
        if size <= MOST_FOR_INVERSIONS
            && let Some(inversions) =
                passing_values(tests, is_inversions, 0..=size * (size - 1) / 2)
        {
            return Some(Statistic::Inversions(inversions));
        }
        None
    }
}

/// The values of a measure that pass, if the tests see nothing else and some value does pass.
fn passing_values(
    tests: &[Term],
    is_measure: impl Fn(&Term) -> bool,
    range: RangeInclusive<i128>,
) -> Option<Vec<i128>> {
    allowed(tests, is_measure, range).filter(|values| !values.is_empty())
}

/// Whether a term is this measure, taken against an order of just the `size` items that are left.
/// It is not so once another rule has glued some of them or set them aside.
fn is_of_all_items(term: &Term, wanted: Measure, size: i128) -> bool {
    let Some((measure, arguments)) = measure_of(term) else {
        return false;
    };
    measure == wanted
        && matches!(arguments[..], [Value::Collection(items)] if items.letters() == size)
}

fn is_number_of_cycles(term: &Term, size: i128) -> bool {
    let Term::Apply(Op::Reduce(Reduce::Size), lists) = term else {
        return false;
    };
    lists
        .iter()
        .all(|list| is_of_all_items(list, Measure::CycleType, size))
}

fn is_descents_or_ascents(term: &Term) -> bool {
    is(term, Measure::Descents { ring: false }) || is(term, Measure::Ascents { ring: false })
}

/// A triangle of numbers that the language has a function for.
struct Triangle {
    function: &'static str,
    /// Why its recurrence holds, by cases on where the last item goes.
    reason: &'static str,
    /// What its second argument is the number of.
    statistic: &'static str,
    /// The least that this can be.
    least: i128,
}

const STIRLING: Triangle = Triangle {
    function: "stirling1",
    reason: "The last of n items is a cycle by itself, or follows one of the other n - 1 \
             in a cycle. So the count with k cycles is the Stirling number \
             stirling1(n, k) = stirling1(n - 1, k - 1) + (n - 1) * stirling1(n - 1, k)",
    statistic: "cycles",
    least: 1,
};

const EULERIAN: Triangle = Triangle {
    function: "eulerian",
    reason: "Put the largest of n items into an order of the rest. At the end or inside a descent \
             it adds no descent, and anywhere else it adds one. \
             So the count with k descents, or by symmetry k ascents, is the Eulerian number \
             eulerian(n, k) = (k + 1) * eulerian(n - 1, k) + (n - k) * eulerian(n - 1, k - 1)",
    statistic: "them",
    least: 0,
};

impl Triangle {
    /// Adds up the entries of row `size` at these values of the statistic.
    fn derive(&self, wording: &Wording, size: i128, values: &[i128]) -> Derivation {
        let count = series(&wording.unused_name("k"), values, |value| {
            Formula::call(self.function, [number(size), value])
        });
        let words = format!(
            "Here there are {size} items, and the number of {} is {}",
            self.statistic,
            choice_of(values)
        );
        let columns = self.least..=values.last().copied().unwrap_or(self.least);
        let mut derivation = Derivation::one_step(RECURRENCE, words, count);
        derivation
            .steps
            .splice(..0, triangle_of_values(self.function, size, columns));
        derivation.prefaced(self.reason)
    }
}

/// Inclusion-exclusion over the items that stay in their own places.
fn derangements(wording: &Wording, size: i128) -> Derivation {
    let j = wording.unused_name("j");
    let all = format!("With no condition, arrange all {size} items");
    let each = format!(
        "There are C({size}, {j}) ways to pick {j} items to stay in their own places, \
         and then ({size} - {j})! ways to arrange the rest"
    );
    let sieved = sieve(&j, size, [all, each], |staying| {
        binomial(size, staying.clone()) * factorial((number(size) - staying).evaluated())
    });
    let words = format!("Each term is {size}! / {j}!, so that can be written as");
    sieved.followed_by(words, |_| formula::derangements(&j, size))
}

/// The orders of so many items with none in its own place, as one step of a longer argument.
fn deranging(wording: &Wording, size: i128) -> Derivation {
    let words = format!(
        "By inclusion-exclusion over the items that stay, the derangements of {size} items number"
    );
    Derivation::one_step(
        DERANGEMENTS,
        words,
        formula::derangements(&wording.unused_name("j"), size),
    )
}

fn with_some_fixed_point(wording: &Wording, size: i128) -> Derivation {
    let all = Derivation::one_step(
        COMPLEMENT,
        format!("Arrange the {size} items"),
        factorial(size),
    );
    let unwanted = deranging(wording, size);
    let count = all.formula.clone() - unwanted.formula.clone();
    let heading = "The unwanted ones are the derangements, with no item in its own place";
    let parts = vec![(COUNT_ALL.to_owned(), all), (heading.to_owned(), unwanted)];
    Derivation::of_parts(COMPLEMENT, parts, count).concluding("Subtract")
}

/// The rencontres numbers: choose the fixed points, and derange the rest.
fn with_fixed_points(wording: &Wording, size: i128, fixed: &[i128]) -> Derivation {
    if let [staying] = *fixed
        && size - staying > 1
    {
        let moved = size - staying;
        let words = format!("Choose which {staying} of the {size} items stay in their own places");
        let chosen = binomial(size, staying);
        let rest = deranging(wording, moved);
        let steps = [
            Step::gives(words, &chosen),
            rest.clone()
                .into_step(format!("The other {moved} must all move")),
        ];
        return Derivation::new(DERANGEMENTS, steps, product([chosen, rest.formula]))
            .concluding("Multiply");
    }
    let count = series(&wording.unused_name("k"), fixed, |staying| {
        let moved = (number(size) - staying.clone()).evaluated();
        binomial(size, staying) * Formula::call("derangements", [moved])
    });
    let reason = "By inclusion-exclusion, the ways to move all of n items from their own places are \
                  derangements(n) = n! (1 - 1/1! + 1/2! - … ± 1/n!)";
    let words = format!(
        "The number that stay can be {}. In each case choose them, and move all the rest",
        choice_of(fixed)
    );
    Derivation::one_step(DERANGEMENTS, words, count).prefaced(reason)
}

/// How many orders of `size` items have so many inversions.
fn mahonian(size: i128, inversions: i128) -> Option<Number> {
    let row = mahonian_row(usize::try_from(size).ok()?).ok()?;
    let orders = row.get(usize::try_from(inversions).ok()?).cloned();
    Some(orders.map_or(Number::ZERO, Number::from))
}

/// The Mahonian numbers, by cases on how many items follow the largest.
fn with_inversions(wording: &Wording, size: i128, inversions: i128) -> Option<Derivation> {
    let value = mahonian(size, inversions)?;
    let [f, n, k, j] = ["f", "n", "k", "j"].map(|name| wording.unused_name(name));
    let right_side = format!("sum({j} in 0..{n} - 1: {f}({n} - 1, {k} - {j}))");
    let definition = format!(
        "({n}, {k}) = if {k} = 0 then 1 else if {k} < 0 or {n} = 0 then 0 else {right_side}"
    );
    let count = Formula::recurrence(&f, &definition, &[size, inversions], value);
    let words = format!(
        "Let {f}({n}, {k}) count the orders of {n} items with {k} inversions, \
         so {f}({n}, 0) = 1. The largest item adds an inversion for each of the {j} items after it"
    );
    let steps = [
        equation_step(words, format!("{f}({n}, {k}) = {right_side}")),
        table_of_values([&n, &k], 1..=size, 0..=inversions, mahonian)?,
        Step::gives(format!("Read off row {size}"), &count),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}

/// A condition on the lengths of the cycles, with a case for each cycle type that passes.
pub(super) fn by_cycles(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let size = items_permuted(problem)?;
    let rows = passing_cycle_types(&problem.tests, size)?
        .iter()
        .map(|lengths| {
            (
                vec![lengths.iter().join(" + ")],
                with_cycle_type(size, lengths),
            )
        })
        .collect();
    let words = format!(
        "Line up the {size} items and cut the line into cycles. \
         Divide by the ways to start each cycle, and to swap cycles of one length"
    );
    Some(Derivation::tabulating(words, &["lengths"], rows).with_method("the division rule"))
}

/// The lists of lengths that pass, if the tests see nothing else and a few do pass.
fn passing_cycle_types(tests: &[Term], size: i128) -> Option<Vec<Vec<i128>>> {
    let test = MeasureTest::of(tests, |part| is(part, Measure::CycleType))?;
    if test.measures.len() != 1 {
        return None;
    }
    let types = try_filter(partitions(size, size)?, |lengths| {
        let lengths = Value::list(lengths.iter().copied().map(Value::number));
        test.holds([lengths])
    })?;
    (1..=MOST_CYCLE_TYPES)
        .contains(&types.len())
        .then_some(types)
}

/// Cauchy's formula: m cycles of length k can be written in k^m m! ways, so divide n! by those.
fn with_cycle_type(size: i128, lengths: &[i128]) -> Formula {
    let spellings = lengths
        .iter()
        .dedup_with_count()
        .map(|(alike, length)| power(*length, alike as i128) * factorial(alike as i128));
    factorial(size) / product(spellings)
}
