//! Counts the tilings that extend a prefix, by a profile sweep.

use std::sync::Arc;

use num_bigint::BigUint;

use super::family::Tilings;
use crate::counting::board::packing::puzzle::Solver;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter};

/// Across a wider board than this, a sweep is as slow as a search.
const WIDEST_QUICK_SWEEP: i128 = 16;

pub(super) struct TilingCounter {
    tilings: Arc<Tilings>,
    /// Built on first use.
    solver: Option<Solver>,
}

impl TilingCounter {
    pub fn new(tilings: Arc<Tilings>) -> TilingCounter {
        TilingCounter {
            tilings,
            solver: None,
        }
    }
}

impl Counter for TilingCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let solver = match &mut self.solver {
            Some(solver) => solver,
            None => {
                let puzzle = self.tilings.puzzle(std::convert::identity)?;
                self.solver.insert(Solver::new(puzzle))
            }
        };
        solver.extending(None, prefix)
    }

    fn searches(&self) -> bool {
        let (width, height) = self.tilings.size;
        width.min(height) > WIDEST_QUICK_SWEEP && self.tilings.is_balanced()
    }
}
