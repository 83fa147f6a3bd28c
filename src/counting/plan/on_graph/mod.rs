//! Questions about colourings, and about sets of a graph's vertices or edges.
//!
//! `ground` finds the graph, and `restate` puts the condition in terms of tallies, which makes it
//! `tallied`. `totals` then chooses a formula or the sweep, and `counters` serves `nth` and `rank`.
//! `answer` has the routes.

mod answer;
mod counters;
mod ground;
mod restate;
mod spanning;
mod spelling;
mod tallied;
mod totals;

pub(super) use answer::{by_frontier, by_theorem};
pub(crate) use ground::Ground;
pub(crate) use tallied::Tallied;
pub(super) use tallied::pruned;
pub(crate) use totals::{by_formula, by_sweep};
