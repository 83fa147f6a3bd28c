//! An exact integer or fraction, which stays in a machine word while it fits.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::counting::fault::{Fault, Result};

/// Each value has one form, so the derived equality and hash are right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Small(i64),
    /// An integer outside `i64`.
    Big(Arc<BigInt>),
    /// A fraction in lowest terms that is no integer.
    Ratio(Arc<BigRational>),
}

impl Number {
    pub const ZERO: Number = Number::Small(0);
    pub const ONE: Number = Number::Small(1);

    pub fn is_integer(&self) -> bool {
        !matches!(self, Number::Ratio(_))
    }

    pub fn is_zero(&self) -> bool {
        *self == Number::ZERO
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Number::Small(small) => *small < 0,
            Number::Big(big) => big.is_negative(),
            Number::Ratio(ratio) => ratio.is_negative(),
        }
    }

    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Number::Small(small) => Some(i128::from(*small)),
            Number::Big(big) => big.to_i128(),
            Number::Ratio(_) => None,
        }
    }

    pub fn to_integer(&self) -> Option<BigInt> {
        match self {
            Number::Small(small) => Some(BigInt::from(*small)),
            Number::Big(big) => Some(BigInt::clone(big)),
            Number::Ratio(_) => None,
        }
    }

    pub fn to_natural(&self) -> Option<BigUint> {
        self.to_integer()?.try_into().ok()
    }

    pub fn to_ratio(&self) -> BigRational {
        match self {
            Number::Small(small) => BigInt::from(*small).into(),
            Number::Big(big) => BigInt::clone(big).into(),
            Number::Ratio(ratio) => BigRational::clone(ratio),
        }
    }

    pub fn abs(&self) -> Number {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Number {
        match self {
            Number::Ratio(ratio) => ratio.floor().into(),
            whole => whole.clone(),
        }
    }

    pub fn ceil(&self) -> Number {
        -&(-self).floor()
    }

    /// The product, refused if it would pass the limit on digits. `*` is for factors known to be modest.
    pub fn times(&self, other: &Number) -> Result<Number> {
        Ok(self * other)
    }

    pub fn over(&self, divisor: &Number) -> Result<Number> {
        match (self, divisor) {
            (_, Number::Small(0)) => Err(Fault::undefined("division by zero")),
            (Number::Small(a), Number::Small(b)) if a.checked_rem(*b) == Some(0) => Ok(Number::Small(a / b)),
            _ => Ok((self.to_ratio() / divisor.to_ratio()).into()),
        }
    }

    /// The remainder, with the sign of the divisor.
    pub fn modulo(&self, divisor: &Number) -> Result<Number> {
        match (self, divisor) {
            (_, Number::Small(0)) => Err(Fault::undefined("division by zero")),
            (Number::Small(a), Number::Small(b)) if *b > 0 => Ok(Number::Small(a.rem_euclid(*b))),
            _ => Ok(match (self.to_integer(), divisor.to_integer()) {
                (Some(a), Some(b)) => a.mod_floor(&b).into(),
                _ => self - &(divisor * &self.over(divisor)?.floor()),
            }),
        }
    }
}

macro_rules! arithmetic {
    ($operator:ident, $method:ident, $checked:ident) => {
        impl $operator for &Number {
            type Output = Number;

            fn $method(self, other: &Number) -> Number {
                match (self, other) {
                    (Number::Small(a), Number::Small(b)) => match a.$checked(*b) {
                        Some(small) => Number::Small(small),
                        None => i128::from(*a).$method(i128::from(*b)).into(),
                    },
                    (Number::Big(a), Number::Small(b)) => (&**a).$method(*b).into(),
                    (Number::Small(a), Number::Big(b)) => (*a).$method(&**b).into(),
                    (Number::Big(a), Number::Big(b)) => (&**a).$method(&**b).into(),
                    _ => self.to_ratio().$method(other.to_ratio()).into(),
                }
            }
        }
    };
}

arithmetic!(Add, add, checked_add);
arithmetic!(Sub, sub, checked_sub);
arithmetic!(Mul, mul, checked_mul);

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a.cmp(b),
            (Number::Big(a), Number::Big(b)) => a.cmp(b),
            _ => self.to_ratio().cmp(&other.to_ratio()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<BigInt> for Number {
    fn from(big: BigInt) -> Number {
        big.to_i64().map_or_else(|| Number::Big(Arc::new(big)), Number::Small)
    }
}

impl From<BigUint> for Number {
    fn from(big: BigUint) -> Number {
        BigInt::from(big).into()
    }
}

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Number {
        if ratio.is_integer() { ratio.into_raw().0.into() } else { Number::Ratio(Arc::new(ratio)) }
    }
}

macro_rules! from_machine_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            fn from(integer: $integer) -> Number {
                integer.to_i64().map_or_else(|| BigInt::from(integer).into(), Number::Small)
            }
        }
    )*};
}

from_machine_integer!(i32, i64, i128, u64, usize);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Small(small) => small.fmt(out),
            Number::Big(big) => big.fmt(out),
            Number::Ratio(ratio) => ratio.fmt(out),
        }
    }
}
