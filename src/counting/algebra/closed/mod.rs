//! From a known sequence to what a textbook prints: a formula, a recurrence or a series.
//!
//! With constant coefficients these are worked out. Otherwise a candidate is found by any means,
//! and kept only if it reads back as a sequence that is proved equal.

mod exponential;
mod factorials;
mod formula;
mod hypergeometric;
mod modes;
mod periodic;
mod petkovsek;
mod series;
mod solution;
mod speller;
mod statements;
mod working;

pub(crate) use formula::{Formula, closed_form};
pub(super) use series::algebraic_series;
