//! Counts self-avoiding paths in an undirected graph by frontier-based search, as Knuth's Simpath
//! does.
//!
//! The vertices are settled one at a time. The edges chosen so far form fragments of the path, and
//! all that matters of them is how they meet the frontier: the vertices still to come that have a
//! neighbour behind. So partial paths that meet it alike are counted together, and the cost is
//! exponential only in the size of the frontier.
//!
//! `graph` is the question, `state` the packed frontier, `plan` chooses the order of the
//! vertices, and `sweep` counts.

mod graph;
mod plan;
mod state;
mod sweep;

pub(super) use graph::{Role, Rules, Vertex};
pub(super) use plan::Frontier;
