//! The state of a bag.

use smallvec::SmallVec;

use super::merging::Merging;
use crate::counting::automaton::Node;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// How many positions are still to come.
    pub(super) left: u32,
    /// How many positions have gone by unread, to be filled at the end.
    pub(super) deferred: u32,
    /// The pile of the last entry, if the condition asks about repeats and it can come again.
    pub(super) last: Option<Pile>,
    /// How many items each pile has, in order, leaving out the items never drawn.
    pub(super) drawn: SmallVec<[(Pile, u32); 4]>,
    /// Where heaps merge, what is left of the condition.
    pub(super) node: Option<Node>,
    pub(super) merging: Merging,
}

/// The items of one heap that have been drawn so many times.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Pile {
    pub heap: u32,
    pub seen: u32,
}

impl Key {
    /// The state before any of so many entries.
    pub(super) fn first(size: u32, node: Option<Node>) -> Key {
        Key {
            left: size,
            deferred: 0,
            last: None,
            drawn: SmallVec::new(),
            node,
            merging: Merging::NONE,
        }
    }

    /// Puts so many items on a pile.
    pub(super) fn add(&mut self, pile: Pile, items: u32) {
        match self.drawn.binary_search_by_key(&pile, |(pile, _)| *pile) {
            Ok(at) => {
                let (_, size) = &mut self.drawn[at];
                *size += items;
            }
            Err(at) => self.drawn.insert(at, (pile, items)),
        }
    }

    /// Takes one item off a pile. The items never drawn are not listed, and so need no change.
    pub(super) fn take_one(&mut self, pile: Pile) {
        if pile.seen == 0 {
            return;
        }
        let Ok(at) = self.drawn.binary_search_by_key(&pile, |(pile, _)| *pile) else {
            return;
        };
        let (_, size) = &mut self.drawn[at];
        *size -= 1;
        if *size == 0 {
            self.drawn.remove(at);
        }
    }
}
