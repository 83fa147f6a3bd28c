//! Arithmetic on fractions in lowest terms. That of `num-rational` is quadratic, and compares and hashes by recursion.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::arithmetic::{divide, multiply, power};
use super::euclid::gcd;
use super::radix::to_decimal;
use super::size::{check_digits, log10, surely_fits};
use crate::counting::fault::Result;

static ONE: BigUint = BigUint::ONE;

/// A view of any number as a sign, a numerator and a denominator.
#[derive(Clone)]
pub(super) struct Fraction<'a> {
    sign: Sign,
    above: Cow<'a, BigUint>,
    below: &'a BigUint,
}

impl<'a> Fraction<'a> {
    pub fn small(n: i64) -> Fraction<'a> {
        let sign = if n < 0 { Sign::Minus } else { Sign::Plus };
        Fraction {
            sign,
            above: Cow::Owned(n.unsigned_abs().into()),
            below: &ONE,
        }
    }

    pub fn whole(n: &'a BigInt) -> Fraction<'a> {
        Fraction {
            sign: n.sign(),
            above: Cow::Borrowed(n.magnitude()),
            below: &ONE,
        }
    }

    pub fn ratio(ratio: &'a BigRational) -> Fraction<'a> {
        Fraction {
            below: ratio.denom().magnitude(),
            ..Fraction::whole(ratio.numer())
        }
    }

    pub fn negated(self) -> Fraction<'a> {
        Fraction {
            sign: -self.sign,
            ..self
        }
    }

    /// One over a fraction other than 0.
    pub fn inverse(&self) -> Fraction<'_> {
        Fraction {
            sign: self.sign,
            above: Cow::Borrowed(self.below),
            below: &self.above,
        }
    }

    fn numerator_times(&self, factor: &BigUint) -> BigInt {
        BigInt::from_biguint(self.sign, multiply(&self.above, factor))
    }

    pub fn compare(&self, other: &Fraction) -> Ordering {
        self.numerator_times(other.below)
            .cmp(&other.numerator_times(self.below))
    }

    /// Only a factor that the denominators share can cancel, so the divisors sought stay short.
    pub fn plus(&self, other: &Fraction) -> BigRational {
        let shared = gcd(self.below, other.below);
        let (own, others) = (without(self.below, &shared), without(other.below, &shared));
        let (sign, above) =
            (self.numerator_times(&others) + other.numerator_times(&own)).into_parts();
        let cancelled = gcd(&above, &shared);
        assemble(
            sign,
            without(&above, &cancelled).into_owned(),
            multiply(&own, &without(other.below, &cancelled)),
        )
    }

    /// The product, if `allow` passes each pair of factors that is left to multiply after cancelling.
    pub fn times<E>(
        &self,
        other: &Fraction,
        allow: impl Fn(&BigUint, &BigUint) -> std::result::Result<(), E>,
    ) -> std::result::Result<BigRational, E> {
        let (first, second) = (gcd(&self.above, other.below), gcd(&other.above, self.below));
        let (a, b) = (without(&self.above, &first), without(&other.above, &second));
        let (c, d) = (without(self.below, &second), without(other.below, &first));
        allow(&a, &b)?;
        allow(&c, &d)?;
        Ok(assemble(
            self.sign * other.sign,
            multiply(&a, &b),
            multiply(&c, &d),
        ))
    }

    pub fn pow(&self, exponent: &BigUint) -> Result<BigRational> {
        let sign = if exponent.bit(0) {
            self.sign
        } else {
            Sign::Plus
        };
        // The longer part goes first, so that a refusal comes before any work.
        if *self.above < *self.below {
            let below = power(self.below, exponent)?;
            return Ok(assemble(sign, power(&self.above, exponent)?, below));
        }
        Ok(assemble(
            sign,
            power(&self.above, exponent)?,
            power(self.below, exponent)?,
        ))
    }

    pub fn floor(&self) -> BigInt {
        let (quotient, remainder) = divide(&self.above, self.below);
        BigInt::from_biguint(
            self.sign,
            quotient + u8::from(self.sign == Sign::Minus && !remainder.is_zero()),
        )
    }

    /// The remainder, with the sign of a divisor other than 0.
    pub fn modulo(&self, divisor: &Fraction) -> BigRational {
        let modulus = multiply(&divisor.above, self.below);
        let mut above = divide(&multiply(&self.above, divisor.below), &modulus).1;
        if self.sign != divisor.sign && !above.is_zero() {
            above = modulus - above;
        }
        let below = multiply(self.below, divisor.below);
        let shared = gcd(&above, &below);
        assemble(
            divisor.sign,
            without(&above, &shared).into_owned(),
            without(&below, &shared).into_owned(),
        )
    }

    pub fn decimal(&self, places: usize) -> Result<String> {
        check_digits((log10(&self.above) - log10(self.below)).max(0.0) + places as f64)?;
        let scaled = multiply(&self.above, &power(&10u8.into(), &places.into())?);
        let (quotient, remainder) = divide(&scaled, self.below);
        let rounded = BigInt::from_biguint(
            self.sign,
            quotient + u8::from(remainder * 2u8 >= *self.below),
        );
        let digits = to_decimal(rounded.magnitude());
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, part) = digits.split_at(digits.len() - places);
        Ok([
            if rounded.is_negative() { "-" } else { "" },
            whole,
            if places > 0 { "." } else { "" },
            part,
        ]
        .concat())
    }
}

/// Refuses a product that would pass the limit on digits.
pub(super) fn check_product(a: &BigUint, b: &BigUint) -> Result<()> {
    if surely_fits(a.bits() + b.bits()) || a.is_zero() || b.is_zero() {
        Ok(())
    } else {
        check_digits(log10(a) + log10(b))
    }
}

fn without<'a>(n: &'a BigUint, factor: &BigUint) -> Cow<'a, BigUint> {
    if factor.is_one() {
        Cow::Borrowed(n)
    } else {
        Cow::Owned(divide(n, factor).0)
    }
}

fn assemble(sign: Sign, above: BigUint, below: BigUint) -> BigRational {
    BigRational::new_raw(BigInt::from_biguint(sign, above), below.into())
}
