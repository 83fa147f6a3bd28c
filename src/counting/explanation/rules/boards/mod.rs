//! Placements, tilings, and paths that are counted square by square.

mod placing;
mod shortest_paths;
mod tiling;

pub(super) use placing::{is_rook, placements, rooks_on_rectangle};
pub(super) use shortest_paths::square_by_square;
pub(super) use tiling::tilings;
