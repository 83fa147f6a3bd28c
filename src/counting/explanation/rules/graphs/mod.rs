//! Rules for families on a graph: `colouring` its vertices, and choosing its `edges`.

mod colouring;
mod edges;

pub(super) use colouring::colourings;
pub(super) use edges::{connected_graphs, perfect_matchings, spanning_trees, trees_by_degrees};
