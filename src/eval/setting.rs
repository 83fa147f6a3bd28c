//! What the family at hand makes of texts: how they are ordered, and whether they are squares.

use std::sync::Arc;

use super::scope::Scope;
use crate::counting::board::Board;
use crate::counting::value::{Collection, Order};

/// Unlike the names of a condition, this follows a member's entries into the user's functions.
pub(super) struct Setting {
    pub order: Option<Arc<Collection>>,
    pub board: Option<Board>,
}

impl Setting {
    /// None for a family of numbers, which mean the same everywhere.
    pub fn of(order: Option<Arc<Collection>>, board: Option<Board>) -> Option<Arc<Setting>> {
        let order = order.filter(|items| !items.has_only_numbers());
        (order.is_some() || board.is_some()).then(|| Arc::new(Setting { order, board }))
    }
}

impl Scope {
    pub fn order(&self) -> Order<'_> {
        self.setting.as_ref()?.order.as_deref()
    }

    pub fn board_at_hand(&self) -> Option<&Board> {
        self.setting.as_ref()?.board.as_ref()
    }
}
