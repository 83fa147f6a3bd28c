//! The families that move a piece: shortest paths, walks, self-avoiding paths and tours.
//!
//! `paths`, `tours` and `on_graph` are the families, and `trip` is the question on a board.
//! `strategy` picks one of four trees for it: `open`, which needs no table, or `acyclic`, `walks` or
//! `self_avoiding`, which follow a `chart` of the moves. `shortest` finds distances, and `frontier`
//! counts self-avoiding paths.

mod acyclic;
mod chart;
mod edges;
mod frontier;
mod obstacles;
mod on_graph;
mod open;
mod paths;
mod self_avoiding;
mod shortest;
mod strategy;
mod tours;
mod trail;
mod trip;
mod walk_counter;
mod walks;

pub(crate) use on_graph::{Course, GraphPaths, Journey};
pub(crate) use paths::{Paths, paths};
pub(crate) use tours::{Tours, tours};
pub(crate) use trip::Length;
