//! `paths PIECE FROM -> TO`: the family. A choice is the code of a square.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::acyclic::Acyclic;
use super::obstacles::Obstacles;
use super::shortest::{Leg, find_legs, total_moves};
use super::strategy::{Strategic, Strategy};
use super::trip::{Length, Trip};
use crate::counting::board::cached::cached;
use crate::counting::board::ground::{
    Board, Gait, Piece, Sieve, Square, SquareTest, StepTest, square_of,
};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, plural};
use crate::counting::value::Value;

pub(crate) struct Paths {
    pub trip: Arc<Trip>,
    pub sieve: Sieve,
    /// A narrowed family shares them, since a condition does not change which paths are shortest.
    legs: Arc<OnceLock<Option<Vec<Leg>>>>,
    strategy: OnceLock<Strategy>,
}

/// The paths of a piece through the waypoints `via`. `None` for an end is `anywhere`.
pub(crate) fn paths(
    piece: Piece,
    board: Board,
    from: Option<Square>,
    to: Option<Square>,
    via: Vec<Square>,
    length: Length,
) -> Result<Paths> {
    Ok(Paths {
        trip: Arc::new(Trip::new(piece, board, from, to, via, length)?),
        sieve: Sieve::default(),
        legs: Arc::default(),
        strategy: OnceLock::new(),
    })
}

impl Paths {
    /// Those whose squares and moves all pass the tests.
    pub fn narrowed(&self, square: Option<SquareTest>, step: Option<StepTest>) -> Paths {
        Paths {
            trip: Arc::clone(&self.trip),
            sieve: self.sieve.and(square, step),
            legs: Arc::clone(&self.legs),
            strategy: OnceLock::new(),
        }
    }

    /// If these are all the lattice paths that keep clear of a few squares, those squares.
    pub fn obstacles(&self) -> Option<Obstacles> {
        Obstacles::of(&self.trip).filter(|_| self.sieve.passes_all())
    }

    /// The number of moves, if the question fixes it. Shortest paths may have none when the end
    /// cannot be reached.
    pub fn moves(&self) -> Result<Option<i128>> {
        Ok(match self.trip.length {
            Length::Shortest => match Obstacles::of(&self.trip).filter(Obstacles::are_sparse) {
                Some(Obstacles { end, .. }) => Some(end.0 + end.1),
                None => self.legs()?.map(total_moves),
            },
            Length::Exactly(moves) => Some(moves.into()),
            Length::Within(_) | Length::Any => None,
        })
    }

    /// Each square on a path with the number of ways to reach it, each after those that lead to it.
    /// A square comes again if it is also passed after a waypoint. `None` for walks, and for paths
    /// whose moves can form a cycle.
    pub fn ways_to_reach(&self) -> Result<Option<Vec<(Square, BigUint)>>> {
        if let Strategy::Acyclic(paths) = self.strategy()? {
            return paths.ways_to_reach().map(Some);
        }
        if self.trip.length != Length::Shortest {
            return Ok(None);
        }
        let Some(legs) = self.legs()? else {
            return Ok(None);
        };
        let charted = Acyclic::shortest(&self.trip, &self.sieve, legs)?;
        charted.ways_to_reach().map(Some)
    }

    /// The stretches of a shortest path from stop to stop; `None` if there is no path.
    fn legs(&self) -> Result<Option<&[Leg]>> {
        cached(&self.legs, || find_legs(&self.trip)).map(Option::as_deref)
    }

    /// No path has more squares than this, if `size` is their exact number where that is known.
    fn longest(&self, size: Option<usize>) -> Option<usize> {
        let board = &self.trip.board;
        match self.trip.length {
            Length::Shortest | Length::Exactly(_) => size,
            Length::Within(moves) => squares_visited(moves.into()),
            Length::Any if board.is_plane() => None,
            Length::Any => usize::try_from(board.free_count()).ok(),
        }
    }

    /// Such as `from a1 to h8`.
    fn ends_in_words(&self) -> String {
        let [from, to] = [self.trip.from, self.trip.to].map(|end| match end {
            Some(square) => self.trip.board.square_value(square).to_string(),
            None => "anywhere".to_owned(),
        });
        format!("from {from} to {to}")
    }

    /// Whether a state must tell which squares have been visited.
    fn remembers_squares(&self) -> bool {
        if self.trip.length != Length::Any || self.trip.reach.always_advances() {
            return false;
        }
        // A sieve may leave no cycle among the moves.
        self.sieve.passes_all() || matches!(self.strategy(), Ok(Strategy::SelfAvoiding(_)))
    }
}

/// The entries of a path of so many moves, if they can be counted in a `usize`.
fn squares_visited(moves: i128) -> Option<usize> {
    usize::try_from(moves + 1).ok()
}

impl Strategic for Paths {
    fn chosen(&self) -> &OnceLock<Strategy> {
        &self.strategy
    }

    fn choose_strategy(&self) -> Result<Strategy> {
        let trip = &self.trip;
        if trip.is_hopeless() {
            return Ok(Strategy::no_paths());
        }
        // Every lattice path between two squares is a shortest one.
        let all_are_shortest = trip.piece.gait() == Some(Gait::Lattice) && trip.has_fixed_ends();
        match trip.length {
            Length::Exactly(moves) | Length::Within(moves) => {
                Strategy::for_walks(trip, &self.sieve, moves)
            }
            Length::Any if !all_are_shortest => Strategy::for_any_length(trip, &self.sieve),
            Length::Any | Length::Shortest => match self.legs()? {
                Some(legs) => Strategy::for_shortest(trip, &self.sieve, legs),
                None => Ok(Strategy::no_paths()),
            },
        }
    }
}

impl Members for Paths {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.trip.board.square_value(square_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(self.trip.board.codes_of(entries))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.trip.board.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("-")
    }

    fn facts(&self) -> Facts {
        // If the search for the distance fails, the size is just unknown. Counting will report it.
        let moves = self.moves().ok().flatten();
        let size = moves.and_then(squares_visited);
        Facts {
            size,
            longest: self.longest(size),
            wraps: false,
            rarely_merges: self.remembers_squares(),
        }
    }

    fn reading(&self) -> Result<String> {
        let trip = &self.trip;
        let piece = &trip.piece.name;
        let ends = self.ends_in_words();
        let walks = |bound: &str, moves: u64| {
            let length = plural(moves, "move");
            format!("{piece} walks {ends} of {bound} {length}, squares may repeat, {trip}")
        };
        Ok(match trip.length {
            Length::Shortest => match self.moves()? {
                Some(moves) => format!(
                    "shortest {piece} paths {ends}, {}, {trip}",
                    plural(moves, "move")
                ),
                None => format!("shortest {piece} paths {ends}, which never arrive, {trip}"),
            },
            Length::Exactly(moves) => walks("exactly", moves),
            Length::Within(moves) => walks("at most", moves),
            Length::Any => format!("{piece} paths {ends} that visit no square twice, {trip}"),
        })
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(self.strategy()?.counter()))
    }
}
