//! What the family at hand makes of texts: how they are ordered, and whether they are squares.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::counting::board::Board;
use crate::counting::value::Collection;

/// Unlike the names of a condition, this follows a member's entries into the user's functions.
pub(super) struct Setting {
    pub order: Option<Arc<Collection>>,
    pub board: Option<Board>,
}

impl Setting {
    /// None for a family of numbers, which mean the same everywhere.
    pub fn of(order: Option<Arc<Collection>>, board: Option<Board>) -> Option<Arc<Setting>> {
        let order = order.filter(|items| !items.has_only_numbers());
        if order.is_none() && board.is_none() {
            return None;
        }
        Some(Arc::new(Setting { order, board }))
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Setting) -> bool {
        // Collections are equal whatever their order, so their runs are compared.
        self.board == other.board
            && self.order.as_deref().map(Collection::runs)
                == other.order.as_deref().map(Collection::runs)
    }
}

impl Eq for Setting {}

/// A setting is hashed at each call of a function, so only its cheapest part is.
impl Hash for Setting {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.as_ref().map(|board| board.size).hash(state);
    }
}
