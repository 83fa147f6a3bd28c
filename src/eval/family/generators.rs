//! The generators of a group: lists such as `[2, 3, 1]`, and cycles such as `(1 2)(3 4 5)`.

use crate::counting::budget;
use crate::counting::symmetry::Motion;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::syntax::tree::{Cycle, Expr, Generator};

impl Scope {
    /// Each generator as a permutation of the positions, from 0, of members of this size.
    pub(super) fn generators(
        &self,
        generators: &[Generator],
        size: Option<usize>,
        span: Span,
    ) -> Result<Vec<Motion>> {
        const BYTES_OF_A_POSITION: f64 = 128.0;
        let has_cycles = generators.iter().any(|it| it.images().is_none());
        // Lists alone set their own length, and the family is held to it afterwards.
        let mut size = size.filter(|_| has_cycles);
        if has_cycles && size.is_none() {
            let message = "cycles move set positions, so the members must all have one size";
            return refuse(Problem::error(span, message));
        }
        let known = size.unwrap_or(0);
        let positions = known as f64 * generators.len() as f64;
        budget::reserve(positions * BYTES_OF_A_POSITION, "these permutations").at(span)?;
        let mut motions = Vec::new();
        for generator in generators {
            let motion = match generator {
                Generator::Images(list) => self.images(list, size)?,
                Generator::Cycles(cycles) => self.product_of(cycles, known)?,
            };
            size = Some(motion.len());
            motions.push(motion);
        }
        Ok(motions)
    }

    /// A list of where each position goes. It must have this size, if there is one.
    fn images(&self, list: &Expr, size: Option<usize>) -> Result<Motion> {
        let entries = self.value(list)?.to_entries().at(list.span)?;
        let size = size.unwrap_or(entries.len());
        let positions: Motion = entries.iter().filter_map(position_from_zero).collect();
        let has_each_once = itertools::sorted(&positions).copied().eq(0..size);
        if entries.len() != size || !has_each_once {
            let message = format!("expected each of the positions 1..{size} once");
            let help =
                "a symmetry lists where each position goes, so `[2, 3, 4, 1]` turns a square";
            return refuse(Problem::error(list.span, message).with_help(help));
        }
        Ok(positions)
    }

    /// Cycles that share a position act from right to left, as functions do.
    fn product_of(&self, cycles: &[Cycle], size: usize) -> Result<Motion> {
        let mut motion: Motion = (0..size).collect();
        for cycle in cycles {
            for pair in self.cycle(cycle, size)?.windows(2) {
                motion.swap(pair[0], pair[1]);
            }
        }
        Ok(motion)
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

fn position_from_zero(from_one: &Value) -> Option<usize> {
    usize::try_from(from_one.to_i128()?).ok()?.checked_sub(1)
}
