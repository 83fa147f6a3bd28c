//! The Bell numbers 1, 1, 2, 5, 15, …, which count the partitions of a set.
//!
//! Adding up the formula for the Stirling numbers gives B(n) as the sum, over k up to n, of
//! k^n / k! times the first n - k + 1 terms of the series for 1/e. Modulo a prime that takes a few
//! products for each k, and the answer needs a prime for every 15 digits.

use std::f64::consts::{LOG2_10, LOG10_E};

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::montgomery::{LONGEST_DOT, LargePrimes, Montgomery};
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
    let sieve = Sieve::up_to(n)?;
    let residue_for = |modulus| residue(&sieve, modulus).map(Some);
    checked(LargePrimes::default().number_from(bits, ACTIVITY, &residue_for)?)
}

/// By Dobinski's formula, e B(n) is the sum of k^n / k!. Its largest term is where k ln k = n.
fn log10_largest_term(n: f64) -> f64 {
    const ROUNDS: usize = 20;
    let peak = (0..ROUNDS).fold(n, |k, _| n / k.ln()).round();
    n * peak.log10() - log10_factorial(peak)
}

struct Sieve {
    /// With 0 and 1, which are no products either.
    primes: Vec<usize>,
    /// Each number as two factors. Those of a prime are itself and 1.
    factors: Vec<(usize, usize)>,
}

impl Sieve {
    fn up_to(last: usize) -> Result<Sieve> {
        budget::reserve(last as f64 * size_of::<(usize, usize)>() as f64, ACTIVITY)?;
        let mut factors = (0..=last).map(|number| (number, 1)).collect_vec();
        for smaller in 2..=last.isqrt() {
            for larger in smaller..=last / smaller {
                factors[smaller * larger] = (smaller, larger);
            }
        }
        let primes = factors.iter().positions(|(_, other)| *other == 1).collect();
        Ok(Sieve { primes, factors })
    }
}

/// B(n) modulo a prime, where n is the last number in the sieve. Each 1/k! is taken as n!/k!, so
/// that there is only one division, at the end.
fn residue(sieve: &Sieve, modulus: Montgomery) -> Result<u64> {
    budget::poll()?;
    let mut weights = falling_factorials(sieve.factors.len() - 1, modulus);
    let factorial = weights[0];
    let mut terms = powers(sieve, modulus);
    let mut series = 0;
    for (k, (term, weight)) in terms.iter_mut().zip(&mut weights).enumerate() {
        *term = modulus.times(*term, *weight);
        series = match k % 2 {
            0 => modulus.plus(series, *weight),
            _ => modulus.minus(series, *weight),
        };
        *weight = series;
    }
    weights.reverse();
    let parts = terms.chunks(LONGEST_DOT).zip(weights.chunks(LONGEST_DOT));
    let sum = parts.fold(0, |sum, (a, b)| modulus.plus(sum, modulus.dot(a, b)));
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
fn powers(sieve: &Sieve, modulus: Montgomery) -> Vec<u64> {
    let Sieve { primes, factors } = sieve;
    let n = factors.len() - 1;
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
    for (prime, power) in primes.iter().zip(raised) {
        powers[*prime] = power;
    }
    for (k, (one, other)) in factors.iter().enumerate() {
        powers[k] = modulus.times(powers[*one], powers[*other]);
    }
    powers
}
