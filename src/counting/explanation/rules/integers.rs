//! Whole numbers in a range: multiples, remainders and squares. Also the divisors of a number.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_integer::Integer;

use super::digits::ends;
use crate::counting::explanation::condition::{
    IT, allowed, bounds, denied, entry, narrowed, not, period, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{Formula, number, power, product, span, sum};
use crate::counting::explanation::listing::{MOST_LISTED, try_filter};
use crate::counting::explanation::method::{PRODUCT_RULE, RANGE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::Tuples;
use crate::counting::measure::{Function, Measure, Op, Term, Test};
use crate::counting::number::Number;
use crate::counting::value::{Kind, Value};

const MULTIPLES: &str = "counting multiples";

/// The term that stands for the number, and its first and last value.
fn range(problem: &Problem) -> Option<(Term, (i128, i128))> {
    let Some(tuples) = problem.family.downcast::<Tuples>() else {
        return Some((Term::of(Measure::Value, [IT]), ends(problem)?));
    };
    let items = tuples
        .sources
        .iter()
        .exactly_one()
        .ok()?
        .constant()?
        .to_collection()
        .ok()?;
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

pub(super) fn in_range(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (subject, whole) = range(problem)?;
    let ((first, last), tests) = narrowed(&with_last_digit(problem, &subject), &subject, whole);
    let floor = |top: i128, modulus: i128| Formula::call("floor", [number(top) / modulus]);
    // The numbers that leave this remainder are the multiples in a range that is moved down by it.
    let leaving = |remainder: i128, modulus: i128| match first - 1 - remainder {
        below if (0..modulus).contains(&below) => floor(last - remainder, modulus),
        below if (-modulus..0).contains(&below) => floor(last - remainder, modulus) + 1,
        below => floor(last - remainder, modulus) - floor(below, modulus),
    };
    let divisors = tests
        .iter()
        .map(|test| divisor(test, &subject))
        .collect::<Option<Vec<_>>>();
    let square = |relation: Test| {
        Term::of(
            relation,
            [subject.clone(), Term::Const(Value::Kind(Kind::Square))],
        )
    };
    Some(match (&tests[..], divisors) {
        _ if first > last => Derivation::impossible("The range is empty"),
        ([], _) => Derivation::one_step(
            RANGE,
            format!("Count the numbers from {first} to {last}, both included"),
            span(first, last),
        ),
        (_, Some(divisors)) => {
            let common = divisors.iter().try_fold(1, |common, next| {
                Some(next.lcm(&common)).filter(|common| *common < 1 << 60)
            })?;
            let both = if divisors.len() > 1 {
                format!("These are the multiples of the least common multiple, {common}. ")
            } else {
                String::new()
            };
            let below = if (1..=common).contains(&first) {
                String::new()
            } else {
                format!(", less those up to {}", first - 1)
            };
            Derivation::one_step(
                MULTIPLES,
                format!("{both}Count the multiples of {common} up to {last}{below}"),
                leaving(0, common),
            )
        }
        ([test], _)
            if [square(Test::In), not(&square(Test::NotIn))].contains(test) && first > 0 =>
        {
            let root = |top: i128| {
                if top == 0 {
                    number(0)
                } else {
                    Formula::call("isqrt", [number(top)])
                }
            };
            let below = if first == 1 {
                String::new()
            } else {
                format!(", less those up to {}", first - 1)
            };
            Derivation::one_step(
                "square roots",
                format!(
                    "There is a square for each root. Count the roots of those up to {last}{below}"
                ),
                root(last) - root(first - 1),
            )
        }
        _ => {
            let Some(period) = period(&tests, &subject) else {
                return stretch(&tests, &subject, first..=last);
            };
            let remainders = allowed(&tests, |part| *part == subject, 0..=period - 1)?;
            if let Some(derivation) = coprime(solver, problem, &subject, period, &remainders) {
                return Some(derivation);
            }
            let opening = format!(
                "The condition depends only on the remainder after division by {period}, which must be {}",
                choice_of(&remainders)
            );
            let shifted = |remainder: &i128| {
                let lowest = match first - 1 - remainder {
                    below if (0..period).contains(&below) => String::new(),
                    below if (-period..0).contains(&below) => ", and 0".to_owned(),
                    below => format!(", less those up to {below}"),
                };
                let words = format!(
                    "Take {remainder} off the numbers that leave {remainder}. That gives the multiples of {period} up to {}{lowest}",
                    last - remainder
                );
                Step::gives(words, &leaving(*remainder, period))
            };
            let is_miss = |test: &Term| {
                matches!(
                    denied(test).unwrap_or(test),
                    Term::Apply(Op::Test(Test::Divides | Test::Equal | Test::NotEqual), _)
                ) && divisor(&not(test), &subject).is_some()
                    && !matches!(test, Term::Apply(Op::Test(Test::Equal), _))
            };
            match remainders.len() {
                0 => Derivation::impossible(format!(
                    "No remainder after division by {period} meets the condition"
                )),
                // Tests of divisibility are the business of the complement, and of inclusion-exclusion.
                _ if tests
                    .iter()
                    .all(|test| is_miss(test) || divisor(test, &subject).is_some()) =>
                {
                    return None;
                }
                1 | 2 => {
                    let total = sum(remainders
                        .iter()
                        .map(|remainder| leaving(*remainder, period)));
                    Derivation::new(
                        MULTIPLES,
                        remainders.iter().map(shifted).collect_vec(),
                        total,
                    )
                    .concluding("Add")
                    .prefaced(opening)
                }
                _ if matches!(tests[..], [Term::Apply(Op::Or, _)]) => return None,
                passing => {
                    let (rounds, spare) = (last - first + 1).div_rem(&period);
                    let extra = (last - spare + 1..=last)
                        .filter(|number| remainders.contains(&number.rem_euclid(period)))
                        .count() as i128;
                    let words = format!(
                        "From {first} to {last} there are {rounds} full rounds of {period}, with {passing} in each, and {extra} more among the last {spare} numbers"
                    );
                    Derivation::one_step(
                        "remainders",
                        words,
                        number(rounds) * passing as i128 + extra,
                    )
                    .prefaced(opening)
                }
            }
        }
    })
}

/// The tests of `numbers`, with the last digit as a remainder.
fn with_last_digit(problem: &Problem, subject: &Term) -> Vec<Term> {
    let last = problem
        .family
        .facts()
        .size
        .map_or(Term::of(Op::Index, [IT, Term::number(-1)]), |size| {
            entry(size.max(1) - 1)
        });
    match ends(problem) {
        Some(_) => replaced(
            &problem.tests,
            &last,
            &Term::of(Op::Modulo, [subject.clone(), Term::number(10)]),
        ),
        None => problem.tests.clone(),
    }
}

/// Any condition that holds on one unbroken stretch of the range.
fn stretch(tests: &[Term], subject: &Term, range: RangeInclusive<i128>) -> Option<Derivation> {
    let passing = allowed(tests, |part| part == subject, range)?;
    let [first, _, .., last] = passing[..] else {
        return None;
    };
    let words =
        format!("The condition holds from {first} to {last}, and for no other number in the range");
    (last - first + 1 == passing.len() as i128)
        .then(|| Derivation::one_step(RANGE, words, span(first, last)))
}

/// To have no factor in common with a number is to be a multiple of none of its primes.
fn coprime(
    solver: &Solver,
    problem: &Problem,
    subject: &Term,
    period: i128,
    remainders: &[i128],
) -> Option<Derivation> {
    let (common, rest) = problem.partition_tests(|test| {
        test.has(&|part| matches!(part, Term::Apply(Op::Function(Function::Gcd), _)))
    });
    let is_alone = !common.is_empty() && rest.iter().all(|test| bounds(test, subject).is_some());
    (is_alone
        && (0..period)
            .filter(|left| left.gcd(&period) == 1)
            .eq(remainders.iter().copied()))
    .then_some(())?;
    let primes = factors(period as u64)?
        .into_iter()
        .map(|(_, prime)| i128::from(prime))
        .collect_vec();
    let tests = primes.iter().map(|prime| {
        not(&Term::of(
            Test::Divides,
            [Term::number(*prime), subject.clone()],
        ))
    });
    let words = format!(
        "To have no factor in common with {period}, a number must not be a multiple of {}",
        choice_of(&primes)
    );
    Some(
        solver
            .solve(&problem.with(tests.chain(rest)))?
            .prefaced(words),
    )
}

/// The divisors of a number that pass a test, where the exponent of each prime can be picked by itself.
pub(super) fn among_divisors(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let source = problem
        .family
        .downcast::<Tuples>()?
        .sources
        .iter()
        .exactly_one()
        .ok()?;
    let items = source
        .constant()?
        .to_collection()
        .ok()
        .filter(|items| (4..=MOST_LISTED).contains(&items.letters()))?;
    let all = items
        .items()
        .map(|item| u64::try_from(item.to_i128()?).ok())
        .collect::<Option<Vec<_>>>()?;
    let whole = *all.last().filter(|whole| {
        all.iter()
            .all(|divisor| whole.checked_rem(*divisor) == Some(0))
    })?;
    let passing = try_filter(all, |divisor| {
        problem.passes(&problem.tests, [Value::number(*divisor)])
    })?;
    let powers = factors(whole).filter(|_| !passing.is_empty())?;
    let choice = |(most, prime): &(usize, u64)| {
        let exponent = |divisor: &u64| {
            (1..=*most as u32)
                .take_while(|times| u64::is_multiple_of(*divisor, prime.pow(*times)))
                .count() as i128
        };
        let exponents = passing.iter().map(exponent).sorted().dedup().collect_vec();
        (
            format!("The exponent of {prime} may be {}", choice_of(&exponents)),
            number(exponents.len()),
        )
    };
    let mut derivation = Derivation::multiplying(powers.iter().map(choice));
    derivation.steps.insert(0, factoring(&powers));
    (derivation.formula.value == Some(passing.len().into())).then_some(derivation)
}

/// How many divisors a number has.
pub(crate) fn divisors(whole: u64) -> Option<Derivation> {
    let powers = factors(whole)?;
    let count = product(powers.iter().map(|(times, _)| number(*times) + 1));
    let words = "A divisor takes each prime any number of times, from 0 up to its exponent";
    Some(Derivation::new(
        PRODUCT_RULE,
        [factoring(&powers), Step::gives(words, &count)],
        count,
    ))
}

fn factoring(powers: &[(usize, u64)]) -> Step {
    let factored = product(
        powers
            .iter()
            .map(|(times, prime)| power(number(*prime), number(*times))),
    );
    Step::gives("Factor the number into primes", &factored)
}

/// Each exponent with its prime, if they are quick to find.
pub(super) fn factors(whole: u64) -> Option<Vec<(usize, u64)>> {
    const LARGEST_TRIED: u64 = 1 << 20;
    let (mut left, mut factors) = (Some(whole).filter(|whole| *whole > 1)?, Vec::new());
    for prime in (2..LARGEST_TRIED).take_while(|prime| prime * prime <= whole) {
        while left % prime == 0 {
            left /= prime;
            factors.push(prime);
        }
    }
    (left / LARGEST_TRIED < LARGEST_TRIED).then(|| {
        factors
            .into_iter()
            .chain((left > 1).then_some(left))
            .dedup_with_count()
            .collect()
    })
}
