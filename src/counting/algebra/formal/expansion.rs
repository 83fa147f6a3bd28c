//! The series of a formula, worked out as far as it is wanted.

use std::sync::Arc;

use super::laurent::{Laurent, Precision};
use super::scalar::{Scalar, Work};
use crate::counting::algebra::expression::{Expression, Fold, FoldKind, Named};
use crate::counting::budget;
use crate::counting::fault::{Cause, Fault, Result, unless_outgrown};
use crate::counting::number::Number;

/// No series is worked out to more terms than this.
pub(super) const MOST_TERMS: usize = 100_000;

/// A first pass with so few terms shows where the series begins.
const FIRST_LENGTH: usize = 8;

/// A divisor that is 0 for so many terms is taken to be 0.
const MOST_VANISHING: usize = 512;

pub(super) struct Expansion<'a, C> {
    /// The series that a name stands for.
    variable: &'a dyn Fn(&Arc<str>) -> Result<Laurent<C>>,
    precision: Precision<'a>,
}

/// The series, right up to the power `wanted` at least.
///
/// Terms that cancel cost precision, and so does a late start. A pass that falls short is repeated
/// with as many more terms as it lacked.
pub(super) fn up_to<C: Scalar>(
    formula: &Expression,
    wanted: i64,
    variable: &dyn Fn(&Arc<str>) -> Result<Laurent<C>>,
) -> Result<Laurent<C>> {
    let work = Work::default();
    let mut length = FIRST_LENGTH;
    loop {
        let precision = Precision {
            length,
            work: &work,
        };
        let lacking = match unless_outgrown(
            Expansion {
                variable,
                precision,
            }
            .series(formula),
        )? {
            Some(series) if series.known > wanted => return Ok(series),
            Some(series) => usize::try_from(wanted + 1 - series.known).unwrap_or(usize::MAX),
            None if length < MOST_VANISHING => length,
            None => {
                return Err(Fault::undefined(
                    "this divides by a series that seems to be 0",
                ));
            }
        };
        length = length.saturating_add(lacking);
        if length > MOST_TERMS + 1 {
            return Err(too_long());
        }
    }
}

/// The whole of a polynomial.
pub(super) fn whole<C: Scalar>(
    formula: &Expression,
    variable: &dyn Fn(&Arc<str>) -> Result<Laurent<C>>,
) -> Result<Laurent<C>> {
    let work = Work::default();
    // What is not a polynomial shows it with few terms, before many are worked out in vain.
    let is_endless = formula.contains(&|part| match part {
        Expression::Call(function, _) => matches!(function, Named::Sqrt | Named::Exp | Named::Log),
        Expression::Power(base, exponent) => {
            let exponent = exponent
                .evaluate(&[])
                .ok()
                .and_then(|number| number.to_natural());
            exponent.is_none() && base.terms().len() > 1
        }
        _ => false,
    });
    let length = if is_endless {
        MOST_VANISHING / 4
    } else {
        MOST_TERMS + 1
    };
    let precision = Precision {
        length,
        work: &work,
    };
    match unless_outgrown(
        Expansion {
            variable,
            precision,
        }
        .series(formula),
    )? {
        Some(series) if series.is_exact() => Ok(series),
        _ if is_endless => Err(Fault::undefined("this series has no last term")
            .with_help("say where to stop, as in `expand 1/(1 - x) to x^10`")),
        _ => Err(too_long()),
    }
}

fn too_long() -> Fault {
    Fault::limit(format!(
        "a series is worked out over at most {MOST_TERMS} powers"
    ))
}

impl<C: Scalar> Expansion<'_, C> {
    fn series(&self, formula: &Expression) -> Result<Laurent<C>> {
        budget::poll()?;
        budget::deeper(|| match formula {
            Expression::Name(name) => (self.variable)(name),
            Expression::Sum(terms) => self.sum(terms.iter().cloned()),
            Expression::Product(factors) => self.product(factors.iter().cloned()),
            Expression::Power(base, exponent) => {
                let exponent = number(exponent, "an exponent")?;
                self.precision.power(&self.series(base)?, &exponent)
            }
            Expression::Call(function @ (Named::Sqrt | Named::Exp | Named::Log), arguments) => {
                let [inside] = &arguments[..] else {
                    return Err(Fault::mistake("wrong number of arguments"));
                };
                let inside = self.series(inside)?;
                match function {
                    Named::Exp => self.precision.exp(&inside),
                    Named::Log => self.precision.log(inside),
                    _ => self.precision.power(&inside, &Number::ONE.over(&2.into())?),
                }
            }
            Expression::Fold(fold) => self.fold(fold),
            Expression::If(test, then, _) if test.holds(&[])? => self.series(then),
            Expression::If(_, _, otherwise) => self.series(otherwise),
            _ => Ok(constant(number(formula, "an argument")?)),
        })
    }

    fn sum(&self, mut terms: impl Iterator<Item = Expression>) -> Result<Laurent<C>> {
        terms.try_fold(constant(Number::ZERO), |sum, term| {
            self.precision.sum(sum, self.series(&term)?)
        })
    }

    /// To divide by a short polynomial is much quicker than to multiply by its long inverse.
    fn product(&self, factors: impl Iterator<Item = Expression>) -> Result<Laurent<C>> {
        let mut product = constant(Number::ONE);
        let mut divisors = Vec::new();
        for factor in factors {
            match &factor {
                Expression::Power(base, exponent)
                    if let Some(times @ -8..0) = exponent.as_integer() =>
                {
                    divisors.push((**base).clone().pow(-times));
                }
                _ => product = self.precision.product(&product, &self.series(&factor)?)?,
            }
        }
        divisors.iter().try_fold(product, |quotient, divisor| {
            self.precision.quotient(&quotient, &self.series(divisor)?)
        })
    }

    fn fold(&self, fold: &Fold) -> Result<Laurent<C>> {
        let end = |end| {
            number(end, "the end of a range")?
                .to_i64()
                .ok_or_else(too_long)
        };
        let range = end(&fold.from)?..=end(&fold.to)?;
        let parts = range.map(|index| fold.body.substitute(&fold.name, &index.into()));
        match fold.kind {
            FoldKind::Sum => self.sum(parts),
            FoldKind::Product => self.product(parts),
        }
    }
}

fn constant<C: Scalar>(number: Number) -> Laurent<C> {
    Laurent::term(number.into(), 0)
}

/// The value of a part that must have no variable in it.
fn number(formula: &Expression, role: &str) -> Result<Number> {
    formula
        .evaluate(&[])
        .map_err(|fault| match formula.names().first() {
            Some(name) if fault.cause() == Cause::Undefined => Fault::undefined(format!(
                "{role} must be a number, but `{name}` is a variable here"
            )),
            _ => fault,
        })
}
