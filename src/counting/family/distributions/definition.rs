//! What is to be distributed, and into what boxes.

use std::sync::Arc;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::Choice;
use crate::counting::value::{Collection, Letter};

pub(crate) struct Distributions {
    pub items: Arc<Collection>,
    /// How many items there are, copies included.
    pub size: i128,
    pub boxes: Boxes,
    /// The sizes that the boxes must have: in order if they are named, else largest first.
    pub sizes: Option<Vec<i128>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Boxes {
    /// So many boxes that are told apart, and may stay empty.
    Named(i128),
    /// So many unnamed boxes, which may stay empty.
    Identical(i128),
    /// Unnamed and non-empty, and so many of them if that is set.
    Groups(Option<i128>),
}

impl Boxes {
    /// How many there are, if that is set.
    pub fn number(self) -> Option<i128> {
        match self {
            Boxes::Named(boxes) | Boxes::Identical(boxes) => Some(boxes),
            Boxes::Groups(groups) => groups,
        }
    }

    pub fn are_named(self) -> bool {
        matches!(self, Boxes::Named(_))
    }

    pub(super) fn may_be_empty(self) -> bool {
        !matches!(self, Boxes::Groups(_))
    }
}

impl Distributions {
    pub fn new(
        items: Arc<Collection>,
        size: i128,
        boxes: Boxes,
        mut sizes: Option<Vec<i128>>,
    ) -> Distributions {
        if let Some(sizes) = &mut sizes
            && !boxes.are_named()
        {
            sizes.sort_unstable_by(|a, b| b.cmp(a));
        }
        Distributions {
            items,
            size,
            boxes,
            sizes,
        }
    }

    /// Whether the list of sizes, if there is one, can be met at all.
    pub fn is_possible(&self) -> bool {
        let Some(sizes) = &self.sizes else {
            return true;
        };
        let total = sizes.iter().try_fold(0, |sum, size| size.checked_add(sum));
        total == Some(self.size) && (self.boxes.may_be_empty() || !sizes.contains(&0))
    }

    /// The letter of each item in turn, once for each copy.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        self.items.spans().flat_map(|(letters, copies)| {
            letters.flat_map(move |letter| (0..copies).map(move |_| letter))
        })
    }

    /// The letters in each box after these choices, ascending.
    pub(super) fn contents(&self, choices: &[Choice]) -> Result<Vec<Vec<Letter>>> {
        const WHAT: &str = "a member with so many boxes";
        const BYTES_OF_A_BOX: f64 = 128.0;
        let boxes_used = || choices.iter().max().map_or(0, |last| last + 1);
        let boxes = self.boxes.number().unwrap_or_else(boxes_used);
        budget::reserve(boxes as f64 * BYTES_OF_A_BOX, WHAT)?;
        let mut contents = vec![Vec::new(); number::to_length(boxes, WHAT)?];
        for (letter, chosen) in self.letters().zip(choices) {
            contents[*chosen as usize].push(letter);
        }
        Ok(contents)
    }
}
