//! Members up to a symmetry: the groups, the member that stands for each class, and Burnside's
//! lemma.

mod action;
mod burnside;
mod classes;
mod generators;
mod graph;
mod group;
mod invariance;
mod motion;
mod on_board;
mod patterns;
mod permutations;
mod permuted;
mod relabeling;
mod row;
mod table;
mod widening;

pub(crate) use burnside::Burnside;
pub(crate) use generators::{CubePart, GridMotions};
pub(crate) use graph::{GraphSymmetry, Moved};
pub(crate) use group::Group;
pub(crate) use motion::{Motion, cycles_of, each_cycle_type};
pub(crate) use relabeling::Relabeling;
