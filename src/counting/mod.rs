//! The counting core. It knows nothing of syntax or terminals.
//!
//! `docs/architecture.md` has the order in which its modules may import one another.

pub(crate) mod algebra;
mod automaton;
pub(crate) mod board;
pub(crate) mod budget;
pub(crate) mod explanation;
pub(crate) mod family;
pub(crate) mod fault;
pub(crate) mod graph;
pub(crate) mod measure;
mod model;
pub(crate) mod number;
pub(crate) mod plan;
pub(crate) mod query;
pub(crate) mod question;
pub(crate) mod sequence;

pub(crate) mod symmetry;
mod tied;
pub(crate) mod tree;
pub(crate) mod value;
pub(crate) mod walk;
