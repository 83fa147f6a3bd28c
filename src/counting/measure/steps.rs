//! The measures of a path: the moves between its squares, and how often they turn.

use itertools::Itertools;
use num_integer::Integer;

use crate::counting::value::Value;

/// The list of the moves, each as a pair `(dx,dy)`.
pub(super) fn as_list(squares: &[Value]) -> Value {
    let pair = |(dx, dy)| Value::pair(Value::number(dx), Value::number(dy));
    Value::list(moves(squares).map(pair))
}

/// How many moves go in another direction than the one before.
pub(super) fn turns(squares: &[Value]) -> usize {
    let directions = moves(squares).map(direction);
    directions
        .tuple_windows()
        .filter(|(before, after)| before != after)
        .count()
}

/// A move with its length taken out, so that two slides along one line have the same direction.
pub(crate) fn direction((dx, dy): (i128, i128)) -> (i128, i128) {
    let length = dx.gcd(&dy).max(1);
    (dx / length, dy / length)
}

fn moves(squares: &[Value]) -> impl Iterator<Item = (i128, i128)> {
    let squares = squares.iter().filter_map(Value::to_pair);
    squares
        .tuple_windows()
        .map(|((x, y), (next_x, next_y))| (next_x - x, next_y - y))
}
