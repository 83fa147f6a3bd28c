//! The distances of a piece that does not slide to a square, by A* search.
//!
//! The estimate is the lower bound from the piece's steps. A move lowers it by at most 1, so each
//! square is expanded at its true distance. The search meets only the squares whose distance and
//! estimate add up to no more than the shortest length.

use std::collections::BTreeMap;

use super::table::reserve_distances;
use crate::counting::board::ground::{Moves, Reach, Rectangle, Square, SquareMap};
use crate::counting::board::path::trip::Trip;
use crate::counting::budget;
use crate::counting::fault::Result;

const LEAST_BYTES_PER_MOVE: f64 = 40.0;
const BYTES_PER_WAITING_SQUARE: f64 = 48.0;

/// The search from the start takes one step for so many of the search from the end.
const BACKWARD_STEPS_PER_FORWARD: u64 = 8;

/// How many of the longest step a fence leaves as room to turn in.
const STRIDES_OF_MARGIN: i128 = 8;

/// The moves to `to` from every square of the shortest paths from `from`, which have at least
/// `fewest` moves, and upper bounds for some other squares.
///
/// It searches back from `to`. A slower search from the other end notices if it is `from` that is
/// shut in, when the first would never end.
pub(super) fn distances(trip: &Trip, from: Square, to: Square, fewest: i128) -> Result<SquareMap> {
    reserve_distances(fewest as f64 * LEAST_BYTES_PER_MOVE)?;
    let fence = fence(trip, from, to);
    let reversed = trip.piece.reversed();
    let reversed_moves = Moves {
        piece: &reversed,
        board: &trip.board,
    };
    let mut backward = Search::new(reversed_moves, to, from, fence)?;
    let mut forward = Search::new(trip.moves(), from, to, fence)?;
    for round in 0_u64.. {
        if !backward.step()? {
            break;
        }
        let is_forwards_turn = round % BACKWARD_STEPS_PER_FORWARD == 0 && !forward.has_arrived();
        if is_forwards_turn && !forward.step()? {
            break;
        }
    }
    Ok(backward.distances)
}

/// A region that holds a path, if there is one at all.
///
/// Steps that go everywhere need no fence: unless an end is shut in, the two are joined around the
/// obstacles. Other steps can only wander to and fro along one line, and the steps of a far detour
/// can be put in an order that stays near.
fn fence(trip: &Trip, from: Square, to: Square) -> Rectangle {
    if !trip.board.is_plane() || trip.reach.goes_everywhere() {
        return trip.board.bounds();
    }
    let mut busy = Rectangle::spanning(from, to);
    for hole in trip.board.avoided() {
        busy = busy.around(hole);
    }
    let margin = busy.width() + busy.height() + STRIDES_OF_MARGIN * trip.piece.stride();
    busy.grown((margin, margin))
}

/// A* that goes on until it has met every square of every shortest path.
struct Search<'a> {
    moves: Moves<'a>,
    reach: Reach,
    goal: Square,
    /// From the origin. If that is the goal, it has a distance only once it is come back to.
    distances: SquareMap,
    /// Squares and their distances, by the least length of a whole path through them.
    waiting: BTreeMap<i128, Vec<(Square, u32)>>,
    fence: Rectangle,
    /// How many of those that wait are inside the fence.
    waiting_inside: usize,
    /// A buffer, which is empty between steps.
    landings: Vec<Square>,
}

impl<'a> Search<'a> {
    fn new(moves: Moves<'a>, origin: Square, goal: Square, fence: Rectangle) -> Result<Search<'a>> {
        let mut search = Search {
            moves,
            reach: Reach::of(moves.piece),
            goal,
            distances: SquareMap::default(),
            waiting: BTreeMap::new(),
            fence,
            waiting_inside: 0,
            landings: Vec::new(),
        };
        if origin != goal {
            search.distances.insert(origin, 0);
        }
        search.expand(origin, 0)?;
        Ok(search)
    }

    fn has_arrived(&self) -> bool {
        self.distances.get(self.goal).is_some()
    }

    /// Visits one more square. False if the search is over.
    fn step(&mut self) -> Result<bool> {
        budget::poll()?;
        let Some(mut nearest) = self.waiting.first_entry() else {
            return Ok(false);
        };
        let is_over = match self.distances.get(self.goal) {
            Some(shortest) => *nearest.key() > shortest.into(),
            None => self.waiting_inside == 0,
        };
        if is_over {
            return Ok(false);
        }
        let Some((square, distance)) = nearest.get_mut().pop() else {
            nearest.remove();
            return Ok(true);
        };
        self.waiting_inside -= usize::from(self.fence.contains(square));
        // A shorter way to the square may have been found while it waited.
        if self.distances.get(square) == Some(distance) {
            self.expand(square, distance)?;
        }
        Ok(true)
    }

    /// Queues each square that a move from this one reaches sooner than was known.
    fn expand(&mut self, square: Square, distance: u32) -> Result<()> {
        let one_more = distance + 1;
        self.moves.add_landings(square, &mut self.landings)?;
        for landing in self.landings.drain(..) {
            let known = self.distances.get(landing);
            if known.is_some_and(|known| known <= one_more) {
                continue;
            }
            let Some(estimate) = self.reach.fewest_moves(landing, self.goal) else {
                continue;
            };
            self.distances.insert(landing, one_more);
            let least_length = estimate + i128::from(one_more);
            let queue = self.waiting.entry(least_length).or_default();
            queue.push((landing, one_more));
            self.waiting_inside += usize::from(self.fence.contains(landing));
        }
        let queue_bytes = self.waiting_inside as f64 * BYTES_PER_WAITING_SQUARE;
        reserve_distances(self.distances.bytes() + queue_bytes)
    }
}
