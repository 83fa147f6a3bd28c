//! Placements and tilings, listed straight from their definitions.

use itertools::{Itertools, iproduct};

use super::check::pair;
use crate::counting::board::Square;
use crate::counting::value::Value;

pub(super) fn attacks(pieces: &str, a: Square, b: Square) -> bool {
    let dx = (a.0 - b.0).abs();
    let dy = (a.1 - b.1).abs();
    match pieces {
        "queens" => dx * dy == 0 || dx == dy,
        "rooks" => dx * dy == 0,
        "bishops" => dx == dy,
        "knights" => dx * dy == 2,
        "kings" => dx.max(dy) == 1,
        _ => false,
    }
}

/// The placements of so many pieces, or of any number, by size and then in dictionary order.
pub(super) fn all_placements(
    pieces: &str,
    number: Option<u64>,
    free: &[Square],
) -> Vec<Vec<Square>> {
    let mut all = Vec::new();
    let mut of_this_size = vec![Vec::new()];
    for size in 0..=number.unwrap_or(free.len() as u64) {
        if size > 0 {
            of_this_size = with_one_more(pieces, &of_this_size, free);
        }
        if number.is_none_or(|number| number == size) {
            all.extend_from_slice(&of_this_size);
        }
    }
    all
}

/// Each way to add a piece after the last of one of these placements.
fn with_one_more(pieces: &str, smaller: &[Vec<Square>], free: &[Square]) -> Vec<Vec<Square>> {
    let mut larger = Vec::new();
    for (placed, &new) in iproduct!(smaller, free) {
        let allows_new = |&old: &Square| old < new && !attacks(pieces, old, new);
        if placed.iter().all(allows_new) {
            larger.push([&placed[..], &[new]].concat());
        }
    }
    larger
}

/// The tilings of these squares, in order. The first is covered upright, or else across.
pub(super) fn all_tilings(free: &[Square]) -> Vec<Vec<Value>> {
    let Some((&(x, y), rest)) = free.split_first() else {
        return vec![Vec::new()];
    };
    let mut tilings = Vec::new();
    for other in [(x, y + 1), (x + 1, y)] {
        if !rest.contains(&other) {
            continue;
        }
        let domino = Value::list([pair((x, y)), pair(other)]);
        let uncovered = rest.iter().copied().filter(|square| *square != other);
        for mut tiling in all_tilings(&uncovered.collect_vec()) {
            tiling.insert(0, domino.clone());
            tilings.push(tiling);
        }
    }
    tilings
}
