//! The moves of a piece on a board, and the tests that narrow them.

use std::sync::Arc;

use super::board::Board;
use super::piece::Piece;
use super::square::{Square, minus, plus};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

pub(crate) type SquareTest = Arc<dyn Fn(Square) -> bool + Send + Sync>;

/// Takes the square left and the square landed on.
pub(crate) type StepTest = Arc<dyn Fn(Square, Square) -> bool + Send + Sync>;

/// Tests that every square and every move of a member must pass. Unlike avoided squares, they block no slide.
#[derive(Clone, Default)]
pub(crate) struct Sieve {
    squares: Vec<SquareTest>,
    steps: Vec<StepTest>,
}

impl Sieve {
    pub fn and(&self, square: Option<SquareTest>, step: Option<StepTest>) -> Sieve {
        let mut both = self.clone();
        both.squares.extend(square);
        both.steps.extend(step);
        both
    }

    pub fn passes_all(&self) -> bool {
        self.squares.is_empty() && self.steps.is_empty()
    }

    pub fn passes_square(&self, square: Square) -> bool {
        self.squares.iter().all(|test| test(square))
    }

    pub fn passes_step(&self, from: Square, to: Square) -> bool {
        self.steps.iter().all(|test| test(from, to))
    }
}

pub(crate) fn strays_too_far() -> Fault {
    Fault::limit("these paths would pass the limit of 10^18 on coordinates")
        .with_help("use smaller steps, or fewer")
}

#[derive(Clone, Copy)]
pub(crate) struct Moves<'a> {
    pub piece: &'a Piece,
    pub board: &'a Board,
}

impl Moves<'_> {
    /// Adds to `landings` every square that one move reaches from a free square.
    pub fn from(&self, square: Square, landings: &mut Vec<Square>) -> Result<()> {
        if !self.piece.slides {
            let leaps = self.piece.steps.iter().map(|step| plus(square, *step));
            if self.board.size.is_none()
                && !leaps
                    .clone()
                    .all(|landing| self.board.bounds().contains(landing))
            {
                return Err(strays_too_far());
            }
            landings.extend(leaps.filter(|landing| self.board.is_free(*landing)));
            return Ok(());
        }
        for axis in self.piece.forward_steps() {
            landings.extend(
                self.line(self.line_start(square, axis), axis)?
                    .filter(|landing| *landing != square),
            );
        }
        Ok(())
    }

    /// Whether one move leads from a free square to another.
    pub fn connects(&self, from: Square, to: Square) -> bool {
        let (dx, dy) = minus(to, from);
        let is_clear =
            || self.board.slide_length(from, (dx.signum(), dy.signum())) >= dx.abs().max(dy.abs());
        self.piece.covers((dx, dy)) && self.board.is_free(to) && (!self.piece.slides || is_clear())
    }

    /// The first square of the unbroken line through a free square. With the axis, it names that line.
    pub fn line_start(&self, (x, y): Square, (dx, dy): Square) -> Square {
        let back = self.board.slide_length((x, y), (-dx, -dy));
        (x - back * dx, y - back * dy)
    }

    pub fn line(
        &self,
        (x, y): Square,
        (dx, dy): Square,
    ) -> Result<impl Iterator<Item = Square> + use<>> {
        let length = self.board.slide_length((x, y), (dx, dy));
        budget::reserve(
            length as f64 * 128.0,
            "the squares that one slide can reach",
        )?;
        Ok((0..=length).map(move |far| (x + far * dx, y + far * dy)))
    }
}
