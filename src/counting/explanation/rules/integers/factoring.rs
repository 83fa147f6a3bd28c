//! Divisors, by unique factorisation: a divisor is a choice of an exponent for each prime.

use itertools::Itertools;

use super::range::only_source;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{Formula, number, power, product};
use crate::counting::explanation::listing::{MOST_LISTED, try_filter};
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::value::Value;

/// Trial division stops below this.
const TRIAL_LIMIT: u64 = 1 << 20;
/// Fewer divisors than this are plainer as a list.
const FEWEST_DIVISORS: i128 = 4;

/// An exponent, and then its prime.
type PrimePower = (usize, u64);

/// How many divisors a number has.
pub fn divisors(whole: u64) -> Option<Derivation> {
    let prime_powers = factors(whole)?;
    let count = product(
        prime_powers
            .iter()
            .map(|(exponent, _)| number(*exponent) + 1),
    );
    let words = "A divisor takes each prime any number of times, from 0 up to its exponent";
    let steps = [factoring_step(&prime_powers), Step::gives(words, &count)];
    Some(Derivation::new(PRODUCT_RULE, steps, count))
}

/// The divisors of a number that pass, where the exponent of each prime can be picked by itself.
/// That is so just if the choices of exponents multiply to the number of divisors that pass.
pub fn among_divisors(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let all = divisors_of_the_last(problem)?;
    let prime_powers = factors(*all.last()?)?;
    let passing = try_filter(all, |divisor| {
        problem.passes(&problem.tests, [Value::number(*divisor)])
    })?;
    if passing.is_empty() {
        return None;
    }
    let choices = prime_powers
        .iter()
        .map(|(_, prime)| choice_of_exponent(*prime, &passing));
    let mut derivation = Derivation::multiplying(choices);
    if derivation.formula.value != Some(passing.len().into()) {
        return None;
    }
    derivation.steps.insert(0, factoring_step(&prime_powers));
    Some(derivation)
}

/// The numbers that the one name of a `tuples` runs over, if all of them divide the last.
fn divisors_of_the_last(problem: &Problem) -> Option<Vec<u64>> {
    let items = only_source(problem)?;
    if !(FEWEST_DIVISORS..=MOST_LISTED).contains(&items.letters()) {
        return None;
    }
    let all = items
        .items()
        .map(|item| u64::try_from(item.to_i128()?).ok());
    let all: Vec<u64> = all.collect::<Option<_>>()?;
    let whole = *all.last()?;
    let all_divide = all
        .iter()
        .all(|divisor| whole.checked_rem(*divisor) == Some(0));
    all_divide.then_some(all)
}

/// Says which exponents a prime has in these divisors, and how many that is.
fn choice_of_exponent(prime: u64, divisors: &[u64]) -> (String, Formula) {
    let exponents = divisors
        .iter()
        .map(|divisor| exponent_in(*divisor, prime))
        .sorted()
        .dedup()
        .collect_vec();
    let words = format!("The exponent of {prime} may be {}", choice_of(&exponents));
    (words, number(exponents.len()))
}

/// How often a prime goes into a positive number.
fn exponent_in(mut whole: u64, prime: u64) -> i128 {
    let mut exponent = 0;
    while whole.is_multiple_of(prime) {
        whole /= prime;
        exponent += 1;
    }
    exponent
}

fn factoring_step(prime_powers: &[PrimePower]) -> Step {
    let written = |(exponent, prime): &PrimePower| power(number(*prime), number(*exponent));
    let factored = product(prime_powers.iter().map(written));
    Step::gives("Factor the number into primes", &factored)
}

/// The prime powers of a number above 1, by trial division. It declines if what is left over is so
/// large that it might not be prime.
pub fn factors(whole: u64) -> Option<Vec<PrimePower>> {
    if whole <= 1 {
        return None;
    }
    let mut left = whole;
    let mut primes = Vec::new();
    for trial in 2..TRIAL_LIMIT {
        if trial * trial > left {
            break;
        }
        while left.is_multiple_of(trial) {
            left /= trial;
            primes.push(trial);
        }
    }
    if left >= TRIAL_LIMIT * TRIAL_LIMIT {
        return None;
    }
    if left > 1 {
        primes.push(left);
    }
    Some(primes.into_iter().dedup_with_count().collect())
}
