//! From a known sequence to what a textbook prints: a formula, a recurrence or a series.
//!
//! With constant coefficients these are worked out. Otherwise a candidate is found by any means,
//! and kept only if it reads back as a sequence that is proved equal.

mod equations;
mod exponential;
mod factorials;
mod formula;
mod hypergeometric;
mod modes;
mod neatest;
mod periodic;
mod petkovsek;
mod quotient;
mod series;
mod solution;
mod speller;
mod statements;
mod working;

pub(super) use equations::algebraic_series;
pub(crate) use formula::Formula;
pub(crate) use neatest::closed_form;
