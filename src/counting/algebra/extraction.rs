//! The quickest way to one coefficient of a series.

use super::expression::Expression;
use super::formal::{self, Monomial, PowerOfSum};
use super::recurrent::Recurrent;
use crate::counting::fault::Result;

/// From this power on, a recurrence is quicker than the whole series.
const FAR: i64 = 1000;

/// The coefficient of a monomial. It is a polynomial in any other names that the formula has.
pub(crate) fn coefficient(formula: &Expression, monomial: &Monomial) -> Result<Expression> {
    if let Some(theorem) = PowerOfSum::of(formula, monomial)? {
        return theorem.coefficient().evaluate(&[]).map(Expression::from);
    }
    if let Some((name, power @ FAR..)) = monomial.first_key_value()
        && monomial.len() == 1
        && let Some(sequence) = Recurrent::of_coefficients(formula, name)?
    {
        return sequence
            .term(&power.unsigned_abs().into())
            .map(Expression::from);
    }
    formal::coefficient(formula, monomial)
}
