//! From a formula in n to the sequence that it is, by reasons that hold for every n.
//!
//! Each method finds a sequence that equals its formula *from some n on*, and knows that n. The
//! earlier terms come from the formula itself. Whatever is not understood is declined.

mod coefficients;
mod line;
mod reader;
mod region;
mod rule;
mod sums;
mod telescope;
mod term;
mod term_reader;

pub(crate) use rule::Rule;
