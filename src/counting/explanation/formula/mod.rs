//! Text in the language that is built together with its value, so that the two cannot disagree.

mod counts;
mod expression;
mod sums;

pub(crate) use counts::{binomial, factorial};
pub(super) use counts::{derangements, factorials, falling, multinomial, span};
pub(crate) use expression::{Formula, number, power};
pub(super) use sums::{alternating, powers, series, signed_sum};
pub(crate) use sums::{product, sum};
