//! Models: ways to run through a family's members in bulk, each feeding entries to a condition.
//!
//! A model is an acyclic graph with weights. A path through it stands for as many members as the
//! product of its weights, all of which the condition must judge alike. The machine walks a model
//! and a condition's automaton together, and merges what reaches the same pair of states. This is
//! the transfer-matrix method, on the part of the product graph that is reached.
//!
//! Each model has a `plan`, which gives a [`Candidate`] if the model fits the [`Task`].

mod bag;
mod boxes;
mod candidate;
mod faces;
mod graph;
mod grouped;
mod halves;
mod lines;
mod lists;
mod machine;
mod orders;
mod parts;
mod product;
mod slots;
mod sums;
mod task;
mod tree;

pub(super) use bag::Bag;
pub(super) use boxes::BoxByBox;
pub(super) use candidate::Candidate;
pub(super) use faces::Faces;
pub(super) use grouped::GROUPED;
pub(super) use halves::Halves;
pub(super) use lines::Lines;
pub(super) use machine::{Machine, Moments, Outcome};
pub(super) use orders::{Arcs, Cycles, Homes, NamedCycles, Ranks};
pub(super) use parts::Parts;
pub(super) use product::Product;
pub(super) use slots::Slots;
pub(super) use sums::Sums;
pub(super) use task::Task;
pub(super) use tree::OwnTree;
