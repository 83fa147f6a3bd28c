//! Equality and order of values. Both depend on the values alone, and never on where they are used.

use std::cmp::Ordering;

use itertools::Itertools;

use super::types::{Collection, List, Value};
use crate::counting::fault::{Fault, Result};

/// `=` of the language. A string stands for the list of its characters, and a member with boxes for the
/// list of their sizes. In a set of edges, each may be written either way round.
pub(crate) fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(list), Value::Text(text)) | (Value::Text(text), Value::List(list)) => {
            let characters = text.chars().map(Value::character);
            characters.eq(list.entries.iter().cloned())
        }
        (number @ Value::Number(_), text @ Value::Text(_))
        | (text @ Value::Text(_), number @ Value::Number(_)) => text.clone().into_item() == *number,
        (Value::Collection(one), Value::Collection(other))
            if one.bulk.has_dominoes || other.bulk.has_dominoes =>
        {
            let copies_in = |items: &Collection, item: &Value| {
                let runs = items
                    .runs
                    .iter()
                    .filter(|run| is_same_item(&run.first, item));
                runs.map(|run| run.copies).sum::<i128>()
            };
            let is_as_often = |item: Value| copies_in(one, &item) == copies_in(other, &item);
            a == b || one.size() == other.size() && one.items().all(is_as_often)
        }
        _ => is_same_item(a, b),
    }
}

/// Whether two items are equal, or spell the same thing: a member with boxes and the list of their
/// sizes, or a tile or an edge and its entries in any order.
pub(crate) fn is_same_item(a: &Value, b: &Value) -> bool {
    let (Value::List(one), Value::List(other)) = (a, b) else {
        return a == b;
    };
    if !one.bulk.has_other_spellings() && !other.bulk.has_other_spellings() {
        return a == b;
    }
    if let Some((own, theirs)) = one.boxes().zip(other.boxes()) {
        return own == theirs;
    }
    if one.entries.len() != other.entries.len() {
        return false;
    }
    // The entries of a tile or an edge are all different, so it is enough to find each.
    let is_within = |part: &List, whole: &List| {
        part.entries
            .iter()
            .all(|entry| whole.entries.contains(entry))
    };
    if a.is_domino() {
        return is_within(one, other);
    }
    if b.is_domino() {
        return is_within(other, one);
    }
    let mut pairs = one.entries.iter().zip(&*other.entries);
    pairs.all(|(a, b)| is_same_item(a, b))
}

/// `<` of the language. It is an error if the two have no order in common.
#[inline]
pub(crate) fn compare(a: &Value, b: &Value) -> Result<Ordering> {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => Ok(a.cmp(b)),
        _ => ordering(a, b).ok_or_else(|| no_order(a, b)),
    }
}

fn ordering(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => Some(a.cmp(b)),
        (Value::Surd(_), _) | (_, Value::Surd(_)) => {
            Some(a.to_surd().ok()?.cmp(&b.to_surd().ok()?))
        }
        (Value::Bool(a), Value::Bool(b)) => Some(a.cmp(b)),
        (Value::Text(a), Value::Text(b)) => a.compare(b),
        (Value::Number(_), Value::Text(text)) if text.follows_numbers() => Some(Ordering::Less),
        (Value::Text(text), Value::Number(_)) if text.follows_numbers() => Some(Ordering::Greater),
        _ if (a.is_domino() || b.is_domino()) && is_same_item(a, b) => Some(Ordering::Equal),
        (Value::List(a), Value::List(b)) => of_lists(a, b),
        (Value::Text(_), Value::List(_)) | (Value::List(_), Value::Text(_)) => {
            let a = a.to_entries().ok()?;
            let b = b.to_entries().ok()?;
            in_dictionary(a.iter().cloned(), b.iter().cloned())
        }
        (Value::Collection(a), Value::Collection(b)) => in_dictionary(a.iter(), b.iter()),
        _ => None,
    }
}

/// By their entries, and then by what their boxes hold.
fn of_lists(a: &List, b: &List) -> Option<Ordering> {
    let by_entries = in_dictionary(a.entries.iter().cloned(), b.entries.iter().cloned())?;
    match a.boxes().zip(b.boxes()) {
        Some((a, b)) if by_entries.is_eq() => ordering(a, b),
        _ => Some(by_entries),
    }
}

/// By the first entries that differ, or else the shorter first. A digit is before a letter, as in a
/// string.
fn in_dictionary(
    mut a: impl Iterator<Item = Value>,
    mut b: impl Iterator<Item = Value>,
) -> Option<Ordering> {
    loop {
        match (a.next(), b.next()) {
            (Some(a), Some(b)) if is_same_item(&a, &b) => {}
            (Some(Value::Number(_)), Some(Value::Text(_))) => return Some(Ordering::Less),
            (Some(Value::Text(_)), Some(Value::Number(_))) => return Some(Ordering::Greater),
            (Some(a), Some(b)) => return ordering(&a, &b),
            (a, b) => return Some(a.is_some().cmp(&b.is_some())),
        }
    }
}

#[cold]
fn no_order(a: &Value, b: &Value) -> Fault {
    let one = a.brief();
    let other = b.brief();
    if a.sort_name() != b.sort_name() {
        return Fault::undefined(format!(
            "`{one}` is {} and `{other}` is {}, so neither is less than the other",
            a.sort_name(),
            b.sort_name()
        ));
    }
    let message =
        format!("`{one}` and `{other}` have no order in common, so neither is less than the other");
    Fault::undefined(message).with_help(
        "named items go in the order in which they are written, \
         so write them all in one collection and take the others from that",
    )
}

/// The entries from the least, as `sorted` gives them. It is an error if two texts have no order.
pub(crate) fn sorted(values: Vec<Value>) -> Result<Vec<Value>> {
    let mut values = arranged(values, |value| value);
    for pair in values.windows(2) {
        if let [a @ Value::Text(_), b @ Value::Text(_)] = pair {
            compare(a, b)?;
        }
    }
    // A quoted word beside the named item that it spells is that item, so a tie loses no order.
    let is_named = |value: &&Value| matches!(value, Value::Text(text) if text.is_ranked());
    for equals in values.chunk_by_mut(|a, b| matches!(a, Value::Text(_)) && a == b) {
        if let Some(named) = equals.iter().find(is_named).cloned() {
            equals.fill(named);
        }
    }
    Ok(values)
}

/// Anything at all, in ascending order as far as there is one: for the rows of a table.
///
/// It is a stable merge sort. The library's sort may panic on an order that is not total, and names from
/// several collections can give one.
pub(crate) fn arranged<T>(mut values: Vec<T>, key: fn(&T) -> &Value) -> Vec<T> {
    if values
        .iter()
        .all(|value| matches!(key(value), Value::Number(_)))
    {
        values.sort_by(|a, b| arrange(key(a), key(b)));
        return values;
    }
    if values.len() < 2 {
        return values;
    }
    let later = arranged(values.split_off(values.len() / 2), key);
    let earlier = arranged(values, key).into_iter();
    earlier
        .merge_by(later, |a, b| arrange(key(a), key(b)).is_le())
        .collect()
}

/// `compare` where that has an answer. Other values go by their sorts, and then as they print.
fn arrange(a: &Value, b: &Value) -> Ordering {
    let tier = |value: &Value| match value {
        Value::Number(_) | Value::Surd(_) => 0,
        Value::Bool(_) => 1,
        Value::Text(_) => 2,
        Value::List(_) => 3,
        _ => 4,
    };
    let by_value = || ordering(a, b).unwrap_or_else(|| a.brief().cmp(&b.brief()));
    tier(a).cmp(&tier(b)).then_with(by_value)
}

impl Collection {
    /// Whether item order is the order of `<`, so that letters can stand for items in comparisons.
    pub fn is_ascending(&self) -> bool {
        let is_less = |(a, b)| ordering(a, b) == Some(Ordering::Less);
        let firsts = self.runs.iter().map(|run| &run.first);
        self.has_only_numbers() || firsts.tuple_windows().all(is_less)
    }
}
