//! The stretch of positions at which each item of a permutation may stand.
//!
//! A state that has let an item's stretch go by is dead, which the condition alone would find out only
//! at the end. The live states differ only in the items whose stretches are under way.

use std::ops::Range;

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Member, Term};
use crate::counting::question::Question;
use crate::counting::value::Value;

/// Each item is tested at about so many positions.
const MOST_ENTRIES: usize = 300;

/// For each letter, from the tests of one position. There are none without such a test, or if this is
/// no permutation.
pub(super) fn stretches(question: &Question) -> Result<Vec<Range<usize>>> {
    let Family::Arrangements(orders) = &question.family else {
        return Ok(Vec::new());
    };
    let fits = |size: &usize| orders.is_permutations() && *size <= MOST_ENTRIES;
    // A member that is passed over might have been an error.
    let Some(size) = orders
        .pool
        .size()
        .filter(|size| fits(size) && !question.condition.may_fail())
    else {
        return Ok(Vec::new());
    };
    let mut tests_at = vec![Vec::new(); size];
    for test in question.condition.conjuncts() {
        if let Some(&[position]) = test.positions(size).as_deref() {
            tests_at[position].push(test.with_positions(size, |_| 0));
        }
    }
    if tests_at.iter().all(Vec::is_empty) {
        return Ok(Vec::new());
    }
    let stretch_of = |item: Value| {
        budget::poll()?;
        let alone = Member::of([item]);
        let bars = |test: &Term| test.evaluate(&alone) == Ok(Value::Bool(false));
        let mut allowed = tests_at.iter().positions(|tests| !tests.iter().any(bars));
        let Some(first) = allowed.next() else {
            return Ok(0..0);
        };
        Ok(first..allowed.next_back().unwrap_or(first) + 1)
    };
    orders.pool.items.items().map(stretch_of).collect()
}

/// The most stretches that are under way between two positions.
pub(super) fn width(stretches: &[Range<usize>]) -> Option<usize> {
    let under_way_before = |position| {
        let is_under_way = |own: &&Range<usize>| own.start < position && position < own.end;
        stretches.iter().filter(is_under_way).count()
    };
    (0..stretches.len()).map(under_way_before).max()
}
