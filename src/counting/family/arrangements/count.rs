//! Counting arrangements: falling factorials, multinomials, and a convolution for some of a collection with copies.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::{Arrangements, lehmer};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, natural, state_after};
use crate::counting::value::Collection;

/// For each number of copies, how many items have that many.
pub(crate) type Supply = BTreeMap<i128, i128>;

pub(super) struct Multinomials(pub Arc<Arrangements>);

fn supply_of(spans: impl Iterator<Item = (std::ops::Range<i128>, i128)>) -> Supply {
    let mut supply = Supply::new();
    spans
        .filter(|(letters, _)| !letters.is_empty())
        .for_each(|(letters, copies)| {
            *supply.entry(copies).or_default() += letters.end - letters.start
        });
    supply
}

impl Counter for Multinomials {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let pool = &self.0.pool;
        match state_after(&*self.0, prefix)?.split_first() {
            None if pool.items.has_copies() => pool.sum_sizes(Choice::MAX, |size| {
                orders(&supply_of(pool.items.spans()), size)
            }),
            None => pool.sum_sizes(Choice::MAX, |size| {
                number::falling(&pool.items.different(), &natural(size))
            }),
            Some((left, stock)) => orders(&supply_of(self.0.stock.spans(stock).into_iter()), *left),
        }
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let state = state_after(&*self.0, prefix)?;
        let Some((left @ 1.., stock)) = state.split_first() else {
            return Ok(None);
        };
        let spans = self.0.stock.spans(stock);
        let supply = supply_of(spans.iter().cloned());
        let mut count = BigUint::ZERO;
        for (copies, items) in supply_of(
            spans
                .into_iter()
                .map(|(letters, copies)| (letters.start..letters.end.min(bound), copies)),
        ) {
            let mut rest = supply.clone();
            *rest.entry(copies).or_default() -= 1;
            *rest.entry(copies - 1).or_default() += 1;
            rest.retain(|copies, items| *copies > 0 && *items > 0);
            count += orders(&rest, left - 1)? * natural(items);
        }
        Ok(Some(count))
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        lehmer::Code::of(&self.0.pool)
            .map(|code| code.member_at(index))
            .transpose()
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        lehmer::Code::of(&self.0.pool)
            .map(|code| code.index_of(member))
            .transpose()
    }
}

/// The orders of `size` items from a supply.
pub(crate) fn orders(supply: &Supply, size: i128) -> Result<BigUint> {
    let items = natural(supply.values().sum());
    let total: BigUint = supply
        .iter()
        .map(|(copies, items)| natural(*copies) * natural(*items))
        .sum();
    if total < natural(size) {
        return Ok(BigUint::ZERO);
    } else if total == items {
        return number::falling(&items, &natural(size));
    } else if supply.keys().all(|copies| *copies >= size) {
        return number::power(&items, &natural(size));
    } else if total == natural(size) {
        let singles = natural(supply.get(&1).copied().unwrap_or(0));
        let placed = number::falling(&total, &singles)?;
        let several = supply
            .range(2..)
            .map(|(copies, items)| (natural(*copies), *items as usize))
            .collect_vec();
        budget::reserve(
            several.iter().map(|(_, items)| *items as f64 * 64.0).sum(),
            "this multinomial",
        )?;
        let parts = several
            .into_iter()
            .flat_map(|(copies, items)| std::iter::repeat_n(copies, items))
            .collect_vec();
        return number::product(vec![placed, number::multinomial(&parts)?]);
    }
    budget::reserve((size as f64).powi(2), "the table of orders")?;
    let mut by_size = vec![BigUint::from(1_u8)];
    for (copies, items) in supply {
        // The orders from `items` items alike, by squaring.
        let (mut square, mut exponent) = (
            vec![BigUint::from(1_u8); size.min(*copies) as usize + 1],
            *items,
        );
        while exponent > 0 {
            if exponent % 2 == 1 {
                by_size = shuffle(&by_size, &square, size as usize)?;
            }
            exponent /= 2;
            if exponent > 0 {
                square = shuffle(&square, &square, size as usize)?;
            }
        }
    }
    Ok(by_size.get(size as usize).cloned().unwrap_or_default())
}

/// From the orders of each size of two separate supplies, those of both together.
fn shuffle(a: &[BigUint], b: &[BigUint], longest: usize) -> Result<Vec<BigUint>> {
    let mut both = vec![BigUint::ZERO; (a.len() + b.len() - 1).min(longest + 1)];
    for (i, x) in a.iter().enumerate() {
        budget::poll()?;
        let mut placed = x.clone();
        for (j, (y, sum)) in b.iter().zip(&mut both[i..]).enumerate() {
            *sum += &placed * y;
            placed = placed * (i + j + 1) / (j + 1);
        }
    }
    Ok(both)
}

/// The ways to give an item to each cycle of positions, item by item, where a cycle takes as many copies as it is long.
pub(super) fn of_cycles(items: &Collection, strides: &[i128]) -> Result<BigUint> {
    let (lengths, cycles): (Vec<i128>, Vec<i128>) = strides
        .iter()
        .sorted()
        .dedup_with_count()
        .map(|(cycles, length)| (*length, cycles as i128))
        .unzip();
    let mut supply = supply_of(items.spans());
    let singles = supply.remove(&1).unwrap_or(0);
    let mut in_stock = supply.iter().fold(singles, |sum, (copies, items)| {
        sum.saturating_add(copies.saturating_mul(*items))
    });
    let mut open = BTreeMap::from([(cycles, BigUint::from(1_u8))]);
    for copies in supply
        .iter()
        .flat_map(|(copies, items)| (0..*items).map(|_| *copies))
    {
        in_stock -= copies;
        let mut next: BTreeMap<Vec<i128>, BigUint> = BTreeMap::new();
        for (cycles, ways) in &open {
            let unfilled: i128 = cycles
                .iter()
                .zip(&lengths)
                .map(|(cycles, length)| cycles * length)
                .sum();
            for taken in cycles
                .iter()
                .zip(&lengths)
                .map(|(cycles, length)| 0..=(copies / length).min(*cycles))
                .multi_cartesian_product()
            {
                budget::poll()?;
                let used: i128 = taken
                    .iter()
                    .zip(&lengths)
                    .map(|(taken, length)| taken * length)
                    .sum();
                if used <= copies && unfilled - used <= in_stock {
                    let picks: Result<BigUint> = cycles
                        .iter()
                        .zip(&taken)
                        .map(|(n, k)| number::binomial(&natural(*n), &natural(*k)))
                        .product();
                    *next
                        .entry(cycles.iter().zip(&taken).map(|(n, k)| n - k).collect())
                        .or_default() += ways * picks?;
                }
            }
        }
        open = next;
    }
    // An item without copies can only fill a cycle of one position.
    let is_finishable = |cycles: &Vec<i128>| {
        cycles
            .iter()
            .zip(&lengths)
            .all(|(cycles, length)| *cycles == 0 || *length == 1)
    };
    let finishable = open.iter().filter(|(cycles, _)| is_finishable(cycles));
    finishable
        .map(|(cycles, ways)| {
            Ok(ways * number::falling(&natural(singles), &natural(cycles.iter().sum()))?)
        })
        .sum()
}
