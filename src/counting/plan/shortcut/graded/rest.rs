//! The orders of the items that are left, by their hits on complete blocks of cells.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::sieve::orders_by_hits;
use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;

/// All that matters of a prefix.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Rest {
    pub hits: usize,
    /// How many items are still to come.
    pub free: usize,
    /// How many blocks there are of each shape.
    pub shapes: BTreeMap<Shape, usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Shape {
    pub places: usize,
    pub items: usize,
}

const ONE_CELL: Shape = Shape {
    places: 1,
    items: 1,
};

impl Rest {
    /// How many orders of the free items have each number of hits, from 0. A number that is not
    /// wanted may be given none.
    pub fn orders_by_hits(&self, is_wanted: impl Fn(usize) -> bool) -> Result<Vec<BigUint>> {
        if self.shapes.keys().all(|shape| *shape == ONE_CELL) {
            return rencontres(self.free, self.shapes.values().sum(), is_wanted);
        }
        let mut choices = Polynomial::one();
        for (shape, blocks) in &self.shapes {
            let times = |a: &Polynomial<BigUint>, b: &Polynomial<BigUint>| a.times(b);
            choices = choices.times_power(shape.choices().into(), *blocks as u128, times)?;
        }
        orders_by_hits(&choices, self.free)
    }
}

impl Shape {
    /// For each k, the ways to hit k cells of the block at once.
    fn choices(self) -> Vec<BigUint> {
        let mut choices = vec![BigUint::from(1_u8)];
        for k in 0..self.places.min(self.items) {
            choices.push(&choices[k] * (self.places - k) * (self.items - k) / (k + 1));
        }
        choices
    }
}

/// How many orders of `free` items put each number of them at home, where `homes` of them can be.
///
/// With d items that have no home, let E(q) be the orders in which q more all miss theirs. Then
/// E(q) = (q + d - 1) E(q - 1) + (q - 1) E(q - 2), as for derangements, and j hits have
/// C(homes, j) E(homes - j) orders. That is n small products, where the sieve takes n^2 steps.
fn rencontres(
    free: usize,
    homes: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Result<Vec<BigUint>> {
    let homeless = free - homes;
    let mut orders = vec![BigUint::ZERO; homes + 1];
    let mut earlier = BigUint::ZERO;
    let mut misses = number::factorial(&homeless.into())?;
    for (missed, hits) in (0..=homes).rev().enumerate() {
        budget::poll()?;
        if is_wanted(hits) {
            orders[hits] = number::binomial(&homes.into(), &hits.into())? * &misses;
        }
        earlier *= missed;
        earlier += &misses * (missed + homeless);
        std::mem::swap(&mut earlier, &mut misses);
    }
    Ok(orders)
}
