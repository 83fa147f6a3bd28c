//! Exact arithmetic on small fractions. What does not fit in 64 bits is not worked out.

use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};

use super::stop::{Result, Stop, mistake, unsettled};

pub type Rational = Ratio<i64>;

pub const ZERO: Rational = Ratio::new_raw(0, 1);
pub const ONE: Rational = Ratio::new_raw(1, 1);
pub const TOO_LARGE: Stop = Stop::Unsettled("a large number");

pub fn add(a: Rational, b: Rational) -> Result<Rational> {
    a.checked_add(&b).ok_or(TOO_LARGE)
}

pub fn subtract(a: Rational, b: Rational) -> Result<Rational> {
    a.checked_sub(&b).ok_or(TOO_LARGE)
}

pub fn multiply(a: Rational, b: Rational) -> Result<Rational> {
    a.checked_mul(&b).ok_or(TOO_LARGE)
}

pub fn divide(a: Rational, b: Rational) -> Result<Rational> {
    if b == ZERO {
        return mistake("a division by zero");
    }
    a.checked_div(&b).ok_or(TOO_LARGE)
}

/// The remainder, which has the sign of `b`.
pub fn modulo(a: Rational, b: Rational) -> Result<Rational> {
    subtract(a, multiply(b, divide(a, b)?.floor())?)
}

pub fn power(base: Rational, exponent: i64) -> Result<Rational> {
    if exponent < 0 {
        return divide(ONE, power(base, -exponent)?);
    }
    product((0..exponent).map(|_| base))
}

pub fn total(terms: impl IntoIterator<Item = Rational>) -> Result<Rational> {
    terms.into_iter().try_fold(ZERO, add)
}

pub fn product(factors: impl IntoIterator<Item = Rational>) -> Result<Rational> {
    factors.into_iter().try_fold(ONE, multiply)
}

pub fn factorial(n: i64) -> Result<Rational> {
    if n < 0 {
        return unsettled("the factorial of a negative number");
    }
    product((1..=n).map(Rational::from))
}

pub fn binomial(n: i64, k: i64) -> Result<Rational> {
    if n < 0 {
        return unsettled("a selection from a negative number");
    }
    if k < 0 || k > n {
        return Ok(ZERO);
    }
    product((0..k).map(|i| Rational::new(n - i, i + 1)))
}

pub fn whole(count: usize) -> Rational {
    Rational::from(count as i64)
}
