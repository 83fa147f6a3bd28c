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

/// The divisors of n ≥ 1, ascending.
pub(crate) fn divisors(n: &BigUint) -> Result<Vec<BigUint>> {
    if n.is_zero() {
        return Err(Fault::undefined(
            "every number divides 0, so its divisors cannot be listed",
        ));
    }
    let mut divisors = vec![BigUint::one()];
    let powers = prime_powers(n)?;
    let count = powers
        .iter()
        .map(|(exponent, _)| (exponent + 1) as f64)
        .product();
    reserve_table(count, log10(n) / 2.0, "the list of divisors")?;
    for (exponent, prime) in powers {
        for earlier in 0..divisors.len() * exponent {
            budget::poll()?;
            divisors.push(&divisors[earlier] * &prime);
        }
        // The list is now a few ascending runs, which a stable sort merges.
        divisors.sort();
    }
    Ok(divisors)
}

/// How many of `1..=n` share no factor with n.
pub(crate) fn totient(n: u64) -> u64 {
    word_factors(n)
        .into_iter()
        .sorted_unstable()
        .dedup()
        .fold(n, |count, prime| count / prime * (prime - 1))
}

/// Each prime factor of n ≥ 1, after its exponent.
fn prime_powers(n: &BigUint) -> Result<Vec<(usize, BigUint)>> {
    let (mut primes, mut rest) = (Vec::new(), n.clone());
    if n.bits() > 64 {
        for prime in std::iter::once(2).chain(odd_primes_up_to(1 << 16)?) {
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
    Ok(primes
        .into_iter()
        .sorted_unstable()
        .dedup_with_count()
        .collect())
}

/// The prime factors with their repeats, in no order. It takes milliseconds at most, so it does not poll.
fn word_factors(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    for trial in std::iter::once(2).chain((3..1 << 11).step_by(2)) {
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
        primes.extend(
            [n / &factor, factor]
                .iter()
                .filter_map(BigUint::to_u64)
                .flat_map(word_factors),
        );
    }
    primes
}

/// A factor of a composite n with no tiny factor, by Pollard's rho method with Brent's search for the cycle.
fn proper_factor<E>(
    n: &BigUint,
    poll: impl Fn() -> std::result::Result<(), E>,
) -> std::result::Result<BigUint, E> {
    let root = isqrt(n);
    if &root * &root == *n {
        return Ok(root);
    }
    let mut shift = 0u64;
    loop {
        shift += 1;
        let (mut walker, mut marker, mut gaps) =
            (BigUint::from(2u8), BigUint::ZERO, BigUint::one());
        for step in 1u64.. {
            poll()?;
            if step.is_power_of_two() {
                marker.clone_from(&walker);
            }
            walker = (&walker * &walker + shift) % n;
            gaps = gaps * (&walker + n - &marker) % n;
            // Early gaps are tested one by one, or small factors would all turn up in the same batch.
            if step < 256 || step % 64 == 0 {
                match gcd(&gaps, n) {
                    factor if factor == *n => break,
                    factor if !factor.is_one() => return Ok(factor),
                    _ => {}
                }
            }
        }
    }
}
