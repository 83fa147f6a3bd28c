//! The permutations that avoid a long increasing pattern, or one that is avoided as often.
//!
//! By the Robinson-Schensted correspondence, those with no decreasing run of k are the pairs of
//! standard tableaux of one shape with fewer than k rows. Backelin, West and Xin showed that turning
//! round a rising start or end of the pattern does not change the count. The work is one product
//! for each shape, of which there are about n^(k - 2).

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};

const MOST_ITEMS: usize = 5000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Arrangements(orders) = &question.family else {
        return Ok(None);
    };
    let size = orders
        .pool
        .size()
        .filter(|size| *size <= MOST_ITEMS && orders.is_permutations());
    let (Some(size), Some(length)) = (size, length_of_pattern(&question.condition)) else {
        return Ok(None);
    };
    if request.needs_prefixes || !request.is_plain_count() {
        return Ok(None);
    }
    let pairs = pairs_of_tableaux(size, &mut Vec::new(), size, length - 1)?;
    Ok(Some(Answer::count(pairs)))
}

/// The length of the pattern in a test `avoids(…)`, if it is of that class.
fn length_of_pattern(test: &Term) -> Option<usize> {
    let Term::Apply(Op::Measure(Measure::Avoids), arguments) = test else {
        return None;
    };
    let [Term::Entries(_), Term::Const(pattern)] = &arguments[..] else {
        return None;
    };
    let entries = pattern.to_entries().ok()?;
    let mut pattern: Vec<i128> = entries
        .iter()
        .map(|entry| entry.to_i128())
        .collect::<Option<_>>()?;
    if pattern.len() < 2 || !pattern.iter().all_unique() {
        return None;
    }
    let is_of_class = rises_but_for_its_ends(pattern.clone());
    pattern.reverse();
    (is_of_class || rises_but_for_its_ends(pattern)).then_some(entries.len())
}

/// Whether it rises once a falling start and then a falling end have been turned round.
fn rises_but_for_its_ends(mut pattern: Vec<i128>) -> bool {
    let start = 1 + pattern
        .windows(2)
        .take_while(|pair| pair[0] > pair[1])
        .count();
    pattern[..start].reverse();
    let falls_at_end = pattern[start..]
        .windows(2)
        .rev()
        .take_while(|pair| pair[0] > pair[1])
        .count();
    let end = pattern.len() - 1 - falls_at_end;
    pattern[end..].reverse();
    pattern.is_sorted()
}

/// The pairs over all the shapes of `size` cells that start with these rows, and have `left` more
/// cells in at most so many more rows.
fn pairs_of_tableaux(
    size: usize,
    rows: &mut Vec<usize>,
    left: usize,
    more_rows: usize,
) -> Result<BigUint> {
    budget::poll()?;
    if left == 0 {
        return Ok(tableaux(size, rows)?.pow(2));
    }
    let mut pairs = BigUint::ZERO;
    let longest = rows.last().map_or(left, |above| left.min(*above));
    for row in left.div_ceil(more_rows)..=longest {
        rows.push(row);
        pairs += budget::deeper(|| pairs_of_tableaux(size, rows, left - row, more_rows - 1))?;
        rows.pop();
    }
    Ok(pairs)
}

/// Frobenius's form of the hook length formula, from the hooks of the first column.
fn tableaux(size: usize, rows: &[usize]) -> Result<BigUint> {
    let hooks = rows
        .iter()
        .rev()
        .enumerate()
        .map(|(below, row)| row + below)
        .collect_vec();
    let mut count = number::factorial(&size.into())?;
    for (at, hook) in hooks.iter().enumerate() {
        for shorter in &hooks[..at] {
            count *= hook - shorter;
        }
    }
    let factorials = hooks.iter().map(|hook| number::factorial(&(*hook).into()));
    Ok(count / factorials.product::<Result<BigUint>>()?)
}
