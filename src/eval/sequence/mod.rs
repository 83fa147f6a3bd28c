//! Answers in terms of n: `Q for n`, `formula`, `recurrence`, `series` and `assert … for n`.
//!
//! The *terms* always come from the ordinary evaluator, with n bound to a number. A *proof* reads the
//! query's syntax with n as a symbol, and declines whatever it does not understand. Then a *guess*
//! is made from the terms. Every result is checked against terms before it is given.
//!
//! Start at `statement`. The reading is in `reader`, with `calls`, `counts` and `family` beside it.

mod boards;
mod calls;
mod coefficients;
mod counts;
mod explanation;
mod family;
mod far;
pub(crate) mod findings;
mod graphs;
mod identity;
mod reader;
mod several;
mod solution;
mod solver;
mod statement;
mod symbols;
mod terms;

pub(super) use far::FAR_NAME;
pub(super) use terms::within;
