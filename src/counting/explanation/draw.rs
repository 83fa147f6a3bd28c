//! The four ways to draw from a collection: in order or not, with repeats or not.

use std::sync::Arc;

use super::listing::{MOST_LISTED, try_filter};
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value, belongs};

/// A `perm`, `words` or `choose` of one size.
#[derive(Clone)]
pub(super) struct Draw {
    /// It has copies only where they matter.
    pub items: Arc<Collection>,
    pub size: i128,
    /// How many items there are, copies included.
    pub stock: i128,
    pub is_ordered: bool,
    pub repeats: bool,
    /// It has copies, and they cannot be told apart.
    pub is_multiset: bool,
}

impl Draw {
    /// Every copy of every item.
    pub fn objects(&self) -> Option<Vec<Value>> {
        (self.stock <= MOST_LISTED).then(|| self.items.iter().collect())
    }

    pub fn of_kind(&self, kind: &Value) -> Option<Vec<Value>> {
        try_filter(self.objects()?, |object| belongs(object, kind).ok())
    }

    /// Whether it puts all of its items in order.
    pub fn is_permutation(&self) -> bool {
        self.is_ordered && !self.repeats && self.size == self.stock
    }

    pub fn copies(&self) -> Option<Vec<(Value, i128)>> {
        let letters = Some(self.items.letters()).filter(|letters| *letters <= MOST_LISTED)?;
        Some(
            (0..letters)
                .map(|letter| (self.items.item(letter), self.items.copies(letter)))
                .collect(),
        )
    }
}

pub(super) fn pool(objects: impl IntoIterator<Item = Value>, size: i128) -> Pool {
    Pool {
        items: Arc::new(objects.into_iter().collect()),
        sizes: size..=size,
    }
}
