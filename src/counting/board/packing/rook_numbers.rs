//! Rook numbers: the ways to take k cells of a grid with no two in one column or row.
//!
//! Parts that share no line are independent, so their rook polynomials multiply. A connected part
//! is counted by the first of these that applies.
//!
//! | The part | Method | Cost |
//! |---|---|---|
//! | Has columns that nest | The recurrence for a Ferrers board | Columns times rooks |
//! | Fills most of its rectangle | Inclusion and exclusion on the rest | That of the rest |
//! | Any other | A profile sweep | Exponential in the lines that are open at once |

use itertools::{Itertools, iproduct};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::puzzle::{Item, Profile, Sizes, Stage, too_wide};
use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{binomial, falling, multiply};

/// A column and a row, named by any numbers.
type Cell = (i128, i128);

/// The rows of the cells in one column, ascending.
type Column = Vec<i128>;

/// The count for 0, 1, 2, … rooks. Those that are left out are 0.
type RookNumbers = Vec<BigUint>;

/// A sweep with more lines open at once than this takes too long for `narrow_rook_numbers`.
const WIDEST_NARROW_PROFILE: u32 = 22;

/// The rook numbers of these cells, for up to `most_rooks`.
pub(super) fn rook_numbers(cells: Vec<Cell>, most_rooks: u64) -> Result<RookNumbers> {
    let request = Request {
        most_rooks,
        widest_profile: None,
    };
    request.of_cells(&cells)
}

/// All the rook numbers of these cells. It gives up, as outgrown, rather than make a long sweep.
pub(crate) fn narrow_rook_numbers(cells: Vec<Cell>) -> Result<RookNumbers> {
    let request = Request {
        most_rooks: u64::MAX,
        widest_profile: Some(WIDEST_NARROW_PROFILE),
    };
    request.of_cells(&cells)
}

/// The ways to put rooks on a whole rectangle: choose their columns, and then a row for each.
pub(super) fn on_rectangle(columns: i128, rows: i128, rooks: u64) -> Result<BigUint> {
    if i128::from(rooks) > columns.min(rows).max(0) {
        return Ok(BigUint::ZERO);
    }
    let rooks = BigUint::from(rooks);
    let column_choices = binomial(&columns.unsigned_abs().into(), &rooks)?;
    let row_choices = falling(&rows.unsigned_abs().into(), &rooks)?;
    Ok(multiply(&column_choices, &row_choices))
}

/// The ways to put rooks on a rectangle and off its holes, given the rook numbers of the holes.
/// It is inclusion and exclusion over the rooks that stand on holes.
pub(super) fn off_holes(
    columns: i128,
    rows: i128,
    on_holes: &[BigUint],
    rooks: u64,
) -> Result<BigUint> {
    let mut sum = BigInt::ZERO;
    for (misplaced, ways) in (0..=rooks).zip(on_holes) {
        budget::poll()?;
        let taken = i128::from(misplaced);
        let others = on_rectangle(columns - taken, rows - taken, rooks - misplaced)?;
        let term = BigInt::from(multiply(ways, &others));
        if misplaced % 2 == 0 {
            sum += term;
        } else {
            sum -= term;
        }
    }
    let (_, magnitude) = sum.into_parts();
    Ok(magnitude)
}

/// Which rook numbers are wanted, and how hard to try.
#[derive(Clone, Copy)]
struct Request {
    most_rooks: u64,
    widest_profile: Option<u32>,
}

impl Request {
    fn of_cells(self, cells: &[Cell]) -> Result<RookNumbers> {
        budget::working_on("counting by rook polynomials", None);
        // No list is longer than this, so the cut loses nothing.
        let degree = usize::try_from(self.most_rooks).unwrap_or(usize::MAX);
        let mut product = Polynomial::one();
        for part in connected_parts(cells) {
            product = product.times_up_to(&self.of_connected(&part)?, degree)?;
        }
        Ok(product.into_coefficients())
    }

    fn of_connected(self, columns: &[Column]) -> Result<RookNumbers> {
        let by_height = columns.iter().sorted_by_key(|it| it.len()).collect_vec();
        let mut neighbours = by_height.iter().tuple_windows();
        if neighbours.all(|(short, tall)| is_subset(short, tall)) {
            return self.of_ferrers_board(by_height.iter().map(|column| column.len()));
        }
        let rows = columns.iter().flatten().copied().unique().collect_vec();
        let cells: u64 = columns.iter().map(|column| column.len() as u64).sum();
        let area = columns.len() as u64 * rows.len() as u64;
        if 2 * cells > area {
            return self.by_complement(columns, &rows);
        }
        self.by_sweep(columns, rows.len())
    }

    /// Where each column holds the rows of the one before, every rook so far takes one of its cells
    /// away.
    fn of_ferrers_board(self, heights: impl Iterator<Item = usize>) -> Result<RookNumbers> {
        let mut numbers = vec![BigUint::from(1_u8)];
        for height in heights {
            budget::poll()?;
            if numbers.len() as u64 <= self.most_rooks {
                numbers.push(BigUint::ZERO);
            }
            for rooks in (1..numbers.len()).rev() {
                let with_one_here = &numbers[rooks - 1] * height.saturating_sub(rooks - 1);
                numbers[rooks] += with_one_here;
            }
        }
        Ok(numbers)
    }

    /// From the rook numbers of the cells that the part lacks to be a rectangle.
    fn by_complement(self, columns: &[Column], rows: &[i128]) -> Result<RookNumbers> {
        let holes = iproduct!(0..columns.len(), rows)
            .filter(|(x, y)| columns[*x].binary_search(y).is_err())
            .map(|(x, y)| (x as i128, *y))
            .collect_vec();
        let on_holes = budget::deeper(|| self.of_cells(&holes))?;
        let most = self.most_rooks.min(columns.len().min(rows.len()) as u64);
        let count = |rooks| off_holes(columns.len() as i128, rows.len() as i128, &on_holes, rooks);
        (0..=most).map(count).collect()
    }

    /// Sweeps along the longer side, or along the other if that profile is too wide.
    fn by_sweep(self, columns: &[Column], rows: usize) -> Result<RookNumbers> {
        let mut by_columns = Vec::new();
        for (x, column) in (0..).zip(columns) {
            by_columns.extend(column.iter().map(|y| (x, *y)));
        }
        let by_rows = by_columns.iter().map(|&(x, y)| (y, x)).sorted().collect();
        let orders: [Vec<Cell>; 2] = if rows > columns.len() {
            [by_rows, by_columns]
        } else {
            [by_columns, by_rows]
        };
        let widest = self.widest_profile;
        let mut profiles = orders.iter().filter_map(|cells| profile_of(cells));
        match profiles.find(|profile| widest.is_none_or(|widest| profile.width <= widest)) {
            Some(profile) => profile.by_size(Sizes::UpTo(self.most_rooks)),
            None if widest.is_some() => Err(Fault::outgrown()),
            None => Err(too_wide()),
        }
    }
}

fn is_subset(short: &Column, tall: &Column) -> bool {
    short.iter().all(|row| tall.binary_search(row).is_ok())
}

/// The sweep that meets the cells in this order, unless it is too wide.
fn profile_of(cells: &[Cell]) -> Option<Profile> {
    let stage = |&(x, y): &Cell| {
        // Columns have the even names, and rows the odd ones. The choice is never read.
        let lines = [2 * x, 2 * y + 1];
        Stage::optional(Item::holding(smallvec![0], lines))
    };
    Profile::of(&cells.iter().map(stage).collect())
}

/// The parts that share no line, each as its columns in order.
fn connected_parts(cells: &[Cell]) -> Vec<Vec<Column>> {
    let mut unvisited = Lines::default();
    for &(column, row) in cells {
        unvisited.rows_of.entry(column).or_default().push(row);
        unvisited.columns_of.entry(row).or_default().push(column);
    }
    let mut parts = Vec::new();
    for &(column, _) in cells {
        if unvisited.rows_of.contains_key(&column) {
            parts.push(unvisited.remove_part(column));
        }
    }
    parts
}

/// Which lines cross in a cell.
#[derive(Default)]
struct Lines {
    rows_of: FxHashMap<i128, Vec<i128>>,
    columns_of: FxHashMap<i128, Vec<i128>>,
}

impl Lines {
    /// Takes out every line that is connected to this column, and gives the columns in order.
    fn remove_part(&mut self, start: i128) -> Vec<Column> {
        let mut waiting = vec![start];
        let mut columns = Vec::new();
        while let Some(column) = waiting.pop() {
            let Some(mut rows) = self.rows_of.remove(&column) else {
                continue;
            };
            for row in &rows {
                if let Some(crossing) = self.columns_of.remove(row) {
                    waiting.extend(crossing);
                }
            }
            rows.sort_unstable();
            columns.push((column, rows));
        }
        columns.sort_unstable();
        columns.into_iter().map(|(_, rows)| rows).collect()
    }
}
