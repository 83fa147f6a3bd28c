//! Graphs whose vertices are numbered from 0, and the ways to count in them. Nothing here knows a
//! name, a term or a family.
//!
//! `adjacency` is the graph, and `standard` and `graph6` make some. A question is a list of
//! `tally`s. `sweep` answers any, in an `order` that keeps the frontier narrow; `complete`, `trees`
//! and `chromatic` have formulas for some; and `pruning` cuts a walk short by them.

mod adjacency;
mod chromatic;
mod complete;
mod downsets;
mod graph6;
mod isomorphism;
mod layers;
mod level;
mod order;
mod pruning;
mod sets;
mod standard;
mod sweep;
mod tally;
mod trees;

pub(crate) use adjacency::{Edge, Graph};
pub(crate) use chromatic::{Peeling, chromatic_number};
pub(crate) use complete::{connected_by_size, dense_colourings, is_dense, subgraphs_by_formula};
pub(crate) use downsets::DownSets;
pub(crate) use graph6::{Flaw, read_graph6};
pub(crate) use isomorphism::{are_isomorphic, automorphisms};
pub(crate) use layers::{Layers, Step};
pub(crate) use level::{Level, Slots};
pub(crate) use order::{Side, narrow_order, searched_order};
pub(crate) use pruning::Beginning;
pub(crate) use standard::Standard;
pub(crate) use sweep::{
    ColouringSweep, Diagram, Palette, Planned, SelectionSweep, Stages, too_wide,
};
pub(crate) use tally::{Amount, Decision, Problem, Quantity, Readings, Tally};
pub(crate) use trees::TreeCounter;
