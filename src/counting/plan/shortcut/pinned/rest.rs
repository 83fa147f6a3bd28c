//! The distribution of a statistic over the orders of the items that are not pinned.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counting::algebra::{Multinomial, Polynomial};
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::plan::shortcut::bars::by_descents;
use crate::counting::plan::shortcut::graded::orders_by_hits;

/// The prefixes that `nth` and `rank` ask about only grow, so an old rest is not met again.
const MOST_NUMBERS_KEPT: usize = 100_000;

/// All that the distribution depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Rest {
    /// Orders of `free` items, by how many of some cells they hit. To hit a cell uses up an item.
    Hits {
        free: usize,
        cells: usize,
        /// So many of the cells are links that lead from the entry before the gap to the one after it.
        /// They cannot all be hit, since that would leave out the other items.
        never_all_of: Option<usize>,
    },
    /// The entries in place make as many open paths as there are free items, and those join up as
    /// the items of a permutation do.
    Cycles { free: usize },
    /// The copies of each letter, from the fewest.
    Inversions(Vec<usize>),
    /// How many letters there are of each sort.
    Falls(BTreeMap<Alike, u32>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Alike {
    /// With how many of the two entries beside the gap the letter would make a fall.
    pub falls: usize,
    pub copies: usize,
}

impl Rest {
    pub fn hits(free: usize, cells: usize) -> Rest {
        Rest::Hits {
            free,
            cells,
            never_all_of: None,
        }
    }
}

#[derive(Default)]
pub(super) struct Distributions {
    kept: FxHashMap<Rest, Vec<BigUint>>,
    numbers_kept: usize,
    /// That of the last rest, from which the next is a step or two away.
    inversions: Multinomial,
}

impl Distributions {
    /// How many orders of the rest have each value of the statistic, from 0.
    pub fn of(&mut self, rest: &Rest) -> Result<&[BigUint]> {
        if !self.kept.contains_key(rest) {
            if self.numbers_kept > MOST_NUMBERS_KEPT {
                self.kept.clear();
                self.numbers_kept = 0;
            }
            let row = self.work_out(rest)?;
            self.numbers_kept += row.len();
            self.kept.insert(rest.clone(), row);
        }
        Ok(&self.kept[rest])
    }

    fn work_out(&mut self, rest: &Rest) -> Result<Vec<BigUint>> {
        match rest {
            Rest::Hits {
                free,
                cells,
                never_all_of,
            } => by_hits(*free, *cells, *never_all_of),
            Rest::Cycles { free } => number::stirling1_row(*free),
            Rest::Inversions(copies) => {
                self.inversions.move_to(copies)?;
                Ok(self.inversions.row().to_vec())
            }
            Rest::Falls(letters) => by_falls(letters),
        }
    }
}

/// Any of the cells can be hit together, but for the whole of that chain.
fn by_hits(free: usize, cells: usize, never_all_of: Option<usize>) -> Result<Vec<BigUint>> {
    let mut choices = Polynomial::from(number::binomial_row(cells)?);
    if let Some(chain) = never_all_of {
        let mut with_chain = Polynomial::zero();
        with_chain.add_shifted(&number::binomial_row(cells - chain)?, chain);
        choices.subtract(&with_chain)?;
    }
    orders_by_hits(&choices, free)
}

/// Bars cut the gap into runs with no fall, and each copy of a letter picks its run. A letter that
/// would make a fall with an entry beside the gap cannot pick the run of that entry.
fn by_falls(letters: &BTreeMap<Alike, u32>) -> Result<Vec<BigUint>> {
    let sizes = letters
        .iter()
        .map(|(alike, letters)| alike.copies * *letters as usize);
    let free: usize = sizes.sum();
    let with_bars = |bars: usize| {
        let mut orders = BigUint::from(1_u8);
        for (alike, letters) in letters {
            let runs = (bars + 1).saturating_sub(alike.falls);
            orders *= number::multichoose(&runs.into(), &alike.copies.into())?.pow(*letters);
        }
        Ok(orders)
    };
    let barred: Result<Vec<BigUint>> = (0..=free + 1).map(with_bars).collect();
    by_descents(barred?, free)
}
