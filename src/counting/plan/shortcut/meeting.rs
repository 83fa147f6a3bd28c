//! Subsets of a few dozen large numbers under bounds on their sum, by meeting in the middle.
//!
//! The sums of each half of the items are listed in order, and one pass over two lists counts the
//! pairs within the bounds. That takes about 2^(n/2) steps, however large the numbers are.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Reduce, Term, bounds_on};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};

const MOST_ITEMS: i128 = 48;
/// With fewer items than this in a member, a model is as quick.
const FEWEST_CHOSEN: i128 = 8;
/// The same with fewer than this in all.
const FEWEST_ITEMS: usize = 22;
/// Below this, the sum of all the items fits a word.
const ITEM_LIMIT: u128 = 1 << 56;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Selections(selections) = &question.family else {
        return Ok(None);
    };
    let pool = &selections.pool;
    let fits = !selections.with_repeats
        && !pool.items.has_copies()
        && pool.items.letters() <= MOST_ITEMS
        && request.is_plain_count()
        && !request.needs_prefixes;
    if !fits {
        return Ok(None);
    }
    let bounds = bounds_on(&question.condition, |term| term.is_of_entries(Reduce::Sum));
    let word = |integer: i128| (integer.unsigned_abs() < ITEM_LIMIT).then_some(integer as i64);
    let items = pool.items.items().map(|item| word(item.to_i128()?));
    let items: Option<Vec<i64>> = items.collect();
    let (Some((sums, rest)), Some(items)) = (bounds, items) else {
        return Ok(None);
    };
    // Where the items are small, many subsets share a sum, and a model merges them.
    let spread: i64 = items.iter().map(|item| item.abs()).sum();
    let pays = items.len() >= FEWEST_ITEMS
        && *pool.sizes.end() >= FEWEST_CHOSEN
        && spread >= 1 << (items.len() / 2);
    if rest != Term::TRUE || !pays && !is_forcing() {
        return Ok(None);
    }
    let (front, back) = items.split_at(items.len() / 2);
    let front = sums_by_size(front)?;
    let back = sums_by_size(back)?;
    let mut count = 0;
    for (front_size, front) in (0..).zip(&front) {
        for (back_size, back) in (0..).zip(&back) {
            budget::poll()?;
            if pool.sizes.contains(&(front_size + back_size)) {
                count += pairs_within(front, back, &sums);
            }
        }
    }
    Ok(Some(Answer::count(count.into())))
}

/// For each size, the sums of the subsets of that size, ascending.
fn sums_by_size(items: &[i64]) -> Result<Vec<Vec<i64>>> {
    let bytes = (items.len() as f64).exp2() * size_of::<i64>() as f64;
    budget::reserve(2.0 * bytes, "the list of sums")?;
    let mut sums = vec![vec![0]];
    for item in items {
        sums.push(Vec::new());
        for size in (1..sums.len()).rev() {
            budget::poll()?;
            let with_item = sums[size - 1].iter().map(|sum| sum + item);
            sums[size] = sums[size].iter().copied().merge(with_item).collect();
        }
    }
    Ok(sums)
}

/// How many pairs, one from each ascending list, have a sum in the range.
fn pairs_within(front: &[i64], back: &[i64], sums: &RangeInclusive<i128>) -> u64 {
    // The partners of each number are `back[start..end]`, and both ends only fall.
    let mut start = back.len();
    let mut end = back.len();
    let mut pairs = 0;
    for number in front {
        while start > 0 && i128::from(number + back[start - 1]) >= *sums.start() {
            start -= 1;
        }
        while end > 0 && i128::from(number + back[end - 1]) > *sums.end() {
            end -= 1;
        }
        pairs += end.saturating_sub(start) as u64;
    }
    pairs
}
