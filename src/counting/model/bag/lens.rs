//! Classes that merge on the way. Once `first` is 7, `first < last` can tell only two sorts of item apart.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use crate::counting::automaton::{Node, Program};

/// One way to merge the heaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lens(u32);

impl Lens {
    /// It merges none.
    pub const CLEAR: Lens = Lens(0);
}

pub(super) struct Lenses {
    /// An item of each heap, and its number of copies.
    heaps: Vec<(Node, i128)>,
    /// For each heap, the first of those that it is merged with.
    firsts: IndexSet<Vec<u32>>,
    by_node: FxHashMap<(Lens, Node), Lens>,
    by_views: FxHashMap<(Lens, Vec<Node>), Lens>,
}

impl Lenses {
    pub fn new(heaps: Vec<(Node, i128)>) -> Lenses {
        let firsts = IndexSet::from([(0..heaps.len() as u32).collect()]);
        Lenses {
            heaps,
            firsts,
            by_node: FxHashMap::default(),
            by_views: FxHashMap::default(),
        }
    }

    pub fn firsts(&self, lens: Lens) -> &[u32] {
        &self.firsts[lens.0 as usize]
    }

    /// Also merges the heaps that this node cannot tell apart.
    pub fn for_node(&mut self, program: &mut Program, lens: Lens, node: Node) -> Lens {
        self.by_node.get(&(lens, node)).copied().unwrap_or_else(|| {
            let views = program.folds.views(node);
            let merged = self.for_views(program, lens, views);
            *self.by_node.entry((lens, node)).or_insert(merged)
        })
    }

    pub fn for_views(&mut self, program: &mut Program, lens: Lens, views: Vec<Node>) -> Lens {
        let wanted = (lens, views);
        if let Some(known) = self.by_views.get(&wanted) {
            return *known;
        }
        let (mut firsts, mut alike) = (self.firsts(lens).to_vec(), FxHashMap::default());
        for (heap, (entry, copies)) in self.heaps.iter().enumerate() {
            firsts[heap] = match firsts[heap] as usize {
                first if first < heap => firsts[first],
                _ => *alike
                    .entry((program.folds.signature(&wanted.1, *entry), *copies))
                    .or_insert(heap as u32),
            };
        }
        *self
            .by_views
            .entry(wanted)
            .or_insert(Lens(self.firsts.insert_full(firsts).0 as u32))
    }
}
