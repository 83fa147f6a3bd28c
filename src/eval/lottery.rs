//! Seeded draws for the variants of a sheet, which never come out the same way twice.
//!
//! The draws of one run are a path down a tree, in which a node is a call of `random` and its
//! children are the items that the call can give. A finished run marks its leaf as spent, and a node
//! is spent when all its children are. A draw avoids spent children, so the runs sample the leaves
//! without replacement, and the root is spent exactly when there is no other run to be had.
//!
//! What a seed gives is promised for good, so nothing here may change it.

use num_bigint::{BigInt, BigUint};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::counting::number::Random;
use crate::counting::value::Value;
use crate::diagnostic::Span;

pub(crate) struct Lottery {
    random: Random,
    /// The spent children of each node that has any. A node is named by the path to it.
    spent: FxHashMap<Vec<BigUint>, FxHashSet<BigUint>>,
    is_exhausted: bool,
    /// The child that this run took at each node.
    path: Vec<BigUint>,
    /// How many children each of those nodes has.
    sizes: Vec<BigUint>,
    draws: Vec<Draw>,
}

/// One call of `random`, and what it gave.
#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub span: Span,
    /// As it is written.
    pub call: String,
    pub value: Value,
}

impl Lottery {
    pub fn seeded(seed: &BigInt) -> Lottery {
        Lottery {
            random: Random::seeded(seed),
            spent: FxHashMap::default(),
            is_exhausted: false,
            path: Vec::new(),
            sizes: Vec::new(),
            draws: Vec::new(),
        }
    }

    /// Whether every possible run has been made.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    /// Ends a run, so that no later one repeats it, and gives its draws.
    pub fn finish_run(&mut self) -> Vec<Draw> {
        self.is_exhausted = self.spend_path();
        self.path.clear();
        self.sizes.clear();
        std::mem::take(&mut self.draws)
    }

    /// One of `0..size`, drawn again for as long as it is spent.
    pub(super) fn pick(&mut self, size: &BigUint) -> BigUint {
        // A run that has other sources of chance may find a smaller node than the last run did.
        let spent = self.spent.get(&self.path);
        let spent = spent.filter(|spent| BigUint::from(spent.len()) < *size);
        let mut index = self.random.below(size);
        while spent.is_some_and(|spent| spent.contains(&index)) {
            index = self.random.below(size);
        }
        self.path.push(index.clone());
        self.sizes.push(size.clone());
        index
    }

    pub(super) fn record(&mut self, draw: Draw) {
        self.draws.push(draw);
    }

    /// Marks the leaf, and each node above it that has no other child left. Says whether the root
    /// is one of those.
    fn spend_path(&mut self) -> bool {
        for (depth, size) in self.sizes.iter().enumerate().rev() {
            let spent = self.spent.entry(self.path[..depth].to_vec()).or_default();
            spent.insert(self.path[depth].clone());
            if BigUint::from(spent.len()) < *size {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_comes_once_though_the_tree_is_uneven() {
        let mut lottery = Lottery::seeded(&BigInt::from(7));
        let mut runs = FxHashSet::default();
        while !lottery.is_exhausted() {
            let first = lottery.pick(&BigUint::from(4_u8));
            let second = lottery.pick(&(&first + 1_u8));
            assert!(runs.insert((first, second)));
            lottery.finish_run();
        }
        assert_eq!(runs.len(), 1 + 2 + 3 + 4);
    }
}
