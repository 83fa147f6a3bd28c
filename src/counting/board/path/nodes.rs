//! Sets of a chart's nodes as bit masks, and its edges in the same form.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::chart::Edges;

/// The number of words is even, so that they pack in pairs.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Nodes(pub SmallVec<[u64; 2]>);

fn ones(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Nodes {
    pub fn of(capacity: usize, nodes: impl Iterator<Item = usize>) -> Nodes {
        let mut set = Nodes(smallvec![0; capacity.div_ceil(128) * 2]);
        nodes.for_each(|node| set.insert(node));
        set
    }

    pub fn contains(&self, node: usize) -> bool {
        self.0
            .get(node / 64)
            .is_some_and(|word| word >> (node % 64) & 1 == 1)
    }

    pub fn insert(&mut self, node: usize) {
        self.0[node / 64] |= 1 << (node % 64);
    }

    pub fn remove(&mut self, node: usize) {
        self.0[node / 64] &= !(1 << (node % 64));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|word| *word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(word, bits)| ones(word, *bits))
    }
}

/// For each node, those words of the set of its neighbours that are not zero.
pub(super) struct Neighbours(Vec<SmallVec<[(usize, u64); 1]>>);

impl Neighbours {
    pub fn new(edges: &Edges) -> Neighbours {
        let words = |node| {
            let bits = edges
                .of(node)
                .sorted()
                .map(|next| (next / 64, 1_u64 << (next % 64)));
            bits.coalesce(|a, b| {
                if a.0 == b.0 {
                    Ok((a.0, a.1 | b.1))
                } else {
                    Err((a, b))
                }
            })
            .collect()
        };
        Neighbours((0..edges.nodes()).map(words).collect())
    }

    pub fn has(&self, node: usize, next: usize) -> bool {
        self.0[node]
            .iter()
            .any(|(word, bits)| *word == next / 64 && bits >> (next % 64) & 1 == 1)
    }

    /// The neighbours of `node` that are in the set, ascending.
    pub fn among(&self, node: usize, set: &Nodes) -> impl Iterator<Item = usize> {
        self.0[node]
            .iter()
            .flat_map(|(word, bits)| ones(*word, bits & set.0[*word]))
    }

    /// The part of `region` that moves from `node` can reach without leaving it.
    pub fn flood(&self, node: usize, region: &Nodes) -> Nodes {
        let mut reached = Nodes(smallvec![0; region.0.len()]);
        let mut waiting: SmallVec<[usize; 64]> = smallvec![node];
        while let Some(node) = waiting.pop() {
            for &(word, bits) in &self.0[node] {
                let fresh = bits & region.0[word] & !reached.0[word];
                reached.0[word] |= fresh;
                ones(word, fresh).for_each(|next| waiting.push(next));
            }
        }
        reached
    }
}
