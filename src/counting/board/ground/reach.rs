//! What a piece's steps alone say about where it can go, and how soon.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::piece::Piece;
use super::square::{Square, cross, dot, minus};

/// Lower bounds on distances. No move gains more in a direction than the best step does.
#[derive(Clone)]
pub(crate) struct Reach {
    piece: Piece,
    /// A direction, and the most that a step gains in it. They include the sides of the steps' convex hull.
    gains: Vec<(Square, i128)>,
}

impl Reach {
    pub fn of(piece: &Piece) -> Reach {
        let points: Vec<Square> = piece
            .steps
            .iter()
            .copied()
            .chain([(0, 0)])
            .sorted()
            .dedup()
            .collect();
        let halves = [
            half_hull(points.iter().copied()),
            half_hull(points.iter().rev().copied()),
        ];
        let sides = halves
            .iter()
            .flat_map(|half| half.iter().tuple_windows())
            .map(|(a, b)| (b.1 - a.1, a.0 - b.0));
        let directions = sides.map(|(x, y)| (x / x.gcd(&y), y / x.gcd(&y))).chain([
            (1, 0),
            (-1, 0),
            (0, 1),
            (0, -1),
        ]);
        let gain = |direction| {
            points
                .iter()
                .map(|step| dot(*step, direction))
                .fold(0, i128::max)
        };
        Reach {
            piece: piece.clone(),
            gains: directions
                .unique()
                .map(|toward| (toward, gain(toward)))
                .collect(),
        }
    }

    /// At least this many moves lead from one square to the other; `None` if none do.
    /// A move lowers it by at most 1, and for a piece with a `Gait` it is exact on an empty board.
    pub fn fewest_moves(&self, from: Square, to: Square) -> Option<i128> {
        let offset = minus(to, from);
        if self.piece.slides {
            return Some(if from == to {
                0
            } else {
                2 - i128::from(self.piece.covers(offset))
            });
        }
        self.gains
            .iter()
            .try_fold(0_i128, |fewest, (direction, gain)| {
                match dot(offset, *direction) {
                    needed if needed <= fewest.saturating_mul(*gain) => Some(fewest),
                    needed => (needed + gain - 1).checked_div(*gain),
                }
            })
    }

    /// Whether the steps can make headway in every direction.
    pub fn goes_everywhere(&self) -> bool {
        self.gains.iter().all(|(_, gain)| *gain > 0)
    }

    /// Whether all steps advance in some one direction, so that no path can come back to a square.
    pub fn always_advances(&self) -> bool {
        // Otherwise some step can be undone by the others, at least in fractions.
        self.piece
            .steps
            .iter()
            .all(|step| self.fewest_moves(*step, (0, 0)).is_none())
    }
}

/// The corners of the convex hull that are passed from the first of these sorted points to the last, anticlockwise.
fn half_hull(points: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut hull: Vec<Square> = Vec::new();
    for point in points {
        while let [.., a, b] = hull[..]
            && cross(minus(b, a), minus(point, a)) <= 0
        {
            hull.pop();
        }
        hull.push(point);
    }
    hull
}

/// All sums and differences of some steps. It knows, for one, that a bishop keeps its colour.
pub(crate) struct Lattice {
    /// The lattice is spanned by `slant` and `(0, rise)`.
    slant: (BigInt, BigInt),
    rise: BigInt,
}

impl Lattice {
    pub fn spanned_by(steps: impl IntoIterator<Item = Square>) -> Lattice {
        let (mut slant, mut rise) = ((BigInt::ZERO, BigInt::ZERO), BigInt::ZERO);
        for (x, y) in steps {
            // Euclid's algorithm on the x coordinates leaves one of the two vectors upright.
            let mut other = (BigInt::from(x), BigInt::from(y));
            while !other.0.is_zero() {
                let times = &slant.0 / &other.0;
                let rest = (&slant.0 - &times * &other.0, &slant.1 - &times * &other.1);
                slant = std::mem::replace(&mut other, rest);
            }
            rise = rise.gcd(&other.1);
        }
        Lattice { slant, rise }
    }

    pub fn contains(&self, (x, y): Square) -> bool {
        let x = BigInt::from(x);
        let times = x.checked_div(&self.slant.0).unwrap_or_default();
        x == &times * &self.slant.0 && (y - times * &self.slant.1).is_multiple_of(&self.rise)
    }
}
