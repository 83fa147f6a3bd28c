//! A question with its size left open, and the proofs of its formula.
//!
//! A *route* here takes the whole question or declines it, and declining is `None`. It also
//! declines where a step fails or runs out of budget, since a guess from the terms comes next. What
//! a route gives rests on an argument that holds for every n from some point on, and never on
//! terms that merely agree.
//!
//! | File | Argument |
//! |---|---|
//! | `bases`, `formulas`, `moments`, `lattice` | The textbook's own, carried out on symbols |
//! | `transfer` | An automaton that does not know the size has finitely many states |
//! | `cells`, `named` | The condition compares a fixed number of integers, so the count is a quasi-polynomial |
//! | `bound` | Any such limit on the order of a recurrence lets enough counts determine it |

mod arrangement;
mod bases;
mod bound;
mod cells;
mod domain;
mod doubts;
mod formulas;
mod gaps;
mod indices;
mod known;
mod lattice;
mod linear;
mod moments;
mod named;
mod piecewise;
mod question;
mod routes;
mod transfer;
mod walks;

pub(crate) use bound::Bound;
pub(crate) use domain::{Domain, Reason, Size};
pub(crate) use known::Known;
pub(crate) use moments::Moment;
pub(crate) use question::{Base, Items, OpenQuestion, Summand};
