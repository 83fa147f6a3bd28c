//! The measures that need only a list of entries, each by its definition.

use std::cmp::Ordering;

use itertools::Itertools;

use super::arithmetic::{self, Rational, ZERO};
use super::collections::is_of_kind;
use super::order::{all_equal, compare, occurrences, position, sorted};
use super::stop::{Result, Stop, unsettled};
use super::value::{Form, Value};

/// Whether a lone argument is the list to measure, as in `sum(L)`.
pub fn takes_a_list(name: &str) -> bool {
    // No measure is an error for the empty list, though some are missing.
    !matches!(measure(name, &[]), Ok(None))
}

/// None if there is no such measure.
pub fn measure(name: &str, entries: &[Value]) -> Result<Option<Value>> {
    let reversed = || entries.iter().rev().cloned().collect_vec();
    let has_boxes = |entry: &Value| matches!(entry, Value::List(_, Form::Boxes(_)));
    let is_of_repeats = ["palindrome", "distinct", "unique", "shape"].contains(&name);
    if is_of_repeats && !entries.iter().map(has_boxes).all_equal() {
        return unsettled("a member with boxes beside a plain list, in a measure of repeats");
    }
    Ok(Some(match name {
        "size" => Value::count(entries.len()),
        "first" => entries.first().ok_or(Stop::Missing)?.clone(),
        "last" => entries.last().ok_or(Stop::Missing)?.clone(),
        "sum" => Value::Number(arithmetic::total(numbers(entries)?)?),
        "product" => Value::Number(arithmetic::product(numbers(entries)?)?),
        "sums" => Value::list(running_totals(entries)?),
        "value" => Value::Number(read_as_digits(entries)?),
        "min" => return measure("first", &sorted(entries)?),
        "max" => return measure("last", &sorted(entries)?),
        "sorted" => Value::list(sorted(entries)?),
        "reverse" => Value::list(reversed()),
        "palindrome" => Value::Truth(all_equal(entries, &reversed())),
        "distinct" => Value::count(shape(entries).len()),
        "unique" => Value::Truth(shape(entries).len() == entries.len()),
        "shape" => Value::list(shape(entries).into_iter().map(Value::count)),
        "increasing" => is_chain(entries, Ordering::is_lt)?,
        "decreasing" => is_chain(entries, Ordering::is_gt)?,
        "nondecreasing" => is_chain(entries, Ordering::is_le)?,
        "nonincreasing" => is_chain(entries, Ordering::is_ge)?,
        "inversions" => Value::count(count_pairs(every_pair(entries), Ordering::is_gt)?),
        _ => return Ok(None),
    }))
}

/// The measures that take a kind or a number beside the list. None if there is no such measure.
pub fn measure_with(name: &str, argument: &Value, entries: &[Value]) -> Result<Option<Value>> {
    let places = || places_of(argument, entries);
    Ok(Some(match name {
        "count" => Value::count(places().len()),
        "has" => Value::Truth(!places().is_empty()),
        "all" => Value::Truth(places().len() == entries.len()),
        "pos" => Value::count(places().first().ok_or(Stop::Missing)? + 1),
        "highest" | "lowest" if argument.to_size()? > entries.len() => {
            return unsettled("more extreme entries than there are entries");
        }
        "highest" => Value::list(sorted(entries)?.into_iter().rev().take(argument.to_size()?)),
        "lowest" => Value::list(sorted(entries)?.into_iter().take(argument.to_size()?)),
        _ => return Ok(None),
    }))
}

/// Where the entries of a kind stand, from 0.
pub fn places_of(kind: &Value, entries: &[Value]) -> Vec<usize> {
    entries
        .iter()
        .positions(|entry| is_of_kind(entry, kind))
        .collect()
}

/// How many of the pairs compare in this way.
pub fn count_pairs<'a>(
    pairs: impl IntoIterator<Item = (&'a Value, &'a Value)>,
    test: fn(Ordering) -> bool,
) -> Result<usize> {
    let mut count = 0;
    for (one, other) in pairs {
        count += usize::from(test(compare(one, other)?));
    }
    Ok(count)
}

/// Each entry with each later one.
pub fn every_pair(entries: &[Value]) -> impl Iterator<Item = (&Value, &Value)> {
    let with_later = |(place, entry)| std::iter::repeat(entry).zip(&entries[place + 1..]);
    entries.iter().enumerate().flat_map(with_later)
}

fn is_chain(entries: &[Value], test: fn(Ordering) -> bool) -> Result<Value> {
    let links = count_pairs(entries.iter().zip(entries.iter().skip(1)), test)?;
    Ok(Value::Truth(links + 1 >= entries.len()))
}

fn numbers(entries: &[Value]) -> Result<Vec<Rational>> {
    entries.iter().map(Value::to_number).collect()
}

fn running_totals(entries: &[Value]) -> Result<Vec<Value>> {
    let total = |length| arithmetic::total(numbers(&entries[..length])?).map(Value::Number);
    (1..=entries.len()).map(total).collect()
}

fn read_as_digits(entries: &[Value]) -> Result<Rational> {
    if entries.is_empty() {
        return Err(Stop::Missing);
    }
    let mut value = ZERO;
    for entry in entries {
        if entry.to_size()? > 9 {
            return unsettled("the value of entries that are no digits");
        }
        value = arithmetic::add(arithmetic::multiply(value, 10.into())?, entry.to_number()?)?;
    }
    Ok(value)
}

/// How often each different entry occurs, the most often first.
fn shape(entries: &[Value]) -> Vec<usize> {
    let is_first = |place: &usize| position(&entries[*place], entries) == Some(*place);
    let firsts = (0..entries.len()).filter(is_first);
    firsts
        .map(|place| occurrences(&entries[place], entries))
        .sorted()
        .rev()
        .collect()
}
