//! The way between a member's choices and the entries that a program sees.
//!
//! For `groups` and `distribute` of items that can be told apart, the language's entries are only
//! the sizes of the boxes. A program gets each box's list of items, which tells members apart.

use itertools::Itertools;

use super::value::{Value, all_of_engine};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;
use crate::counting::value as engine;

pub(super) fn entries_of(family: &Family, choices: &[Choice]) -> Result<Vec<Value>> {
    let member = family.member(choices)?;
    let entries = match member.contents {
        engine::Value::Missing => member.entries,
        contents => contents,
    };
    all_of_engine(&entries.to_entries()?)
}

/// The choices that spell these entries, if any do. They need not make a member.
pub(super) fn choices_of(family: &Family, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
    if family.gatherer().is_some() {
        return choices_of_boxes(family, entries);
    }
    let read = |entry: &Value| match entry {
        // A square or a domino has come as the text that it prints as.
        Value::Text(text) => match family.read_entry(text) {
            Some(list @ engine::Value::List(_)) => Ok(list),
            _ => entry.to_engine(),
        },
        _ => entry.to_engine(),
    };
    let entries: Vec<_> = entries.iter().map(read).try_collect()?;
    family.choices_of(&entries)
}

/// Such a family reads only its printed form, so the boxes are printed as `{1, 2} {3}`.
fn choices_of_boxes(family: &Family, boxes: &[Value]) -> Result<Option<Vec<Choice>>> {
    let mut printed = Vec::new();
    for items in boxes {
        let engine::Value::List(items) = items.to_engine()? else {
            return Ok(None);
        };
        printed.push(format!("{{{}}}", items.entries.iter().format(", ")));
    }
    family.read(&printed.join(" "))
}
