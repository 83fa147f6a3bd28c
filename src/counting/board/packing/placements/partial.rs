//! A placement that has been begun.

use super::family::Placements;
use crate::counting::board::ground::{A1, Square, square_of};
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

pub(super) struct Partial {
    /// Ascending.
    pub placed: Vec<Square>,
    /// No piece to come stands before this square.
    pub first: Square,
    /// How many are to come, if that is fixed.
    pub left: Option<u64>,
}

impl Partial {
    /// The placement of `size` pieces, or of any number, that starts on the squares with these
    /// codes.
    pub fn new(family: &Placements, size: Option<u64>, codes: &[Choice]) -> Partial {
        let placed: Vec<Square> = codes.iter().copied().map(square_of).collect();
        Partial {
            first: placed.last().map_or(A1, |last| family.after(*last)),
            left: size.map(|size| size.saturating_sub(placed.len() as u64)),
            placed,
        }
    }

    /// The squares where a piece could still go, in order.
    pub fn open_squares(&self, family: &Placements) -> Result<impl Iterator<Item = Square>> {
        let is_safe = move |square: &Square| {
            let mut placed = self.placed.iter();
            !placed.any(|piece| family.attacks(*piece, *square))
        };
        let later = family.squares_from(self.first)?;
        Ok(later.iter().copied().filter(is_safe))
    }
}
