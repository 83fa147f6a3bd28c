//! What a family must say about itself, beyond its tree: the entries that its choices stand for,
//! and any quicker way to count them.

use std::sync::Arc;

use num_bigint::BigUint;

use super::choices::{Choice, State, Tree};
use super::counter::Counter;
use super::facts::Facts;
use super::layout::Layout;
use super::pool::Pool;
use crate::counting::fault::Result;
use crate::counting::measure::Member;
use crate::counting::value::{Collection, Value};

/// A tree, and what its choices mean.
pub(crate) trait Members: Tree {
    /// The entry that a choice adds to `it`. A choice that only settles the size adds none.
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>>;

    /// The choices that spell these entries, if any do. The engine checks that the tree offers
    /// them.
    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>>;

    /// The entry that prints as `text`.
    fn read_entry(&self, text: &str) -> Option<Value>;

    /// How a member is printed.
    fn layout(&self) -> Layout;

    /// What is true of every member.
    fn facts(&self) -> Facts;

    /// How the question was read, such as "shortest king paths, 3 moves, on 8x8".
    fn reading(&self) -> Result<String>;

    /// Every value that an entry can take, where that is known.
    fn alphabet(&self) -> Option<Arc<Collection>> {
        self.pool().map(|pool| pool.items.clone())
    }

    /// For a family whose first choice is the size and whose other choices are letters of a
    /// collection.
    fn pool(&self) -> Option<&Pool> {
        None
    }

    /// The fewest and the most entries that can follow a state, where that is known.
    fn entries_left(&self, _state: &State) -> Option<(i128, i128)> {
        None
    }

    /// Whether these choices spell a member, if that is quicker to tell than by following them.
    fn spells(&self, _choices: &[Choice]) -> Option<bool> {
        None
    }

    /// Whether the image of a member under a symmetry is a member too. Only `skip` and `limit` can
    /// leave one out.
    fn has_image(&self, _image: &[Choice]) -> Result<bool> {
        Ok(true)
    }

    /// For a family whose entries do not come choice by choice.
    fn gatherer(&self) -> Option<&dyn Gatherer> {
        None
    }

    /// Whether a real draw, in which copies are separate objects, gives some members more often
    /// than others.
    fn is_uneven(&self) -> bool {
        false
    }

    /// Whether its items were written with chances.
    fn has_chances(&self) -> bool {
        self.pool().is_some_and(|pool| pool.items.notes.has_chances)
    }

    /// In how many ways a real draw gives this member.
    fn draws(&self, _member: &[Choice]) -> Result<BigUint> {
        Ok(BigUint::from(1_u8))
    }

    /// The count by a formula, for a family that has one and no `counter`.
    fn total(&self) -> Result<Option<BigUint>> {
        Ok(None)
    }

    /// A way to count with no condition that beats sweeping the tree.
    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(None)
    }
}

/// Makes a member from all of its choices at once, as when the choices place items and the entries
/// count them.
pub(crate) trait Gatherer {
    /// The member that these choices spell.
    fn member(&self, choices: &[Choice]) -> Result<Member>;

    /// Its printed text.
    fn print(&self, choices: &[Choice]) -> Result<String>;

    /// The choices of the member that prints as `text`, though the tree may not offer them.
    fn read(&self, text: &str) -> Option<Vec<Choice>>;
}
