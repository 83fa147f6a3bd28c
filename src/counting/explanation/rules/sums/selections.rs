//! Selections as equations: in how many of each item are taken, or in the sum of the numbers taken.

use itertools::Itertools;
use num_bigint::BigUint;

use super::equations::MOST_UNKNOWNS;
use crate::counting::algebra::Polynomial;
use crate::counting::explanation::condition::kind_counted;
use crate::counting::explanation::condition::{MeasureTest, allowed, is};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::Formula;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::RECURRENCE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::{Unknown, solve};
use crate::counting::explanation::rules::recurrence::equation_step;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::value::{Value, belongs};

/// The largest selection for which each count of an item is tried.
const LARGEST_MULTISET: i128 = 5000;
/// A selection with a given sum is from this many numbers at most, none of them too large.
const MOST_NUMBERS: i128 = 100;
const LARGEST_NUMBER: i128 = 5000;

/// A selection with repeats or from copies is settled by how many of each item it takes, and those
/// counts add up to its size.
pub fn multiset(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    let takes_copies = draw.repeats || draw.is_multiset;
    if draw.is_ordered || !takes_copies || draw.size > LARGEST_MULTISET {
        return None;
    }
    let unknowns = counts_of_items(problem, &draw)?;
    let words = format!(
        "All that matters is how many of each of the {} kinds are taken, \
         and those numbers add up to {}",
        unknowns.len(),
        draw.size
    );
    Some(solve(solver, unknowns, draw.size)?.prefaced(words))
}

/// An unknown for how many of each item are taken, if each test counts just one item.
fn counts_of_items(problem: &Problem, draw: &Draw) -> Option<Vec<Unknown>> {
    let items = draw.copies()?;
    if items.len() as i128 > MOST_UNKNOWNS {
        return None;
    }
    let mut tests_by_item = vec![Vec::new(); items.len()];
    for test in &problem.tests {
        tests_by_item[item_counted_by(test, &items)?].push(test.clone());
    }
    let mut unknowns = Vec::new();
    for ((item, copies), tests) in items.iter().zip(&tests_by_item) {
        let most = if draw.repeats {
            draw.size
        } else {
            draw.size.min(*copies)
        };
        let counts = try_filter(0..=most, |taken| {
            problem.passes(tests, (0..*taken).map(|_| item.clone()))
        })?;
        unknowns.push(Unknown::of(item.brief(), &counts, 1)?);
    }
    Some(unknowns)
}

/// The index of the one item whose count a test sees, if it sees nothing else.
fn item_counted_by(test: &Term, items: &[(Value, i128)]) -> Option<usize> {
    let is_count = |part: &Term| kind_counted(part).is_some() && !is(part, Measure::AllOf);
    let counts = MeasureTest::of(std::slice::from_ref(test), is_count)?.measures;
    let kinds = counts.iter().filter_map(kind_counted).collect_vec();
    let may_be_counted = |item| kinds.iter().any(|kind| belongs(item, kind) != Ok(false));
    let seen = items.iter().positions(|(item, _)| may_be_counted(item));
    seen.exactly_one().ok()
}

/// Different positive numbers with a given sum: any subset, or so many of the numbers 1 to n.
pub fn of_selection(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw_of_any_size()?;
    let numbers = positive_numbers(&draw)?;
    let sums = 0..=numbers.iter().sum();
    let [total] = allowed(&problem.tests, |part| is(part, Reduce::Sum), sums)?[..] else {
        return None;
    };
    if problem.family.pool()?.sizes == (0..=draw.stock) {
        return each_in_or_out(solver, &numbers, total);
    }
    let has_one_size = problem.draw().is_some();
    if !has_one_size || !numbers.into_iter().eq(1..=draw.stock) {
        return None;
    }
    by_largest_number(&solver.wording, &draw, total)
}

/// The items, if the draw picks a set from a few different positive numbers.
fn positive_numbers(draw: &Draw) -> Option<Vec<i128>> {
    if draw.is_ordered || draw.repeats || draw.items.has_copies() || draw.stock > MOST_NUMBERS {
        return None;
    }
    let is_usable = |value: &i128| (1..=LARGEST_NUMBER).contains(value);
    draw.objects()?
        .iter()
        .map(|object| object.to_i128().filter(is_usable))
        .collect()
}

fn each_in_or_out(solver: &Solver, numbers: &[i128], total: i128) -> Option<Derivation> {
    let unknowns = numbers.iter().map(|value| Unknown {
        name: value.to_string(),
        least: 0,
        stride: *value,
        cap: Some(1),
    });
    let words = format!("Each number is either in or out, and those that are in add up to {total}");
    Some(solve(solver, unknowns.collect(), total)?.prefaced(words))
}

/// A recurrence, by cases on whether the largest of 1..n is taken.
fn by_largest_number(wording: &Wording, draw: &Draw, total: i128) -> Option<Derivation> {
    let value = subsets_with_sum(draw.stock, draw.size, total)?;
    let [f, n, k, s] = ["f", "n", "k", "s"].map(|name| wording.unused_name(name));
    let right_side = format!("{f}({n} - 1, {k}, {s}) + {f}({n} - 1, {k} - 1, {s} - {n})");
    let definition = format!(
        "({n}, {k}, {s}) = if {k} = 0 and {s} = 0 then 1 \
         else if {n} = 0 or {k} = 0 or {s} < 0 then 0 else {right_side}"
    );
    let arguments = [draw.stock, draw.size, total];
    let count = Formula::recurrence(&f, &definition, &arguments, value.into());
    let words = format!(
        "Let {f}({n}, {k}, {s}) count the ways to choose {k} of 1..{n} with the sum {s}. \
         The number {n} is either left out or taken"
    );
    let closing = "Work up from the 1 way to choose nothing, whose sum is 0";
    let steps = [
        equation_step(words, format!("{f}({n}, {k}, {s}) = {right_side}")),
        Step::gives(closing, &count),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}

/// How many sets of `size` numbers from 1 to `largest` add up to `total`.
///
/// Taking 1, 2, 3, … off the numbers in order leaves a partition that fits in a rectangle. The
/// Gaussian binomial coefficient counts those by their sum, in two passes for each number taken.
fn subsets_with_sum(largest: i128, size: i128, total: i128) -> Option<BigUint> {
    if size > largest {
        return Some(BigUint::ZERO);
    }
    let least_total = size * (size + 1) / 2;
    if total < least_total {
        return Some(BigUint::ZERO);
    }
    let excess = usize::try_from(total - least_total).ok()?;
    let left_out = usize::try_from(largest - size).ok()?;
    let mut gaussian = Polynomial::<BigUint>::one_up_to(excess);
    for taken in 1..=usize::try_from(size).ok()? {
        gaussian.divide_by_one_minus_x_to(taken).ok()?;
        gaussian.multiply_by_one_minus_x_to(left_out + taken).ok()?;
    }
    Some(gaussian.coefficient(excess))
}
