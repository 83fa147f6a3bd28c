//! Conditions and measures as terms, and what each means on a whole member.
//!
//! These are the plain definitions. `fold` computes the same things entry by entry, and is tested against them.

mod bounds;
mod function;
mod op;
mod reduce;
mod sequence;
mod term;

pub(crate) use bounds::bounds_on;
pub(crate) use function::Function;
pub(crate) use op::{Op, Test};
pub(crate) use reduce::{Reduce, Reducer};
pub(crate) use sequence::{Measure, Trend, direction};
pub(crate) use term::{Callable, Member, Sort, Term, Variable};
