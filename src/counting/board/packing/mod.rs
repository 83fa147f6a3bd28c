//! The families that fill a board: placements of pieces, and tilings.
//!
//! Both can be written as a `puzzle`, which has one solver. So can the members that a `symmetry`
//! leaves as they are, and the hard cases of `rook_numbers`.

mod fixed;
mod placements;
mod puzzle;
mod rook_numbers;
mod symmetry;
mod tilings;

pub(crate) use fixed::FixedMembers;
pub(crate) use placements::{Placements, placements};
pub(crate) use puzzle::Swept;
pub(crate) use rook_numbers::narrow_rook_numbers;
pub(crate) use symmetry::{BoardSymmetry, Packing, symmetries};
pub(crate) use tilings::{Shape, Tile, Tilings, tilings};
