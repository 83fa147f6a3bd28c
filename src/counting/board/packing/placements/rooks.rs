//! Counts the ways to finish a placement of rooks or of bishops, by rook numbers.
//!
//! The kth rook number of some cells is the number of ways to take k with no two in a line.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::family::Placements;
use super::partial::Partial;
use crate::counting::board::ground::{Rectangle, Square};
use crate::counting::board::packing::rook_numbers::{off_holes, on_rectangle, rook_numbers};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{check_digits, log10_factorial};

/// With more holes than this for each file or rank, it is as well to list the open squares.
const MOST_HOLES_PER_LINE: i128 = 8;

const BYTES_PER_HOLE: f64 = 200.0;

/// By formula, for a board with no square avoided and `left` rooks to come, at least one.
///
/// The later files and the unused ranks form a rectangle. If the first square is not at the foot of
/// its file, one of the rooks may also stand in what is left of that file.
pub(super) fn on_whole_board(
    (width, height): (i128, i128),
    partial: &Partial,
    left: u64,
) -> Result<BigUint> {
    let file = partial.first.0;
    let rank = partial.first.1.clamp(1, height + 1);
    let later_files = width - file;
    let unused_ranks = height - partial.placed.len() as i128;
    if file > width || rank == 1 {
        return on_rectangle(later_files + 1, unused_ranks, left);
    }
    let used_above = partial.placed.iter().filter(|(_, y)| *y >= rank).count();
    let open_in_file = height - rank + 1 - used_above as i128;
    let with_none_in_file = on_rectangle(later_files, unused_ranks, left)?;
    let after_one_in_file = on_rectangle(later_files, unused_ranks - 1, left - 1)?;
    Ok(with_none_in_file + after_one_in_file * open_in_file.unsigned_abs())
}

/// The ways to finish with rooks, on any board.
pub(super) fn count_rooks(family: &Placements, partial: &Partial) -> Result<BigUint> {
    let (width, height) = family.size;
    let rest = Rectangle {
        low: partial.first,
        high: family.size,
    };
    let holes = family.board.avoided_in(&rest);
    if !family.sieve.passes_all() || holes > MOST_HOLES_PER_LINE * width.max(height) {
        let open = partial.open_squares(family)?;
        return on_cells(open.collect(), partial.left);
    }
    budget::reserve(
        holes as f64 * BYTES_PER_HOLE,
        "the table of avoided squares",
    )?;
    around_few_holes(family, partial, &rest)
}

/// By inclusion and exclusion on the holes in the rest of the board, which may itself be huge.
fn around_few_holes(family: &Placements, partial: &Partial, rest: &Rectangle) -> Result<BigUint> {
    let used_ranks: FxHashSet<i128> = partial.placed.iter().map(|(_, y)| *y).collect();
    let avoided = family.board.avoided().iter();
    let holes = avoided
        .flat_map(|hole| hole.overlap(rest).squares())
        .filter(|(_, y)| !used_ranks.contains(y))
        .collect();
    let (_, height) = family.size;
    let files = rest.width();
    let ranks = height - used_ranks.len() as i128;
    if let Some(left) = partial.left {
        return off_holes(files, ranks, &rook_numbers(holes, left)?, left);
    }
    let most = u64::try_from(files.min(ranks)).or_internal("a board's side fits in 64 bits")?;
    let on_holes = rook_numbers(holes, most)?;
    // Refuses at once if the lines that have no hole already give too many digits.
    let clear_lines = most.saturating_sub(on_holes.len() as u64);
    check_digits(log10_factorial(clear_lines as f64))?;
    let counts = (0..=most).map(|rooks| off_holes(files, ranks, &on_holes, rooks));
    counts.sum()
}

/// The ways to finish with bishops, which are rooks on the grid of the diagonals.
pub(super) fn count_bishops(family: &Placements, partial: &Partial) -> Result<BigUint> {
    let diagonals = |(x, y): Square| (x + y, x - y);
    let cells = partial.open_squares(family)?.map(diagonals);
    on_cells(cells.collect(), partial.left)
}

/// The ways to put so many rooks on these cells, or any number of them.
fn on_cells(cells: Vec<Square>, rooks: Option<u64>) -> Result<BigUint> {
    let (fewest, most) = rooks.map_or((0, u64::MAX), |rooks| (rooks, rooks));
    let numbers = (0..).zip(rook_numbers(cells, most)?);
    let wanted = numbers.filter(|(rooks, _)| *rooks >= fewest);
    Ok(wanted.map(|(_, ways)| ways).sum())
}
