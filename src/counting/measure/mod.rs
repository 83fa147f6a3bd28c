//! Conditions and measures as terms, and what each means on a whole member.
//!
//! These are the plain definitions. `automaton` computes the same things entry by entry, and is
//! tested against them.

mod bounds;
mod boxes;
mod collections;
mod evaluate;
mod function;
mod graph;
mod indexing;
mod linear;
mod normal_form;
mod op;
mod patterns;
mod positions;
mod reduce;
mod sequence;
mod sort;
mod steps;
mod term;
mod ties;

pub(crate) use bounds::bounds_on;
pub(crate) use evaluate::Member;
pub(crate) use function::Function;
pub(crate) use graph::GraphMeasure;
pub(crate) use linear::LinearForm;
pub(crate) use normal_form::{normal_form, unfolded};
pub(crate) use op::{Op, Test};
pub(crate) use reduce::{Reduce, Reducer};
pub(crate) use sequence::{Measure, Trend};
pub(crate) use sort::Sort;
pub(crate) use steps::direction;
pub(crate) use term::{Callable, Term, Variable};
pub(crate) use ties::Ties;
