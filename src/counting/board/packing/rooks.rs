//! Rook numbers: the ways to take k cells of a grid with no two in one line. Bishops are rooks on the diagonals.

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;

use super::placed::Partial;
use super::placements::Placements;
use super::profile::{Profile, Sizes};
use super::puzzle::{Item, Stage};
use crate::counting::board::ground::{Rectangle, Square};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{
    binomial, check_digits, falling, log10_factorial, multiply, polynomial,
};

/// A column and a row, named by any numbers.
type Cell = (i128, i128);

/// The count for 0, 1, 2, … rooks. Those that are left out are 0.
type RookNumbers = Vec<BigUint>;

fn on_rectangle(columns: i128, rows: i128, rooks: u64) -> Result<BigUint> {
    if i128::from(rooks) > columns.min(rows).max(0) {
        return Ok(BigUint::ZERO);
    }
    let [columns, rows, rooks] =
        [columns, rows, rooks.into()].map(|n| BigUint::from(n.unsigned_abs()));
    Ok(multiply(
        &binomial(&columns, &rooks)?,
        &falling(&rows, &rooks)?,
    ))
}

/// With no square avoided, and at least one rook left.
pub(super) fn on_whole_board(
    (width, height): (i128, i128),
    partial: &Partial,
    left: u64,
) -> Result<BigUint> {
    let (x, y) = (partial.first.0, partial.first.1.clamp(1, height + 1));
    let rows = height - partial.placed.len() as i128;
    if x > width || y == 1 {
        return on_rectangle(width - x + 1, rows, left);
    }
    let in_first_file =
        height - y + 1 - partial.placed.iter().filter(|rook| rook.1 >= y).count() as i128;
    Ok(on_rectangle(width - x, rows, left)?
        + on_rectangle(width - x, rows - 1, left - 1)? * in_first_file.unsigned_abs())
}

pub(super) fn rooks(family: &Placements, partial: &Partial) -> Result<BigUint> {
    let (board, (width, height)) = (&family.board, family.size);
    let rest = Rectangle {
        low: partial.first,
        high: family.size,
    };
    let holes = board.avoided_in(&rest);
    if !family.sieve.passes_all() || holes > 8 * width.max(height) {
        return total(family.open_squares(partial)?.collect(), partial.left);
    }
    // With few holes the board may be huge, so only they are listed.
    budget::reserve(holes as f64 * 200.0, "the table of avoided squares")?;
    let used: FxHashSet<i128> = partial.placed.iter().map(|rook| rook.1).collect();
    let holes = board
        .avoided()
        .iter()
        .flat_map(|hole| hole.overlap(&rest).squares());
    let holes = holes.filter(|hole| !used.contains(&hole.1)).collect();
    let (columns, rows) = (rest.width(), height - used.len() as i128);
    let most = partial.left.unwrap_or(columns.min(rows) as u64);
    let on_holes = rook_numbers(holes, most, u32::MAX)?;
    if partial.left.is_none() {
        check_digits(log10_factorial(
            most.saturating_sub(on_holes.len() as u64) as f64
        ))?;
    }
    (partial.left.unwrap_or(0)..=most)
        .map(|rooks| off_holes(columns, rows, &on_holes, rooks))
        .sum()
}

pub(super) fn bishops(family: &Placements, partial: &Partial) -> Result<BigUint> {
    total(
        family
            .open_squares(partial)?
            .map(|(x, y): Square| (x + y, x - y))
            .collect(),
        partial.left,
    )
}

fn total(cells: Vec<Cell>, rooks: Option<u64>) -> Result<BigUint> {
    Ok(rook_numbers(cells, rooks.unwrap_or(u64::MAX), u32::MAX)?
        .into_iter()
        .skip(rooks.unwrap_or(0) as usize)
        .sum())
}

/// Inclusion and exclusion over the rooks that stand on holes of a rectangle.
fn off_holes(columns: i128, rows: i128, on_holes: &[BigUint], rooks: u64) -> Result<BigUint> {
    let mut sum = BigInt::ZERO;
    for (bad, ways) in (0..=rooks).zip(on_holes) {
        budget::poll()?;
        let others = on_rectangle(
            columns - i128::from(bad),
            rows - i128::from(bad),
            rooks - bad,
        )?;
        sum += BigInt::from(multiply(ways, &others)) * if bad % 2 == 0 { 1 } else { -1 };
    }
    Ok(sum.into_parts().1)
}

/// It gives up rather than make a long sweep.
pub(crate) fn narrow_rook_numbers(cells: Vec<Cell>) -> Result<RookNumbers> {
    rook_numbers(cells, u64::MAX, 22)
}

/// For up to `most` rooks, by profiles of up to `widest` lines. Parts that share no line multiply, as polynomials.
fn rook_numbers(cells: Vec<Cell>, most: u64, widest: u32) -> Result<RookNumbers> {
    budget::working_on("counting by rook polynomials", None);
    let mut numbers = vec![BigUint::from(1_u8)];
    for part in connected_parts(&cells) {
        numbers = polynomial::product(&numbers, &of_connected(part, most, widest)?, most as usize)?;
    }
    Ok(numbers)
}

/// Each part as its columns, in order, and each column as its rows, in order.
fn connected_parts(cells: &[Cell]) -> Vec<Vec<Vec<i128>>> {
    let mut rows_of = cells.iter().copied().into_group_map();
    let mut columns_of: FxHashMap<_, _> = cells
        .iter()
        .map(|(x, y)| (*y, *x))
        .into_group_map()
        .into_iter()
        .collect();
    let part = |start: i128| {
        let (mut waiting, mut columns) = (vec![start], Vec::new());
        while let Some(column) = waiting.pop() {
            let Some(mut rows) = rows_of.remove(&column) else {
                continue;
            };
            waiting.extend(
                rows.iter()
                    .filter_map(|row| columns_of.remove(row))
                    .flatten(),
            );
            rows.sort_unstable();
            columns.push((column, rows));
        }
        columns
            .into_iter()
            .sorted()
            .map(|(_, rows)| rows)
            .collect_vec()
    };
    cells
        .iter()
        .map(|cell| cell.0)
        .dedup()
        .map(part)
        .filter(|part| !part.is_empty())
        .collect()
}

fn of_connected(columns: Vec<Vec<i128>>, most: u64, widest: u32) -> Result<RookNumbers> {
    let by_height = columns
        .iter()
        .sorted_by_key(|rows| rows.len())
        .collect_vec();
    if by_height
        .iter()
        .tuple_windows()
        .all(|(low, high)| low.iter().all(|row| high.binary_search(row).is_ok()))
    {
        return of_staircase(by_height.iter().map(|rows| rows.len()), most);
    }
    let rows = columns.iter().flatten().copied().unique().collect_vec();
    if 2 * columns.iter().map(Vec::len).sum::<usize>() > columns.len() * rows.len() {
        let holes = iproduct!(0..columns.len(), &rows)
            .filter(|(x, y)| columns[*x].binary_search(y).is_err());
        let on_holes = budget::deeper(|| {
            rook_numbers(holes.map(|(x, y)| (x as i128, *y)).collect(), most, widest)
        })?;
        let counts = 0..=most.min(columns.len().min(rows.len()) as u64);
        return counts
            .map(|rooks| off_holes(columns.len() as i128, rows.len() as i128, &on_holes, rooks))
            .collect();
    }
    let cells = || {
        (0..)
            .zip(&columns)
            .flat_map(|(x, rows)| rows.iter().map(move |y| (x, *y)))
    };
    let mut sweeps = [
        cells().collect_vec(),
        cells().map(|(x, y)| (y, x)).sorted().collect(),
    ];
    if rows.len() > columns.len() {
        sweeps.reverse();
    }
    let stage = |(x, y): &Cell| Stage {
        items: vec![Item::holding(smallvec![0], [2 * x, 2 * y + 1].into_iter())],
        covers: None,
    };
    let mut profiles = sweeps
        .iter()
        .filter_map(|cells| Profile::of(&cells.iter().map(stage).collect()));
    match profiles.find(|profile| profile.width <= widest) {
        Some(profile) => profile.by_size(Sizes::UpTo(most)),
        None if widest < u32::MAX => Err(Fault::outgrown()),
        None => Err(budget::out_of_memory(
            "the profiles across so wide a board",
            budget::caps(),
        )),
    }
}

/// Where each column holds the rows of the one before, every rook so far takes one of its cells away.
fn of_staircase(heights: impl Iterator<Item = usize>, most: u64) -> Result<RookNumbers> {
    let mut numbers = vec![BigUint::from(1_u8)];
    for height in heights {
        budget::poll()?;
        if numbers.len() as u64 <= most {
            numbers.push(BigUint::ZERO);
        }
        for rooks in (1..numbers.len()).rev() {
            let with_one_here = &numbers[rooks - 1] * height.saturating_sub(rooks - 1);
            numbers[rooks] += with_one_here;
        }
    }
    Ok(numbers)
}
