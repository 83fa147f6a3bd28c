//! The things that a sweep can keep about its frontier. Each has bits of its own in the state, and
//! feeds the tallies that it is about, so that any of them can run together.

mod components;
mod decide;
mod degrees;
mod letters;
mod neighbours;

pub(super) use components::components;
pub(super) use decide::Aspect;
pub(super) use degrees::degrees;
pub(super) use letters::{sums, ties, triangles};
pub(super) use neighbours::{clashes, domination};
