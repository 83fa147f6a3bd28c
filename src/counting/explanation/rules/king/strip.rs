//! The strip that a drifting path crosses: its length, where the path enters and leaves it, and
//! its edges. A lane is a line that runs along the strip.

use itertools::Itertools;

use crate::counting::board::{Length, Paths, Piece, Square};
use crate::counting::explanation::condition::is_of_each;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::sketch::Sketch;

/// The most squares that are tried against the tests.
const MOST_TRIED: i128 = 60_000;
/// How many reflections are made in a row, to each side.
const MOST_REFLECTIONS: usize = 8;

/// The stretch that is crossed, turned so that it runs lengthwise.
pub(super) struct Strip {
    pub moves: i128,
    /// Whether a move may have no drift.
    pub goes_straight: bool,
    /// The way that it runs: "right", "left", "up" or "down".
    heading: &'static str,
    /// Whether it runs up or down the board, so that its lanes are files.
    is_turned: bool,
    start_lane: i128,
    end_lane: i128,
    /// The first lane that is out of bounds on each side, if there is one.
    low_edge: Option<i128>,
    high_edge: Option<i128>,
}

/// A mirror image of the end.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Image {
    /// How often a path to it crosses one edge and then the other.
    pub crossings: usize,
    /// How many lanes it is above the start, or below if this is negative.
    pub offset: i128,
    /// Whether such a path crosses the low edge first.
    pub starts_low: bool,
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
        let is_king = is_king(&trip.piece);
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

pub(super) fn is_king(piece: &Piece) -> bool {
    let is_neighbour = |(x, y): &Square| x.abs().max(y.abs()) == 1;
    piece.steps.len() == 8 && piece.steps.iter().all(is_neighbour)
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
            heading: match (leg.is_turned, leg.to.0 >= leg.from.0) {
                (false, true) => "right",
                (false, false) => "left",
                (true, true) => "up",
                (true, false) => "down",
            },
            is_turned: leg.is_turned,
            start_lane: leg.from.1,
            end_lane: leg.to.1,
            low_edge: low_edges.into_iter().max(),
            high_edge: high_edges.into_iter().min(),
        })
    }

    /// How many lanes the end is above the start, or below if this is negative.
    pub fn offset(&self) -> i128 {
        self.end_lane - self.start_lane
    }

    /// How many lanes are open, if there is an edge on each side.
    pub fn lanes(&self) -> Option<i128> {
        Some(self.high_edge? - self.low_edge? - 1)
    }

    /// The mirror images of the end that a path can reach, those of fewest reflections first. Each
    /// is the one before, seen in the other edge. The last mirror is the first that a path meets.
    pub fn images(&self) -> Vec<Image> {
        let mut images = Vec::new();
        for mut is_low in [true, false] {
            let mut lane = self.end_lane;
            for crossings in 1..=MOST_REFLECTIONS {
                let Some(edge) = self.edge(is_low) else {
                    break;
                };
                lane = 2 * edge - lane;
                let offset = lane - self.start_lane;
                if offset.abs() <= self.moves {
                    images.push(Image {
                        crossings,
                        offset,
                        starts_low: is_low,
                    });
                }
                is_low = !is_low;
            }
        }
        images.sort();
        images
    }

    fn edge(&self, is_low: bool) -> Option<i128> {
        if is_low {
            self.low_edge
        } else {
            self.high_edge
        }
    }
}

/// The strip in the words of the board.
impl Strip {
    pub fn describe(&self) -> String {
        let [high, low] = self.directions(0);
        let sideways = match self.goes_straight {
            true => format!("either straight or diagonally {high} or {low}"),
            false => format!("diagonally {high} or {low}"),
        };
        format!(
            "The path has {}, and each must go one square {}, {sideways}. The end is {}",
            counted(self.moves, "move"),
            self.heading,
            self.where_is(self.offset())
        )
    }

    /// Where a lane lies, as in "2 ranks below the start".
    pub fn where_is(&self, offset: i128) -> String {
        let lane = if self.is_turned { "file" } else { "rank" };
        let side = match (self.is_turned, offset.signum()) {
            (_, 0) => return format!("on the same {lane} as the start"),
            (false, 1) => "above",
            (false, _) => "below",
            (true, 1) => "to the right of",
            (true, _) => "to the left of",
        };
        format!("{} {side} the start", counted(offset.abs(), lane))
    }

    /// The way towards the lane at this offset, and the way back.
    pub fn directions(&self, offset: i128) -> [&'static str; 2] {
        let [high, low] = if self.is_turned {
            ["right", "left"]
        } else {
            ["up", "down"]
        };
        if offset < 0 { [low, high] } else { [high, low] }
    }

    pub fn lanes_noun(&self) -> &'static str {
        if self.is_turned { "files" } else { "ranks" }
    }

    pub fn edge_name(&self, is_low: bool) -> &'static str {
        match (self.is_turned, is_low) {
            (false, true) => "bottom",
            (false, false) => "top",
            (true, true) => "left",
            (true, false) => "right",
        }
    }

    /// A path that crosses the edge of this image, with its mirror image.
    pub fn sketch(&self, image: &Image) -> Option<Sketch> {
        let lanes = [self.start_lane, self.edge(image.starts_low)?, self.end_lane];
        Sketch::mirror(lanes, self.moves, self.goes_straight)
    }
}
