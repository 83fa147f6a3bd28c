//! A question about paths as it was asked, and the bounds that follow from it without any table.

use std::fmt;

use itertools::Itertools;

use crate::counting::board::ground::{
    Board, FARTHEST, Lattice, Moves, Piece, Reach, Square, minus, strays_too_far,
};
use crate::counting::fault::{Fault, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    Shortest,
    Exactly(u64),
    Within(u64),
    /// Every path that visits no square twice.
    Any,
}

#[derive(Clone)]
pub(crate) struct Trip {
    pub piece: Piece,
    pub board: Board,
    /// `None` is anywhere.
    pub from: Option<Square>,
    pub to: Option<Square>,
    pub via: Vec<Square>,
    pub length: Length,
    pub(super) reach: Reach,
    /// For each waypoint, a lower bound on the moves from it to the end.
    onward: Vec<Option<i128>>,
}

impl Trip {
    pub(super) fn new(
        piece: Piece,
        board: Board,
        (from, to): (Option<Square>, Option<Square>),
        via: Vec<Square>,
        length: Length,
    ) -> Result<Trip> {
        let mut trip = Trip {
            reach: Reach::of(&piece),
            onward: vec![None; via.len()],
            piece,
            board,
            from,
            to,
            via,
            length,
        };
        trip.check()?;
        for at in (0..trip.via.len()).rev() {
            trip.onward[at] = trip.fewest_moves(trip.via[at], at + 1);
        }
        Ok(trip)
    }

    fn check(&self) -> Result<()> {
        self.stops().try_for_each(|stop| self.board.check(stop))?;
        if self.length == Length::Shortest && (self.from.is_none() || self.to.is_none()) {
            return Err(Fault::mistake("`anywhere` needs a length")
                .with_help("add `in 3 moves`, `within 3 moves` or `any length`"));
        }
        if self.board.size.is_some() {
            return Ok(());
        }
        let needs_board = |question: &str| self.board.finite(question).map(drop);
        match (self.length, self.from) {
            _ if self.piece.slides => needs_board(&format!("a {}", self.piece.name)),
            (_, None) => needs_board("starting `anywhere`"),
            (Length::Any, _) if !self.reach.always_advances() => {
                needs_board("`any length`, with steps that do not all advance in one direction,")
            }
            (Length::Any, _) if self.to.is_none() && !self.piece.steps.is_empty() => {
                needs_board("`any length` to `anywhere`")
            }
            (Length::Exactly(moves) | Length::Within(moves), Some((x, y)))
                if self.to.is_none()
                    && x.abs().max(y.abs()) + i128::from(moves) * self.piece.stride()
                        > FARTHEST =>
            {
                Err(strays_too_far())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn moves(&self) -> Moves<'_> {
        Moves {
            piece: &self.piece,
            board: &self.board,
        }
    }

    /// The squares that every path visits, in order.
    pub fn stops(&self) -> impl Iterator<Item = Square> {
        self.from
            .into_iter()
            .chain(self.via.iter().copied())
            .chain(self.to)
    }

    /// How many waypoints have been reached after landing on `square`. Each is matched as early as it can be.
    pub(super) fn reached_on(&self, square: Square, reached: usize) -> usize {
        reached + usize::from(self.via.get(reached) == Some(&square))
    }

    pub(super) fn may_end(&self, square: Square, reached: usize) -> bool {
        reached == self.via.len() && self.to.is_none_or(|to| to == square)
    }

    /// A lower bound on the moves still to make; `None` if the trip cannot be finished.
    pub(super) fn fewest_moves(&self, square: Square, reached: usize) -> Option<i128> {
        match (self.via.get(reached), self.to) {
            (Some(next), _) => Some(
                self.reach
                    .fewest_moves(square, *next)?
                    .saturating_add(self.onward[reached]?),
            ),
            (None, Some(to)) => self.reach.fewest_moves(square, to),
            (None, None) => Some(0),
        }
    }

    /// Whether it is plain, with no search, that there are no paths.
    pub(super) fn is_hopeless(&self) -> bool {
        let steps = &self.piece.steps;
        let lattice = Lattice::spanned_by(steps.iter().copied());
        let apart = |(from, to)| {
            self.reach.fewest_moves(from, to).is_none() || !lattice.contains(minus(to, from))
        };
        if self.stops().any(|stop| !self.board.is_free(stop))
            || self.stops().tuple_windows().any(apart)
        {
            return true;
        }
        match (self.length, self.from.zip(self.to), steps.first()) {
            // Any n steps differ from n copies of the first by differences of steps.
            (Length::Exactly(moves), Some((from, to)), Some(&first)) if !self.piece.slides => {
                let copies = (first.0 * i128::from(moves), first.1 * i128::from(moves));
                let differences = Lattice::spanned_by(steps.iter().map(|step| minus(*step, first)));
                !differences.contains(minus(minus(to, from), copies))
            }
            _ => false,
        }
    }
}

/// Where the paths run: `on 8x8, via c3, d4`.
impl fmt::Display for Trip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "on {}", self.board)?;
        if !self.via.is_empty() {
            write!(
                out,
                ", via {}",
                self.via
                    .iter()
                    .map(|stop| self.board.square_value(*stop))
                    .format(", ")
            )?;
        }
        Ok(())
    }
}
