//! The moves of a piece on a board. A leaper jumps over avoided squares; a slider stops at them.

use super::board::Board;
use super::piece::Piece;
use super::square::{Square, king_distance, minus, plus, strays_too_far, times};
use crate::counting::budget;
use crate::counting::fault::Result;

/// What the callers' tables take for each square of a line.
const BYTES_PER_LANDING: f64 = 128.0;

#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    pub piece: &'a Piece,
    pub board: &'a Board,
}

impl Moves<'_> {
    /// Adds to `landings` every square that one move reaches from a free square.
    pub fn add_landings(&self, square: Square, landings: &mut Vec<Square>) -> Result<()> {
        if self.piece.slides {
            self.add_slides(square, landings)
        } else {
            self.add_leaps(square, landings)
        }
    }

    fn add_leaps(&self, square: Square, landings: &mut Vec<Square>) -> Result<()> {
        let leaps = self.piece.steps.iter().map(|step| plus(square, *step));
        let is_beyond = |landing| !self.board.bounds().contains(landing);
        if self.board.is_plane() && leaps.clone().any(is_beyond) {
            return Err(strays_too_far());
        }
        landings.extend(leaps.filter(|landing| self.board.is_free(*landing)));
        Ok(())
    }

    fn add_slides(&self, square: Square, landings: &mut Vec<Square>) -> Result<()> {
        for axis in self.piece.forward_steps() {
            let line = self.line(self.line_start(square, axis), axis)?;
            landings.extend(line.filter(|landing| *landing != square));
        }
        Ok(())
    }

    /// Whether one move leads from a free square to another.
    pub fn connects(&self, from: Square, to: Square) -> bool {
        let offset = minus(to, from);
        if !self.piece.covers(offset) || !self.board.is_free(to) {
            return false;
        }
        let direction = (offset.0.signum(), offset.1.signum());
        !self.piece.slides || self.board.slide_length(from, direction) >= king_distance(offset)
    }

    /// The first square of the unbroken line through a free square. With the axis, it names that
    /// line.
    pub fn line_start(&self, square: Square, axis: Square) -> Square {
        let backwards = times(-1, axis);
        let length = self.board.slide_length(square, backwards);
        plus(square, times(length, backwards))
    }

    /// `start`, and the squares that a slide from it along `axis` can reach.
    pub fn line(
        &self,
        start: Square,
        axis: Square,
    ) -> Result<impl Iterator<Item = Square> + use<>> {
        let length = self.board.slide_length(start, axis);
        let bytes = length as f64 * BYTES_PER_LANDING;
        budget::reserve(bytes, "the squares that one slide can reach")?;
        Ok((0..=length).map(move |distance| plus(start, times(distance, axis))))
    }
}
