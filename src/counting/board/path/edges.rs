//! The edges of a directed graph whose nodes are numbered from 0, as compressed sparse rows.
//!
//! Each function over the whole graph takes time linear in its nodes and edges.

/// For each node, a list of the nodes that it leads to.
#[derive(Clone)]
pub(super) struct Edges {
    /// Where each node's list starts in `targets`, and then where the last one ends.
    starts: Vec<usize>,
    /// Four bytes are enough, since 2^32 nodes of a chart would take 256 GiB.
    targets: Vec<u32>,
}

impl Edges {
    /// No nodes. They are added in order, by `push` and `finish_node`.
    pub fn new() -> Edges {
        Edges {
            starts: vec![0],
            targets: Vec::new(),
        }
    }

    /// Adds an edge from the first node that is not finished.
    pub fn push(&mut self, target: u32) {
        self.targets.push(target);
    }

    pub fn finish_node(&mut self) {
        self.starts.push(self.targets.len());
    }

    /// How many nodes are finished.
    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.targets.len()
    }

    /// The nodes that this one leads to, as they are stored.
    pub fn slice(&self, node: usize) -> &[u32] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }

    /// The nodes that this one leads to.
    pub fn of(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.slice(node).iter().map(|target| *target as usize)
    }

    /// The edges for whose source and target `keep` holds.
    pub fn filtered(&self, keep: impl Fn(usize, usize) -> bool) -> Edges {
        let mut kept = Edges::new();
        for node in 0..self.node_count() {
            for &target in self.slice(node) {
                if keep(node, target as usize) {
                    kept.push(target);
                }
            }
            kept.finish_node();
        }
        kept
    }

    /// Every edge turned round, by a counting sort. Each list is ascending.
    pub fn reversed(&self) -> Edges {
        let mut starts = vec![0; self.starts.len()];
        for &target in &self.targets {
            starts[target as usize] += 1;
        }
        // Each entry becomes the end of its list, and moves to the start as the list is filled.
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut targets = vec![0; self.targets.len()];
        for node in (0..self.node_count()).rev() {
            for target in self.of(node) {
                starts[target] -= 1;
                targets[starts[target]] = node as u32;
            }
        }
        Edges { starts, targets }
    }

    /// For each node, whether it is one of `sources` or can be reached from one.
    pub fn reachable_from(&self, sources: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut is_seen = vec![false; self.node_count()];
        let mut waiting: Vec<usize> = sources.collect();
        for &source in &waiting {
            is_seen[source] = true;
        }
        while let Some(node) = waiting.pop() {
            for next in self.of(node) {
                if !is_seen[next] {
                    is_seen[next] = true;
                    waiting.push(next);
                }
            }
        }
        is_seen
    }

    /// The nodes that lead to no cycle, each after all that it leads to. This is Kahn's
    /// topological sort, from the ends.
    pub fn ends_first(&self) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let back = self.reversed();
        let out_degree = |node| self.slice(node).len() as u32;
        let mut unlisted_targets: Vec<u32> = (0..self.node_count()).map(out_degree).collect();
        let ends = (0..self.node_count()).filter(|node| unlisted_targets[*node] == 0);
        let mut order: Vec<u32> = ends.map(|node| node as u32).collect();
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            for before in back.of(node as usize) {
                unlisted_targets[before] -= 1;
                if unlisted_targets[before] == 0 {
                    order.push(before as u32);
                }
            }
            done += 1;
        }
        order.into_iter().map(|node| node as usize)
    }
}
