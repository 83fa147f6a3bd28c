//! The measures of what boxes hold. `boxes` is the list of each box's items.

use crate::counting::fault::{Fault, Result};
use crate::counting::value::{Collection, Letter, Value, belongs};

/// Whether no two boxes hold items of the kind.
pub(super) fn share_a_box(boxes: &[Value], kind: &Value) -> Result<bool> {
    let used = counts_in(boxes, kind)?
        .into_iter()
        .filter(|count| *count > 0);
    Ok(used.count() <= 1)
}

/// Whether no box holds two items of the kind.
pub(super) fn are_split_up(boxes: &[Value], kind: &Value) -> Result<bool> {
    Ok(counts_in(boxes, kind)?.into_iter().all(|count| count <= 1))
}

/// The name of the box that holds `item`. It is missing if none does.
pub(super) fn box_of(boxes: &[Value], item: &Value, names: &Collection) -> Result<Value> {
    let counts = counts_in(boxes, item)?;
    if counts.iter().sum::<usize>() > 1 {
        let item = item.brief();
        let message = format!("`{item}` is more than one item, so it has no one box");
        return Err(Fault::undefined(message));
    }
    let position = counts.iter().position(|count| *count > 0);
    Ok(position.map_or(Value::Missing, |position| names.item(position as Letter)))
}

/// The items in the box of this name. They are missing if there is no such box.
pub(super) fn contents_of(boxes: &[Value], name: &Value, names: &Collection) -> Value {
    let position = names
        .letter_of(name)
        .and_then(|letter| usize::try_from(letter).ok());
    let contents = position.and_then(|position| boxes.get(position));
    contents.cloned().unwrap_or(Value::Missing)
}

/// How many items of the kind each box holds.
fn counts_in(boxes: &[Value], kind: &Value) -> Result<Vec<usize>> {
    let count_in = |contents: &Value| {
        let items = contents.to_entries()?;
        items
            .iter()
            .map(|item| belongs(item, kind).map(usize::from))
            .sum()
    };
    boxes.iter().map(count_in).collect()
}
