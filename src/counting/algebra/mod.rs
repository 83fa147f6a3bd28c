//! Polynomials, power series, formulas and recurrences, all exact. Nothing here knows a family.
//!
//! An [`Expression`] is a formula, and a [`Recurrent`] is a sequence that is known for every n.
//! `reading` goes from the first to the second, and `closed` goes back. An identity is proved by
//! reading both sides and comparing them. Only `guess` gives what is not proved.

mod attempt;
mod closed;
mod coefficient;
mod cones;
mod determinant;
mod expression;
mod extraction;
mod formal;
mod guess;
mod lattice;
mod multinomial;
mod polynomial;
mod rational;
mod reading;
mod recurrent;
mod series;
mod surd;
mod tableau;
#[cfg(test)]
mod tests;

pub(crate) use closed::{Formula, closed_form};
pub(crate) use coefficient::Coefficient;
pub(crate) use cones::count_by_cones;
pub(crate) use determinant::determinant;
pub(crate) use expression::{Condition, Expression, Named, Relation};
pub(crate) use extraction::coefficient;
pub(crate) use formal::{Monomial, PowerOfSum, expand, expand_to};
pub(crate) use guess::guess;
pub(crate) use lattice::{Affine, Constraints, Points};
pub(crate) use multinomial::Multinomial;
pub(crate) use polynomial::Polynomial;
pub(crate) use reading::Rule;
pub(crate) use recurrent::Recurrent;
pub(crate) use series::Series;
pub(crate) use surd::Surd;
