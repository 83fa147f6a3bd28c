//! The counting core. It knows nothing of syntax or terminals.
//!
//! `docs/architecture.md` has the order in which its modules may import one another.

pub(crate) mod argument;
pub(crate) mod board;
pub(crate) mod budget;
pub(crate) mod family;
pub(crate) mod fault;
mod fold;
pub(crate) mod measure;
mod model;
pub(crate) mod number;
pub(crate) mod plan;
pub(crate) mod query;
pub(crate) mod question;
mod series;
pub(crate) mod symmetry;
pub(crate) mod value;
pub(crate) mod walk;
