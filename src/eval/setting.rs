//! What the family at hand makes of texts: whether they are items, squares or dominoes.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::subject::Vocabulary;
use crate::builtins::FamilyWord;
use crate::counting::board::Board;
use crate::counting::value::Collection;

/// Unlike the names of a condition, this follows a member's entries into the user's functions.
#[derive(PartialEq, Eq)]
pub(super) struct Setting {
    /// A text among these is one item, and does not stand for its characters.
    pub items: Option<Arc<Collection>>,
    pub board: Option<Board>,
    pub has_dominoes: bool,
}

impl Setting {
    /// None for a family of numbers, which mean the same everywhere.
    pub fn of(vocabulary: &Vocabulary) -> Option<Arc<Setting>> {
        let items = vocabulary.items.clone();
        let items = items.filter(|items| !items.has_only_numbers());
        let on_board = vocabulary.inner_board.as_deref().unwrap_or(vocabulary);
        if items.is_none() && on_board.board.is_none() {
            return None;
        }
        Some(Arc::new(Setting {
            items,
            board: on_board.board.clone(),
            has_dominoes: on_board.word == FamilyWord::Tilings,
        }))
    }
}

/// A setting is hashed at each call of a function, so only its cheapest part is.
impl Hash for Setting {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.as_ref().map(|board| board.size).hash(state);
    }
}
