//! Whole numbers in a range: multiples, remainders and squares. Also the divisors of a number.

use itertools::Itertools;
use num_integer::Integer;

use super::digits::ends;
use crate::counting::argument::clue::{IT, allowed, entry, narrowed, not, period};
use crate::counting::argument::formula::{Formula, number, power, product, sum};
use crate::counting::argument::problem::Problem;
use crate::counting::argument::step::PRODUCT_RULE;
use crate::counting::argument::voice::choice_of;
use crate::counting::argument::{Argument, Step, Tutor};
use crate::counting::family::Tuples;
use crate::counting::measure::{Measure, Op, Term, Test};
use crate::counting::number::Number;
use crate::counting::value::{Kind, Value};

const MULTIPLES: &str = "counting multiples";

/// The term that stands for the number, and its first and last value.
fn range(problem: &Problem) -> Option<(Term, (i128, i128))> {
    let Some(tuples) = problem.family.downcast::<Tuples>() else {
        return Some((Term::of(Measure::Value, [IT]), ends(problem)?));
    };
    let items = tuples.sources.iter().exactly_one().ok()?.constant()?.to_collection().ok()?;
    let (first, last) = items.bounds().filter(|_| items.runs().len() == 1)?;
    let small = |end: Number| end.to_i128().filter(|end| end.unsigned_abs() < 1 << 120);
    Some((entry(0), (small(first)?, small(last)?)))
}

/// The divisor, if a test says that the subject is a multiple of it.
fn divisor(test: &Term, subject: &Term) -> Option<i128> {
    let tests = std::slice::from_ref(test);
    let period = period(tests, subject)?;
    let is_plain = matches!(test, Term::Apply(Op::Test(Test::Divides), sides) if sides.last() == Some(subject));
    (is_plain || allowed(tests, |part| part == subject, 0..=period - 1)? == [0]).then_some(period)
}

pub(super) fn in_range(_: &Tutor, problem: &Problem) -> Option<Argument> {
    let (subject, whole) = range(problem)?;
    let ((first, last), tests) = narrowed(&problem.tests, &subject, whole);
    let floor = |top: i128, modulus: i128| Formula::call("floor", [number(top) / modulus]);
    // The numbers that leave this remainder are the multiples in a range that is moved down by it.
    let leaving = |remainder: i128, modulus: i128| match first - 1 - remainder {
        below if (0..modulus).contains(&below) => floor(last - remainder, modulus),
        below if (-modulus..0).contains(&below) => floor(last - remainder, modulus) + 1,
        below => floor(last - remainder, modulus) - floor(below, modulus),
    };
    let divisors = tests.iter().map(|test| divisor(test, &subject)).collect::<Option<Vec<_>>>();
    let is_square = Term::of(Test::In, [subject.clone(), Term::Const(Value::Kind(Kind::Square))]);
    Some(match (&tests[..], divisors) {
        _ if first > last => Argument::none("The range is empty"),
        ([], _) => Argument::brief(
            "subtraction",
            format!("Count the numbers from {first} to {last}, both included"),
            if first == 1 { number(last) } else { number(last) - first + 1 },
        ),
        (_, Some(divisors)) => {
            let common = divisors
                .iter()
                .try_fold(1, |common, next| Some(next.lcm(&common)).filter(|common| *common < 1 << 60))?;
            let both = if divisors.len() > 1 {
                format!("These are the multiples of the least common multiple, {common}. ")
            } else {
                String::new()
            };
            let below =
                if (1..=common).contains(&first) { String::new() } else { format!(", less those up to {}", first - 1) };
            Argument::brief(
                MULTIPLES,
                format!("{both}Count the multiples of {common} up to {last}{below}"),
                leaving(0, common),
            )
        }
        ([test], _) if *test == is_square && first > 0 => {
            let root = |top: i128| if top == 0 { number(0) } else { Formula::call("isqrt", [number(top)]) };
            let below = if first == 1 { String::new() } else { format!(", less those up to {}", first - 1) };
            Argument::brief(
                "square roots",
                format!("There is a square for each root. Count the roots of those up to {last}{below}"),
                root(last) - root(first - 1),
            )
        }
        _ => {
            let period = period(&tests, &subject)?;
            let remainders = allowed(&tests, |part| *part == subject, 0..=period - 1)?;
            let opening = format!(
                "The condition depends only on the remainder after division by {period}, which must be {}",
                choice_of(&remainders)
            );
            match remainders.len() {
                0 => Argument::none(format!("No remainder after division by {period} meets the condition")),
                1 | 2 => Argument::brief(
                    MULTIPLES,
                    format!(
                        "Take the remainder off each number from {first} to {last}, and count the multiples of {period}"
                    ),
                    sum(remainders.iter().map(|remainder| leaving(*remainder, period))),
                )
                .after(opening),
                // Several tests of divisibility are the business of inclusion-exclusion.
                _ if tests.iter().all(|test| divisor(&not(test), &subject).is_some())
                    || matches!(tests[..], [Term::Apply(Op::Or, _)]) =>
                {
                    return None;
                }
                passing => {
                    let (rounds, spare) = (last - first + 1).div_rem(&period);
                    let extra = (last - spare + 1..=last)
                        .filter(|number| remainders.contains(&number.rem_euclid(period)))
                        .count() as i128;
                    let words = format!(
                        "From {first} to {last} there are {rounds} full rounds of {period}, with {passing} in each, and {extra} more among the last {spare} numbers"
                    );
                    Argument::brief("remainders", words, number(rounds) * passing as i128 + extra).after(opening)
                }
            }
        }
    })
}

/// How many divisors a number has.
pub(crate) fn divisors(whole: u64) -> Option<Argument> {
    const LARGEST_TRIED: u64 = 1 << 20;
    let (mut left, mut factors) = (whole, Vec::new());
    for prime in (2..LARGEST_TRIED).take_while(|prime| prime * prime <= whole) {
        while left % prime == 0 {
            left /= prime;
            factors.push(prime);
        }
    }
    (whole > 1 && left / LARGEST_TRIED < LARGEST_TRIED).then_some(())?;
    let powers = factors.into_iter().chain((left > 1).then_some(left)).dedup_with_count().collect_vec();
    let factored = product(powers.iter().map(|(times, prime)| power(number(*prime), number(*times))));
    let count = product(powers.iter().map(|(times, _)| number(*times) + 1));
    let steps = [
        Step::gives("Factor the number into primes", &factored),
        Step::gives("A divisor takes each prime any number of times, from 0 up to its exponent", &count),
    ];
    Some(Argument::new(PRODUCT_RULE, steps, count))
}
