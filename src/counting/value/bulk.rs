//! How deep and how large a value is. Recursion can build one that would overflow the stack, or take for ever to print.

use super::Value;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

const DEEPEST: usize = 200;

/// Both counts stop at their greatest values.
#[derive(Clone, Copy, Debug, Default)]
// Packed, so that a value is no larger for it.
#[repr(Rust, packed)]
pub(super) struct Bulk {
    depth: u8,
    /// The entries at every level. Lists share their parts, so these can be far more than are held in memory.
    entries: u32,
}

impl Bulk {
    pub fn around<'a>(entries: impl IntoIterator<Item = &'a Value>) -> Bulk {
        entries.into_iter().map(Bulk::of).fold(
            Bulk {
                depth: 1,
                entries: 0,
            },
            |whole, part| Bulk {
                depth: whole.depth.max(part.depth.saturating_add(1)),
                entries: whole.entries.saturating_add(part.entries).saturating_add(1),
            },
        )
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

impl Value {
    /// For a value that is given a name, and so can become a part of another.
    pub fn check_bulk(&self) -> Result<()> {
        let Bulk { depth, entries } = Bulk::of(self);
        check_nesting(depth.into(), "lists")?;
        budget::reserve(
            f64::from(entries) * size_of::<Value>() as f64,
            "writing out this list",
        )
    }
}

pub(crate) fn check_nesting(depth: usize, what: &str) -> Result<()> {
    if depth <= DEEPEST {
        Ok(())
    } else {
        Err(Fault::limit(format!(
            "{what} nest deeper than the limit of {DEEPEST}"
        )))
    }
}
