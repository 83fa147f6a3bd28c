//! The numbers in a range under a condition that depends only on a remainder.

use itertools::Itertools;
use num_integer::Integer;

use super::factoring::factors;
use super::range::{MULTIPLES, NumberRange};
use crate::counting::explanation::condition::{allowed, bounds};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{number, sum};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Function, Op, Term, Test};

/// More remainders than this are counted together, and not one by one.
const MOST_ONE_BY_ONE: usize = 2;

/// The tests of the range must see only the remainder after division by `modulus`.
pub(super) fn by_remainders(
    solver: &Solver,
    problem: &Problem,
    range: &NumberRange,
    modulus: i128,
) -> Option<Derivation> {
    let is_subject = |part: &Term| *part == range.subject;
    let remainders = allowed(&range.tests, is_subject, 0..=modulus - 1)?;
    if are_the_coprime_ones(&remainders, modulus)
        && let Some(derivation) = by_prime_factors(solver, problem, &range.subject, modulus)
    {
        return Some(derivation);
    }
    if remainders.is_empty() {
        let words = format!("No remainder after division by {modulus} meets the condition");
        return Some(Derivation::impossible(words));
    }
    // Tests of divisibility, and an `or` of many remainders, are left to the complement and to
    // inclusion-exclusion.
    if range
        .tests
        .iter()
        .all(|test| is_of_divisibility(range, test))
    {
        return None;
    }
    let derivation = if remainders.len() <= MOST_ONE_BY_ONE {
        one_by_one(range, &remainders, modulus)
    } else if let [Term::Apply(Op::Or, _)] = range.tests[..] {
        return None;
    } else {
        by_full_rounds(range, &remainders, modulus)
    };
    Some(derivation.prefaced(format!(
        "The condition depends only on the remainder after division by {modulus}, \
         which must be {}",
        choice_of(&remainders)
    )))
}

/// Whether a test says that the number is a multiple of something, or that it is not. An equation
/// such as `n mod 2 = 1` does not count, since it names a remainder.
fn is_of_divisibility(range: &NumberRange, test: &Term) -> bool {
    let is_comparison = matches!(
        test.denied().unwrap_or(test),
        Term::Apply(Op::Test(Test::Divides | Test::Equal | Test::NotEqual), _)
    );
    let is_equation = matches!(test, Term::Apply(Op::Test(Test::Equal), _));
    let forbids_multiples =
        is_comparison && !is_equation && range.divisor_required_by(&test.negated()).is_some();
    forbids_multiples || range.divisor_required_by(test).is_some()
}

/// For each remainder, moves the range down by it and counts multiples.
fn one_by_one(range: &NumberRange, remainders: &[i128], modulus: i128) -> Derivation {
    let mut steps = Vec::new();
    let mut counts = Vec::new();
    for &remainder in remainders {
        let before = range.before_shifted(remainder);
        let low_end = match before.div_euclid(modulus) {
            0 => String::new(),
            -1 => ", and 0".to_owned(),
            _ => format!(", less those up to {before}"),
        };
        let words = format!(
            "Take {remainder} off the numbers that leave {remainder}. \
             That gives the multiples of {modulus} up to {}{low_end}",
            range.last - remainder
        );
        let count = range.count_leaving(remainder, modulus);
        steps.push(Step::gives(words, &count));
        counts.push(count);
    }
    Derivation::new(MULTIPLES, steps, sum(counts)).concluding("Add")
}

/// Any `modulus` numbers in a row leave each remainder once. The few at the end are tried.
fn by_full_rounds(range: &NumberRange, remainders: &[i128], modulus: i128) -> Derivation {
    let NumberRange { first, last, .. } = *range;
    let (rounds, spare) = (last - first + 1).div_rem(&modulus);
    let passes = |value: &i128| remainders.contains(&value.rem_euclid(modulus));
    let extra = (last - spare + 1..=last).filter(passes).count() as i128;
    let in_each = remainders.len() as i128;
    let words = format!(
        "From {first} to {last} there are {rounds} full rounds of {modulus}, \
         with {in_each} in each, and {extra} more among the last {spare} numbers"
    );
    Derivation::one_step("remainders", words, number(rounds) * in_each + extra)
}

/// Whether the remainders are just those that have no factor in common with the modulus.
fn are_the_coprime_ones(remainders: &[i128], modulus: i128) -> bool {
    let coprime = (0..modulus).filter(|remainder| remainder.gcd(&modulus) == 1);
    coprime.eq(remainders.iter().copied())
}

/// Restates a test by `gcd`, where the other tests are bounds: to have no factor in common with a
/// number is to be a multiple of none of its primes.
fn by_prime_factors(
    solver: &Solver,
    problem: &Problem,
    subject: &Term,
    modulus: i128,
) -> Option<Derivation> {
    let is_gcd = |part: &Term| matches!(part, Term::Apply(Op::Function(Function::Gcd), _));
    let (by_gcd, rest) = problem.partition_tests(|test| test.has(&is_gcd));
    if by_gcd.is_empty() || rest.iter().any(|test| bounds(test, subject).is_none()) {
        return None;
    }
    let primes = factors(u64::try_from(modulus).ok()?)?
        .into_iter()
        .map(|(_, prime)| i128::from(prime))
        .collect_vec();
    let divides = |prime: &i128| Term::of(Test::Divides, [Term::number(*prime), subject.clone()]);
    let tests = primes
        .iter()
        .map(|prime| divides(prime).negated())
        .chain(rest);
    let words = format!(
        "To have no factor in common with {modulus}, a number must not be a multiple of {}",
        choice_of(&primes)
    );
    Some(solver.solve(&problem.with(tests))?.prefaced(words))
}
