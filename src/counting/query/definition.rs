//! What a query is made of.

use std::sync::Arc;

use num_bigint::BigUint;

use super::window::Window;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::plan::Rows;
use crate::counting::question::Question;
use crate::counting::symmetry::Group;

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

    /// How many classes have each value of a key that is the same across each, if there is a
    /// symmetry and they need not be listed.
    pub(super) fn tally_classes(&self, key: &Term) -> Result<Option<Rows>> {
        match &self.symmetry {
            Some(group) if !self.is_plain => group.tally(&self.question, key),
            _ => Ok(None),
        }
    }

    /// The same for their number, before any window.
    pub(super) fn count_classes(&self) -> Result<Option<BigUint>> {
        let rows = self.tally_classes(&Term::TRUE)?;
        Ok(rows.map(|rows| rows.into_iter().map(|(_, classes)| classes).sum()))
    }
}
