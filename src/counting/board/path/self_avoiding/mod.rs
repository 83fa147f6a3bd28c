//! Paths that visit no square twice, and tours, which visit every square.
//!
//! `tree` follows them from one `position` to the next, over sets of `nodes`. `counter` counts them
//! by a frontier sweep, which `remainder` sets up, or else by a search, which `forecast` sizes up.

mod counter;
mod forecast;
mod nodes;
mod position;
mod remainder;
mod tree;

pub(super) use counter::SelfAvoidingCounter;
pub(super) use nodes::Neighbours;
pub(super) use tree::{Goal, SelfAvoiding};
