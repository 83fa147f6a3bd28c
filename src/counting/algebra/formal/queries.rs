//! A coefficient, a polynomial multiplied out, and the start of a series.
//!
//! With several variables, the series is in their total degree, and each of its coefficients is a
//! polynomial in them. So `1 / (1 - x - y)` has a series, and `1 / (x + y)` has none.

use std::sync::Arc;

use super::expansion;
use super::laurent::Laurent;
use super::multinomial::{Monomial, Multinomial, multiplied_exponent};
use super::scalar::Scalar;
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::surd::Surd;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// The coefficient of a monomial, by working out the series as far as its degree.
pub(crate) fn coefficient(formula: &Expression, monomial: &Monomial) -> Result<Expression> {
    let degree = degree(monomial)?;
    let names = formula.names();
    if let (Some(name), 1) = (monomial.keys().next(), monomial.len())
        && names.iter().all(|own| own == name)
    {
        if formula.contains(&is_root_of_number) {
            let series = in_one_variable::<Surd>(formula, name, degree)?;
            return Ok(series.coefficient(degree).into());
        }
        return Ok(in_one_variable::<Number>(formula, name, degree)?
            .coefficient(degree)
            .into());
    }
    let series = expansion::up_to(formula, degree, &|name| graded(name, monomial))?;
    let coefficient = series.coefficient(degree).coefficient_of(monomial);
    Ok(Expression::sum(coefficient.terms(&names)))
}

/// The coefficients of `name^0`, `name^1` and so on.
pub(in crate::counting::algebra) fn coefficients(
    formula: &Expression,
    name: &str,
    count: usize,
) -> Result<Vec<Number>> {
    let series = in_one_variable(formula, name, count as i64 - 1)?;
    Ok((0..count as i64)
        .map(|power| series.coefficient(power))
        .collect())
}

/// A polynomial multiplied out. The highest degree comes first, unless the formula was written
/// from a constant up, as `(1 + x)^5` is.
pub(crate) fn expand(formula: &Expression) -> Result<Expression> {
    let names = formula.names();
    let mut degrees = match &names[..] {
        [name] => spelt(
            &expansion::whole(formula, &|_| Ok(Laurent::term(Number::ONE, 1)))?,
            name,
        ),
        _ => {
            let variable = |name: &Arc<str>| Ok(Laurent::term(Multinomial::variable(name), 1));
            let series = expansion::whole(formula, &variable)?;
            series.terms.iter().map(|part| part.terms(&names)).collect()
        }
    };
    if !begins_with_constant(formula) {
        degrees.reverse();
    }
    Ok(Expression::sum(degrees.concat()))
}

/// The terms up to the degree of a monomial, in its variables, from the lowest.
pub(crate) fn expand_to(formula: &Expression, last: &Monomial) -> Result<Expression> {
    let degree = degree(last)?;
    let names = formula.names();
    let (lowest, mut degrees) = match &names[..] {
        [name] if last.contains_key(name) => {
            let series = in_one_variable(formula, name, degree)?;
            (series.lowest, spelt(&series, name))
        }
        _ => {
            let series = expansion::up_to(formula, degree, &|name| graded(name, last))?;
            let degrees = series.terms.iter().map(|part| part.terms(&names));
            (series.lowest, degrees.collect())
        }
    };
    degrees.truncate(usize::try_from((degree + 1 - lowest).max(0)).unwrap_or(usize::MAX));
    Ok(Expression::sum(degrees.concat()))
}

fn degree(monomial: &Monomial) -> Result<i64> {
    let total = monomial
        .values()
        .fold(0, |sum: i64, power| sum.saturating_add(*power));
    multiplied_exponent(total, &Number::ONE)
}

fn is_root_of_number(formula: &Expression) -> bool {
    matches!(formula, Expression::Call(Named::Sqrt, _)) && formula.names().is_empty()
}

fn in_one_variable<C: Scalar>(formula: &Expression, name: &str, wanted: i64) -> Result<Laurent<C>> {
    expansion::up_to(formula, wanted, &|own| {
        if **own != *name {
            return Err(Fault::undefined(format!("`{own}` has no value")));
        }
        Ok(Laurent::term(C::one(), 1))
    })
}

/// Only the variables of the monomial count towards the degree.
fn graded(name: &Arc<str>, monomial: &Monomial) -> Result<Laurent<Multinomial>> {
    let degree = i64::from(monomial.contains_key(name));
    Ok(Laurent::term(Multinomial::variable(name), degree))
}

/// The term of each degree, or none where it is 0.
fn spelt(series: &Laurent<Number>, name: &str) -> Vec<Vec<Expression>> {
    let term = |(power, number): (i64, &Number)| match power {
        _ if number.is_zero() => Vec::new(),
        0 => vec![number.clone().into()],
        _ => vec![Expression::from(number.clone()) * Expression::name(name).pow(power)],
    };
    (series.lowest..)
        .zip(series.terms.iter())
        .map(term)
        .collect()
}

/// Whether the first sum in the formula begins with a number.
fn begins_with_constant(formula: &Expression) -> bool {
    let has_sum = |part: &&Expression| part.contains(&|inner| matches!(inner, Expression::Sum(_)));
    let mut current = formula;
    loop {
        if let Expression::Sum(terms) = current
            && !terms.first().is_some_and(|first| has_sum(&first))
        {
            return terms
                .first()
                .is_some_and(|first| first.as_number().is_some());
        }
        match current.parts().into_iter().find(has_sum) {
            Some(part) => current = part,
            None => return false,
        }
    }
}
