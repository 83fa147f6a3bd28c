//! The king's shortest paths on an empty board.
//!
//! Every move gains one square along the longer side, and drifts by -1, 0 or 1 along the other.
//! Without edges the count is therefore a coefficient of (1 + x + x²)^moves. Paths that cross an
//! edge are taken away by the reflection principle: they pair off with paths to mirror images of
//! the end. The cost is one coefficient for each image in reach, about moves / breadth of them.

use num_bigint::{BigInt, BigUint};

use super::trinomial::{Cursor, trinomial};
use crate::counting::board::ground::{Board, Square, minus};
use crate::counting::fault::Result;
use crate::counting::number::check_digits;

/// A strip is cramped if it is no broader than this, and more than so many times as long.
const BROADEST_CRAMPED: i128 = 32;
const CRAMPED_LENGTH_PER_BREADTH: i128 = 4;

/// Why a count is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Count,
    /// The next question will be about a neighbouring square.
    Descent,
}

/// Remembers the coefficients of the last question of a descent, from which the next follow.
#[derive(Default)]
pub(super) struct KingCounter {
    cursors: Vec<Cursor>,
}

impl KingCounter {
    /// The number of shortest paths, as if no square of the board were avoided.
    pub fn shortest_paths(
        &mut self,
        board: &Board,
        from: Square,
        to: Square,
        purpose: Purpose,
    ) -> Result<BigUint> {
        let strip = Strip::new(board, from, to);
        if strip.breadth == Some(1) {
            return Ok(1_u8.into());
        }
        check_digits(strip.least_digits())?;
        let old_cursors = std::mem::take(&mut self.cursors);
        let mut total = BigInt::ZERO;
        for image in strip.images() {
            let n = strip.moves;
            let k = n - image.drift.abs();
            match purpose {
                Purpose::Count => total += trinomial(n, k)? * image.sign,
                Purpose::Descent => {
                    let cursor = Cursor::at(n, k, &old_cursors)?;
                    total += cursor.coefficient() * image.sign;
                    self.cursors.push(cursor);
                }
            }
        }
        let (_, magnitude) = total.into_parts();
        Ok(magnitude)
    }
}

/// Whether the strip is so narrow that adding up its squares beats adding up its reflections.
pub(super) fn is_cramped(board: &Board, from: Square, to: Square) -> bool {
    let strip = Strip::new(board, from, to);
    let Some(breadth) = strip.breadth else {
        return false;
    };
    (2..=BROADEST_CRAMPED).contains(&breadth) && strip.moves > CRAMPED_LENGTH_PER_BREADTH * breadth
}

/// The stretch that a king crosses, turned so that it runs lengthwise.
struct Strip {
    moves: i128,
    /// Across the strip, from 1 if it has edges.
    from: i128,
    to: i128,
    /// The plane has none.
    breadth: Option<i128>,
}

/// The end, or a mirror image of it.
#[derive(Clone, Copy)]
struct Image {
    /// How far across from the start it is.
    drift: i128,
    /// -1 after an odd number of reflections, and else 1.
    sign: i8,
}

impl Strip {
    fn new(board: &Board, from: Square, to: Square) -> Strip {
        let (dx, dy) = minus(to, from);
        if dx.abs() >= dy.abs() {
            Strip {
                moves: dx.abs(),
                from: from.1,
                to: to.1,
                breadth: board.size.map(|(_, height)| height),
            }
        } else {
            Strip {
                moves: dy.abs(),
                from: from.0,
                to: to.0,
                breadth: board.size.map(|(width, _)| width),
            }
        }
    }

    /// A lower bound on the digits of the count: each two spare moves can be made in two ways.
    fn least_digits(&self) -> f64 {
        let spare_moves = self.moves - (self.to - self.from).abs();
        (spare_moves / 2) as f64 * 2_f64.log10()
    }

    /// The end and its images that are in reach. The mirrors are the lines just outside the strip,
    /// at 0 and at breadth + 1, so the images repeat at twice their distance.
    fn images(&self) -> Vec<Image> {
        let end = Image {
            drift: self.to - self.from,
            sign: 1,
        };
        let Some(breadth) = self.breadth else {
            return vec![end];
        };
        let mirrored = Image {
            drift: -self.to - self.from,
            sign: -1,
        };
        let period = 2 * (breadth + 1);
        let mut images = Vec::new();
        for Image { drift, sign } in [end, mirrored] {
            // The lowest repeat that is in reach.
            let mut drift = (drift + self.moves).rem_euclid(period) - self.moves;
            while drift <= self.moves {
                images.push(Image { drift, sign });
                drift += period;
            }
        }
        images
    }
}
