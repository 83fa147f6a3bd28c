//! Counts the tilings that extend a prefix: by a profile sweep or, for dominoes on a wide board, by
//! a determinant.

use std::sync::Arc;

use num_bigint::BigUint;

use super::family::Tilings;
use super::kasteleyn::count_domino_tilings;
use crate::counting::board::packing::puzzle::Solver;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter};

/// With more squares in its profile than this, a sweep is as slow as a search.
const WIDEST_QUICK_SWEEP: i128 = 16;
/// A profile cannot hold many more squares than this.
const WIDEST_SWEEP: i128 = 90;
/// Across a wider board than this, the determinant is quicker than the sweep.
const WIDEST_SWEEP_OF_DOMINOES: i128 = 10;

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

impl Tilings {
    fn shorter_side(&self) -> i128 {
        let (width, height) = self.size;
        width.min(height)
    }

    /// Whether they are counted by Kasteleyn's determinant.
    pub fn takes_determinant(&self) -> bool {
        let is_wide = self.shorter_side() > WIDEST_SWEEP_OF_DOMINOES;
        is_wide && self.is_by_dominoes() && self.may_be_tiled()
    }
}

impl Counter for TilingCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let tilings = &self.tilings;
        if tilings.takes_determinant() {
            let covered = prefix.iter().flat_map(|tile| tilings.squares_under(*tile));
            return count_domino_tilings(&tilings.board, covered);
        }
        let solver = match &mut self.solver {
            Some(solver) => solver,
            None => {
                let puzzle = tilings.puzzle(std::convert::identity)?;
                self.solver.insert(Solver::new(puzzle))
            }
        };
        solver.extending(None, prefix)
    }

    fn searches(&self) -> bool {
        let reach = self.tilings.reach();
        // Few of the squares that are further ahead than the next file are ever covered.
        let is_wide = self.tilings.shorter_side() * reach.min(2) > WIDEST_QUICK_SWEEP;
        is_wide && self.tilings.may_be_tiled() && !self.tilings.takes_determinant()
    }
}

impl Tilings {
    /// Whether the tiles reach too far ahead for a profile. Such tiles fit in few ways, so it is
    /// enough to merge the states of the tree.
    pub(super) fn has_long_tiles(&self) -> bool {
        let (width, height) = self.size;
        !self.is_by_dominoes() && width.min(height) * self.reach() > WIDEST_SWEEP
    }

    /// How many files a tile can reach beyond its first.
    fn reach(&self) -> i128 {
        let pieces = self.pieces.iter();
        pieces.map(|piece| piece.shape.reach()).fold(0, i128::max)
    }
}
