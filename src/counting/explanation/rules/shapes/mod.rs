//! Conditions on which entries are equal, as in poker hands and onto functions.

mod hand;
mod onto;
mod patterns;

pub(super) use onto::{onto, surjections};
pub(super) use patterns::by_shape;
