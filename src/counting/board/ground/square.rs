//! Squares and steps as vectors, the limits on their coordinates, and their codes as choices.

use crate::counting::fault::{Fault, Result};
use crate::counting::tree::Choice;

/// `(x, y)`, which is a file and a rank, or a step `(dx, dy)`. Squares are ordered file by file.
pub(crate) type Square = (i128, i128);

/// The first square of every board.
pub(crate) const A1: Square = (1, 1);

/// No coordinate that is written may be larger.
const LARGEST: i128 = 1_000_000_000_000_000_000;

/// No path may stray farther, so that one more step still has a code.
pub(crate) const FARTHEST: i128 = 3 * LARGEST;

/// A code has this many bits for y, and as many above them for x.
const COORDINATE_BITS: u32 = 63;
const Y_MASK: i128 = (1 << COORDINATE_BITS) - 1;

/// Added to each coordinate in a code, to make it positive.
const BIAS: i128 = 1 << (COORDINATE_BITS - 1);

/// The choice that stands for a square. Codes are positive, below 2^126, and in the order of their
/// squares.
pub(crate) fn code((x, y): Square) -> Choice {
    ((x + BIAS) << COORDINATE_BITS) + y + BIAS
}

/// The inverse of `code`.
pub(crate) fn square_of(code: Choice) -> Square {
    ((code >> COORDINATE_BITS) - BIAS, (code & Y_MASK) - BIAS)
}

pub(crate) fn plus(a: Square, b: Square) -> Square {
    (a.0 + b.0, a.1 + b.1)
}

pub(crate) fn minus(a: Square, b: Square) -> Square {
    (a.0 - b.0, a.1 - b.1)
}

pub(crate) fn times(factor: i128, (dx, dy): Square) -> Square {
    (factor * dx, factor * dy)
}

pub(super) fn dot(a: Square, b: Square) -> i128 {
    a.0 * b.0 + a.1 * b.1
}

/// Positive if `b` points to the left of `a`, and 0 if they are parallel.
pub(crate) fn cross(a: Square, b: Square) -> i128 {
    a.0 * b.1 - a.1 * b.0
}

/// How many moves a king needs to go so far: the larger coordinate, without its sign.
pub(crate) fn king_distance((dx, dy): Square) -> i128 {
    dx.abs().max(dy.abs())
}

/// Refuses a square, a step or a size that is written with too large a number.
pub(super) fn check_coordinates((x, y): Square) -> Result<()> {
    if x.unsigned_abs().max(y.unsigned_abs()) <= LARGEST.unsigned_abs() {
        return Ok(());
    }
    let message = "this passes the limit of 10^18 on coordinates, steps and the sides of a board";
    Err(Fault::mistake(message).with_help("use smaller numbers"))
}

/// The refusal of paths that could go beyond `FARTHEST`.
pub(crate) fn strays_too_far() -> Fault {
    Fault::limit("these paths would pass the limit of 10^18 on coordinates")
        .with_help("use smaller steps, or fewer")
}
