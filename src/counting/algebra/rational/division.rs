//! Quotients and common divisors of polynomials over the rationals.

use num_bigint::BigInt;
use num_integer::Integer;

use super::ring::Univariate;
use crate::counting::algebra::attempt::spend;
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{self, Number};

impl Univariate {
    /// The number by which to divide it, to leave coprime integers and a positive leading one.
    pub fn content(&self) -> Number {
        let content = Number::content(self.iter());
        if self.leading().is_negative() {
            return -&content;
        }
        content
    }

    pub fn primitive(&self) -> Result<Univariate> {
        self.divided_by(&self.content())
    }

    pub fn divided_by(&self, divisor: &Number) -> Result<Univariate> {
        self.iter().map(|term| quotient(term, divisor)).collect()
    }

    /// The quotient by long division, if there is no remainder.
    pub fn exact_quotient(&self, divisor: &Univariate) -> Result<Option<Univariate>> {
        let mut remainder = self.to_vec();
        let mut result = vec![Number::ZERO; self.len().saturating_sub(divisor.degree())];
        let terms: Vec<(usize, &Number)> = divisor.nonzero_terms().collect();
        for (shift, digit) in result.iter_mut().enumerate().rev() {
            budget::poll()?;
            *digit = quotient(&remainder[shift + divisor.degree()], &divisor.leading())?;
            if digit.is_zero() {
                continue;
            }
            spend(terms.len(), digit)?;
            for (power, term) in &terms {
                remainder[shift + power] = &remainder[shift + power] - &(&*digit * term);
            }
        }
        if !remainder.iter().all(Number::is_zero) {
            return Ok(None);
        }
        Ok(Some(result.into()))
    }

    /// The quotient by a known factor.
    pub fn over(&self, factor: &Univariate) -> Result<Univariate> {
        let quotient = self.exact_quotient(factor)?;
        quotient.or_internal("a polynomial's factor divides it")
    }

    /// The primitive greatest common divisor, by the heuristic of Char, Geddes and Gonnet.
    ///
    /// At an integer beyond twice the coefficients, the digits of the gcd of the two values spell
    /// the gcd of the polynomials, provided that what they spell divides both. A large enough
    /// integer always succeeds.
    pub fn gcd(&self, other: &Univariate) -> Result<Univariate> {
        let both = [self.primitive()?, other.primitive()?];
        match &both {
            [zero, only] | [only, zero] if zero.is_empty() => return Ok(only.clone()),
            [a, b] if a.degree() == 0 || b.degree() == 0 => return Ok(Univariate::one()),
            _ => {}
        }
        let height = both.iter().flat_map(|p| p.iter()).map(Number::abs).max();
        let mut point = &(&height.or_internal("it has terms")? + &15.into()) * &2.into();
        loop {
            spend(both[0].len() * both[1].len() / 8, &point)?;
            let [a, b] = [whole(&both[0].at(&point))?, whole(&both[1].at(&point))?];
            let common = number::gcd(a.magnitude(), b.magnitude());
            let candidate = balanced_digits(common.into(), &whole(&point)?).primitive()?;
            if both[0].exact_quotient(&candidate)?.is_some()
                && both[1].exact_quotient(&candidate)?.is_some()
            {
                return Ok(candidate);
            }
            point = &(&point * &point) + &Number::ONE;
        }
    }

    pub fn lcm(&self, other: &Univariate) -> Result<Univariate> {
        Ok(self * &other.over(&self.gcd(other)?)?)
    }

    /// The polynomials, divided by all that they have in common.
    pub fn coprime(all: &[Univariate]) -> Result<Vec<Univariate>> {
        let mut common = Univariate::zero();
        for next in all {
            common = common.gcd(next)?;
        }
        let common = common.scaled(&Number::content(all.iter().flat_map(|p| p.iter())));
        all.iter().map(|p| p.over(&common)).collect()
    }
}

/// Spares the search for a common factor where one integer divides another, as is usual here.
fn quotient(a: &Number, b: &Number) -> Result<Number> {
    if let (Number::Big(a), Some(b)) = (a, b.to_integer())
        && b != BigInt::ZERO
        && let (quotient, remainder) = a.div_rem(&b)
        && remainder == BigInt::ZERO
    {
        return Ok(quotient.into());
    }
    a.over(b)
}

pub(super) fn whole(number: &Number) -> Result<BigInt> {
    let integer = number.to_integer();
    integer.or_internal("a primitive polynomial has integer values")
}

/// The polynomial that has this value at `base`, with coefficients of at most half of `base`.
fn balanced_digits(mut value: BigInt, base: &BigInt) -> Univariate {
    let mut digits = Vec::new();
    let half: BigInt = base / 2;
    while value != BigInt::ZERO {
        let (higher, digit) = (value + &half).div_mod_floor(base);
        digits.push(Number::from(digit - &half));
        value = higher;
    }
    Univariate::new(digits)
}
