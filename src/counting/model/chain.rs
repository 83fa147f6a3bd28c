//! Lists that are stored once each, tail and all, so that a state can hold what is still to come as one number.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chain {
    at: u32,
    pub length: u32,
}

impl Chain {
    pub const EMPTY: Chain = Chain {
        at: u32::MAX,
        length: 0,
    };
}

pub(super) struct Chains<T>(IndexSet<(T, Chain), FxBuildHasher>);

impl<T: Eq + Hash> Chains<T> {
    pub fn new() -> Chains<T> {
        Chains(IndexSet::default())
    }

    pub fn of(&mut self, items: impl DoubleEndedIterator<Item = T>) -> Chain {
        items.rfold(Chain::EMPTY, |tail, item| Chain {
            at: self.0.insert_full((item, tail)).0 as u32,
            length: tail.length + 1,
        })
    }

    pub fn split(&self, chain: Chain) -> Option<(&T, Chain)> {
        self.0
            .get_index(chain.at as usize)
            .map(|(head, tail)| (head, *tail))
    }
}
