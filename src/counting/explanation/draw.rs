//! The four ways to draw from a collection: in order or not, with repeats or not.
//!
//! An *item* is a value in the collection, and an *object* is one copy of an item.

use std::sync::Arc;

use super::formula::{Formula, binomial, falling, power};
use super::listing::{MOST_LISTED, try_filter};
use crate::counting::family::Family;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value, belongs};

/// A `perm`, `words` or `choose` of one size.
#[derive(Clone)]
pub(crate) struct Draw {
    /// It has copies only where they matter.
    pub items: Arc<Collection>,
    pub size: i128,
    /// How many objects there are.
    pub stock: i128,
    pub is_ordered: bool,
    /// An object may be drawn again.
    pub repeats: bool,
    /// It has copies, and they cannot be told apart.
    pub is_multiset: bool,
}

impl Draw {
    /// A family as a draw of its least size. If `is_labelled`, copies can be told apart.
    pub(super) fn of(family: &Family, is_labelled: bool) -> Option<Draw> {
        let (is_ordered, repeats) = match family {
            Family::Arrangements(orders) if orders.strides.is_empty() => (true, false),
            Family::Selections(selections) => (false, selections.with_repeats),
            Family::Words(_) => (true, true),
            _ => return None,
        };
        let pool = family.pool()?;
        // With repeats, copies matter only as the equally likely outcomes of each draw in turn.
        let copies_matter = !repeats || (is_labelled && is_ordered);
        let items = if copies_matter {
            pool.items.clone()
        } else {
            Arc::new(pool.items.without_copies())
        };
        Some(Draw {
            size: *pool.sizes.start(),
            stock: items.size().to_i128()?,
            is_ordered,
            repeats,
            is_multiset: items.has_copies() && !is_labelled,
            items,
        })
    }

    /// The ways to draw `size` objects in this manner from `stock` different ones.
    pub fn ways(&self, stock: i128, size: impl Into<Formula>) -> Formula {
        let size = size.into();
        match (self.is_ordered, self.repeats) {
            (true, true) => power(stock, size),
            (true, false) => falling(stock, size),
            // Stars and bars needs a box, and with none there is a way only to draw nothing.
            (false, true) if stock == 0 => power(stock, size),
            (false, true) => binomial((size.clone() + (stock - 1)).evaluated(), size),
            (false, false) => binomial(stock, size),
        }
    }

    /// Whether it is in order and with repeats, so that its entries are independent.
    pub fn is_word(&self) -> bool {
        self.is_ordered && self.repeats
    }

    /// Whether it puts all of its objects in order.
    pub fn is_permutation(&self) -> bool {
        self.is_ordered && !self.repeats && self.size == self.stock
    }

    /// Whether it puts different items in order, with no repeats.
    pub fn is_line_of_different_items(&self) -> bool {
        self.is_ordered && !self.repeats && !self.items.has_copies()
    }

    /// Whether it picks a set of different items.
    pub fn is_set_of_different_items(&self) -> bool {
        !self.is_ordered && !self.repeats && !self.items.has_copies()
    }

    /// Every copy of every item, unless there are too many to list.
    pub fn objects(&self) -> Option<Vec<Value>> {
        (self.stock <= MOST_LISTED).then(|| self.items.iter().collect())
    }

    /// The objects that are this item, or belong to this collection or kind.
    pub fn of_kind(&self, kind: &Value) -> Option<Vec<Value>> {
        try_filter(self.objects()?, |object| belongs(object, kind).ok())
    }

    /// Each item with its number of copies, unless there are too many to list.
    pub fn copies(&self) -> Option<Vec<(Value, i128)>> {
        let different = self.items.letters();
        if different > MOST_LISTED {
            return None;
        }
        let with_copies = |at| (self.items.item(at), self.items.copies(at));
        Some((0..different).map(with_copies).collect())
    }

    /// The same without the items.
    pub fn copies_of_each(&self) -> Option<Vec<i128>> {
        let items = self.copies()?.into_iter();
        Some(items.map(|(_, copies)| copies).collect())
    }

    /// The same items, to be drawn in another number.
    pub fn pool_of_size(&self, size: i128) -> Pool {
        Pool {
            items: self.items.clone(),
            sizes: size..=size,
        }
    }
}

/// These objects, of which `size` are to be drawn.
pub(super) fn pool(objects: impl IntoIterator<Item = Value>, size: i128) -> Pool {
    Pool {
        items: Arc::new(objects.into_iter().collect()),
        sizes: size..=size,
    }
}
