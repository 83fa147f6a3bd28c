//! Sets of a chart's nodes as bit masks, and its edges in the same form.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use crate::counting::board::path::edges::Edges;

const WORD_BITS: usize = u64::BITS as usize;

/// A bit for each node. The number of words is even, so that they pack in pairs into a state.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Nodes {
    words: SmallVec<[u64; 2]>,
}

impl Nodes {
    /// The set of these nodes, with room for all that are below `capacity`.
    pub fn of(capacity: usize, nodes: impl Iterator<Item = usize>) -> Nodes {
        let mut set = Nodes::empty(2 * capacity.div_ceil(2 * WORD_BITS));
        for node in nodes {
            set.insert(node);
        }
        set
    }

    fn empty(words: usize) -> Nodes {
        Nodes {
            words: smallvec![0; words],
        }
    }

    /// The words two by two, each pair as an entry of a state.
    pub fn packed(&self) -> impl Iterator<Item = i128> {
        let pairs = self.words.iter().tuples();
        pairs.map(|(low, high)| i128::from(*high) << WORD_BITS | i128::from(*low))
    }

    /// The inverse of `packed`.
    pub fn unpack(entries: &[i128]) -> Nodes {
        let halves = |entry: &i128| [*entry as u64, (entry >> WORD_BITS) as u64];
        Nodes {
            words: entries.iter().flat_map(halves).collect(),
        }
    }

    pub fn contains(&self, node: usize) -> bool {
        let word = self.words.get(node / WORD_BITS);
        word.is_some_and(|word| word & bit_of(node) != 0)
    }

    pub fn insert(&mut self, node: usize) {
        self.words[node / WORD_BITS] |= bit_of(node);
    }

    pub fn remove(&mut self, node: usize) {
        self.words[node / WORD_BITS] &= !bit_of(node);
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| *word == 0)
    }

    pub fn len(&self) -> usize {
        let words = self.words.iter();
        words.map(|word| word.count_ones() as usize).sum()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.words.as_slice())
    }

    /// Ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(word, bits)| nodes_in(word, *bits))
    }
}

/// The bit of a node in its word.
fn bit_of(node: usize) -> u64 {
    1 << (node % WORD_BITS)
}

/// The nodes that these bits stand for in the word with this number, ascending.
fn nodes_in(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(word * WORD_BITS + lowest)
    })
}

/// For each node, the set of nodes that it leads to. Only the words that are not zero are kept, so
/// a large board costs no more for each node than a small one.
pub(crate) struct Neighbours {
    of_node: Vec<SparseSet>,
}

type SparseSet = SmallVec<[Word; 1]>;

/// One word of a set, and its number.
#[derive(Clone, Copy)]
struct Word {
    number: usize,
    bits: u64,
}

impl Neighbours {
    pub(in crate::counting::board::path) fn new(edges: &Edges) -> Neighbours {
        let nodes = 0..edges.node_count();
        Neighbours {
            of_node: nodes.map(|node| sparse_set(edges.of(node))).collect(),
        }
    }

    /// Whether `node` leads to `next`.
    pub(super) fn has(&self, node: usize, next: usize) -> bool {
        let mut words = self.of_node[node].iter();
        words.any(|word| word.number == next / WORD_BITS && word.bits & bit_of(next) != 0)
    }

    /// The neighbours of `node` that are in the set, ascending.
    pub(super) fn among(&self, node: usize, set: &Nodes) -> impl Iterator<Item = usize> {
        let words = self.of_node[node].iter();
        words.flat_map(|word| nodes_in(word.number, word.bits & set.words[word.number]))
    }

    /// The part of `region` that moves from `node` can reach without leaving it: a flood fill.
    pub(super) fn reachable(&self, node: usize, region: &Nodes) -> Nodes {
        let mut reached = Nodes::empty(region.words.len());
        let mut waiting: SmallVec<[usize; 64]> = smallvec![node];
        while let Some(node) = waiting.pop() {
            for &Word { number, bits } in &self.of_node[node] {
                let new = bits & region.words[number] & !reached.words[number];
                reached.words[number] |= new;
                for next in nodes_in(number, new) {
                    waiting.push(next);
                }
            }
        }
        reached
    }
}

fn sparse_set(nodes: impl Iterator<Item = usize>) -> SparseSet {
    let mut words = SparseSet::new();
    for node in nodes.sorted() {
        let number = node / WORD_BITS;
        let bits = bit_of(node);
        match words.last_mut() {
            Some(last) if last.number == number => last.bits |= bits,
            _ => words.push(Word { number, bits }),
        }
    }
    words
}
