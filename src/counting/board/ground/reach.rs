//! Lower bounds on how soon a piece can get somewhere, from its steps alone.
//!
//! No move gains more in a direction than the best step does, so the distance to gain, divided by
//! that step's gain, bounds the moves. The directions that give the best bounds are the outward
//! normals of the steps' convex hull. A bound costs one product for each side of the hull.

use itertools::Itertools;
use num_integer::Integer;

use super::piece::Piece;
use super::square::{Square, cross, dot, minus};

/// They bound a hull that is only a point or a segment.
const AXES: [Square; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Clone)]
pub(crate) struct Reach {
    piece: Piece,
    gains: Vec<Gain>,
}

/// The most that a step gains in a direction, as a dot product; 0 if no step gains anything.
#[derive(Clone)]
struct Gain {
    direction: Square,
    most: i128,
}

impl Reach {
    pub fn of(piece: &Piece) -> Reach {
        let steps_or_none = piece.steps.iter().copied().chain([(0, 0)]);
        let points: Vec<Square> = steps_or_none.sorted().dedup().collect();
        let gain = |direction| {
            let gains = points.iter().map(|step| dot(*step, direction));
            let most = gains.fold(0, i128::max);
            Gain { direction, most }
        };
        let directions = hull_normals(&points).into_iter().chain(AXES).unique();
        Reach {
            piece: piece.clone(),
            gains: directions.map(gain).collect(),
        }
    }

    /// At least this many moves lead from one square to the other; `None` if none do.
    /// A move lowers it by at most 1, and for a piece with a `Gait` it is exact on an empty board.
    pub fn fewest_moves(&self, from: Square, to: Square) -> Option<i128> {
        let offset = minus(to, from);
        if self.piece.slides {
            return Some(self.fewest_slides(offset));
        }
        let mut fewest: i128 = 0;
        for gain in &self.gains {
            let needed = dot(offset, gain.direction);
            if needed > fewest.saturating_mul(gain.most) {
                // The quotient is rounded up. There is none if no step leads that way.
                fewest = (needed + gain.most - 1).checked_div(gain.most)?;
            }
        }
        Some(fewest)
    }

    fn fewest_slides(&self, offset: Square) -> i128 {
        if offset == (0, 0) {
            0
        } else if self.piece.covers(offset) {
            1
        } else {
            2
        }
    }

    /// Whether the steps can make headway in every direction.
    pub fn goes_everywhere(&self) -> bool {
        self.gains.iter().all(|gain| gain.most > 0)
    }

    /// Whether all steps advance in some one direction, so that no path can come back to a square.
    pub fn always_advances(&self) -> bool {
        // Otherwise some step can be undone by the others, at least in fractions.
        let is_for_good = |step: &Square| self.fewest_moves(*step, (0, 0)).is_none();
        self.piece.steps.iter().all(is_for_good)
    }
}

/// The outward normal of each side of the convex hull of sorted points, in lowest terms.
fn hull_normals(points: &[Square]) -> Vec<Square> {
    let lower = half_hull(points.iter().copied());
    let upper = half_hull(points.iter().rev().copied());
    let mut normals = Vec::new();
    for half in [lower, upper] {
        for (start, end) in half.into_iter().tuple_windows() {
            let (dx, dy) = minus(end, start);
            let common = dx.gcd(&dy);
            normals.push((dy / common, -dx / common));
        }
    }
    normals
}

/// The corners of the convex hull that are passed, anticlockwise, from the first of these sorted
/// points to the last. This is Andrew's monotone chain: a corner stays only if it is a left turn.
fn half_hull(points: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut hull: Vec<Square> = Vec::new();
    for point in points {
        while let [.., before, corner] = hull[..]
            && cross(minus(corner, before), minus(point, before)) <= 0
        {
            hull.pop();
        }
        hull.push(point);
    }
    hull
}
