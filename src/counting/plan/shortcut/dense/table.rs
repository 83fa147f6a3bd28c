//! The table of how many ways reach each combination of totals, modulo one number.
//!
//! It holds the coefficients of a polynomial with a variable for each axis. An item that moves by v
//! and has c copies multiplies it by (1 - x^((c + 1) v)) / (1 - x^v), in a pass for each factor.

use std::ops::Range;

use itertools::Itertools;

use super::totals::{Step, Totals};
use crate::counting::budget;
use crate::counting::fault::Result;

pub(super) struct Table {
    /// Row after row, where a row runs along the first axis.
    cells: Vec<i64>,
    lengths: Vec<usize>,
    modulus: i64,
    /// In each row, the cells from here on are still 0.
    reach: usize,
}

/// What a pass does with x^v.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    TimesOnePlus,
    TimesOneMinus,
    /// Each cell gains an earlier one that has gained already.
    OverOneMinus,
}

impl Table {
    pub fn filled(totals: &Totals, modulus: u64) -> Result<Table> {
        let bytes = totals.cells() as f64 * size_of::<i64>() as f64;
        budget::reserve(bytes, "the table of totals")?;
        let mut table = Table {
            cells: vec![0; totals.cells()],
            lengths: totals.lengths(),
            modulus: modulus as i64,
            reach: 1,
        };
        table.cells[0] = 1 % table.modulus;
        if totals.is_ordered {
            table.fill_by_last_part(&totals.steps)?;
            return Ok(table);
        }
        for Step { moves, copies } in &totals.steps {
            let gain = moves[0].saturating_mul(copies.unwrap_or(usize::MAX));
            table.reach = table.reach.saturating_add(gain).min(table.lengths[0]);
            match copies {
                Some(1) => table.pass(Pass::TimesOnePlus, moves)?,
                Some(copies) => {
                    let too_many = moves.iter().map(|by| by * (copies + 1)).collect_vec();
                    table.pass(Pass::TimesOneMinus, &too_many)?;
                    table.pass(Pass::OverOneMinus, moves)?;
                }
                None => table.pass(Pass::OverOneMinus, moves)?,
            }
        }
        Ok(table)
    }

    pub fn sum_of(&self, cells: &[Range<usize>]) -> u64 {
        let residues = cells.iter().flat_map(|range| &self.cells[range.clone()]);
        residues.fold(0, |sum, residue| {
            reduced(sum + residue - self.modulus, self.modulus)
        }) as u64
    }

    /// How far apart in memory are two cells that these moves lead between.
    fn distance(&self, moves: &[usize]) -> usize {
        let from_last = self.lengths.iter().zip(moves).rev();
        from_last.fold(0, |distance, (length, by)| distance * length + by)
    }

    /// Whether these moves lead into a row from another that is in the table.
    fn leads_into(&self, mut row: usize, moves: &[usize]) -> bool {
        self.lengths.iter().zip(moves).skip(1).all(|(length, by)| {
            let place = row % length;
            row /= length;
            place >= *by
        })
    }

    /// Adds to each cell, or takes from it, the one that is so many moves back.
    fn pass(&mut self, pass: Pass, moves: &[usize]) -> Result<()> {
        let width = self.lengths[0];
        let distance = self.distance(moves);
        let rows = self.cells.len() / width;
        for done in 0..rows {
            budget::poll()?;
            let row = if pass == Pass::OverOneMinus {
                done
            } else {
                rows - 1 - done
            };
            if !self.leads_into(row, moves) {
                continue;
            }
            let mut left = row * width + moves[0]..row * width + self.reach;
            // A stretch no longer than the distance does not overlap what it reads.
            while !left.is_empty() {
                let length = left.len().min(distance);
                let start = if pass == Pass::OverOneMinus {
                    left.start += length;
                    left.start - length
                } else {
                    left.end -= length;
                    left.end
                };
                self.combine(pass, start..start + length, distance);
            }
        }
        Ok(())
    }

    #[inline]
    fn combine(&mut self, pass: Pass, stretch: Range<usize>, distance: usize) {
        let modulus = self.modulus;
        let (earlier, later) = self.cells.split_at_mut(stretch.start);
        let pairs = later[..stretch.len()]
            .iter_mut()
            .zip(&earlier[stretch.start - distance..]);
        if pass == Pass::TimesOneMinus {
            pairs.for_each(|(cell, other)| *cell = reduced(*cell - other, modulus));
        } else {
            pairs.for_each(|(cell, other)| *cell = reduced(*cell + other - modulus, modulus));
        }
    }

    /// Where order matters, a cell is the sum over the last part of the cell that it came from.
    fn fill_by_last_part(&mut self, steps: &[Step]) -> Result<()> {
        let width = self.lengths[0];
        for row in 0..self.cells.len() / width {
            let leading = steps
                .iter()
                .filter(|step| self.leads_into(row, &step.moves));
            let leading = leading.map(|step| (step.moves[0], self.distance(&step.moves)));
            let (along, distances): (Vec<usize>, Vec<usize>) = leading.sorted().unzip();
            for place in usize::from(row == 0)..width {
                budget::poll()?;
                let cell = row * width + place;
                let fitting = &distances[..along.partition_point(|by| *by <= place)];
                let sources = fitting
                    .iter()
                    .map(|distance| self.cells[cell - distance] as u128);
                self.cells[cell] = (sources.sum::<u128>() % self.modulus as u128) as i64;
            }
        }
        Ok(())
    }
}

/// The residue of a number from -modulus up to the modulus. It has no branch, so it vectorises.
#[inline]
fn reduced(number: i64, modulus: i64) -> i64 {
    number + (modulus & (number >> 63))
}
