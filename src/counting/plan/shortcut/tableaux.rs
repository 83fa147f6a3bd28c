//! Grids of different items under tests that only say which cells hold less than which, as in Young
//! tableaux. They are the linear extensions of a partial order.
//!
//! The items are put in from the least up, so the cells that are filled are always a down-set, and
//! only that set matters. A rectangle has C(w + h, w) of them.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::family::{Arrangements, Family};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Op, Term, Test, Trend};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::tree::{Choice, Counter};

/// A set of cells, with a bit for each.
type Cells = u128;

const MOST_DOWN_SETS: usize = 2_000_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let Family::Arrangements(family) = &request.question.family else {
        return Ok(None);
    };
    let Some(order) = PartialOrder::of(family, &request.question.condition) else {
        return Ok(None);
    };
    let can_follow_prefixes = family.is_permutations() || !request.needs_prefixes;
    Ok((request.is_plain_count() && can_follow_prefixes).then(|| Answer::counter(order)))
}

struct PartialOrder {
    family: Arc<Arrangements>,
    /// For each cell, some that hold less.
    lesser: Vec<Cells>,
}

impl PartialOrder {
    fn of(family: &Arc<Arrangements>, condition: &Term) -> Option<PartialOrder> {
        let items = &family.pool.items;
        let cells = family
            .pool
            .size()
            .filter(|cells| *cells < Cells::BITS as usize)?;
        let are_different = !items.has_copies() && family.strides.is_empty();
        if items.notes.row_length.is_none() || !are_different || !items.is_ascending() {
            return None;
        }
        let mut lesser = vec![0; cells];
        for test in condition.conjuncts() {
            for (less, more) in rising(test, cells)?.into_iter().tuple_windows() {
                if less == more {
                    return None;
                }
                lesser[more] |= 1 << less;
            }
        }
        Some(PartialOrder {
            family: family.clone(),
            lesser,
        })
    }

    /// The sets of cells that no test links to one another.
    fn components(&self) -> Vec<Cells> {
        let mut components: Vec<Cells> = Vec::new();
        for (cell, lesser) in self.lesser.iter().enumerate() {
            let linked = lesser | 1 << cell;
            let touched = components.extract_if(.., |component| *component & linked != 0);
            let joined = touched.fold(linked, |joined, component| joined | component);
            components.push(joined);
        }
        components
    }

    /// The ways to fill these cells in order, where the first cells of the grid have these letters.
    fn extensions(&self, cells: Cells, letters: &[Choice]) -> Result<BigUint> {
        let mut ways = FxHashMap::from_iter([(0, BigUint::from(1_u8))]);
        for letter in 0..Choice::from(cells.count_ones()) {
            let open = match letters.iter().position(|set| *set == letter) {
                Some(cell) => cell..cell + 1,
                None => letters.len()..self.lesser.len(),
            };
            for (filled, count) in std::mem::take(&mut ways) {
                budget::poll()?;
                let empty: Cells = cells & !filled;
                let can_fill =
                    |cell: &usize| empty >> cell & 1 == 1 && self.lesser[*cell] & empty == 0;
                for cell in open.clone().filter(can_fill) {
                    *ways.entry(filled | 1 << cell).or_default() += &count;
                }
                if ways.len() > MOST_DOWN_SETS {
                    return Err(Fault::outgrown());
                }
            }
        }
        Ok(ways.into_values().sum())
    }
}

impl Counter for PartialOrder {
    /// With no cell set, each component takes any of the items that are left.
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if let [_size, letters @ ..] = prefix
            && !letters.is_empty()
        {
            return self.extensions((1 << self.lesser.len()) - 1, letters);
        }
        let mut left = self.family.pool.items.different();
        let mut factors = Vec::new();
        for component in self.components() {
            let size = BigUint::from(component.count_ones());
            if size > left {
                return Ok(BigUint::ZERO);
            }
            factors.push(number::binomial(&left, &size)?);
            factors.push(self.extensions(component, &[])?);
            left -= size;
        }
        number::product(factors)
    }
}

/// The cells whose entries a test says are in ascending order.
fn rising(test: &Term, cells: usize) -> Option<Vec<usize>> {
    let Term::Apply(op, parts) = test else {
        return None;
    };
    let positions = |entries: &[Term]| -> Option<Vec<usize>> {
        entries
            .iter()
            .map(|entry| entry.position(Some(cells)))
            .collect()
    };
    match (op, &parts[..]) {
        (Op::Test(Test::Less | Test::AtMost), sides) => positions(sides),
        (Op::Measure(Measure::Trend(trend)), [Term::Apply(Op::List(_), entries)]) => {
            let mut positions = positions(entries)?;
            if matches!(trend, Trend::Decreasing | Trend::Nonincreasing) {
                positions.reverse();
            }
            Some(positions)
        }
        _ => None,
    }
}
