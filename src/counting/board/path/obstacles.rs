//! The avoided squares that a lattice path could meet, where there are few.

use itertools::Itertools;

use super::trip::{Length, Trip};
use crate::counting::board::ground::{Gait, Rectangle, Square, minus};

const MOST_OBSTACLES: i128 = 5000;

/// The start is at (0, 0).
pub(crate) struct Obstacles {
    /// File by file, and upwards in each, so that no path leads back to an earlier one.
    pub squares: Vec<Square>,
    pub end: Square,
}

impl Obstacles {
    pub(super) fn of(trip: &Trip) -> Option<Obstacles> {
        let (from, to) = trip.from.zip(trip.to)?;
        let end = minus(to, from);
        let is_plain = trip.piece.gait() == Some(Gait::Lattice)
            && matches!(trip.length, Length::Shortest | Length::Any)
            && trip.via.is_empty()
            && !trip.is_hopeless();
        if !is_plain || end.0 < 0 || end.1 < 0 {
            return None;
        }
        let span = Rectangle::spanning(from, to);
        if !(1..=MOST_OBSTACLES).contains(&trip.board.avoided_in(&span)) {
            return None;
        }
        let holes = trip.board.avoided().iter().map(|hole| hole.overlap(&span));
        let squares = holes
            .filter(|hole| hole.area() > 0)
            .flat_map(Rectangle::squares)
            .map(|square| minus(square, from));
        Some(Obstacles {
            squares: squares.sorted().collect(),
            end,
        })
    }

    /// Whether it is much less work to take every two of them than every square.
    pub fn are_sparse(&self) -> bool {
        const LEAST_SQUARES: f64 = 1e5;
        const SQUARES_FOR_A_PAIR: f64 = 20.0;
        let area = self.end.0 as f64 * self.end.1 as f64;
        let pairs = (self.squares.len() as f64).powi(2);
        area >= LEAST_SQUARES.max(SQUARES_FOR_A_PAIR * pairs)
    }
}
