//! Graphs in the language: `making` one, from a `written` list of edges or otherwise, and `measures`
//! of a member on one. The families are in `family/graphs`.

mod making;
pub(super) mod measures;
mod written;
