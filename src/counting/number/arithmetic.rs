//! Products, quotients, roots and powers of natural numbers, by the method that suits their size.

use dashu_int::UBig;
use dashu_int::ops::{DivRem, SquareRoot};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::huge::{fold_tree, from_huge, raise, to_huge};
use super::size::{check_digits, checked, float, log10, surely_fits, word};
use crate::counting::fault::Result;

/// From this size of both operands, handing them over costs less than it saves.
pub(super) const HUGE_BITS: u64 = 4096;

/// The product, with no check of its size.
pub(crate) fn multiply(a: &BigUint, b: &BigUint) -> BigUint {
    if a.bits().min(b.bits()) < HUGE_BITS {
        a * b
    } else {
        from_huge(&(to_huge(a) * to_huge(b)))
    }
}

/// The quotient and the remainder. Dividing by 0 takes nothing away, and so gives `(0, a)`.
pub(crate) fn divide(a: &BigUint, b: &BigUint) -> (BigUint, BigUint) {
    if b.is_zero() {
        (BigUint::ZERO, a.clone())
    } else if b.bits().min(a.bits().saturating_sub(b.bits())) < HUGE_BITS {
        a.div_rem(b)
    } else {
        let (quotient, remainder) = to_huge(a).div_rem(to_huge(b));
        (from_huge(&quotient), from_huge(&remainder))
    }
}

/// The square root, rounded down.
pub(crate) fn isqrt(n: &BigUint) -> BigUint {
    match n.to_u128() {
        Some(small) => small.isqrt().into(),
        None => from_huge(&to_huge(n).sqrt()),
    }
}

/// The product of many factors, by a product tree if it is long.
pub(crate) fn product(factors: Vec<BigUint>) -> Result<BigUint> {
    if factors.iter().any(Zero::is_zero) {
        return Ok(BigUint::ZERO);
    }
    let bits = factors.iter().map(BigUint::bits).sum();
    if !surely_fits(bits) {
        check_digits(factors.iter().map(log10).sum())?;
    }
    if bits < HUGE_BITS {
        return Ok(factors.into_iter().product());
    }
    let leaf = |factors: &[BigUint]| factors.iter().map(to_huge).product::<UBig>();
    Ok(from_huge(&fold_tree(&factors, bits, &leaf, &|a, b| a * b)?))
}

/// `base` to the power `exponent`, where 0^0 is 1.
pub(crate) fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint> {
    if exponent.is_zero() {
        return Ok(BigUint::one());
    }
    if base.is_zero() || base.is_one() {
        return Ok(base.clone());
    }
    if let Some(base) = base.to_u128()
        && let Some(exponent) = exponent.to_u32()
        && let Some(small) = base.checked_pow(exponent)
    {
        return checked(small.into());
    }
    check_digits(log10(base) * float(exponent))?;
    Ok(from_huge(&raise(&to_huge(base), word(exponent)?)?))
}
