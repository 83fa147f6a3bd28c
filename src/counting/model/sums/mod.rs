//! Entries with a set total, by generating functions: `solutions`, `compositions`, and `words` with
//! a bound on `sum`.
//!
//! The values a, a + p, … below b have the series (x^a - x^b) / (1 - x^p). An entry takes one term
//! of the numerator, so the state is what is left of the total and the denominators so far. Their
//! coefficient is read off at the end, and a total of 10^12 costs no more than a small one.

mod model;
mod plan;

pub(crate) use model::Sums;
