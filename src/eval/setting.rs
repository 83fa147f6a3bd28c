//! What the family at hand makes of texts: how they are ordered, and whether they are squares.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::scope::Scope;
use super::subject::Vocabulary;
use crate::counting::board::Board;
use crate::counting::value::{Collection, Order};

/// Unlike the names of a condition, this follows a member's entries into the user's functions.
pub(super) struct Setting {
    pub order: Option<Arc<Collection>>,
    pub board: Option<Board>,
}

impl PartialEq for Setting {
    fn eq(&self, other: &Setting) -> bool {
        // Collections are equal whatever their order.
        self.board == other.board
            && self.order.as_deref().map(Collection::runs)
                == other.order.as_deref().map(Collection::runs)
    }
}

impl Eq for Setting {}

impl Hash for Setting {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.as_ref().map(|board| board.size).hash(state);
    }
}

impl Setting {
    /// None for a family of numbers, which mean the same everywhere.
    pub fn of(order: Option<Arc<Collection>>, board: Option<Board>) -> Option<Arc<Setting>> {
        let order = order.filter(|items| !items.has_only_numbers());
        (order.is_some() || board.is_some()).then(|| Arc::new(Setting { order, board }))
    }
}

impl Scope {
    /// Takes on a family's setting. One that has none leaves the setting around it in force.
    pub fn enter_setting(&mut self, vocabulary: &Vocabulary) {
        self.setting =
            Setting::of(vocabulary.order.clone(), vocabulary.board.clone()).or(self.setting.take());
    }

    pub fn order(&self) -> Order<'_> {
        self.setting.as_ref()?.order.as_deref()
    }

    pub fn board_at_hand(&self) -> Option<&Board> {
        self.setting.as_ref()?.board.as_ref()
    }
}
