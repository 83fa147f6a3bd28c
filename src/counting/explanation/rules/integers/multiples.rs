//! The numbers in a range that pass: all of them, the multiples of a number, or the squares.

use std::slice;

use num_integer::Integer;

use super::range::{MULTIPLES, NumberRange};
use super::remainders::by_remainders;
use super::sieving::by_sieving;
use crate::counting::explanation::condition::{allowed, period};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, number, span};
use crate::counting::explanation::method::RANGE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Function, Reduce, Term, Test};
use crate::counting::value::{Kind, Value};

/// A common multiple must be below this, so that the next cannot overflow.
const MULTIPLE_LIMIT: i128 = 1 << 60;

/// A range of whole numbers, by the first method that suits its tests.
pub fn in_range(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let range = NumberRange::of(problem)?;
    let NumberRange { first, last, .. } = range;
    if first > last {
        return Some(Derivation::impossible("The range is empty"));
    }
    if range.tests.is_empty() {
        let words = format!("Count the numbers from {first} to {last}, both included");
        return Some(Derivation::one_step(RANGE, words, span(first, last)));
    }
    let divisors = range
        .tests
        .iter()
        .map(|test| range.divisor_required_by(test));
    if let Some(divisors) = divisors.collect::<Option<Vec<_>>>() {
        return common_multiples(&range, &divisors);
    }
    if let Some(derivation) =
        by_sieving(&range).or_else(|| by_pairing_divisors(solver, problem, &range))
    {
        return Some(derivation);
    }
    if first > 0 && asks_for_squares(&range) {
        return Some(squares(first, last));
    }
    match period(&range.tests, &range.subject) {
        Some(modulus) => by_remainders(solver, problem, &range, modulus),
        None => unbroken_stretch(&range),
    }
}

/// The multiples of several numbers are those of their least common multiple.
fn common_multiples(range: &NumberRange, divisors: &[i128]) -> Option<Derivation> {
    let mut common = 1;
    for divisor in divisors {
        common = divisor.lcm(&common);
        if common >= MULTIPLE_LIMIT {
            return None;
        }
    }
    let mut words = match divisors {
        [_] => format!("Count the multiples of {common} up to {}", range.last),
        _ => format!(
            "The least common multiple of {} is {common}, so count its multiples up to {}",
            listed(divisors.iter().map(i128::to_string)),
            range.last
        ),
    };
    if !(1..=common).contains(&range.first) {
        words += &format!(", less those up to {}", range.first - 1);
    }
    Some(Derivation::one_step(
        MULTIPLES,
        words,
        range.count_leaving(0, common),
    ))
}

/// Restates a test of whether the number of divisors is odd. Divisors pair off as d and n / d, and
/// only the root of a square is its own partner.
fn by_pairing_divisors(
    solver: &Solver,
    problem: &Problem,
    range: &NumberRange,
) -> Option<Derivation> {
    let divisors = Term::of(Function::Divisors, [range.subject.clone()]);
    let count = Term::of(Reduce::Size, [divisors]);
    let (of_count, mut tests) =
        problem.partition_tests(|test| period(slice::from_ref(test), &count) == Some(2));
    if of_count.is_empty() || range.first < 1 {
        return None;
    }
    let is_square = Term::of(
        Test::In,
        [
            range.subject.clone(),
            Term::Const(Value::Kind(Kind::Square)),
        ],
    );
    tests.push(
        match allowed(&of_count, |part| *part == count, 0..=1)?[..] {
            [0] => is_square.negated(),
            [1] => is_square,
            _ => return None,
        },
    );
    let words = "The divisors of a number n pair off as d and n / d. So it has an odd number of \
                 them exactly when one is its own partner, which means that n is a perfect square";
    Some(solver.solve(&problem.with(tests))?.prefaced(words))
}

/// Whether the only test is that the number is a square.
fn asks_for_squares(range: &NumberRange) -> bool {
    let sides = [
        range.subject.clone(),
        Term::Const(Value::Kind(Kind::Square)),
    ];
    let is_square = Term::of(Test::In, sides.clone());
    let is_no_square = Term::of(Test::NotIn, sides);
    range.tests == [is_square] || range.tests == [is_no_square.negated()]
}

/// There are isqrt(n) squares from 1 to n.
fn squares(first: i128, last: i128) -> Derivation {
    let squares_up_to = |top: i128| Formula::call("isqrt", [number(top)]);
    let mut words =
        format!("There is a square for each root. Count the roots of those up to {last}");
    let mut count = squares_up_to(last);
    if first > 1 {
        words += &format!(", less those up to {}", first - 1);
        count = count - squares_up_to(first - 1);
    }
    Derivation::one_step("square roots", words, count)
}

/// Any condition that turns out, on trying each number, to hold for three or more in a row and no
/// others.
fn unbroken_stretch(range: &NumberRange) -> Option<Derivation> {
    let is_subject = |part: &Term| *part == range.subject;
    let passing = allowed(&range.tests, is_subject, range.first..=range.last)?;
    let [first, _, .., last] = passing[..] else {
        return None;
    };
    if last - first + 1 != passing.len() as i128 {
        return None;
    }
    let words =
        format!("The condition holds from {first} to {last}, and for no other number in the range");
    Some(Derivation::one_step(RANGE, words, span(first, last)))
}
