//! Taking entries from a list: `L[i]`, `L[a..b]`, and the parts of a pattern.

use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::Number;
use crate::counting::value::Value;

/// `list[index]`, which is missing if there is no such entry. A range as the index gives a slice.
pub(super) fn entry_at(list: &Value, index: &Value) -> Result<Value> {
    if let Value::Collection(range) = index {
        return match (range.runs(), range.bounds()) {
            ([], _) => Ok(Value::list([])),
            ([_], Some((from, to))) => slice(list, &from, &to),
            _ => Err(index.is_not("a position or a range")),
        };
    }
    let index = index.as_integer()?;
    let found = if let Value::Collection(items) = list {
        let position = position_of(index, &items.size());
        if position.is_negative() {
            None
        } else {
            items.at(position)
        }
    } else {
        let entries = list.to_entries()?;
        let position = position_of(index, &entries.len().into());
        to_usize(&position).and_then(|position| entries.get(position).cloned())
    };
    Ok(found.unwrap_or(Value::Missing))
}

/// The entries from one index to another, both included, as far as there are any.
pub(super) fn slice(list: &Value, from: &Number, to: &Number) -> Result<Value> {
    let entries = list.to_entries()?;
    let size = Number::from(entries.len());
    let clamped = |position: Number| {
        let position = position.clamp(Number::ZERO, size.clone());
        to_usize(&position).or_internal("a position in a list fits a machine word")
    };
    let start = clamped(position_of(from, &size))?;
    let end = clamped(&position_of(to, &size) + &Number::ONE)?;
    Ok(Value::list(entries[start..end.max(start)].iter().cloned()))
}

/// One part, from 0, of a list that a pattern of so many `parts` takes apart.
pub(super) fn part_of(whole: &Value, part: usize, parts: usize) -> Result<Value> {
    match whole.to_entries() {
        Ok(entries) if entries.len() == parts => Ok(entries[part].clone()),
        _ => {
            let whole = whole.brief();
            Err(Fault::undefined(format!(
                "the pattern has {parts} parts, but `{whole}` does not"
            )))
        }
    }
}

/// An index from 1, or from the end if it is negative, as a position from 0.
fn position_of(index: &Number, size: &Number) -> Number {
    if index.is_negative() {
        size + index
    } else {
        index - &Number::ONE
    }
}

fn to_usize(position: &Number) -> Option<usize> {
    usize::try_from(position.to_i128()?).ok()
}
