//! The colouring of a graph with no sweep: its chromatic number, and the vertices whose numbers of
//! colours can simply be multiplied.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::adjacency::Graph;
use crate::counting::budget;
use crate::counting::fault::Result;

/// A graph taken apart as far as it can be, by removing a vertex whose neighbours are all adjacent
/// to one another. Coloured after d such neighbours, it has k - d of k colours, whatever theirs.
/// Nothing is left of a tree, a complete graph or any other chordal graph.
pub(crate) struct Peeling {
    /// Each vertex with its number of neighbours when it was removed, the last removed first.
    pub removed: Vec<(usize, usize)>,
    /// The vertices that are left, ascending.
    pub core: Vec<usize>,
}

impl Peeling {
    pub fn of(graph: &Graph) -> Result<Peeling> {
        if graph.is_complete() {
            return Ok(Peeling {
                removed: (0..graph.order()).map(|vertex| (vertex, vertex)).collect(),
                core: Vec::new(),
            });
        }
        let mut is_left = vec![true; graph.order()];
        let mut to_try: BTreeSet<usize> = (0..graph.order()).collect();
        let mut removed = Vec::new();
        while let Some(vertex) = to_try.pop_last() {
            budget::poll()?;
            let neighbours = graph.neighbours(vertex).iter().copied();
            let neighbours = neighbours.filter(|other| is_left[*other]).collect_vec();
            let mut pairs = neighbours.iter().array_combinations();
            if pairs.all(|[a, b]| graph.are_adjacent(*a, *b)) {
                is_left[vertex] = false;
                removed.push((vertex, neighbours.len()));
                to_try.extend(neighbours);
            }
        }
        removed.reverse();
        Ok(Peeling {
            removed,
            core: is_left.iter().positions(|is_left| *is_left).collect(),
        })
    }
}

/// The fewest colours that let neighbours differ. The search can take exponential time.
pub(crate) fn chromatic_number(graph: &Graph) -> Result<usize> {
    let Peeling { removed, core } = Peeling::of(graph)?;
    let core = graph.induced(&core);
    let mut colours = removed
        .iter()
        .fold(0, |most, (_, degree)| most.max(degree + 1));
    if core.order() == 0 {
        return Ok(colours);
    }
    if core.is_bipartite() {
        return Ok(colours.max(2));
    }
    colours = colours.max(3);
    while !Search::new(&core, colours).completes(0)? {
        colours += 1;
    }
    Ok(colours)
}

/// Brélaz's backtracking, which colours next the vertex that has the fewest colours left.
struct Search<'a> {
    graph: &'a Graph,
    is_coloured: Vec<bool>,
    /// For each vertex and colour, how many neighbours have it.
    around: Vec<Vec<u32>>,
}

impl Search<'_> {
    fn new(graph: &Graph, colours: usize) -> Search<'_> {
        Search {
            graph,
            is_coloured: vec![false; graph.order()],
            around: vec![vec![0; colours]; graph.order()],
        }
    }

    /// Whether the rest can be coloured. Of the colours not yet `used`, only the first is tried.
    fn completes(&mut self, used: usize) -> Result<bool> {
        budget::poll()?;
        let urgency = |vertex: &usize| {
            let barred = self.around[*vertex].iter().filter(|count| **count > 0);
            Reverse((barred.count(), self.graph.neighbours(*vertex).len()))
        };
        let uncoloured = self
            .is_coloured
            .iter()
            .positions(|is_coloured| !is_coloured);
        let Some(vertex) = uncoloured.min_by_key(urgency) else {
            return Ok(true);
        };
        self.is_coloured[vertex] = true;
        for colour in 0..self.around[vertex].len().min(used + 1) {
            if self.around[vertex][colour] > 0 {
                continue;
            }
            for &neighbour in self.graph.neighbours(vertex) {
                self.around[neighbour][colour] += 1;
            }
            if budget::deeper(|| self.completes(used.max(colour + 1)))? {
                return Ok(true);
            }
            for &neighbour in self.graph.neighbours(vertex) {
                self.around[neighbour][colour] -= 1;
            }
        }
        self.is_coloured[vertex] = false;
        Ok(false)
    }
}
