//! Formulas taken as formal power series, for `coeff` and `expand`.

mod expansion;
mod laurent;
mod multinomial;
mod queries;
mod scalar;
mod theorem;

pub(crate) use multinomial::Monomial;
pub(super) use queries::coefficients;
pub(crate) use queries::{coefficient, expand, expand_to};
pub(crate) use theorem::PowerOfSum;
