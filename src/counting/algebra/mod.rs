//! Polynomials and power series with exact coefficients. Nothing here knows a family.

mod coefficient;
mod determinant;
mod expression;
mod lattice;
mod polynomial;
mod series;
mod surd;
#[cfg(test)]
mod tests;

pub(crate) use coefficient::Coefficient;
pub(crate) use determinant::determinant;
pub(crate) use expression::{Condition, Expression, Fold, FoldKind, Named, Relation};
pub(crate) use lattice::{Affine, Constraints, Points};
pub(crate) use polynomial::Polynomial;
pub(crate) use series::Series;
pub(crate) use surd::Surd;
