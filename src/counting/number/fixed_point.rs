//! Real numbers to a set number of binary places, as integers scaled by a power of two.
//!
//! Each function works with more places than it gives, so its result is right to within a few units
//! in the last place, or for `exp` to that share of itself.

use std::f64::consts::PI;

use num_bigint::BigInt;
use num_traits::One;

use crate::counting::budget;
use crate::counting::fault::Result;

/// More than the bits that the rounding of a whole series can spoil.
const GUARD: u64 = 32;

/// Near pi / 2, adding cos x to x trebles the places that are right.
pub(super) fn pi(places: u64) -> Result<BigInt> {
    const PLACES_IN_A_FLOAT: u64 = 50;
    if places <= PLACES_IN_A_FLOAT {
        return Ok(BigInt::from((PI * (1_u64 << places) as f64) as u64));
    }
    let fewer = places / 3 + GUARD / 2;
    // With one place more, the same digits are half of pi.
    let half = pi(fewer)? << (places - fewer);
    Ok(cos(&half, places + 1)? + half)
}

/// e^x for x ≥ 0: the series of a tiny part of x, squared back up. The products are about three
/// times the cube root of the places.
pub(super) fn exp(x: &BigInt, places: u64) -> Result<BigInt> {
    let halvings = halvings_of(x, places);
    let working = places + halvings + GUARD;
    let tiny = x << GUARD;
    let mut result = series(&tiny, working, |index| index)?;
    for _ in 0..halvings {
        budget::poll()?;
        result = (&result * &result) >> working;
    }
    Ok(result >> (working - places))
}

/// The same for the cosine, by cos 2x = 2 cos^2 x - 1, which makes an error four times as large.
pub(super) fn cos(x: &BigInt, places: u64) -> Result<BigInt> {
    let halvings = halvings_of(x, places);
    let working = places + 2 * halvings + GUARD;
    let tiny = x << (halvings + GUARD);
    let ratio = -((&tiny * &tiny) >> working);
    let mut result = series(&ratio, working, |index| 2 * index * (2 * index - 1))?;
    let one = BigInt::one() << working;
    for _ in 0..halvings {
        budget::poll()?;
        result = ((&result * &result) >> (working - 1)) - &one;
    }
    Ok(result >> (working - places))
}

/// How often x is halved before its series is summed.
fn halvings_of(x: &BigInt, places: u64) -> u64 {
    x.bits().saturating_sub(places) + (places as f64).cbrt() as u64
}

/// The sum from 1 in which term i is the one before, times `ratio` and over `divisor(i)`. The ratio
/// is below 1.
///
/// It is Horner's rule on groups of terms, which share the powers of the ratio (Smith's method). So
/// n terms take 2 sqrt(n) long products.
fn series(ratio: &BigInt, places: u64, divisor: impl Fn(u64) -> u64) -> Result<BigInt> {
    let mut terms = 0;
    let mut zeros = 0;
    while zeros <= places {
        terms += 1;
        zeros += places.saturating_sub(ratio.bits()) + u64::from(divisor(terms).ilog2());
    }
    let group = terms.isqrt() as usize;
    let mut powers = vec![BigInt::one() << places];
    for last in 0..group {
        powers.push((&powers[last] * ratio) >> places);
    }
    let mut sum = BigInt::ZERO;
    for index in (0..terms as usize).rev() {
        budget::poll()?;
        if (index + 1) % group == 0 {
            sum = (sum * &powers[group]) >> places;
        }
        sum = sum / divisor(index as u64 + 1) + &powers[index % group];
    }
    Ok(sum)
}
