//! A question about paths as it was asked, and the bounds that follow from it without any table.

use std::fmt;

use itertools::Itertools;

use crate::counting::board::ground::{
    Board, FARTHEST, Lattice, Moves, Piece, Reach, Square, king_distance, minus, strays_too_far,
    times,
};
use crate::counting::fault::{Fault, Result};

#[derive(Clone)]
pub(crate) struct Trip {
    pub piece: Piece,
    pub board: Board,
    /// `None` is anywhere.
    pub from: Option<Square>,
    pub to: Option<Square>,
    /// The waypoints, which must be visited in this order.
    pub via: Vec<Square>,
    pub length: Length,
    pub(super) reach: Reach,
    /// For each waypoint, a lower bound on the moves from it to the end; `None` if none lead there.
    after_waypoint: Vec<Option<i128>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    Shortest,
    /// Walks of so many moves, which may visit a square again.
    Exactly(u64),
    /// Walks of at most so many.
    Within(u64),
    /// Every path that visits no square twice.
    Any,
}

impl Length {
    /// Refuses shortest paths to or from `anywhere`.
    pub(super) fn check_ends(self, are_fixed: bool) -> Result<()> {
        if self == Length::Shortest && !are_fixed {
            return Err(Fault::mistake("`anywhere` needs a length")
                .with_help("add `in 3 moves`, `within 3 moves` or `any length`"));
        }
        Ok(())
    }
}

/// The waypoints of a path, and its end if it has one.
#[derive(Clone, Copy)]
pub(super) struct Stops<'a> {
    pub via: &'a [Square],
    pub to: Option<Square>,
}

impl Stops<'_> {
    /// How many waypoints have been reached after landing on `square`, if `reached` were before.
    /// Each is matched as early as it can be, which never loses a path.
    pub fn reached_on(self, square: Square, reached: usize) -> usize {
        reached + usize::from(self.via.get(reached) == Some(&square))
    }

    /// Whether a path that has reached so many waypoints may end on this square.
    pub fn may_end(self, square: Square, reached: usize) -> bool {
        reached == self.via.len() && self.to.is_none_or(|to| to == square)
    }
}

impl Trip {
    /// Refuses a trip that leaves the board, or that could have infinitely many paths.
    pub(super) fn new(
        piece: Piece,
        board: Board,
        from: Option<Square>,
        to: Option<Square>,
        via: Vec<Square>,
        length: Length,
    ) -> Result<Trip> {
        let mut trip = Trip {
            reach: Reach::of(&piece),
            after_waypoint: vec![None; via.len()],
            piece,
            board,
            from,
            to,
            via,
            length,
        };
        trip.check()?;
        for waypoint in (0..trip.via.len()).rev() {
            trip.after_waypoint[waypoint] = trip.fewest_moves(trip.via[waypoint], waypoint + 1);
        }
        Ok(trip)
    }

    pub(super) fn without_waypoints(&self) -> Trip {
        Trip {
            via: Vec::new(),
            after_waypoint: Vec::new(),
            ..self.clone()
        }
    }

    fn check(&self) -> Result<()> {
        for stop in self.stops() {
            self.board.check(stop)?;
        }
        self.length.check_ends(self.has_fixed_ends())?;
        if self.board.is_plane() {
            self.check_on_plane()?;
        }
        Ok(())
    }

    /// Refuses what has no end on the plane, and walks that could pass the limit on coordinates.
    fn check_on_plane(&self) -> Result<()> {
        let refuse = |question: &str| self.board.finite(question).map(drop);
        if self.piece.slides {
            return refuse(&format!("a {}", self.piece.name));
        }
        let Some(from) = self.from else {
            return refuse("starting `anywhere`");
        };
        match self.length {
            Length::Any if !self.reach.always_advances() => {
                refuse("`any length`, with steps that do not all advance in one direction,")
            }
            Length::Any if self.to.is_none() && !self.piece.steps.is_empty() => {
                refuse("`any length` to `anywhere`")
            }
            Length::Exactly(moves) | Length::Within(moves) if self.to.is_none() => {
                let farthest = king_distance(from) + i128::from(moves) * self.piece.stride();
                if farthest > FARTHEST {
                    return Err(strays_too_far());
                }
                Ok(())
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

    /// Whether neither end is `anywhere`.
    pub(super) fn has_fixed_ends(&self) -> bool {
        self.from.is_some() && self.to.is_some()
    }

    /// Whether the question gives the exact number of moves.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self.length, Length::Exactly(_))
    }

    /// The squares that every path visits, in order.
    pub fn stops(&self) -> impl Iterator<Item = Square> {
        let waypoints = self.via.iter().copied();
        self.from.into_iter().chain(waypoints).chain(self.to)
    }

    pub(super) fn stops_ahead(&self) -> Stops<'_> {
        Stops {
            via: &self.via,
            to: self.to,
        }
    }

    /// A lower bound on the moves still to make; `None` if the trip cannot be finished.
    pub(super) fn fewest_moves(&self, square: Square, reached: usize) -> Option<i128> {
        if let Some(waypoint) = self.via.get(reached) {
            let to_waypoint = self.reach.fewest_moves(square, *waypoint)?;
            return Some(to_waypoint.saturating_add(self.after_waypoint[reached]?));
        }
        match self.to {
            Some(to) => self.reach.fewest_moves(square, to),
            None => Some(0),
        }
    }

    /// As `fewest_moves`, for a square that is only now landed on and may be the next waypoint.
    pub(super) fn fewest_after_landing(&self, landing: Square, reached: usize) -> Option<i128> {
        self.fewest_moves(landing, self.stops_ahead().reached_on(landing, reached))
    }

    /// Whether it is plain, with no search, that there are no paths.
    pub(super) fn is_hopeless(&self) -> bool {
        let lattice = Lattice::spanned_by(self.piece.steps.iter().copied());
        let is_out_of_reach = |(from, to)| {
            self.reach.fewest_moves(from, to).is_none() || !lattice.contains(minus(to, from))
        };
        self.stops().any(|stop| !self.board.is_free(stop))
            || self.stops().tuple_windows().any(is_out_of_reach)
            || self.has_wrong_parity()
    }

    /// Whether the exact number of moves cannot join the ends, as an odd number of a knight's
    /// cannot join squares of one colour. Any n steps differ from n copies of the first step by
    /// differences of steps.
    fn has_wrong_parity(&self) -> bool {
        let Length::Exactly(moves) = self.length else {
            return false;
        };
        let Some((from, to)) = self.from.zip(self.to) else {
            return false;
        };
        let Some(&first) = self.piece.steps.first() else {
            return false;
        };
        if self.piece.slides {
            return false;
        }
        let differences = self.piece.steps.iter().map(|step| minus(*step, first));
        let shortfall = minus(minus(to, from), times(moves.into(), first));
        !Lattice::spanned_by(differences).contains(shortfall)
    }
}

/// Where the paths run: `on 8x8, via c3, d4`.
impl fmt::Display for Trip {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "on {}", self.board)?;
        if !self.via.is_empty() {
            let waypoints = self.via.iter().map(|stop| self.board.square_value(*stop));
            write!(out, ", via {}", waypoints.format(", "))?;
        }
        Ok(())
    }
}
