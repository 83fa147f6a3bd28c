//! The scale by which a count is given a colour.

use num_bigint::BigUint;

/// The top of the scale is at least 4, so that counts of 1 and 2 alone do not span all of it.
const LEAST_LOGARITHM_AT_TOP: f64 = 2.0;

/// Where a size lies between 1 and the largest, from 0 to 1 on a logarithmic scale.
pub(super) fn warmth(size: &BigUint, largest: &BigUint) -> f64 {
    logarithm(size) / logarithm(largest).max(LEAST_LOGARITHM_AT_TOP)
}

/// To base 2, from the leading 64 bits, so that no number is too large. That of 0 is taken as 0.
fn logarithm(number: &BigUint) -> f64 {
    let dropped_bits = number.bits().saturating_sub(u64::BITS.into());
    let leading = u64::try_from(number >> dropped_bits).unwrap_or(u64::MAX);
    (leading.max(1) as f64).log2() + dropped_bits as f64
}
