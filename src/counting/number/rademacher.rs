//! The partition number p(n) by itself, from the series of Hardy, Ramanujan and Rademacher.
//!
//! With C = pi sqrt(24n - 1) / 6 and U(x) = cosh x - sinh x / x, term k is
//! 4 S(k) U(C / k) / (24n - 1), where S(k) is Selberg's short sum of cosines. Term k has about a kth
//! of the digits of the first, and about sqrt(n) terms leave less than a quarter. So the sum rounds
//! to p(n), and costs little more than a few exponentials of the length of the answer.

use std::f64::consts::{LOG2_E, PI};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use super::fixed_point::{cos, exp, pi};
use crate::counting::budget::Budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::host;

/// The binary places of the sum. Each term is right to half of them.
const PLACES: u64 = 64;

/// Selberg's sums take about n steps in all.
const LARGEST: u64 = 10_000_000_000;

/// For n from 2.
pub(super) fn partitions(n: u64) -> Result<BigUint> {
    if n > LARGEST {
        return Err(Fault::limit(
            "the number of partitions is limited to totals up to 10^10",
        ));
    }
    let places = places_for(n, 1) + PLACES;
    let pi = pi(places)?;
    let root = ((BigInt::from(n) * 24_u8 - 1_u8) << (2 * places)).sqrt();
    let c = ((&pi * root) >> places) / 6_u8;
    let series = Series { n, places, pi, c };
    let budget = Budget::current();
    let indices: Vec<u64> = (1..=terms_needed(n)).collect();
    let sum: BigInt = host::try_sum(&indices, |k| budget.enter(|| series.term(*k)))?;
    let half = BigInt::one() << (PLACES - 1);
    let rounded = (&sum + &half) >> PLACES;
    let is_near = (sum - (&rounded << PLACES)).abs() * 3_u8 < half * 2_u8;
    let rounded = rounded.to_biguint().filter(|_| is_near);
    rounded.or_internal("Rademacher's series comes within a third of a natural number")
}

/// By Rademacher's bound on what the later terms add.
fn terms_needed(n: u64) -> u64 {
    let n = n as f64;
    let rest_after = |terms: f64| {
        let growth = (PI / terms * (2.0 * n / 3.0).sqrt()).sinh();
        1.12 / terms.sqrt() + 0.06 * (terms / (n - 1.0)).sqrt() * growth
    };
    let mut terms = 1;
    while rest_after(terms as f64) >= 0.25 {
        terms += 1;
    }
    terms
}

/// The bits of e^(C / k), and as many more as the sum keeps.
fn places_for(n: u64, k: u64) -> u64 {
    let c = PI * (24.0 * n as f64).sqrt() / 6.0;
    (c / k as f64 * LOG2_E) as u64 + PLACES
}

struct Series {
    n: u64,
    /// Those of the two constants.
    places: u64,
    pi: BigInt,
    c: BigInt,
}

impl Series {
    fn term(&self, k: u64) -> Result<BigInt> {
        let places = places_for(self.n, k);
        let cosines = self.selberg_sum(k, places)?;
        if cosines == BigInt::ZERO {
            return Ok(cosines);
        }
        let x = (&self.c >> (self.places - places)) / k;
        let growing = exp(&x, places)?;
        let shrinking = (BigInt::one() << (2 * places)) / &growing;
        let twice_u = &growing + &shrinking - ((&growing - &shrinking) << places) / x;
        let product = (cosines * twice_u * 2_u8) >> (2 * places - PLACES);
        Ok(product / (BigInt::from(self.n) * 24_u8 - 1_u8))
    }

    /// The sum of (-1)^l cos((6l + 1) pi / 6k), over the l below 2k for which k divides
    /// n + l (3l + 1) / 2.
    fn selberg_sum(&self, k: u64, places: u64) -> Result<BigInt> {
        let pi = &self.pi >> (self.places - places);
        let mut sum = BigInt::ZERO;
        // Both are kept below k by subtraction, as a division for each l would be most of the work.
        let reduced = |sum: u64| if sum >= k { sum - k } else { sum };
        let growth = 3 % k;
        let mut step = 2 % k;
        let mut remainder = self.n % k;
        // For an odd k, the later half of the sum repeats the earlier.
        let halves = 1 + k % 2;
        for l in 0..2 * k / halves {
            if remainder == 0 {
                let cosine = cos(&(&pi * (6 * l + 1) / (6 * k)), places)?;
                sum += if l % 2 == 0 { cosine } else { -cosine };
            }
            remainder = reduced(remainder + step);
            step = reduced(step + growth);
        }
        Ok(sum * halves)
    }
}
