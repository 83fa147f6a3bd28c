//! The corners of the polytope of the solutions of some equations in unknowns that are not negative.
//!
//! At a corner all the unknowns are 0 but one for each equation, the *basic* ones. Every choice of
//! those is tried, by Edmonds's pivoting, in which every division is exact.
//!
//! The j-th unknown is allowed to go down to -ε^j, for a tiny ε. That adds no integer point, and
//! leaves no corner with more unknowns at their bounds than it must have.

use super::lattice::{Affine, add_product};
use crate::counting::budget;
use crate::counting::fault::Result;

#[derive(Clone)]
pub(super) struct Tableau {
    /// For each equation its right-hand side, and then its coefficients. So columns count the
    /// unknowns from 1.
    pub rows: Vec<Vec<i128>>,
    /// The column of the basic unknown of each of the first rows. No other row has that unknown.
    pub basic: Vec<usize>,
    /// The coefficient of every basic unknown. It is positive.
    pub scale: i128,
    pub unknowns: usize,
}

impl Tableau {
    /// The equations, less those that follow from others. `None` if they contradict each other.
    pub fn of(unknowns: usize, equations: &[Affine]) -> Result<Option<Tableau>> {
        let row = |equation: &Affine| [&[-equation.constant], &equation.times[..]].concat();
        let mut tableau = Tableau {
            rows: equations.iter().map(row).collect(),
            basic: Vec::new(),
            scale: 1,
            unknowns,
        };
        for column in 1..=unknowns {
            if let Some(solved) = tableau.solved_for(column)? {
                tableau = solved;
            }
        }
        let dependent = tableau.rows.split_off(tableau.basic.len());
        if dependent.iter().any(|row| row[0] != 0) {
            return Ok(None);
        }
        tableau.basic.clear();
        Ok(Some(tableau))
    }

    /// Hands over each corner whose first basic unknowns are these.
    pub fn each_corner(&self, take: &mut dyn FnMut(&Tableau) -> Result<()>) -> Result<()> {
        budget::poll()?;
        let lacking = self.rows.len() - self.basic.len();
        if lacking == 0 {
            // The entries of a row are the terms of its basic unknown in the powers of ε.
            let is_positive = |row: &Vec<i128>| row.iter().find(|it| **it != 0) > Some(&0);
            if self.rows.iter().all(is_positive) {
                take(self)?;
            }
            return Ok(());
        }
        let first = self.basic.last().map_or(1, |last| last + 1);
        for column in first..=self.unknowns + 1 - lacking {
            if let Some(solved) = self.solved_for(column)? {
                solved.each_corner(take)?;
            }
        }
        Ok(())
    }

    /// The same equations with one more basic unknown. `None` if no row is left that has it.
    fn solved_for(&self, column: usize) -> Result<Option<Tableau>> {
        let next = self.basic.len();
        let Some(found) = (next..self.rows.len()).find(|row| self.rows[*row][column] != 0) else {
            return Ok(None);
        };
        let mut solved = self.clone();
        solved.rows.swap(next, found);
        let mut pivot = solved.rows.remove(next);
        if pivot[column] < 0 {
            pivot.iter_mut().for_each(|entry| *entry = -*entry);
        }
        solved.scale = pivot[column];
        for row in &mut solved.rows {
            let times = row[column];
            if times == 0 && solved.scale == self.scale {
                continue;
            }
            for (entry, of_pivot) in row.iter_mut().zip(&pivot) {
                *entry = add_product(add_product(0, *entry, solved.scale)?, -times, *of_pivot)?;
                if self.scale != 1 {
                    *entry /= self.scale;
                }
            }
        }
        solved.rows.insert(next, pivot);
        solved.basic.push(column);
        Ok(Some(solved))
    }
}
