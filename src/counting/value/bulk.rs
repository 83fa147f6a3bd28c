//! Limits on how deep and how large a value is. Recursion can build one that would overflow the
//! stack, or take for ever to print.

use super::types::{Bulk, Value};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

const DEEPEST: usize = 200;

impl Value {
    /// Whether this is a member with boxes, or holds one.
    pub fn has_boxes(&self) -> bool {
        Bulk::of(self).has_boxes
    }

    /// Refuses a value that is too deep or too large. It is for one that is given a name, and so
    /// can become a part of another.
    pub fn check_bulk(&self) -> Result<()> {
        let Bulk { depth, entries, .. } = Bulk::of(self);
        check_nesting(depth.into(), "lists")?;
        let bytes = f64::from(entries) * size_of::<Value>() as f64;
        budget::reserve(bytes, "writing out this list")
    }
}

/// Refuses a depth beyond the limit. `what` names the things that nest, in the plural.
pub(crate) fn check_nesting(depth: usize, what: &str) -> Result<()> {
    if depth > DEEPEST {
        return Err(Fault::limit(format!(
            "{what} nest deeper than the limit of {DEEPEST}"
        )));
    }
    Ok(())
}

impl Bulk {
    /// The bulk of a list or collection of these entries.
    pub fn around<'a>(entries: impl IntoIterator<Item = &'a Value>) -> Bulk {
        let mut whole = Bulk {
            depth: 1,
            ..Bulk::default()
        };
        for part in entries.into_iter().map(Bulk::of) {
            whole.depth = whole.depth.max(part.depth.saturating_add(1));
            whole.has_boxes |= part.has_boxes;
            whole.has_dominoes |= part.has_dominoes;
            whole.entries = whole.entries.saturating_add(part.entries).saturating_add(1);
        }
        whole
    }

    /// Whether the value may be the same item as one that is spelt otherwise.
    pub fn has_other_spellings(self) -> bool {
        self.has_boxes || self.has_dominoes
    }

    #[inline]
    fn of(value: &Value) -> Bulk {
        match value {
            Value::List(list) => list.bulk,
            Value::Collection(items) => items.bulk,
            _ => Bulk::default(),
        }
    }
}
