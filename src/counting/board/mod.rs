//! Questions about boards: paths, tours, placements and tilings.
//!
//! `ground` is the geometry, `path` holds the families that move a piece, and `packing` those that fill a board.

mod ground;
mod packing;
mod path;
mod sweep;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::sync::Arc;

pub(crate) use ground::{Board, Piece, Rectangle, Square, SquareTest, StepTest, square_of};
pub(crate) use packing::{
    BoardSymmetry, FixedMembers, Placements, Tilings, narrow_rook_numbers, placements, symmetries,
    tilings,
};
pub(crate) use path::{Length, Paths, Tours, paths, tours};

use super::family::Family;
use super::fault::Result;

/// The members of `family` whose every square and move passes, spelt by the same choices.
/// `None` if the family is not one that these tests can narrow.
pub(crate) fn narrow(
    family: &Arc<dyn Family>,
    square: Option<SquareTest>,
    step: Option<StepTest>,
) -> Result<Option<Arc<dyn Family>>> {
    let family: &dyn Any = family.as_ref();
    Ok(if let Some(paths) = family.downcast_ref::<Paths>() {
        Some(Arc::new(paths.narrowed(square, step)))
    } else if let Some(tours) = family.downcast_ref::<Tours>() {
        Some(Arc::new(tours.narrowed(square, step)))
    } else if let (Some(placements), None) = (family.downcast_ref::<Placements>(), step) {
        Some(Arc::new(placements.narrowed(square)))
    } else {
        None
    })
}
