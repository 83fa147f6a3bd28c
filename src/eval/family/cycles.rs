//! Permutations in cycle notation, such as `(1 2)(3 4 5)`.

use crate::counting::budget;
use crate::counting::symmetry::Motion;
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::syntax::tree::{Cycle, Expr};

impl Scope {
    /// Each product of cycles as a permutation of the positions of members of this size. Cycles
    /// that share a position act from right to left, as functions do.
    pub(super) fn in_cycle_notation(
        &self,
        generators: &[Vec<Cycle>],
        size: Option<usize>,
        span: Span,
    ) -> Result<Vec<Motion>> {
        const BYTES_OF_A_POSITION: f64 = 128.0;
        let Some(size) = size else {
            let message = "cycles move set positions, so the members must all have one size";
            return refuse(Problem::error(span, message));
        };
        let positions = size as f64 * generators.len() as f64;
        budget::reserve(positions * BYTES_OF_A_POSITION, "these permutations").at(span)?;
        let mut motions = Vec::new();
        for cycles in generators {
            let mut motion: Motion = (0..size).collect();
            for cycle in cycles {
                for pair in self.cycle(cycle, size)?.windows(2) {
                    motion.swap(pair[0], pair[1]);
                }
            }
            motions.push(motion);
        }
        Ok(motions)
    }

    /// The positions of a cycle, from 0.
    fn cycle(&self, cycle: &[Expr], size: usize) -> Result<Vec<usize>> {
        const WITH_SPACES: &str = "a cycle has spaces between its positions, as in `(1 2 3)`";
        let mut positions = Vec::new();
        for written in cycle {
            let number = self.integer(written)?;
            let may_be_run_together = cycle.len() == 1 && number > 9;
            let Some(position) = usize::try_from(number - 1).ok().filter(|at| *at < size) else {
                let message = format!("there is no position {number}: they run from 1 to {size}");
                let mut problem = Problem::error(written.span, message);
                if may_be_run_together {
                    problem = problem.with_help(WITH_SPACES);
                }
                return refuse(problem);
            };
            if positions.contains(&position) {
                let message = format!("this cycle has the position {number} twice");
                return refuse(Problem::error(written.span, message));
            }
            if may_be_run_together {
                let message =
                    format!("this cycle has the one position {number}, and moves nothing");
                self.warn(Problem::warning(written.span, message).with_help(WITH_SPACES));
            }
            positions.push(position);
        }
        Ok(positions)
    }
}
