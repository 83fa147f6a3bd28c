//! Polynomials and linear forms in a size n and an index k, as formulas spell them.

use crate::counting::algebra::attempt::{OrDecline, decline, require};
use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::{Bivariate, Univariate};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const HIGHEST_DEGREE: usize = 200;

/// No part of a form that is read is larger than this, so sums and products of a few fit a word.
const LARGEST_PART: i64 = 100_000;

/// What the formula calls n and k.
#[derive(Clone, Copy)]
pub(super) struct Names<'a> {
    pub n: &'a str,
    pub k: &'a str,
}

impl<'a> Names<'a> {
    pub fn only(n: &'a str) -> Names<'a> {
        Names { n, k: "" }
    }

    /// Declines a formula that is not a polynomial. One that is, is defined everywhere.
    pub fn polynomial(self, formula: &Expression) -> Result<Bivariate> {
        if !formula.mentions(self.n) && !formula.mentions(self.k) {
            return Ok(constant(formula.evaluate(&[])?));
        }
        let degree = |p: &Bivariate| {
            p.iter()
                .map(Univariate::degree)
                .fold(p.degree(), usize::max)
        };
        let read = budget::deeper(|| match formula {
            Expression::Name(name) if **name == *self.n => Ok(Line::N.polynomial()),
            Expression::Name(_) => Ok(Line::K.polynomial()),
            Expression::Sum(terms) => terms.iter().try_fold(Bivariate::zero(), |sum, term| {
                Ok(&sum + &self.polynomial(term)?)
            }),
            Expression::Product(factors) => {
                factors
                    .iter()
                    .try_fold(Bivariate::one(), |product, factor| {
                        require(degree(&product) <= HIGHEST_DEGREE)?;
                        Ok(&product * &self.polynomial(factor)?)
                    })
            }
            Expression::Power(base, exponent) => {
                let times = exponent.as_integer().or_decline()?;
                let times = usize::try_from(times).ok().or_decline()?;
                let base = self.polynomial(base)?;
                require(times <= HIGHEST_DEGREE / degree(&base).max(1))?;
                Ok(base.raised(times))
            }
            _ => decline(),
        })?;
        require(degree(&read) <= HIGHEST_DEGREE)?;
        Ok(read)
    }

    pub fn line(self, formula: &Expression) -> Result<Line> {
        Line::of(&self.polynomial(formula)?)
    }

    pub fn spell(self, polynomial: &Bivariate) -> Expression {
        let power = |name, exponent: usize| match exponent {
            0 => Expression::from(1),
            _ => Expression::name(name).pow(exponent as i64),
        };
        Expression::sum(polynomial.nonzero_terms().flat_map(|(of_k, part)| {
            part.nonzero_terms().map(move |(of_n, number)| {
                Expression::from(number.clone()) * power(self.n, of_n) * power(self.k, of_k)
            })
        }))
    }
}

pub(super) fn constant(number: Number) -> Bivariate {
    Bivariate::constant(Univariate::constant(number))
}

/// `n * self.n + k * self.k + self.constant`
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub n: i64,
    pub k: i64,
    pub constant: i64,
}

impl Line {
    pub const N: Line = Line::of_n(1, 0);
    pub const K: Line = Line {
        n: 0,
        k: 1,
        constant: 0,
    };

    pub const fn of_n(n: i64, constant: i64) -> Line {
        Line { n, k: 0, constant }
    }

    /// Declines a polynomial that is not linear with modest integer coefficients.
    pub fn of(polynomial: &Bivariate) -> Result<Line> {
        let [without_k, of_k] = [0, 1].map(|power| polynomial.coefficient(power));
        require(polynomial.degree() <= 1 && without_k.degree() <= 1 && of_k.degree() == 0)?;
        let part = |number: Number| {
            require(number.abs() <= LARGEST_PART.into())?;
            number.to_i64().or_decline()
        };
        Ok(Line {
            n: part(without_k.coefficient(1))?,
            k: part(of_k.coefficient(0))?,
            constant: part(without_k.coefficient(0))?,
        })
    }

    pub fn polynomial(self) -> Bivariate {
        let without_k = Univariate::linear(self.n, self.constant);
        Bivariate::new([without_k, Univariate::linear(0, self.k)])
    }

    pub fn plus(self, constant: i64) -> Line {
        Line {
            constant: self.constant + constant,
            ..self
        }
    }

    pub fn minus(self, other: Line) -> Line {
        Line {
            n: self.n - other.n,
            k: self.k - other.k,
            constant: self.constant - other.constant,
        }
    }

    pub fn negated(self) -> Line {
        Line::of_n(0, 0).minus(self)
    }

    /// The form with `n + shift` in place of n, and another form in place of k.
    pub fn substitute(self, shift: i64, k: Line) -> Line {
        Line {
            n: self.n + self.k * k.n,
            k: self.k * k.k,
            constant: self.constant + self.n * shift + self.k * k.constant,
        }
    }

    pub fn at(self, n: i64, k: i64) -> i64 {
        self.n * n + self.k * k + self.constant
    }

    /// The least n from `from` on after which a form without k is never negative. Declines if
    /// there is none.
    pub fn natural_from(self, from: i64) -> Result<i64> {
        require(self.k == 0 && (self.n, self.constant) >= (0, 0))?;
        let from = match self.n {
            0 => from,
            slope => from.max(-self.constant.div_euclid(slope)),
        };
        require(from.abs() <= LARGEST_PART)?;
        Ok(from)
    }
}
