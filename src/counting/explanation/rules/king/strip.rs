//! The strip that a drifting path crosses: its length, where the path enters and leaves it, and
//! its edges. A lane is a line that runs along the strip.

use itertools::Itertools;

use crate::counting::board::{Length, Paths, Square};
use crate::counting::explanation::condition::is_of_each;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;

/// The most squares that are tried against the tests.
const MOST_TRIED: i128 = 60_000;
/// How many reflections are made in a row, to each side.
const MOST_REFLECTIONS: usize = 8;

/// The stretch that is crossed, turned so that it runs lengthwise.
pub(super) struct Strip {
    pub moves: i128,
    /// Whether a move may have no drift.
    pub goes_straight: bool,
    start_lane: i128,
    end_lane: i128,
    /// The first lane that is out of bounds on each side, if there is one.
    low_edge: Option<i128>,
    high_edge: Option<i128>,
}

/// A mirror image of the end.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Image {
    /// How far it is to the side of the start.
    pub drift: i128,
    /// Whether the paths to it are added, as they are after an even number of reflections.
    pub is_added: bool,
}

/// One leg of a path, as coordinates along and across its strip.
struct Leg {
    from: Square,
    to: Square,
    /// Whether the strip runs up the board, so that the coordinates are swapped.
    is_turned: bool,
}

impl Leg {
    /// It declines unless each move of the leg must gain one square lengthwise.
    fn of(paths: &Paths, from: Square, to: Square) -> Option<Leg> {
        let trip = &paths.trip;
        let steps = &trip.piece.steps;
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let is_neighbour = |(x, y): &Square| x.abs().max(y.abs()) == 1;
        let is_king = steps.len() == 8 && steps.iter().all(is_neighbour);
        let only_advances = *steps == [(1, -1), (1, 1)] || *steps == [(1, -1), (1, 0), (1, 1)];
        let is_forced = only_advances && dx >= 0;
        let is_turned = is_king && dy.abs() > dx.abs();
        let leg = Leg {
            from: swapped_if(is_turned, from),
            to: swapped_if(is_turned, to),
            is_turned,
        };
        let always_gains = match trip.length {
            Length::Shortest => is_king || is_forced,
            Length::Exactly(moves) => {
                (is_king || is_forced) && trip.via.is_empty() && i128::from(moves) == leg.moves()
            }
            Length::Any => is_forced,
            Length::Within(_) => false,
        };
        always_gains.then_some(leg)
    }

    fn moves(&self) -> i128 {
        (self.to.0 - self.from.0).abs()
    }

    /// The first and the last lane that the tests leave open. They must leave the same unbroken
    /// band all along the leg, with both ends inside it.
    fn open_band(&self, problem: &Problem, paths: &Paths) -> Option<(i128, i128)> {
        let moves = self.moves();
        let squares = moves.checked_mul(2 * moves + 1)?;
        if squares > MOST_TRIED || !problem.tests.iter().all(is_of_each) {
            return None;
        }
        let lanes = (self.from.0.min(self.to.0)..=self.from.0.max(self.to.0))
            .map(|along| self.open_lanes_at(along, problem, paths))
            .all_equal_value()
            .ok()??;
        let (first, last) = (*lanes.first()?, *lanes.last()?);
        let is_unbroken = last - first + 1 == lanes.len() as i128;
        let holds_ends = lanes.contains(&self.from.1) && lanes.contains(&self.to.1);
        (is_unbroken && holds_ends).then_some((first, last))
    }

    /// The lanes within reach whose square passes the tests, at one point along the strip.
    fn open_lanes_at(&self, along: i128, problem: &Problem, paths: &Paths) -> Option<Vec<i128>> {
        let in_reach = self.from.1 - self.moves()..=self.from.1 + self.moves();
        try_filter(in_reach, |lane| {
            let square = swapped_if(self.is_turned, (along, *lane));
            problem.passes(&problem.tests, [paths.trip.board.square_value(square)])
        })
    }
}

fn swapped_if(is_turned: bool, (x, y): Square) -> Square {
    if is_turned { (y, x) } else { (x, y) }
}

impl Strip {
    /// The strip from one stop of a path to the next. Its edges come from the board and the tests.
    pub fn of(problem: &Problem, paths: &Paths, from: Square, to: Square) -> Option<Strip> {
        let leg = Leg::of(paths, from, to)?;
        let mut low_edges = Vec::new();
        let mut high_edges = Vec::new();
        if let Some(size) = paths.trip.board.size {
            let (_, lanes) = swapped_if(leg.is_turned, size);
            low_edges.push(0);
            high_edges.push(lanes + 1);
        }
        if !problem.tests.is_empty() {
            let (first, last) = leg.open_band(problem, paths)?;
            low_edges.push(first - 1);
            high_edges.push(last + 1);
        }
        Some(Strip {
            moves: leg.moves(),
            goes_straight: paths.trip.piece.steps.contains(&(1, 0)),
            start_lane: leg.from.1,
            end_lane: leg.to.1,
            low_edge: low_edges.into_iter().max(),
            high_edge: high_edges.into_iter().min(),
        })
    }

    /// How far the end is to the side of the start.
    pub fn drift(&self) -> i128 {
        (self.end_lane - self.start_lane).abs()
    }

    /// The mirror images of the end that a path can reach, nearest first. Each is the one before,
    /// seen in the other edge.
    pub fn images(&self) -> Vec<Image> {
        let mut images = Vec::new();
        for edges in [
            [self.low_edge, self.high_edge],
            [self.high_edge, self.low_edge],
        ] {
            let mut lane = self.end_lane;
            let mut is_added = true;
            let mirrors = edges.into_iter().cycle().map_while(|edge| edge);
            for edge in mirrors.take(MOST_REFLECTIONS) {
                lane = 2 * edge - lane;
                is_added = !is_added;
                let drift = (lane - self.start_lane).abs();
                if drift <= self.moves {
                    images.push(Image { drift, is_added });
                }
            }
        }
        images.sort();
        images
    }
}
