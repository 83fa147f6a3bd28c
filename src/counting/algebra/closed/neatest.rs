//! The neatest way to write a formula that is already known.

use super::formula::Formula;
use crate::counting::algebra::attempt::{attempt, found};
use crate::counting::algebra::expression::{Expression, FoldKind};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;

/// A formula is looked at for so many n, to see from where it is defined.
const FIRST_FEW: i64 = 16;

/// The neatest formula found that equals this one from `start` on, or from as soon as it is defined.
pub(crate) fn closed_form(given: &Expression, name: &str, start: i64) -> Result<Option<Formula>> {
    let from = defined_from(given, name, start)?;
    if from == start + FIRST_FEW {
        return Ok(None);
    }
    let solved = solved(given, name, from)?;
    let mut expression = given.clone();
    if solved.is_none() {
        expression = with_parts_solved(given, name, from);
    }
    let tidied = expression.simplified()?;
    if defined_from(&tidied, name, from)? == from {
        expression = tidied;
    }
    let options = solved.into_iter().chain([Formula { expression, from }]);
    Ok(options.min_by_key(Formula::awkwardness))
}

/// The n after the last of the first few at which the formula has no value.
fn defined_from(formula: &Expression, name: &str, start: i64) -> Result<i64> {
    for n in (start..start + FIRST_FEW).rev() {
        // A value that is too costly to work out is still a value.
        if let Some(None) = attempt(|| found(formula.at(name, n)))? {
            return Ok(n + 1);
        }
    }
    Ok(start)
}

fn solved(formula: &Expression, name: &str, from: i64) -> Result<Option<Formula>> {
    match Recurrent::of(formula, name, from)? {
        Some(sequence) => sequence.formula(name),
        None => Ok(None),
    }
}

/// The formula with the closed form of each sum in it that has one. A product of powers of one
/// number is a power with such a sum as its exponent.
fn with_parts_solved(formula: &Expression, name: &str, from: i64) -> Expression {
    let of_part = |part: &Expression| match part {
        Expression::Fold(_)
            if let Ok(Some(closed)) = solved(part, name, from)
                && closed.from == from =>
        {
            Expression::lightest(closed.expression, [with_parts_solved(part, name, from)])
        }
        _ => with_parts_solved(part, name, from),
    };
    let Expression::Fold(fold) = formula else {
        return formula.map_parts(&mut { of_part });
    };
    match &fold.body {
        Expression::Power(base, exponent)
            if fold.kind == FoldKind::Product && base.as_number().is_some() =>
        {
            let (low, high) = (fold.from.clone(), fold.to.clone());
            let sum = Expression::sum_over(&fold.name, low, high, (**exponent).clone());
            (**base).clone().pow(of_part(&sum))
        }
        _ => formula.clone(),
    }
}
