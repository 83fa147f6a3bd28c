//! How many arrangements a symmetry leaves alone: each cycle of positions takes one item, and as
//! many copies of it as the cycle is long.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::count::supply_of;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::natural;
use crate::counting::value::Collection;

/// A number of cycles for each different length, from the shortest.
type Cycles = Vec<i128>;

/// The ways to give an item to each cycle, where `strides` has the length of each.
///
/// It is a dynamic program over the items. Cycles of one length are interchangeable, so the state
/// is only how many of each length are still empty. Each item costs a step for each state and each
/// set of cycles that it could take.
pub(super) fn fillings_of_cycles(items: &Collection, strides: &[i128]) -> Result<BigUint> {
    let (lengths, cycles): (Vec<i128>, Cycles) = strides
        .iter()
        .sorted()
        .dedup_with_count()
        .map(|(cycles, length)| (*length, cycles as i128))
        .unzip();
    let mut supply = supply_of(items.spans());
    let mut in_stock: i128 = 0;
    for (copies, items) in &supply {
        in_stock = in_stock.saturating_add(copies.saturating_mul(*items));
    }
    let singles = supply.remove(&1).map_or(BigUint::ZERO, natural);
    let mut fillings = Fillings {
        lengths,
        by_empty: BTreeMap::from([(cycles, BigUint::from(1_u8))]),
    };
    for (copies, items) in supply {
        for _ in 0..items {
            in_stock -= copies;
            fillings.place_item(copies, in_stock)?;
        }
    }
    fillings.finish_with(&singles)
}

/// The ways to place the items so far.
struct Fillings {
    /// The different lengths of the cycles, ascending.
    lengths: Vec<i128>,
    /// The ways, by the cycles that they leave empty.
    by_empty: BTreeMap<Cycles, BigUint>,
}

impl Fillings {
    /// Gives the next item any empty cycles that its copies can fill, so long as the `later_copies`
    /// of other items are enough for the rest.
    fn place_item(&mut self, copies: i128, later_copies: i128) -> Result<()> {
        let mut next = BTreeMap::new();
        for (empty, ways) in &self.by_empty {
            let unfilled = self.positions_in(empty);
            let amounts = empty
                .iter()
                .zip(&self.lengths)
                .map(|(cycles, length)| 0..=(copies / length).min(*cycles));
            for taken in amounts.multi_cartesian_product() {
                budget::poll()?;
                let used = self.positions_in(&taken);
                if used > copies || unfilled - used > later_copies {
                    continue;
                }
                let still_empty: Cycles = empty.iter().zip(&taken).map(|(n, k)| n - k).collect();
                *next.entry(still_empty).or_insert(BigUint::ZERO) += ways * picks(empty, &taken)?;
            }
        }
        self.by_empty = next;
        Ok(())
    }

    /// Fills the rest with items that have no copies, each of which can only take a cycle of one
    /// position.
    fn finish_with(&self, singles: &BigUint) -> Result<BigUint> {
        let mut count = BigUint::ZERO;
        for (empty, ways) in &self.by_empty {
            let cycles: i128 = empty.iter().sum();
            if self.positions_in(empty) == cycles {
                count += ways * number::falling(singles, &natural(cycles))?;
            }
        }
        Ok(count)
    }

    fn positions_in(&self, cycles: &[i128]) -> i128 {
        let by_length = cycles.iter().zip(&self.lengths);
        by_length.map(|(cycles, length)| cycles * length).sum()
    }
}

/// The ways to pick so many of the empty cycles of each length.
fn picks(empty: &[i128], taken: &[i128]) -> Result<BigUint> {
    empty
        .iter()
        .zip(taken)
        .map(|(n, k)| number::binomial(&natural(*n), &natural(*k)))
        .product()
}
