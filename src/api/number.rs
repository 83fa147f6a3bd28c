//! Exact numbers for programs. They are opaque, so that no big-number crate is part of the promise.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use crate::counting::number::Number;

/// A whole number of any size.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(super) Number);

impl Integer {
    /// The number, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Number::Small(small) => Some(small),
            _ => None,
        }
    }

    /// Two's complement, least significant byte first. Big-number libraries read this in linear
    /// time, which they cannot do with digits.
    pub fn to_signed_bytes_le(&self) -> Vec<u8> {
        self.to_big().to_signed_bytes_le()
    }

    /// The inverse of [`to_signed_bytes_le`](Integer::to_signed_bytes_le).
    pub fn from_signed_bytes_le(bytes: &[u8]) -> Integer {
        Integer(BigInt::from_signed_bytes_le(bytes).into())
    }

    pub(super) fn to_big(&self) -> BigInt {
        self.0.to_ratio().into_raw().0
    }
}

macro_rules! integer_from {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(number: $primitive) -> Integer {
                Integer((number as i128).into())
            }
        }
    )*};
}

integer_from!(i32, u32, i64, u64, i128, usize);

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// A fraction in lowest terms, whose denominator is 2 or more.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(super) Number);

impl Fraction {
    /// It carries the sign.
    pub fn numerator(&self) -> Integer {
        Integer(self.0.to_ratio().into_raw().0.into())
    }

    /// It is positive.
    pub fn denominator(&self) -> Integer {
        Integer(self.0.to_ratio().into_raw().1.into())
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// The quotient in lowest terms, unless the denominator is 0.
pub(super) fn quotient(numerator: &Integer, denominator: &Integer) -> Option<Number> {
    let denominator = denominator.to_big();
    if denominator.is_zero() {
        return None;
    }
    Some(BigRational::new(numerator.to_big(), denominator).into())
}
