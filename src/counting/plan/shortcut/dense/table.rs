//! The table of how many ways reach each combination of totals, modulo one number.
//!
//! It holds the coefficients of a polynomial with a variable for each axis. An item that moves by v
//! and has c copies multiplies it by (1 - x^((c + 1) v)) / (1 - x^v), in a pass for each factor.

use std::ops::Range;

use itertools::Itertools;
use num_traits::{AsPrimitive, PrimInt, Signed};

use super::totals::{Group, Step, Totals};
use crate::counting::budget;
use crate::counting::fault::Result;

/// For each group, the sum of its cells.
pub(super) fn sums(totals: &Totals, groups: &[Group], modulus: u64) -> Result<Vec<u64>> {
    // Twice as many short words are added at a time.
    if modulus <= 1 << 30 {
        Ok(Table::filled(totals, modulus as i32)?.sums(groups))
    } else {
        Ok(Table::filled(totals, modulus as i64)?.sums(groups))
    }
}

/// A word that holds the sum of two residues.
trait Word: PrimInt + Signed + AsPrimitive<u64> {
    fn of(residue: u64) -> Self;
}

impl<W: PrimInt + Signed + AsPrimitive<u64>> Word for W
where
    u64: AsPrimitive<W>,
{
    fn of(residue: u64) -> W {
        residue.as_()
    }
}

struct Table<W> {
    /// Row after row, where a row runs along the first axis.
    cells: Vec<W>,
    lengths: Vec<usize>,
    modulus: W,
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

impl<W: Word> Table<W> {
    fn filled(totals: &Totals, modulus: W) -> Result<Table<W>> {
        let bytes = totals.cells() as f64 * size_of::<W>() as f64;
        budget::reserve(bytes, "the table of totals")?;
        let mut table = Table {
            cells: vec![W::zero(); totals.cells()],
            lengths: totals.lengths(),
            modulus,
            reach: 1,
        };
        table.cells[0] = W::one() % modulus;
        if totals.is_ordered {
            table.fill_by_last_part(&totals.steps)?;
            return Ok(table);
        }
        if totals.wraps() {
            budget::reserve(2.0 * bytes, "the table of totals")?;
            table.fill_round(&totals.steps)?;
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

    fn sums(&self, groups: &[Group]) -> Vec<u64> {
        let add = |sum: W, residue: &W| reduced(sum + *residue - self.modulus, self.modulus);
        let sum_of = |group: &Group| {
            let residues = group
                .cells
                .iter()
                .flat_map(|range| &self.cells[range.clone()]);
            residues.fold(W::zero(), add).as_()
        };
        groups.iter().map(sum_of).collect()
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
            pairs.for_each(|(cell, other)| *cell = reduced(*cell - *other, modulus));
        } else {
            pairs.for_each(|(cell, other)| *cell = reduced(*cell + *other - modulus, modulus));
        }
    }

    /// Where the rows wrap round, each number of copies adds the table as it was, moved along.
    fn fill_round(&mut self, steps: &[Step]) -> Result<()> {
        let mut before = Vec::new();
        let mut moved = Vec::new();
        for Step { moves, copies } in steps {
            before.clone_from(&self.cells);
            for times in 1..=copies.unwrap_or(0) {
                budget::poll()?;
                moved.clear();
                moved.extend(moves.iter().map(|by| by * times));
                let turn = std::mem::take(&mut moved[0]) % self.lengths[0];
                self.add_turned(&before, &moved, turn);
            }
        }
        Ok(())
    }

    /// Adds to each row the one of `source` that is so many moves back, turned by `turn` places.
    fn add_turned(&mut self, source: &[W], moves: &[usize], turn: usize) {
        let width = self.lengths[0];
        let modulus = self.modulus;
        let distance = self.distance(moves);
        for row in 0..self.cells.len() / width {
            if !self.leads_into(row, moves) {
                continue;
            }
            let (head, tail) = source[row * width - distance..][..width].split_at(width - turn);
            let (front, back) = self.cells[row * width..][..width].split_at_mut(turn);
            for (cells, others) in [(front, tail), (back, head)] {
                let pairs = cells.iter_mut().zip(others);
                pairs.for_each(|(cell, other)| *cell = reduced(*cell + *other - modulus, modulus));
            }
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
                    .map(|distance| u128::from(self.cells[cell - distance].as_()));
                let residue = sources.sum::<u128>() % u128::from(self.modulus.as_());
                self.cells[cell] = W::of(residue as u64);
            }
        }
        Ok(())
    }
}

/// The residue of a number from -modulus up to the modulus. It has no branch, so it vectorises.
#[inline]
fn reduced<W: Word>(number: W, modulus: W) -> W {
    let sign_bit = 8 * size_of::<W>() - 1;
    number + (modulus & (number >> sign_bit))
}
