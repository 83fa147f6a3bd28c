//! Arithmetic on fractions in lowest terms. That of `num-rational` is quadratic, and compares and
//! hashes by recursion.

use std::borrow::Cow;
use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::arithmetic::{divide, multiply, power};
use super::decimal::to_decimal;
use super::euclid::gcd;
use super::size::{check_digits, log10, surely_fits};
use crate::counting::fault::Result;

static ONE: BigUint = BigUint::ONE;

/// A view of any number as a sign, a numerator and a denominator.
#[derive(Clone)]
pub(super) struct Fraction<'a> {
    sign: Sign,
    /// The numerator, without its sign.
    above: Cow<'a, BigUint>,
    /// The denominator, which is 1 for an integer.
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

    /// The numerator, with its sign, times a factor.
    fn numerator_times(&self, factor: &BigUint) -> BigInt {
        BigInt::from_biguint(self.sign, multiply(&self.above, factor))
    }

    /// The order of two fractions, by cross-multiplying.
    pub fn compare(&self, other: &Fraction) -> Ordering {
        self.numerator_times(other.below)
            .cmp(&other.numerator_times(self.below))
    }

    /// The sum, by Henrici's method. Only a factor that the denominators share can cancel, so the
    /// divisors sought stay short.
    pub fn plus(&self, other: &Fraction) -> BigRational {
        let shared = gcd(self.below, other.below);
        let only_own = without(self.below, &shared);
        let only_others = without(other.below, &shared);
        let sum = self.numerator_times(&only_others) + other.numerator_times(&only_own);
        let (sign, above) = sum.into_parts();
        let cancelled = gcd(&above, &shared);
        let above = without(&above, &cancelled).into_owned();
        let below = multiply(&only_own, &without(other.below, &cancelled));
        assemble(sign, above, below)
    }

    /// The product, if `allow` passes each pair of factors that is left to multiply after
    /// cancelling.
    pub fn times<E>(
        &self,
        other: &Fraction,
        allow: impl Fn(&BigUint, &BigUint) -> std::result::Result<(), E>,
    ) -> std::result::Result<BigRational, E> {
        // Each is in lowest terms, so a numerator can only cancel with the other's denominator.
        let first = gcd(&self.above, other.below);
        let second = gcd(&other.above, self.below);
        let own_above = without(&self.above, &first);
        let other_below = without(other.below, &first);
        let other_above = without(&other.above, &second);
        let own_below = without(self.below, &second);
        allow(&own_above, &other_above)?;
        allow(&own_below, &other_below)?;
        let above = multiply(&own_above, &other_above);
        let below = multiply(&own_below, &other_below);
        Ok(assemble(self.sign * other.sign, above, below))
    }

    /// The power, in which nothing can cancel.
    pub fn pow(&self, exponent: &BigUint) -> Result<BigRational> {
        let is_odd = exponent.bit(0);
        let sign = if is_odd { self.sign } else { Sign::Plus };
        // The longer part goes first, so that a refusal comes before any work.
        if *self.above < *self.below {
            let below = power(self.below, exponent)?;
            return Ok(assemble(sign, power(&self.above, exponent)?, below));
        }
        let above = power(&self.above, exponent)?;
        Ok(assemble(sign, above, power(self.below, exponent)?))
    }

    /// The greatest integer that is not above it.
    pub fn floor(&self) -> BigInt {
        let (quotient, remainder) = divide(&self.above, self.below);
        let rounds_away = self.sign == Sign::Minus && !remainder.is_zero();
        BigInt::from_biguint(self.sign, quotient + u8::from(rounds_away))
    }

    /// The remainder, with the sign of a divisor other than 0.
    pub fn modulo(&self, divisor: &Fraction) -> BigRational {
        // Over a common denominator, it is the remainder of the numerators.
        let modulus = multiply(&divisor.above, self.below);
        let (_, mut above) = divide(&multiply(&self.above, divisor.below), &modulus);
        if self.sign != divisor.sign && !above.is_zero() {
            above = modulus - above;
        }
        let below = multiply(self.below, divisor.below);
        let shared = gcd(&above, &below);
        let above = without(&above, &shared).into_owned();
        let below = without(&below, &shared).into_owned();
        assemble(divisor.sign, above, below)
    }

    /// The number written with `places` digits after the point. Halves round away from zero.
    pub fn decimal(&self, places: usize) -> Result<String> {
        check_digits((log10(&self.above) - log10(self.below)).max(0.0) + places as f64)?;
        let scaled = multiply(&self.above, &power(&10u8.into(), &places.into())?);
        let (quotient, remainder) = divide(&scaled, self.below);
        let rounds_away = remainder * 2u8 >= *self.below;
        let rounded = quotient + u8::from(rounds_away);
        let is_negative = self.sign == Sign::Minus && !rounded.is_zero();
        let digits = to_decimal(&rounded);
        // There is always a digit before the point.
        let padded = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, part) = padded.split_at(padded.len() - places);
        let sign = if is_negative { "-" } else { "" };
        let point = if places > 0 { "." } else { "" };
        Ok([sign, whole, point, part].concat())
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

/// n divided by one of its factors.
fn without<'a>(n: &'a BigUint, factor: &BigUint) -> Cow<'a, BigUint> {
    if factor.is_one() {
        Cow::Borrowed(n)
    } else {
        Cow::Owned(divide(n, factor).0)
    }
}

/// A fraction from parts that are known to be in lowest terms.
fn assemble(sign: Sign, above: BigUint, below: BigUint) -> BigRational {
    BigRational::new_raw(BigInt::from_biguint(sign, above), below.into())
}
