//! The families that move a piece: shortest paths, walks, self-avoiding paths and tours.

mod acyclic;
mod chart;
mod distance;
mod formula;
mod frontier;
mod king;
mod nodes;
mod open;
mod order;
mod paths;
mod self_avoiding;
mod tours;
mod trip;
mod walks;

pub(crate) use paths::{Paths, paths};
pub(crate) use tours::{Tours, tours};
pub(crate) use trip::Length;
