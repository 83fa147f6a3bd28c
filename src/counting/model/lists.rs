//! Linked lists that are stored once each, tail and all (hash-consing), so that a state can hold
//! what is still to come as one number, and equal tails are equal states.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The handle of a list in some [`Lists`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct List {
    index: u32,
    pub length: u32,
}

impl List {
    pub const EMPTY: List = List {
        index: u32::MAX,
        length: 0,
    };
}

pub(super) struct Lists<T> {
    /// Each head, with its tail.
    cells: IndexSet<(T, List), FxBuildHasher>,
}

impl<T: Eq + Hash> Lists<T> {
    pub fn new() -> Lists<T> {
        Lists {
            cells: IndexSet::default(),
        }
    }

    /// The list of these items.
    pub fn intern(&mut self, items: Vec<T>) -> List {
        let mut list = List::EMPTY;
        for item in items.into_iter().rev() {
            let (index, _) = self.cells.insert_full((item, list));
            list = List {
                index: index as u32,
                length: list.length + 1,
            };
        }
        list
    }

    /// The head and the tail, unless the list is empty.
    pub fn split(&self, list: List) -> Option<(&T, List)> {
        let (head, tail) = self.cells.get_index(list.index as usize)?;
        Some((head, *tail))
    }

    pub fn head(&self, list: List) -> Option<&T> {
        self.split(list).map(|(head, _)| head)
    }

    pub fn items(&self, list: List) -> impl Iterator<Item = &T> {
        let cells = std::iter::successors(self.split(list), |(_, tail)| self.split(*tail));
        cells.map(|(head, _)| head)
    }
}
