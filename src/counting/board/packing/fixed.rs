//! Counts and finds the placements or tilings that one symmetry leaves as they are.

use num_bigint::BigUint;

use super::puzzle::{Puzzle, Solver};
use crate::counting::fault::{Fault, Result};
use crate::counting::tree::Choice;

/// The members that a symmetry maps to themselves, in member order.
pub(crate) trait FixedMembers {
    fn count(&mut self) -> Result<BigUint>;

    /// The index is from 0, and below the count.
    fn member_at(&mut self, index: &BigUint) -> Result<Vec<Choice>>;
}

/// The solutions of a puzzle, where a member is just the choices of their items.
pub(super) struct Solutions {
    solver: Solver,
    /// The size that they must have, if any.
    size: Option<u64>,
}

impl Solutions {
    pub fn new(puzzle: Puzzle, size: Option<u64>) -> Solutions {
        Solutions {
            solver: Solver::new(puzzle),
            size,
        }
    }
}

impl FixedMembers for Solutions {
    fn count(&mut self) -> Result<BigUint> {
        self.solver.extending(self.size, &[])
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Vec<Choice>> {
        self.solver.member_at(self.size, index)
    }
}

/// The solutions of a puzzle, where a member starts with its size, so that small ones come first.
pub(super) struct SolutionsBySize {
    solver: Solver,
    largest: u64,
    /// How many there are of each size from 0, as far as that has been needed.
    counts: Vec<BigUint>,
}

impl SolutionsBySize {
    pub fn new(puzzle: Puzzle, largest: u64) -> SolutionsBySize {
        SolutionsBySize {
            solver: Solver::new(puzzle),
            largest,
            counts: Vec::new(),
        }
    }
}

impl FixedMembers for SolutionsBySize {
    fn count(&mut self) -> Result<BigUint> {
        self.solver.extending(None, &[])
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Vec<Choice>> {
        let mut index = index.clone();
        for (place, size) in (0..=self.largest).enumerate() {
            if self.counts.len() == place {
                self.counts.push(self.solver.extending(Some(size), &[])?);
            }
            if index < self.counts[place] {
                let mut member = self.solver.member_at(Some(size), &index)?;
                member.insert(0, size.into());
                return Ok(member);
            }
            index -= &self.counts[place];
        }
        let message = "no member that this symmetry fixes has so high an index";
        Err(Fault::undefined(message))
    }
}
