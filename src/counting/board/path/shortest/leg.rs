//! The stretches of a shortest path between two stops.
//!
//! A path through waypoints is shortest just if each leg is. A move lies on a shortest path just if
//! it lowers the distance to the leg's end by one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{leaper, slider};
use crate::counting::board::ground::{Gait, Rectangle, Square, SquareMap};
use crate::counting::board::path::trip::Trip;
use crate::counting::budget;
use crate::counting::fault::Result;

pub(crate) struct Leg {
    pub from: Square,
    pub to: Square,
    pub moves: i128,
    /// Moves to `to`: exact on the shortest paths, and never too low. `None` if the lower bound
    /// from the piece's steps is exact there.
    distances: Option<SquareMap>,
}

/// For a slider: the squares of a line that are at a given distance, so that each line is scanned
/// once and not once for each square on it.
#[derive(Default)]
pub(crate) struct LineCache(FxHashMap<LineAtDistance, Vec<Square>>);

#[derive(PartialEq, Eq, Hash)]
struct LineAtDistance {
    start: Square,
    axis: Square,
    distance: i128,
}

/// One leg for each number of waypoints reached, or `None` if the trip cannot be made.
pub(crate) fn find_legs(trip: &Trip) -> Result<Option<Vec<Leg>>> {
    if trip.is_hopeless() {
        return Ok(None);
    }
    let mut legs = Vec::new();
    for (reached, (from, to)) in trip.stops().tuple_windows().enumerate() {
        // A waypoint may be the start or the end, but two waypoints are two visits.
        let must_move = 0 < reached && reached < trip.via.len();
        match Leg::find(trip, from, to, must_move)? {
            Some(leg) => legs.push(leg),
            None => return Ok(None),
        }
    }
    Ok(Some(legs))
}

pub(crate) fn total_moves(legs: &[Leg]) -> i128 {
    legs.iter().map(|leg| leg.moves).sum()
}

impl Leg {
    /// `None` if no moves lead there. If it `must_move`, a leg from a square to itself is a loop.
    fn find(trip: &Trip, from: Square, to: Square, must_move: bool) -> Result<Option<Leg>> {
        let Some(fewest) = trip.reach.fewest_moves(from, to) else {
            return Ok(None);
        };
        let bound_is_exact = if from == to {
            !must_move
        } else {
            is_unobstructed(trip, from, to)
        };
        if bound_is_exact {
            return Ok(Some(Leg {
                from,
                to,
                moves: fewest,
                distances: None,
            }));
        }
        budget::working_on("finding the shortest paths", None);
        let distances = if trip.piece.slides {
            slider::distances(trip.moves(), from, to)?
        } else {
            leaper::distances(trip, from, to, fewest)?
        };
        let Some(moves) = distances.get(from) else {
            return Ok(None);
        };
        Ok(Some(Leg {
            from,
            to,
            moves: moves.into(),
            distances: Some(distances),
        }))
    }

    /// Whether its distances come from a formula, since nothing stands in its way.
    pub fn is_open(&self) -> bool {
        self.distances.is_none()
    }

    /// The moves from a square to the leg's end.
    fn distance(&self, trip: &Trip, square: Square) -> Option<i128> {
        match &self.distances {
            Some(distances) => distances.get(square).map(i128::from),
            None => trip.reach.fewest_moves(square, self.to),
        }
    }

    /// Fills `landings` with the squares that follow `square` on the shortest paths.
    pub fn onward(
        &self,
        trip: &Trip,
        square: Square,
        cache: &mut LineCache,
        landings: &mut Vec<Square>,
    ) -> Result<()> {
        match self.distance(trip, square) {
            None | Some(0) => {}
            Some(1) => landings.push(self.to),
            Some(2) if trip.piece.slides && square != self.to => {
                landings.extend(slider::corners(trip.moves(), square, self.to));
            }
            Some(left) if trip.piece.slides => {
                self.add_slides_to_distance(trip, square, left - 1, cache, landings)?;
            }
            Some(left) => {
                trip.moves().add_landings(square, landings)?;
                landings.retain(|landing| self.distance(trip, *landing) == Some(left - 1));
            }
        }
        Ok(())
    }

    /// Adds the squares that one slide from `square` reaches, and that are so far from the end.
    fn add_slides_to_distance(
        &self,
        trip: &Trip,
        square: Square,
        distance: i128,
        cache: &mut LineCache,
        landings: &mut Vec<Square>,
    ) -> Result<()> {
        let moves = trip.moves();
        let is_that_far = |landing: &Square| self.distance(trip, *landing) == Some(distance);
        for axis in trip.piece.forward_steps() {
            let start = moves.line_start(square, axis);
            let line = moves.line(start, axis)?;
            let entry = cache.0.entry(LineAtDistance {
                start,
                axis,
                distance,
            });
            let squares = entry.or_insert_with(|| line.filter(is_that_far).collect());
            landings.extend_from_slice(squares);
        }
        Ok(())
    }
}

/// Whether the piece has a formula for distances, and no avoided square is near its shortest paths.
fn is_unobstructed(trip: &Trip, from: Square, to: Square) -> bool {
    let span = Rectangle::spanning(from, to);
    let used = match trip.piece.gait() {
        None => return false,
        Some(Gait::Wazir | Gait::Lattice) => span,
        // A king can spend half of its spare moves going out sideways, and half coming back.
        Some(Gait::King) => {
            let spare_ranks = ((span.width() - span.height()) / 2).max(0);
            let spare_files = ((span.height() - span.width()) / 2).max(0);
            span.grown((spare_files, spare_ranks))
        }
    };
    trip.board.avoided_in(&used) == 0
}
