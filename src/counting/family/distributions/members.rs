//! What distributions say about themselves as a family. No choice adds an entry by itself, since a
//! box's size is known only at the end.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::definition::{Boxes, Distributions};
use super::text::LAYOUT;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Facts, Gatherer, Layout, Members, State, describe, plural};
use crate::counting::value::{Collection, Value};

impl Members for Distributions {
    fn entry(&self, _state: &State, _choice: Choice) -> Result<Option<Value>> {
        Ok(None)
    }

    fn choices_of(&self, _entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(None)
    }

    fn read_entry(&self, _text: &str) -> Option<Value> {
        None
    }

    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn facts(&self) -> Facts {
        Facts::of_parts(self.boxes.number(), self.size)
    }

    fn reading(&self) -> Result<String> {
        let items = describe(&self.items);
        let sizes = match &self.sizes {
            Some(sizes) => format!(" of sizes {}", sizes.iter().format(", ")),
            None if self.boxes.may_be_empty() => ", empty boxes allowed".to_owned(),
            None => String::new(),
        };
        Ok(match self.boxes {
            Boxes::Named(boxes) => {
                let boxes = plural(boxes, "different box");
                format!("ways to put {items} in {boxes}{sizes}")
            }
            Boxes::Identical(boxes) => {
                let boxes = plural(boxes, "identical box");
                format!("ways to put {items} in {boxes}{sizes}")
            }
            Boxes::Groups(Some(groups)) => {
                let groups = plural(groups, "unnamed, non-empty group");
                format!("ways to split {items} into {groups}{sizes}")
            }
            Boxes::Groups(None) => format!("ways to split {items} into unnamed, non-empty groups"),
        })
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        let least = i128::from(!self.boxes.may_be_empty());
        let sizes = Collection::range(&least.into(), &self.size.into());
        Some(Arc::new(sizes))
    }

    fn gatherer(&self) -> Option<&dyn Gatherer> {
        Some(self)
    }

    fn has_chances(&self) -> bool {
        self.items.notes.has_chances
    }

    fn is_uneven(&self) -> bool {
        self.items.has_copies()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.count_draws(member)
    }

    fn total(&self) -> Result<Option<BigUint>> {
        self.count_by_formula()
    }
}
