//! The state of a distribution between two boxes.

use smallvec::{SmallVec, smallvec};

use crate::counting::model::lists::List;
use crate::counting::value::Letter;

pub(super) type Counts = SmallVec<[u32; 4]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The boxes still to come that are sure to exist.
    pub(super) begun: List,
    /// How many items each lot has left.
    pub(super) stock: Counts,
    /// How many unnamed boxes are still to begin, if that is set.
    pub(super) more: Option<u32>,
    /// The sizes that unnamed boxes have yet to take, largest first, if they are set.
    pub(super) sizes: Option<Counts>,
}

impl Key {
    /// How many boxes are sure to come.
    pub(super) fn sure_boxes(&self) -> i128 {
        i128::from(self.begun.length + self.more.unwrap_or(0))
    }

    /// How many more may come: one for each item left, if their number is not set.
    pub(super) fn possible_boxes(&self) -> i128 {
        match self.more {
            Some(_) => 0,
            None => self.stock.iter().sum::<u32>().into(),
        }
    }

    /// Crosses a size off those that are set. False if it is not among them.
    pub(super) fn use_size(&mut self, size: u32) -> bool {
        let Some(sizes) = &mut self.sizes else {
            return true;
        };
        let Some(at) = sizes.iter().position(|wanted| *wanted == size) else {
            return false;
        };
        sizes.remove(at);
        true
    }
}

/// Items that the condition cannot tell apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Lot {
    /// Whether its items are of each kind that the condition asks about.
    pub kinds: Vec<bool>,
    /// Its items are copies of one.
    pub is_identical: bool,
    /// Its first letter, if it must be kept apart from lots that are otherwise alike.
    pub first: Option<Letter>,
}

/// A box that is sure to exist, with what has been put in it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Begun {
    pub size: u32,
    /// How many items it has of each kind that the condition asks about.
    pub held: Counts,
    pub wanted_size: Option<i128>,
    /// It can take no more of this lot, since copies go to boxes in order.
    pub passed_by: Option<usize>,
}

impl Begun {
    /// For a condition that asks about so many kinds.
    pub fn empty(kinds: usize) -> Begun {
        Begun {
            size: 0,
            held: smallvec![0; kinds],
            wanted_size: None,
            passed_by: None,
        }
    }

    /// Puts in so many items of a lot.
    pub fn fill(&mut self, lot: &Lot, items: u32) {
        self.size += items;
        for (held, is_of_kind) in self.held.iter_mut().zip(&lot.kinds) {
            *held += items * u32::from(*is_of_kind);
        }
    }
}
