//! Polynomials over the rationals: their arithmetic, roots and factors, their ratios, and linear
//! algebra.

mod division;
mod elimination;
mod factors;
mod modular;
mod ratio;
mod ring;
mod roots;

pub(super) use elimination::Eliminator;
pub(super) use factors::{Factor, cyclotomic};
pub(super) use modular::{
    combination, dependency_with_weights, first_dependency, shortest_recurrence,
};
pub(super) use ratio::Ratio;
pub(super) use ring::{Bivariate, Univariate};
