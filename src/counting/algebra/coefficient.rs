//! What a polynomial asks of its coefficients, and the kinds of number that provide it.

use num_bigint::{BigInt, BigUint};

use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// An exact number that can be added and multiplied, in any order. Sums are made in place, so that
/// a long number keeps its storage.
pub(crate) trait Coefficient: Clone {
    fn zero() -> Self;

    fn one() -> Self;

    fn add(&mut self, other: &Self);

    /// It is an internal error if the difference is not of this kind, as 2 - 3 is no natural.
    fn subtract(&mut self, other: &Self) -> Result<()>;

    /// Adds `a * b`.
    fn add_product(&mut self, a: &Self, b: &Self);
}

impl Coefficient for BigUint {
    fn zero() -> BigUint {
        BigUint::ZERO
    }

    fn one() -> BigUint {
        BigUint::from(1_u8)
    }

    #[inline]
    fn add(&mut self, other: &BigUint) {
        *self += other;
    }

    #[inline]
    fn subtract(&mut self, other: &BigUint) -> Result<()> {
        if *self < *other {
            return Err(Fault::internal("a count is never negative"));
        }
        *self -= other;
        Ok(())
    }

    #[inline]
    fn add_product(&mut self, a: &BigUint, b: &BigUint) {
        *self += a * b;
    }
}

impl Coefficient for BigInt {
    fn zero() -> BigInt {
        BigInt::ZERO
    }

    fn one() -> BigInt {
        BigInt::from(1)
    }

    #[inline]
    fn add(&mut self, other: &BigInt) {
        *self += other;
    }

    #[inline]
    fn subtract(&mut self, other: &BigInt) -> Result<()> {
        *self -= other;
        Ok(())
    }

    #[inline]
    fn add_product(&mut self, a: &BigInt, b: &BigInt) {
        *self += a * b;
    }
}

impl Coefficient for Number {
    fn zero() -> Number {
        Number::ZERO
    }

    fn one() -> Number {
        Number::ONE
    }

    #[inline]
    fn add(&mut self, other: &Number) {
        *self = &*self + other;
    }

    #[inline]
    fn subtract(&mut self, other: &Number) -> Result<()> {
        *self = &*self - other;
        Ok(())
    }

    #[inline]
    fn add_product(&mut self, a: &Number, b: &Number) {
        *self = &*self + &(a * b);
    }
}
