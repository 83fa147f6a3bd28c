//! The distances of a rook, a bishop or a queen to a square.
//!
//! The search is breadth first and scans each line once, so it is linear in the squares that it
//! meets. One or two moves need no search, and for those any size of board will do.

use itertools::iproduct;
use rustc_hash::FxHashSet;

use super::table::reserve_distances;
use crate::counting::board::ground::{Moves, Square, SquareMap, cross, minus, plus, times};
use crate::counting::budget;
use crate::counting::fault::Result;

const BYTES_PER_WAITING_SQUARE: f64 = 64.0;

/// The moves to `to` from every square of the shortest paths from `from`, and perhaps from others.
/// `to` itself has a distance only if it is `from`, and then that of the shortest loop.
pub(super) fn distances(moves: Moves<'_>, from: Square, to: Square) -> Result<SquareMap> {
    let mut distances = within_two_moves(moves, from, to);
    let axes: Vec<Square> = moves.piece.forward_steps().collect();
    let mut scanned_lines = FxHashSet::default();
    let mut layer = vec![to];
    let mut distance = 0;
    while !layer.is_empty() && distances.get(from).is_none() {
        distance += 1;
        let nearer = std::mem::take(&mut layer);
        if nearer.iter().any(|square| moves.connects(from, *square)) {
            distances.insert(from, distance);
            break;
        }
        for (square, &axis) in iproduct!(nearer, &axes) {
            budget::poll()?;
            let start = moves.line_start(square, axis);
            if !scanned_lines.insert((start, axis)) {
                continue;
            }
            for landing in moves.line(start, axis)? {
                if landing != to && distances.get(landing).is_none() {
                    distances.insert(landing, distance);
                    layer.push(landing);
                }
            }
            reserve_distances(distances.bytes() + layer.len() as f64 * BYTES_PER_WAITING_SQUARE)?;
        }
    }
    Ok(distances)
}

/// The distances on the shortest paths if those have one move or two; else none.
fn within_two_moves(moves: Moves<'_>, from: Square, to: Square) -> SquareMap {
    let mut distances = SquareMap::default();
    if moves.connects(from, to) {
        distances.insert(from, 1);
    } else if from != to {
        for corner in corners(moves, from, to) {
            distances.insert(corner, 1);
            distances.insert(from, 2);
        }
    }
    distances
}

/// The squares where a slider can turn, to go between two squares that no one move joins.
pub(super) fn corners(moves: Moves<'_>, from: Square, to: Square) -> impl Iterator<Item = Square> {
    let axes: Vec<Square> = moves.piece.forward_steps().collect();
    iproduct!(axes.clone(), axes)
        .filter_map(move |(out, back)| crossing(from, out, to, back))
        .filter(move |corner| moves.connects(from, *corner) && moves.connects(*corner, to))
}

/// Where the line through `from` along `out` meets that through `to` along `back`, by Cramer's
/// rule; `None` if they are parallel. If they meet between squares, it is a square nearby.
fn crossing(from: Square, out: Square, to: Square, back: Square) -> Option<Square> {
    let steps_out = cross(minus(to, from), back).checked_div(cross(out, back))?;
    Some(plus(from, times(steps_out, out)))
}
