//! Polynomials and power series with exact coefficients. Nothing here knows a family.

// TRANSITIONAL: until every user has switched.
#![allow(dead_code, unused_imports)]

mod coefficient;
mod polynomial;
mod series;
#[cfg(test)]
mod tests;

pub(crate) use polynomial::Polynomial;
pub(crate) use series::Series;
