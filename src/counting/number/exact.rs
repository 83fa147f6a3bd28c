//! An exact integer or fraction, which stays in a machine word while it fits.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::arithmetic::multiply;
use super::decimal::to_decimal;
use super::fraction::{Fraction, check_product};
use super::size::surely_fits;
use crate::counting::fault::{Fault, Result};

/// Each value has one form, so equal numbers have equal parts.
#[derive(Clone, Debug)]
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
        matches!(self, Number::Small(0))
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Number::Small(small) => *small < 0,
            Number::Big(big) => big.is_negative(),
            Number::Ratio(ratio) => ratio.is_negative(),
        }
    }

    /// `None` for a fraction, or for an integer that does not fit.
    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Number::Small(small) => Some(i128::from(*small)),
            Number::Big(big) => big.to_i128(),
            Number::Ratio(_) => None,
        }
    }

    /// `None` for a fraction.
    pub fn to_integer(&self) -> Option<BigInt> {
        match self {
            Number::Small(small) => Some(BigInt::from(*small)),
            Number::Big(big) => Some(BigInt::clone(big)),
            Number::Ratio(_) => None,
        }
    }

    /// `None` for a fraction or a negative number.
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
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    pub fn floor(&self) -> Number {
        match self {
            Number::Ratio(_) => self.fraction().floor().into(),
            whole => whole.clone(),
        }
    }

    pub fn ceil(&self) -> Number {
        -&(-self).floor()
    }

    /// The product, refused if it would pass the limit on digits. `*` is for factors known to be
    /// modest.
    pub fn times(&self, other: &Number) -> Result<Number> {
        match (self, other) {
            (Number::Small(_), Number::Small(_)) if surely_fits(128) => Ok(self * other),
            _ => self.times_fraction(&other.fraction()),
        }
    }

    /// The exact quotient, refused if it would pass the limit on digits.
    pub fn over(&self, divisor: &Number) -> Result<Number> {
        match (self, divisor) {
            (_, Number::Small(0)) => Err(division_by_zero()),
            (Number::Small(a), Number::Small(b)) if a.checked_rem(*b) == Some(0) => {
                Ok(Number::Small(a / b))
            }
            _ => self.times_fraction(&divisor.fraction().inverse()),
        }
    }

    /// The remainder, with the sign of the divisor.
    pub fn modulo(&self, divisor: &Number) -> Result<Number> {
        match (self, divisor) {
            (_, Number::Small(0)) => Err(division_by_zero()),
            // The least `i64` over -1 would overflow.
            (Number::Small(a), Number::Small(b)) if *b != -1 => Ok(Number::Small(a.mod_floor(b))),
            _ => {
                let remainder = self.fraction().modulo(&divisor.fraction());
                check_product(remainder.denom().magnitude(), &BigUint::ONE)?;
                Ok(remainder.into())
            }
        }
    }

    /// The power, where 0^0 is 1.
    pub fn pow(&self, exponent: &Number) -> Result<Number> {
        if let (Number::Small(base), Number::Small(exponent @ 0..64)) = (self, exponent)
            && let Some(small) = base.checked_pow(*exponent as u32)
            && surely_fits(64)
        {
            return Ok(Number::Small(small));
        }
        let exponent = exponent.to_integer().ok_or_else(|| {
            Fault::undefined("an exponent must be an integer")
                .with_help("a square root is `sqrt(x)`")
        })?;
        if !exponent.is_negative() {
            return Ok(self.fraction().pow(exponent.magnitude())?.into());
        }
        if self.is_zero() {
            return Err(division_by_zero());
        }
        Ok(self.fraction().inverse().pow(exponent.magnitude())?.into())
    }

    /// The number written with `places` digits after the point. Halves round away from zero.
    pub fn decimal(&self, places: usize) -> Result<String> {
        self.fraction().decimal(places)
    }

    /// The product by the general method, refused if it would pass the limit on digits.
    fn times_fraction(&self, other: &Fraction) -> Result<Number> {
        Ok(self.fraction().times(other, check_product)?.into())
    }

    /// A view of the number that treats all its forms alike.
    fn fraction(&self) -> Fraction<'_> {
        match self {
            Number::Small(small) => Fraction::small(*small),
            Number::Big(big) => Fraction::whole(big),
            Number::Ratio(ratio) => Fraction::ratio(ratio),
        }
    }
}

fn division_by_zero() -> Fault {
    Fault::undefined("division by zero")
}

/// Implements `+` or `-`. `$checked` is its form for words, and `$signed` gives a fraction the sign
/// with which it is added.
macro_rules! additive {
    ($operator:ident, $method:ident, $checked:ident, $signed:path) => {
        impl $operator for &Number {
            type Output = Number;

            #[inline]
            fn $method(self, other: &Number) -> Number {
                match (self, other) {
                    (Number::Small(a), Number::Small(b)) => match a.$checked(*b) {
                        Some(small) => Number::Small(small),
                        None => i128::from(*a).$method(i128::from(*b)).into(),
                    },
                    (Number::Big(a), Number::Small(b)) => (&**a).$method(*b).into(),
                    (Number::Small(a), Number::Big(b)) => (*a).$method(&**b).into(),
                    (Number::Big(a), Number::Big(b)) => (&**a).$method(&**b).into(),
                    _ => self.fraction().plus(&$signed(other.fraction())).into(),
                }
            }
        }
    };
}

additive!(Add, add, checked_add, std::convert::identity);
additive!(Sub, sub, checked_sub, Fraction::negated);

impl Mul for &Number {
    type Output = Number;

    #[inline]
    fn mul(self, other: &Number) -> Number {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => {
                return (i128::from(*a) * i128::from(*b)).into();
            }
            (Number::Big(big), Number::Small(small)) | (Number::Small(small), Number::Big(big)) => {
                return (&**big * *small).into();
            }
            (Number::Big(a), Number::Big(b)) => {
                let size = multiply(a.magnitude(), b.magnitude());
                return BigInt::from_biguint(a.sign() * b.sign(), size).into();
            }
            _ => {}
        }
        let allow_any = |_: &BigUint, _: &BigUint| Ok::<(), Infallible>(());
        let Ok(product) = self.fraction().times(&other.fraction(), allow_any);
        product.into()
    }
}

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Number) -> bool {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a == b,
            (Number::Big(a), Number::Big(b)) => a == b,
            (Number::Ratio(a), Number::Ratio(b)) => {
                a.numer() == b.numer() && a.denom() == b.denom()
            }
            _ => false,
        }
    }
}

impl Eq for Number {}

impl Hash for Number {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Number::Small(small) => small.hash(state),
            Number::Big(big) => big.hash(state),
            Number::Ratio(ratio) => (ratio.numer(), ratio.denom()).hash(state),
        }
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a.cmp(b),
            (Number::Big(a), Number::Big(b)) => a.cmp(b),
            // A big integer is further from 0 than any small one, so its sign decides.
            (Number::Big(a), Number::Small(_)) => a.sign().cmp(&Sign::NoSign),
            (Number::Small(_), Number::Big(b)) => Sign::NoSign.cmp(&b.sign()),
            _ => self.fraction().compare(&other.fraction()),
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
        match big.to_i64() {
            Some(small) => Number::Small(small),
            None => Number::Big(Arc::new(big)),
        }
    }
}

impl From<BigUint> for Number {
    fn from(big: BigUint) -> Number {
        BigInt::from(big).into()
    }
}

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Number {
        if ratio.is_integer() {
            ratio.into_raw().0.into()
        } else {
            Number::Ratio(Arc::new(ratio))
        }
    }
}

macro_rules! from_machine_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            fn from(integer: $integer) -> Number {
                match integer.to_i64() {
                    Some(small) => Number::Small(small),
                    None => BigInt::from(integer).into(),
                }
            }
        }
    )*};
}

from_machine_integer!(i32, i64, i128, u64, usize);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Small(small) => small.fmt(out),
            Number::Big(big) => {
                out.pad_integral(!big.is_negative(), "", &to_decimal(big.magnitude()))
            }
            Number::Ratio(ratio) => {
                let parts = [ratio.numer(), ratio.denom()].map(|part| to_decimal(part.magnitude()));
                out.pad_integral(!ratio.is_negative(), "", &parts.join("/"))
            }
        }
    }
}
