//! The parser's errors and warnings. Each is a method of the input at the place that it is about.

mod advice;
mod ambiguities;
mod notation;
mod pasted;
mod rolls;
mod suggestions;
mod unexpected;
mod warnings;

pub(super) use suggestions::slip_for;
pub(super) use unexpected::not_a_binder;
