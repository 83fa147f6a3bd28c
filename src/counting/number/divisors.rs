//! Factorising, and what follows from the factors.

use std::convert::Infallible;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::arithmetic::isqrt;
use super::euclid::gcd;
use super::primes::{is_prime, is_prime_word, odd_primes_up_to};
use super::size::{log10, reserve_table};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// Trial division goes this far for a machine word, and for a longer number.
const WORD_TRIALS: u64 = 1 << 11;
const LONG_TRIALS: u64 = 1 << 16;

/// The divisors of n ≥ 1, ascending.
pub(crate) fn divisors(n: &BigUint) -> Result<Vec<BigUint>> {
    if n.is_zero() {
        return Err(Fault::undefined(
            "every number divides 0, so its divisors cannot be listed",
        ));
    }
    let primes = prime_factors(n)?.into_iter().sorted_unstable();
    let powers = primes.dedup_with_count().collect_vec();
    let count = powers
        .iter()
        .map(|(exponent, _)| (exponent + 1) as f64)
        .product();
    reserve_table(count, log10(n) / 2.0, "the list of divisors")?;
    let mut divisors = vec![BigUint::one()];
    for (exponent, prime) in powers {
        // The list so far is multiplied by the prime, and so is what that adds, `exponent` times.
        for earlier in 0..divisors.len() * exponent {
            budget::poll()?;
            divisors.push(&divisors[earlier] * &prime);
        }
        // That makes a few ascending runs, which a stable sort merges.
        divisors.sort();
    }
    Ok(divisors)
}

/// How many of `1..=n` share no factor with n.
pub(crate) fn totient(n: u64) -> u64 {
    let primes = word_factors(n).into_iter().sorted_unstable().dedup();
    primes.fold(n, |count, prime| count / prime * (prime - 1))
}

/// The prime factors of n ≥ 1 with their repeats, in no order: by trial division, and then by
/// splitting what is left.
fn prime_factors(n: &BigUint) -> Result<Vec<BigUint>> {
    let mut primes = Vec::new();
    let mut rest = n.clone();
    if n.bits() > 64 {
        for prime in std::iter::once(2).chain(odd_primes_up_to(LONG_TRIALS)?) {
            while (&rest % prime).is_zero() {
                budget::poll()?;
                rest /= prime;
                primes.push(prime.into());
            }
        }
    }
    let mut unsplit = vec![rest];
    while let Some(n) = unsplit.pop() {
        if let Some(small) = n.to_u64() {
            primes.extend(word_factors(small).into_iter().map(BigUint::from));
        } else if is_prime(&n)? {
            primes.push(n);
        } else {
            let factor = proper_factor(&n, budget::poll)?;
            unsplit.extend([n / &factor, factor]);
        }
    }
    Ok(primes)
}

/// The same for a machine word. It takes milliseconds at most, so it does not poll.
pub(super) fn word_factors(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    for trial in std::iter::once(2).chain((3..WORD_TRIALS).step_by(2)) {
        if trial * trial > n {
            break;
        }
        while n.is_multiple_of(trial) {
            n /= trial;
            primes.push(trial);
        }
    }
    if is_prime_word(n) {
        primes.push(n);
    } else if n > 1 {
        let Ok(factor) = proper_factor(&n.into(), || Ok::<(), Infallible>(()));
        let parts = [n / &factor, factor];
        for part in parts.iter().filter_map(BigUint::to_u64) {
            primes.extend(word_factors(part));
        }
    }
    primes
}

/// A factor other than 1 and n, of a composite n with no tiny factor.
fn proper_factor<E>(
    n: &BigUint,
    poll: impl Fn() -> std::result::Result<(), E>,
) -> std::result::Result<BigUint, E> {
    let root = isqrt(n);
    if &root * &root == *n {
        return Ok(root);
    }
    let mut shift = 1;
    loop {
        let factor = rho_factor(n, shift, &poll)?;
        if factor != *n {
            return Ok(factor);
        }
        shift += 1;
    }
}

/// A factor of n other than 1, by Pollard's rho method with Brent's search for the cycle. With bad
/// luck it is n itself.
///
/// Modulo a prime factor p, the map x → x^2 + shift comes back to a value after about sqrt(p)
/// steps. The gap between those two values of x is then a multiple of p.
fn rho_factor<E>(
    n: &BigUint,
    shift: u64,
    poll: &impl Fn() -> std::result::Result<(), E>,
) -> std::result::Result<BigUint, E> {
    // Gaps are multiplied together, so that one gcd tests a batch of them.
    const BATCH: u64 = 64;
    // Early gaps are tested one by one, or small factors would all turn up in the same batch.
    const EARLY_STEPS: u64 = 256;
    let mut x = BigUint::from(2u8);
    let mut marked = BigUint::ZERO;
    let mut gaps = BigUint::one();
    let mut step: u64 = 0;
    loop {
        poll()?;
        step += 1;
        if step.is_power_of_two() {
            marked.clone_from(&x);
        }
        x = (&x * &x + shift) % n;
        gaps = gaps * (&x + n - &marked) % n;
        if step < EARLY_STEPS || step.is_multiple_of(BATCH) {
            let factor = gcd(&gaps, n);
            if !factor.is_one() {
                return Ok(factor);
            }
        }
    }
}
