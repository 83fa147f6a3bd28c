//! How many orders a supply of items has: a falling factorial, a power, a multinomial, or else a
//! product of exponential generating functions.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;

use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::natural;
use crate::counting::value::Letter;

/// For each number of copies, how many items have that many.
pub(crate) type Supply = BTreeMap<i128, i128>;

/// The orders of `size` items from a supply.
pub(crate) fn orders(supply: &Supply, size: i128) -> Result<BigUint> {
    let wanted = natural(size);
    let different = natural(supply.values().sum());
    let total: BigUint = supply
        .iter()
        .map(|(copies, items)| natural(*copies) * natural(*items))
        .sum();
    if total < wanted {
        return Ok(BigUint::ZERO);
    }
    if total == different {
        return number::falling(&different, &wanted);
    }
    let never_runs_out = supply.keys().all(|copies| *copies >= size);
    if never_runs_out {
        return number::power(&different, &wanted);
    }
    if total == wanted {
        return orders_of_all(supply, &total);
    }
    orders_of_some(supply, size)
}

/// The orders of all `total` copies. The items with just one copy are placed first, so that
/// the multinomial for the other places has few parts.
fn orders_of_all(supply: &Supply, total: &BigUint) -> Result<BigUint> {
    const WHAT: &str = "this multinomial";
    const BYTES_OF_A_PART: f64 = 64.0;
    let singles = supply
        .get(&1)
        .map_or(BigUint::ZERO, |items| natural(*items));
    let placed = number::falling(total, &singles)?;
    let repeated: f64 = supply.range(2..).map(|(_, items)| *items as f64).sum();
    budget::reserve(repeated * BYTES_OF_A_PART, WHAT)?;
    let mut parts = Vec::new();
    for (copies, items) in supply.range(2..) {
        let items = number::to_length(*items, WHAT)?;
        parts.extend(std::iter::repeat_n(natural(*copies), items));
    }
    number::product(vec![placed, number::multinomial(&parts)?])
}

/// The orders of some of the copies.
///
/// One item with c copies has one order of each size up to c, and the orders from two separate
/// supplies interleave by a binomial convolution. Items with equally many copies make a power, so
/// the cost is about size^2 operations for each bit of each number of items.
fn orders_of_some(supply: &Supply, size: i128) -> Result<BigUint> {
    const WHAT: &str = "the table of orders";
    budget::reserve((size as f64).powi(2), WHAT)?;
    let longest = number::to_length(size, WHAT)?;
    let interleave =
        |a: &Polynomial<BigUint>, b: &Polynomial<BigUint>| a.binomial_convolution(b, longest);
    let mut by_size = Polynomial::one();
    for (copies, items) in supply {
        let usable = size.min(*copies) as usize;
        let one_item = Polynomial::from(vec![BigUint::from(1_u8); usable + 1]);
        by_size = by_size.times_power(one_item, items.unsigned_abs(), interleave)?;
    }
    Ok(by_size.coefficient(longest))
}

/// The supply in some ranges of letters, each with the copies that every one of its letters has.
pub(super) fn supply_of(spans: impl IntoIterator<Item = (Range<Letter>, i128)>) -> Supply {
    let mut supply = Supply::new();
    for (letters, copies) in spans {
        if !letters.is_empty() {
            *supply.entry(copies).or_insert(0) += letters.end - letters.start;
        }
    }
    supply
}

/// What is left after taking one copy of an item that has so many.
pub(super) fn without_one(supply: &Supply, copies: i128) -> Supply {
    let mut rest = supply.clone();
    *rest.entry(copies).or_insert(0) -= 1;
    *rest.entry(copies - 1).or_insert(0) += 1;
    rest.retain(|copies, items| *copies > 0 && *items > 0);
    rest
}
