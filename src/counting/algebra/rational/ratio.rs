//! A rational function of one variable.

use super::ring::Univariate;
use crate::counting::algebra::attempt::{OrDecline, decline, require};
use crate::counting::algebra::expression::Expression;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const HIGHEST_DEGREE: usize = 2000;

/// In lowest terms, with a primitive denominator, so `==` is equality.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ratio {
    pub above: Univariate,
    pub below: Univariate,
}

impl Ratio {
    pub fn new(above: &Univariate, below: &Univariate) -> Result<Ratio> {
        require(!below.is_empty() && above.degree().max(below.degree()) <= HIGHEST_DEGREE)?;
        let common = above.gcd(below)?.scaled(&below.content());
        Ok(Ratio {
            above: above.over(&common)?,
            below: below.over(&common)?,
        })
    }

    /// Declines a formula that is not a rational function of `name`.
    pub fn of(formula: &Expression, name: &str) -> Result<Ratio> {
        Ratio::read(formula, name, &mut Vec::new())
    }

    /// The same, with the least integer from `from` on after which the formula never divides by 0.
    pub fn defined(formula: &Expression, name: &str, from: i64) -> Result<(Ratio, i64)> {
        let mut divisors = Vec::new();
        let ratio = Ratio::read(formula, name, &mut divisors)?;
        let past = |from, divisor: &Univariate| divisor.past_roots(from);
        Ok((ratio, divisors.iter().try_fold(from, past)?))
    }

    fn read(formula: &Expression, name: &str, divisors: &mut Vec<Univariate>) -> Result<Ratio> {
        if !formula.mentions(name) {
            return Ok(Ratio::from(formula.evaluate(&[])?));
        }
        budget::deeper(|| match formula {
            Expression::Name(_) => Ok(Univariate::monomial(1).into()),
            Expression::Sum(terms) => terms
                .iter()
                .try_fold(Ratio::from(Number::ZERO), |sum, term| {
                    sum.plus(&Ratio::read(term, name, divisors)?)
                }),
            Expression::Product(factors) => factors
                .iter()
                .try_fold(Ratio::from(Number::ONE), |product, factor| {
                    product.times(&Ratio::read(factor, name, divisors)?)
                }),
            Expression::Power(base, exponent) => {
                let exponent = exponent.evaluate(&[])?.to_i64().or_decline()?;
                let base = Ratio::read(base, name, divisors)?;
                if exponent < 0 {
                    divisors.push(base.above.clone());
                }
                base.pow(exponent)
            }
            _ => decline(),
        })
    }

    pub fn plus(&self, other: &Ratio) -> Result<Ratio> {
        let above = &(&self.above * &other.below) + &(&other.above * &self.below);
        Ratio::new(&above, &(&self.below * &other.below))
    }

    pub fn times(&self, other: &Ratio) -> Result<Ratio> {
        Ratio::new(&(&self.above * &other.above), &(&self.below * &other.below))
    }

    pub fn pow(&self, exponent: i64) -> Result<Ratio> {
        let times = usize::try_from(exponent.unsigned_abs()).ok().or_decline()?;
        let degree = self.above.degree().max(self.below.degree()).max(1);
        require(times <= HIGHEST_DEGREE / degree)?;
        let [above, below] = [&self.above, &self.below].map(|part| part.raised(times));
        if exponent < 0 {
            return Ratio::new(&below, &above);
        }
        Ok(Ratio { above, below })
    }

    pub fn derivative(&self) -> Result<Ratio> {
        let rising = &self.above.derivative() * &self.below;
        let falling = &self.above * &self.below.derivative();
        Ratio::new(&(&rising - &falling), &self.below.raised(2))
    }

    pub fn at(&self, x: i64) -> Result<Number> {
        self.above.at(&x.into()).over(&self.below.at(&x.into()))
    }

    /// The first terms of its power series, by long division. The denominator must not vanish at 0.
    pub fn series(&self, count: usize) -> Result<Vec<Number>> {
        let lower: Vec<(usize, &Number)> = self.below.nonzero_terms().skip(1).collect();
        let mut terms: Vec<Number> = Vec::new();
        for n in 0..count {
            budget::poll()?;
            let mut term = self.above.coefficient(n);
            for (lag, factor) in lower.iter().take_while(|(lag, _)| *lag <= n) {
                term = &term - &(*factor * &terms[n - lag]);
            }
            terms.push(term.over(&self.below.coefficient(0))?);
        }
        Ok(terms)
    }
}

impl From<Univariate> for Ratio {
    fn from(above: Univariate) -> Ratio {
        let below = Univariate::one();
        Ratio { above, below }
    }
}

impl From<Number> for Ratio {
    fn from(number: Number) -> Ratio {
        Univariate::constant(number).into()
    }
}
