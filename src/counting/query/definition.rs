//! What a query is made of.

use std::sync::Arc;

use super::window::Window;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::question::Question;
use crate::counting::symmetry::{Burnside, Group};

#[derive(Clone)]
pub(crate) struct Query {
    pub question: Question,
    pub symmetry: Option<Arc<Group>>,
    pub window: Window,
    /// Answer by plain listing, as `check` does.
    pub is_plain: bool,
}

impl Query {
    /// The whole family.
    pub fn of(family: Family) -> Query {
        Query {
            question: Question::of(family),
            symmetry: None,
            window: Window::default(),
            is_plain: false,
        }
    }

    /// The same query, with this window in place of its own.
    pub(super) fn within(&self, window: Window) -> Query {
        Query {
            window,
            ..self.clone()
        }
    }

    /// Whether the members must be walked past to find their places.
    pub(super) fn is_unindexed(&self) -> bool {
        self.is_plain || self.symmetry.is_some()
    }

    /// The table of Burnside's lemma, if there is a symmetry and that is the way to count its
    /// classes.
    pub(super) fn burnside(&self) -> Result<Option<Burnside>> {
        let Some(group) = &self.symmetry else {
            return Ok(None);
        };
        if self.is_plain || Burnside::is_needless(&self.question, group)? {
            return Ok(None);
        }
        Burnside::of(&self.question, group)
    }
}
