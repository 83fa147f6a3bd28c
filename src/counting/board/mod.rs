//! Questions about boards: paths, tours, placements and tilings.
//!
//! `ground` is the geometry, `path` holds the families that move a piece, and `packing` those that
//! fill a board. The other files are tools that both kinds of family use.

mod cached;
mod ground;
mod packing;
mod path;
mod prefix;
#[cfg(test)]
mod tests;

pub(crate) use ground::{Board, Gait, Piece, Rectangle, Square, SquareTest, StepTest, square_of};
pub(crate) use packing::{
    BoardSymmetry, FixedMembers, Packing, Placements, Shape, Swept, Tile, Tilings,
    narrow_rook_numbers, placements, symmetries, tilings,
};
pub(crate) use path::{Course, GraphPaths, Journey, Length, Paths, Tours, paths, tours};
