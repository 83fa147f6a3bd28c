//! Heaps that merge on the way. Once `first` is 7, `first < last` can tell only two sorts of item
//! apart. A derivative never tells more apart than its node did, so heaps that merge stay merged.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::counting::automaton::{Node, Program};

/// The handle of one way to merge the heaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Merging(u32);

impl Merging {
    /// Every heap is on its own.
    pub const NONE: Merging = Merging(0);
}

/// The ways to merge the heaps that have come up.
pub(super) struct Mergings {
    /// An item of each heap, and its number of copies.
    heaps: Vec<(Node, i128)>,
    /// In each way, for each heap, the first of those that it is merged with.
    leaders: IndexSet<Vec<u32>>,
    by_node: FxHashMap<(Merging, Node), Merging>,
    by_views: FxHashMap<(Merging, Vec<Node>), Merging>,
}

impl Mergings {
    pub fn new(heaps: Vec<(Node, i128)>) -> Mergings {
        let unmerged = (0..heaps.len() as u32).collect();
        Mergings {
            heaps,
            leaders: IndexSet::from([unmerged]),
            by_node: FxHashMap::default(),
            by_views: FxHashMap::default(),
        }
    }

    /// For each heap, the first of those that it is merged with, which stands for them all.
    pub fn leaders(&self, merging: Merging) -> &[u32] {
        &self.leaders[merging.0 as usize]
    }

    /// `merging`, with those heaps merged too that this node cannot tell apart.
    pub fn for_node(&mut self, program: &mut Program, merging: Merging, node: Node) -> Merging {
        if let Some(known) = self.by_node.get(&(merging, node)) {
            return *known;
        }
        let views = program.store.views(node);
        let merged = self.for_views(program, merging, views);
        self.by_node.insert((merging, node), merged);
        merged
    }

    /// `merging`, with those heaps merged too that have as many copies and agree on these views.
    pub fn for_views(
        &mut self,
        program: &mut Program,
        merging: Merging,
        views: Vec<Node>,
    ) -> Merging {
        let wanted = (merging, views);
        if let Some(known) = self.by_views.get(&wanted) {
            return *known;
        }
        let (_, views) = &wanted;
        let mut leaders = self.leaders(merging).to_vec();
        let mut first_alike = FxHashMap::default();
        for (heap, (entry, copies)) in self.heaps.iter().enumerate() {
            let leader = leaders[heap] as usize;
            if leader < heap {
                leaders[heap] = leaders[leader];
                continue;
            }
            let signature = program.store.signature(views, *entry);
            leaders[heap] = *first_alike
                .entry((signature, *copies))
                .or_insert(heap as u32);
        }
        let (index, _) = self.leaders.insert_full(leaders);
        let merged = Merging(index as u32);
        self.by_views.insert(wanted, merged);
        merged
    }
}
