//! Polynomials and power series with exact coefficients. Nothing here knows a family.

mod coefficient;
mod polynomial;
mod series;
#[cfg(test)]
mod tests;

pub(crate) use polynomial::Polynomial;
pub(crate) use series::Series;
