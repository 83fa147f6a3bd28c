//! Which moves lie on a shortest path, found by searching no more of the board than the answer needs.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};

use super::trip::Trip;
use crate::counting::board::ground::{
    Gait, Moves, Reach, Rectangle, Square, SquareMap, cross, minus,
};
use crate::counting::budget;
use crate::counting::fault::Result;

const TABLE: &str = "the table of distances";

/// The stretch of a shortest path between two stops.
pub(super) struct Leg {
    pub from: Square,
    pub to: Square,
    pub moves: i128,
    /// Moves to `to`: exact on the shortest paths, and never too low. `None` if the lower bound is exact there.
    distances: Option<SquareMap>,
}

/// For a slider: the squares of a line, named by its start and axis, that are at a given distance.
pub(super) type Lines = FxHashMap<(Square, Square, i128), Vec<Square>>;

/// One leg for each number of waypoints reached, or `None` if the trip cannot be made.
pub(super) fn legs(trip: &Trip) -> Result<Option<Vec<Leg>>> {
    if trip.is_hopeless() {
        return Ok(None);
    }
    // A waypoint may be the start or the end, but two waypoints are two visits.
    let between_waypoints = |at| 0 < at && at < trip.via.len();
    let stops = trip.stops().tuple_windows().enumerate();
    stops
        .map(|(at, (from, to))| Leg::find(trip, from, to, between_waypoints(at)))
        .collect()
}

impl Leg {
    fn find(trip: &Trip, from: Square, to: Square, must_move: bool) -> Result<Option<Leg>> {
        let Some(fewest) = trip.reach.fewest_moves(from, to) else {
            return Ok(None);
        };
        if if from == to {
            !must_move
        } else {
            is_unobstructed(trip, from, to)
        } {
            return Ok(Some(Leg {
                from,
                to,
                moves: fewest,
                distances: None,
            }));
        }
        budget::working_on("finding the shortest paths", None);
        let distances = if trip.piece.slides {
            slide(trip.moves(), from, to)?
        } else {
            leap(trip, from, to, fewest)?
        };
        Ok(distances.get(from).map(|moves| Leg {
            from,
            to,
            moves: moves.into(),
            distances: Some(distances),
        }))
    }

    /// Whether the piece has a formula for its distances, and nothing stands in its way.
    pub fn is_open(&self) -> bool {
        self.distances.is_none()
    }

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
        lines: &mut Lines,
        landings: &mut Vec<Square>,
    ) -> Result<()> {
        let moves = trip.moves();
        let is_at = |left, landing: &Square| self.distance(trip, *landing) == Some(left);
        match self.distance(trip, square) {
            None | Some(0) => {}
            Some(1) => landings.push(self.to),
            Some(2) if trip.piece.slides && square != self.to => {
                landings.extend(corners(moves, square, self.to))
            }
            Some(left) if trip.piece.slides => {
                for axis in trip.piece.forward_steps() {
                    let start = moves.line_start(square, axis);
                    let line = moves
                        .line(start, axis)?
                        .filter(|landing| is_at(left - 1, landing));
                    landings.extend(
                        lines
                            .entry((start, axis, left))
                            .or_insert_with(|| line.collect())
                            .iter(),
                    );
                }
            }
            Some(left) => {
                moves.from(square, landings)?;
                landings.retain(|landing| is_at(left - 1, landing));
            }
        }
        Ok(())
    }
}

/// Whether the piece has a `Gait`, and no avoided square is near its shortest paths.
fn is_unobstructed(trip: &Trip, from: Square, to: Square) -> bool {
    let Some(gait) = trip.piece.gait() else {
        return false;
    };
    let span = Rectangle::spanning(from, to);
    let spare = if gait == Gait::King {
        (span.width() - span.height()) / 2
    } else {
        0
    };
    trip.board
        .avoided_in(&span.grown(((-spare).max(0), spare.max(0))))
        == 0
}

/// The squares where a slider can turn, to go between two squares that no one move joins.
fn corners(moves: Moves<'_>, from: Square, to: Square) -> impl Iterator<Item = Square> {
    let axes: Vec<Square> = moves.piece.forward_steps().collect();
    let crossings = iproduct!(axes.clone(), axes).filter_map(move |(out, back)| {
        let far = cross(minus(to, from), back).checked_div(cross(out, back))?;
        Some((from.0 + far * out.0, from.1 + far * out.1))
    });
    crossings.filter(move |corner| moves.connects(from, *corner) && moves.connects(*corner, to))
}

/// Breadth first from `to`, scanning each line once. One or two moves need no search, so any board will do.
fn slide(moves: Moves<'_>, from: Square, to: Square) -> Result<SquareMap> {
    let mut distances = SquareMap::default();
    if moves.connects(from, to) {
        distances.insert(from, 1);
    } else if from != to {
        for corner in corners(moves, from, to) {
            distances.insert(corner, 1);
            distances.insert(from, 2);
        }
    }
    let (mut layer, mut scanned, mut distance) = (vec![to], FxHashSet::default(), 0);
    while !layer.is_empty() && distances.get(from).is_none() {
        distance += 1;
        let nearer = std::mem::take(&mut layer);
        if nearer.iter().any(|square| moves.connects(from, *square)) {
            distances.insert(from, distance);
            break;
        }
        for (square, axis) in iproduct!(nearer, moves.piece.forward_steps().collect_vec()) {
            budget::poll()?;
            let start = moves.line_start(square, axis);
            if !scanned.insert((start, axis)) {
                continue;
            }
            for landing in moves.line(start, axis)? {
                if landing != to && distances.get(landing).is_none() {
                    distances.insert(landing, distance);
                    layer.push(landing);
                }
            }
            budget::reserve(distances.bytes() + layer.len() as f64 * 64.0, TABLE)?;
        }
    }
    Ok(distances)
}

/// Searches back from `to`. A slower search from the other end notices if it is `from` that is shut in.
fn leap(trip: &Trip, from: Square, to: Square, fewest: i128) -> Result<SquareMap> {
    budget::reserve(fewest as f64 * 40.0, TABLE)?;
    let reversed = trip.piece.reversed();
    let fence = fence(trip, from, to);
    let mut back = Search::new(
        Moves {
            piece: &reversed,
            board: &trip.board,
        },
        to,
        from,
        fence,
    )?;
    let mut forth = Search::new(trip.moves(), from, to, fence)?;
    for round in 0_u64.. {
        if !back.step()? {
            break;
        }
        if round % 8 == 0 && forth.distances.get(to).is_none() && !forth.step()? {
            break;
        }
    }
    Ok(back.distances)
}

/// A region that holds a path, if there is one at all.
///
/// Steps that go everywhere need no fence: unless an end is shut in, the two are joined around the obstacles.
/// Other steps can only wander to and fro along one line, and the steps of a far detour can be put in an order that
/// stays near.
fn fence(trip: &Trip, from: Square, to: Square) -> Rectangle {
    if trip.board.size.is_some() || trip.reach.goes_everywhere() {
        return trip.board.bounds();
    }
    let busy = trip
        .board
        .avoided()
        .iter()
        .fold(Rectangle::spanning(from, to), |busy, hole| {
            busy.around(hole)
        });
    let margin = busy.width() + busy.height() + 8 * trip.piece.stride();
    busy.grown((margin, margin))
}

/// A* that goes on until it has met every square of every shortest path. The origin counts only when it is come back to.
struct Search<'a> {
    moves: Moves<'a>,
    reach: Reach,
    goal: Square,
    distances: SquareMap,
    /// Squares and their distances, by the least length of a whole path through them.
    waiting: BTreeMap<i128, Vec<(Square, u32)>>,
    fence: Rectangle,
    waiting_inside: usize,
    landings: Vec<Square>,
}

impl<'a> Search<'a> {
    fn new(moves: Moves<'a>, origin: Square, goal: Square, fence: Rectangle) -> Result<Search<'a>> {
        let (distances, waiting, landings) = Default::default();
        let reach = Reach::of(moves.piece);
        let mut search = Search {
            moves,
            reach,
            goal,
            distances,
            waiting,
            fence,
            waiting_inside: 0,
            landings,
        };
        if origin != goal {
            search.distances.insert(origin, 0);
        }
        search.expand(origin, 0)?;
        Ok(search)
    }

    /// Visits one more square, unless the search is over.
    fn step(&mut self) -> Result<bool> {
        budget::poll()?;
        let Some(mut nearest) = self.waiting.first_entry() else {
            return Ok(false);
        };
        let shortest = self.distances.get(self.goal);
        if shortest.map_or(self.waiting_inside == 0, |shortest| {
            *nearest.key() > shortest.into()
        }) {
            return Ok(false);
        }
        let Some((square, distance)) = nearest.get_mut().pop() else {
            nearest.remove();
            return Ok(true);
        };
        self.waiting_inside -= usize::from(self.fence.contains(square));
        if self.distances.get(square) == Some(distance) {
            self.expand(square, distance)?;
        }
        Ok(true)
    }

    fn expand(&mut self, square: Square, distance: u32) -> Result<()> {
        self.moves.from(square, &mut self.landings)?;
        for landing in self.landings.drain(..) {
            if self
                .distances
                .get(landing)
                .is_none_or(|known| known > distance + 1)
                && let Some(rest) = self.reach.fewest_moves(landing, self.goal)
            {
                self.distances.insert(landing, distance + 1);
                self.waiting
                    .entry(rest + i128::from(distance + 1))
                    .or_default()
                    .push((landing, distance + 1));
                self.waiting_inside += usize::from(self.fence.contains(landing));
            }
        }
        budget::reserve(
            self.distances.bytes() + self.waiting_inside as f64 * 48.0,
            TABLE,
        )
    }
}
