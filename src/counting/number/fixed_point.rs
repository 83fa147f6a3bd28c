//! Real numbers to a set number of binary places, as integers scaled by a power of two.
//!
//! Each function works with more places than it gives, so its result is right to within a few units
//! in the last place, or for `exp` to that share of itself.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::counting::budget;
use crate::counting::fault::Result;

/// More than the bits that the rounding of a whole series can spoil.
const GUARD: u64 = 32;

/// Machin's formula: pi = 16 arccot 5 - 4 arccot 239.
pub(super) fn pi(places: u64) -> Result<BigInt> {
    let working = places + GUARD;
    Ok((arccot(5, working)? * 16 - arccot(239, working)? * 4) >> GUARD)
}

/// 1/n - 1/(3 n^3) + 1/(5 n^5) - …
fn arccot(n: u64, places: u64) -> Result<BigInt> {
    let mut power = (BigInt::one() << places) / n;
    let mut sum = BigInt::ZERO;
    let mut divisor = 1_u64;
    while !power.is_zero() {
        budget::poll()?;
        sum += &power / divisor;
        power = -power / (n * n);
        divisor += 2;
    }
    Ok(sum)
}

/// e^x for x ≥ 0: the series of a tiny part of x, squared back up. That takes about
/// 2 sqrt(places) products.
pub(super) fn exp(x: &BigInt, places: u64) -> Result<BigInt> {
    let halvings = x.bits().saturating_sub(places) + places.isqrt();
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
    let halvings = x.bits().saturating_sub(places) + places.isqrt() / 2;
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

/// The sum from 1 in which term i is the one before, times `ratio` and over `divisor(i)`.
fn series(ratio: &BigInt, places: u64, divisor: impl Fn(u64) -> u64) -> Result<BigInt> {
    let mut term = BigInt::one() << places;
    let mut sum = BigInt::ZERO;
    let mut index = 0;
    while !term.is_zero() {
        budget::poll()?;
        sum += &term;
        index += 1;
        term = ((term * ratio) >> places) / divisor(index);
    }
    Ok(sum)
}
