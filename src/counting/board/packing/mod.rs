//! The families that fill a board: placements of pieces, and tilings by dominoes.

mod diagram;
mod placed;
mod placements;
mod profile;
mod puzzle;
mod queens;
mod rooks;
mod solver;
mod symmetry;
mod tilings;

pub(crate) use placements::{Placements, placements};
pub(crate) use rooks::narrow_rook_numbers;
pub(crate) use symmetry::{BoardSymmetry, FixedMembers, Packing, symmetries};
pub(crate) use tilings::{Tilings, tilings};
