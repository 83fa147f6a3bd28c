//! Names for the files, ranks and diagonals of a board, as numbers.
//!
//! The low two bits of a name are the direction. The rest is the cross product of that direction
//! with a square of the line, which is the same for all of its squares.

use crate::counting::board::ground::{Square, cross};

const DIRECTION_BITS: u32 = 2;
const DIRECTION_MASK: i128 = (1 << DIRECTION_BITS) - 1;

/// The direction of a file. That of any other line is its slope plus 1.
const UPRIGHT: i128 = 3;

/// Names the line through a square along a king's step that leads forward.
pub(super) fn line(square: Square, axis: Square) -> i128 {
    let (dx, slope) = axis;
    let direction = if dx == 0 { UPRIGHT } else { slope + 1 };
    (cross(square, axis) << DIRECTION_BITS) + direction
}

/// The rank at which a line that is not a file crosses this file.
pub(super) fn rank_in_file(line: i128, file: i128) -> i128 {
    let slope = (line & DIRECTION_MASK) - 1;
    file * slope - (line >> DIRECTION_BITS)
}
