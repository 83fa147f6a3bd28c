//! `place N PIECES`: selections of squares, no two of which attack each other.

mod counter;
mod family;
mod line;
mod partial;
mod puzzle;
mod queens;
mod rooks;
mod tree;

pub(crate) use family::{Placements, placements};
