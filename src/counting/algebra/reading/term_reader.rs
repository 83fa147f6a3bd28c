//! Reads a formula as a sum of hypergeometric terms, in a region. A binomial coefficient is there
//! either 0 or a ratio of factorials, and whatever is undefined there is declined.

use super::line::{Line, constant};
use super::region::{Region, choosing};
use super::term::Term;
use crate::counting::algebra::attempt::{decline, found, require};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::rational::{Bivariate, Univariate};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const MOST_TERMS: usize = 40;
const HIGHEST_POWER: i64 = 32;
const HIGHEST_DEGREE: usize = 400;

/// A binomial coefficient with a fixed lower part is a polynomial, unless it is to be divided by.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Factor,
    Divisor,
}

impl Region<'_> {
    /// Terms with different kernels, none of them 0, whose sum is a settled formula.
    pub fn terms(&mut self, formula: &Expression) -> Result<Vec<Term>> {
        self.read(formula, Use::Factor)
    }

    fn read(&mut self, formula: &Expression, usage: Use) -> Result<Vec<Term>> {
        budget::poll()?;
        if let Some(polynomial) = found(self.names.polynomial(formula))? {
            return gathered([polynomial.into()]);
        }
        budget::deeper(|| match formula {
            Expression::Sum(parts) => {
                let parts = parts.iter().map(|part| self.read(part, usage));
                gathered(parts.collect::<Result<Vec<_>>>()?.concat())
            }
            Expression::Product(factors) => factors.iter().try_fold(one(), |product, factor| {
                multiplied(&product, &self.read(factor, usage)?)
            }),
            Expression::Power(base, exponent) => match exponent.as_integer() {
                Some(times @ 0..) => raised(&self.read(base, usage)?, times),
                Some(times) => raised(&self.reciprocal(base)?, times.saturating_neg()),
                None => self.exponential(base.evaluate(&[])?, self.names.line(exponent)?),
            },
            Expression::Call(function, arguments) => self.call(*function, arguments, usage),
            _ => decline(),
        })
    }

    fn exponential(&mut self, base: Number, exponent: Line) -> Result<Vec<Term>> {
        if base.is_zero() && self.is_natural(exponent.plus(-1)) {
            return Ok(Vec::new());
        }
        require(!base.is_zero())?;
        let mut term = Term::from(constant(base.pow(&exponent.constant.into())?));
        term.kernel.base_of_n = base.pow(&exponent.n.into())?;
        term.kernel.base_of_k = base.pow(&exponent.k.into())?;
        Ok(vec![term])
    }

    fn call(&mut self, function: Named, arguments: &[Expression], usage: Use) -> Result<Vec<Term>> {
        let lines = arguments.iter().map(|argument| self.names.line(argument));
        match (function, &lines.collect::<Result<Vec<Line>>>()?[..]) {
            (Named::Factorial, [m]) => self.factorials(&[(*m, 1)]),
            (Named::Catalan, [m]) => {
                self.factorials(&[(m.minus(m.negated()), 1), (*m, -1), (m.plus(1), -1)])
            }
            (Named::GeneralBinomial, [top, bottom]) if !self.is_natural(*top) => {
                let sign = self.exponential((-1).into(), *bottom)?;
                multiplied(&sign, &self.binomial(bottom.minus(*top).plus(-1), *bottom)?)
            }
            (Named::Binomial | Named::GeneralBinomial, [top, bottom]) => {
                require(self.is_natural(*top))?;
                match found(choosing(&top.polynomial(), &arguments[1]))? {
                    Some(polynomial) if usage == Use::Factor => gathered([polynomial.into()]),
                    _ => self.binomial(*top, *bottom),
                }
            }
            (Named::Falling, [top, bottom]) => {
                require(self.is_natural(*top))?;
                if !self.is_natural(*bottom) || !self.is_natural(top.minus(*bottom)) {
                    return Ok(Vec::new());
                }
                self.factorials(&[(*top, 1), (top.minus(*bottom), -1)])
            }
            _ => decline(),
        }
    }

    fn binomial(&mut self, top: Line, bottom: Line) -> Result<Vec<Term>> {
        let rest = top.minus(bottom);
        if !self.is_natural(bottom) || !self.is_natural(rest) {
            return Ok(Vec::new());
        }
        self.factorials(&[(top, 1), (bottom, -1), (rest, -1)])
    }

    /// A product of factorials, each to a power.
    fn factorials(&mut self, factors: &[(Line, i64)]) -> Result<Vec<Term>> {
        let mut product = Term::from(Bivariate::one());
        for (form, power) in factors {
            require(self.is_natural(*form))?;
            let mut factor = Term::from(Bivariate::one());
            factor.kernel.factorials.push((*form, *power));
            if form.n == 0 && form.k == 0 {
                factor = constant(factor.at(0, 0)?).into();
            }
            product = product.times(&factor);
        }
        Ok(vec![product])
    }

    fn reciprocal(&mut self, divisor: &Expression) -> Result<Vec<Term>> {
        match divisor {
            Expression::Product(factors) => factors.iter().try_fold(one(), |product, factor| {
                multiplied(&product, &self.reciprocal(factor)?)
            }),
            Expression::Power(base, exponent) if let Some(times @ 1..) = exponent.as_integer() => {
                raised(&self.reciprocal(base)?, times)
            }
            _ => {
                let [term] = &self.read(divisor, Use::Divisor)?[..] else {
                    return decline();
                };
                let mut inverse = Term::from(Bivariate::one());
                inverse.kernel.base_of_n = Number::ONE.over(&term.kernel.base_of_n)?;
                inverse.kernel.base_of_k = Number::ONE.over(&term.kernel.base_of_k)?;
                let factorials = term.kernel.factorials.iter();
                inverse.kernel.factorials = factorials.map(|(m, power)| (*m, -power)).collect();
                multiplied(&[inverse], &self.one_over_linear(&term.polynomial)?)
            }
        }
    }

    /// For a positive form m, 1 / m is (m - 1)! / m!.
    fn one_over_linear(&mut self, polynomial: &Bivariate) -> Result<Vec<Term>> {
        let content = Number::content(polynomial.iter().flat_map(|part| part.iter()));
        let mut scale = Number::ONE.over(&content)?;
        let mut form = Line::of(&(polynomial * &constant(scale.clone())))?;
        if !self.is_natural(form.plus(-1)) {
            form = form.negated();
            scale = -&scale;
        }
        let ratio = self.factorials(&[(form.plus(-1), 1), (form, -1)])?;
        multiplied(&ratio, &[constant(scale).into()])
    }
}

fn one() -> Vec<Term> {
    vec![Bivariate::one().into()]
}

fn multiplied(left: &[Term], right: &[Term]) -> Result<Vec<Term>> {
    gathered(itertools::iproduct!(left, right).map(|(a, b)| a.times(b)))
}

fn raised(base: &[Term], times: i64) -> Result<Vec<Term>> {
    require(times <= HIGHEST_POWER)?;
    (0..times).try_fold(one(), |power, _| multiplied(&power, base))
}

/// Adds up the terms with one kernel, and drops those that are 0.
fn gathered(terms: impl IntoIterator<Item = Term>) -> Result<Vec<Term>> {
    let mut sums: Vec<Term> = Vec::new();
    for term in terms {
        budget::poll()?;
        let size = term.polynomial.iter().map(Univariate::degree).max();
        require(term.polynomial.degree().max(size.unwrap_or(0)) <= HIGHEST_DEGREE)?;
        match sums.iter_mut().find(|sum| sum.kernel == term.kernel) {
            Some(sum) => sum.polynomial = &sum.polynomial + &term.polynomial,
            None => sums.push(term),
        }
        require(sums.len() <= MOST_TERMS)?;
    }
    sums.retain(|term| !term.polynomial.is_empty());
    Ok(sums)
}
