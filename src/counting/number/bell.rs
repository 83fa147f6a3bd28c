//! The Bell numbers 1, 1, 2, 5, 15, …, which count the partitions of a set.
//!
//! Adding up the formula for the Stirling numbers gives B(n) as the sum, over k up to n, of
//! k^n / k! times the first n - k + 1 terms of the series for 1/e. Modulo a prime that takes a few
//! products for each k, and the answer needs a prime for every 15 digits.

use std::f64::consts::{LOG2_10, LOG10_E};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::montgomery::{LargePrimes, Montgomery};
use super::size::{check_digits, checked, float, log10_factorial, to_length, word};
use super::triangles::{SMALL_ROWS, stirling2_row};
use crate::counting::budget;
use crate::counting::fault::Result;

const ACTIVITY: &str = "working out a Bell number";

pub(crate) fn bell(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = n.to_usize().filter(|&n| n < SMALL_ROWS) {
        return checked(stirling2_row(small)?.into_iter().sum());
    }
    let log10_peak = log10_largest_term(float(n));
    check_digits(log10_peak - LOG10_E)?;
    let n = to_length(word(n)?, ACTIVITY)?;
    // Past n each of Dobinski's terms is under half the one before, so they add up to less than
    // n + 1 times the largest. A second factor of n allows for a peak that is slightly off.
    let bits = log10_peak * LOG2_10 + 2.0 * (n as f64).log2();
    let factors = least_factors(n)?;
    let residue_for = |modulus| residue(&factors, modulus).map(Some);
    checked(LargePrimes::default().number_from(bits, ACTIVITY, &residue_for)?)
}

/// By Dobinski's formula, e B(n) is the sum of k^n / k!. Its largest term is where k ln k = n.
fn log10_largest_term(n: f64) -> f64 {
    const ROUNDS: usize = 20;
    let peak = (0..ROUNDS).fold(n, |k, _| n / k.ln()).round();
    n * peak.log10() - log10_factorial(peak)
}

/// A number as its least prime factor times the rest.
#[derive(Clone, Copy)]
struct Split {
    prime: usize,
    rest: usize,
}

/// For each number up to `last`, by a sieve. A prime is itself times 1, and so are 0 and 1.
fn least_factors(last: usize) -> Result<Vec<Split>> {
    budget::reserve(last as f64 * size_of::<Split>() as f64, ACTIVITY)?;
    let alone = |prime| Split { prime, rest: 1 };
    let mut splits: Vec<Split> = (0..=last).map(alone).collect();
    // The least divisor is written last.
    for prime in (2..=last.isqrt()).rev() {
        for rest in prime..=last / prime {
            splits[prime * rest] = Split { prime, rest };
        }
    }
    Ok(splits)
}

/// B(n) modulo a prime, where n is the last number in `factors`. Each 1/k! is taken as n!/k!, so
/// that there is only one division, at the end.
fn residue(factors: &[Split], modulus: Montgomery) -> Result<u64> {
    budget::poll()?;
    let n = factors.len() - 1;
    let weights = falling_factorials(n, modulus);
    let powers = powers(factors, modulus);
    let mut series = 0;
    let mut sum = 0;
    for (j, k) in (0..=n).rev().enumerate() {
        series = if j % 2 == 0 {
            modulus.plus(series, weights[j])
        } else {
            modulus.minus(series, weights[j])
        };
        let term = modulus.times(modulus.times(powers[k], weights[k]), series);
        sum = modulus.plus(sum, term);
    }
    let factorial = weights[0];
    Ok(modulus.times(sum, modulus.inverse(modulus.times(factorial, factorial))))
}

/// n!/k! for each k up to n.
fn falling_factorials(n: usize, modulus: Montgomery) -> Vec<u64> {
    let one = modulus.of(1);
    let mut weights = vec![one; n + 1];
    let mut factor = modulus.of(n as u64);
    for k in (0..n).rev() {
        weights[k] = modulus.times(weights[k + 1], factor);
        factor = modulus.minus(factor, one);
    }
    weights
}

/// k^n for each k up to n. Only the primes are raised, and all together, so that the processor can
/// overlap their products.
fn powers(factors: &[Split], modulus: Montgomery) -> Vec<u64> {
    let n = factors.len() - 1;
    let primes = (0..=n).filter(|k| factors[*k].rest == 1);
    let primes: Vec<usize> = primes.collect();
    let bases: Vec<u64> = primes.iter().map(|k| modulus.of(*k as u64)).collect();
    let mut raised = bases.clone();
    for bit in (0..n.ilog2()).rev() {
        for (power, base) in raised.iter_mut().zip(&bases) {
            *power = modulus.times(*power, *power);
            if (n >> bit) & 1 == 1 {
                *power = modulus.times(*power, *base);
            }
        }
    }
    let mut powers = vec![0; n + 1];
    for (prime, power) in primes.into_iter().zip(raised) {
        powers[prime] = power;
    }
    for (k, split) in factors.iter().enumerate() {
        powers[k] = modulus.times(powers[split.prime], powers[split.rest]);
    }
    powers
}
