//! Counts the domino tilings of any set of squares by Kasteleyn's determinant.
//!
//! The matrix has a row for each dark square, a column for each light one, and ±1 where they touch,
//! so each term of its determinant is a tiling. Two squares in neighbouring lines get -1 if an odd
//! number of free squares come before the earlier of them in its line. Then the signs
//! round any cycle of 2k squares, with an even number of free squares inside, multiply to
//! (-1)^(k + 1). Two tilings differ by such cycles, so all the terms have one sign, holes or not.
//!
//! The rows are taken line by line. Nearly every one has a light square in the next line that no
//! earlier row has, and is used to eliminate it, with no division. What is left is a matrix of half
//! the board's width, and one more for each hole. For a board n wide that is n^3 operations in all.

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use crate::counting::algebra::determinant;
use crate::counting::board::ground::{A1, Board, Square};
use crate::counting::budget;
use crate::counting::fault::Result;

const ACTIVITY: &str = "Kasteleyn's determinant";

/// A sum of multiples of the light squares that could not be eliminated. Later ones are left out if
/// they have the multiple 0.
type Combination = Vec<BigInt>;

/// A line across the shorter side of the board, and a place in it.
type Place = (usize, usize);

/// The tilings of the free squares, but for those that are covered already.
pub(super) fn count_domino_tilings(
    board: &Board,
    covered: impl Iterator<Item = Square>,
) -> Result<BigUint> {
    let lines = free_places(board, covered)?;
    let mut elimination = Elimination::default();
    for line in 0..lines.len() {
        budget::working_on(ACTIVITY, Some(line as f64 / lines.len() as f64));
        elimination.known.retain(|(own, _), _| own + 1 >= line);
        for touching in rows_of_line(&lines, line) {
            budget::poll()?;
            elimination.add_row(&touching);
        }
    }
    let Elimination { kept, mut rows, .. } = elimination;
    let colours = lines.iter().enumerate().flat_map(|(line, places)| {
        let free = (0..places.len()).filter(|at| places[*at]);
        free.map(move |at| if (line + at) % 2 == 0 { 1 } else { -1 })
    });
    // With as many light squares as dark, the matrix is not square only if a light one has no
    // neighbour.
    if colours.sum::<i64>() != 0 || rows.len() != kept {
        return Ok(BigUint::ZERO);
    }
    for row in &mut rows {
        row.resize(kept, BigInt::ZERO);
    }
    let (_sign, count) = determinant(rows)?.into_parts();
    Ok(count)
}

/// For each line, whether each of its places is to be covered.
fn free_places(board: &Board, covered: impl Iterator<Item = Square>) -> Result<Vec<Vec<bool>>> {
    let (width, height) = board.finite("a tiling")?;
    let (length, breadth) = (width.max(height), width.min(height));
    // Half a line of combinations of half a line of numbers, which grow by a few bits a line.
    let bytes = (breadth as f64).powi(2) * length as f64;
    budget::reserve(bytes, ACTIVITY)?;
    let mut lines = vec![vec![false; breadth as usize]; length as usize];
    let free = board.free_squares(A1).map(|square| (square, true));
    for ((x, y), is_free) in free.chain(covered.map(|square| (square, false))) {
        let (line, at) = if height <= width { (x, y) } else { (y, x) };
        lines[line as usize - 1][at as usize - 1] = is_free;
    }
    Ok(lines)
}

/// An entry of the matrix that is not 0.
struct Touch {
    light: Place,
    is_negative: bool,
}

/// The row of each dark square in a line, with the square in the next line last.
fn rows_of_line(lines: &[Vec<bool>], line: usize) -> Vec<Vec<Touch>> {
    let is_free = |(line, at): Place| lines.get(line).and_then(|line| line.get(at)) == Some(&true);
    let earlier = line.wrapping_sub(1);
    let mut is_odd_in_earlier = false;
    let mut is_odd_here = false;
    let mut rows = Vec::new();
    for at in 0..lines[line].len() {
        if is_free((line, at)) && (line + at).is_multiple_of(2) {
            let neighbours = [
                ((earlier, at), is_odd_in_earlier),
                ((line, at.wrapping_sub(1)), false),
                ((line, at + 1), false),
                ((line + 1, at), is_odd_here),
            ];
            let free = neighbours.into_iter().filter(|(light, _)| is_free(*light));
            let touching = free.map(|(light, is_negative)| Touch { light, is_negative });
            rows.push(touching.collect());
        }
        is_odd_in_earlier ^= is_free((earlier, at));
        is_odd_here ^= is_free((line, at));
    }
    rows
}

#[derive(Default)]
struct Elimination {
    /// The light squares that have been met, and may be met again.
    known: FxHashMap<Place, Combination>,
    /// How many light squares could not be eliminated.
    kept: usize,
    /// The rows that eliminated none.
    rows: Vec<Combination>,
}

impl Elimination {
    /// Reads the row as an equation, and solves it for its last new square if it has any.
    fn add_row(&mut self, touching: &[Touch]) {
        let is_new = |touch: &&Touch| !self.known.contains_key(&touch.light);
        let solved = touching.iter().rfind(is_new);
        let mut sum = Combination::new();
        for touch in touching {
            if solved.is_some_and(|solved| solved.light == touch.light) {
                continue;
            }
            let is_added = solved.map_or(!touch.is_negative, |solved| {
                solved.is_negative != touch.is_negative
            });
            let combination = self.combination_of(touch.light);
            sum.resize(sum.len().max(combination.len()), BigInt::ZERO);
            for (total, times) in sum.iter_mut().zip(combination) {
                if is_added {
                    *total += times;
                } else {
                    *total -= times;
                }
            }
        }
        match solved {
            Some(solved) => drop(self.known.insert(solved.light, sum)),
            None => self.rows.push(sum),
        }
    }

    /// A square that is new is kept, and stands for itself.
    fn combination_of(&mut self, light: Place) -> &Combination {
        self.known.entry(light).or_insert_with(|| {
            let mut itself = vec![BigInt::ZERO; self.kept];
            itself.push(1.into());
            self.kept += 1;
            itself
        })
    }
}
