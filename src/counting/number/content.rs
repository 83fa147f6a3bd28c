//! The numerators and denominators of fractions, and what several fractions have in common.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;

use super::euclid::gcd;
use super::exact::Number;

impl Number {
    pub fn numerator(&self) -> Number {
        match self {
            Number::Ratio(ratio) => ratio.numer().clone().into(),
            whole => whole.clone(),
        }
    }

    pub fn denominator(&self) -> Number {
        match self {
            Number::Ratio(ratio) => ratio.denom().clone().into(),
            _ => Number::ONE,
        }
    }

    /// `None` for a fraction, or for an integer that does not fit.
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Number::Small(small) => Some(*small),
            _ => None,
        }
    }

    /// The largest rational of which they are all integer multiples, or 1 if they are all 0.
    pub fn content<'a>(numbers: impl IntoIterator<Item = &'a Number>) -> Number {
        let mut above = BigUint::ZERO;
        let mut below = BigInt::from(1);
        for number in numbers {
            let (numerator, denominator) = number.to_ratio().into_raw();
            above = gcd(&above, numerator.magnitude());
            if !number.is_integer() {
                below = below.lcm(&denominator);
            }
        }
        BigRational::new_raw(above.max(BigUint::ONE).into(), below).into()
    }
}
