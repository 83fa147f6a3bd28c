//! A graph with no loops or double edges, and the plain facts about it.

use std::fmt;

use itertools::Itertools;

use super::sets::Sets;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// Its two ends. In a digraph the tail is first, and otherwise the lesser is.
pub(crate) type Edge = (usize, usize);

const MOST_VERTICES: f64 = 1e6;
const MOST_EDGES: f64 = 2e6;

/// With the value that stands for an edge in the language.
const BYTES_OF_AN_EDGE: f64 = 400.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Graph {
    pub is_directed: bool,
    /// In dictionary order.
    edges: Vec<Edge>,
    /// For each vertex, those that an edge joins to it in either direction, ascending.
    neighbours: Vec<Vec<usize>>,
}

impl Graph {
    /// A graph on the vertices below `order`. An edge that is given twice counts once, and a loop
    /// not at all.
    pub fn new(order: usize, edges: impl IntoIterator<Item = Edge>) -> Graph {
        Graph::with_direction(false, order, edges)
    }

    pub fn with_direction(
        is_directed: bool,
        order: usize,
        edges: impl IntoIterator<Item = Edge>,
    ) -> Graph {
        let edges = edges.into_iter().filter(|(a, b)| a != b);
        let edges = edges.map(|edge| as_listed(edge, is_directed));
        let edges = edges.sorted_unstable().dedup().collect_vec();
        let mut neighbours = vec![Vec::new(); order];
        for &(a, b) in &edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        Graph {
            is_directed,
            edges,
            neighbours,
        }
    }

    /// Refuses a graph of this size before it is made.
    pub fn reserve(vertices: f64, edges: f64) -> Result<()> {
        if vertices > MOST_VERTICES || edges > MOST_EDGES {
            let message = "a graph is limited to 1,000,000 vertices and 2,000,000 edges";
            return Err(Fault::limit(message));
        }
        budget::reserve(edges * BYTES_OF_AN_EDGE, "this graph")
    }

    /// How many vertices it has.
    pub fn order(&self) -> usize {
        self.neighbours.len()
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }

    /// Whether an edge joins the two, in either direction.
    pub fn are_adjacent(&self, a: usize, b: usize) -> bool {
        self.neighbours[a].binary_search(&b).is_ok()
    }

    /// The place of an edge in the list of them.
    pub fn place_of(&self, edge: Edge) -> Option<usize> {
        let edge = as_listed(edge, self.is_directed);
        self.edges.binary_search(&edge).ok()
    }

    /// For each vertex, how many edges meet it.
    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.order()];
        for &(a, b) in &self.edges {
            degrees[a] += 1;
            degrees[b] += 1;
        }
        degrees
    }

    pub fn degree(&self, vertex: usize) -> usize {
        let neighbours = self.neighbours[vertex].iter();
        let is_mutual = |other: &&usize| {
            self.place_of((vertex, **other))
                .and(self.place_of((**other, vertex)))
                .is_some()
        };
        let doubled = if self.is_directed {
            neighbours.filter(is_mutual).count()
        } else {
            0
        };
        self.neighbours[vertex].len() + doubled
    }

    /// Whether some arcs lead round in a cycle. Taking away the vertices that no arc leads to, for as
    /// long as there are any, leaves something just if they do.
    pub fn has_directed_cycle(&self) -> bool {
        let successors = self.successors();
        let mut arriving = vec![0_usize; self.order()];
        successors
            .iter()
            .flatten()
            .for_each(|head| arriving[*head] += 1);
        let mut free = arriving.iter().positions(|count| *count == 0).collect_vec();
        while let Some(vertex) = free.pop() {
            for &head in &successors[vertex] {
                arriving[head] -= 1;
                free.extend((arriving[head] == 0).then_some(head));
            }
        }
        arriving.iter().any(|count| *count > 0)
    }

    pub fn is_complete(&self) -> bool {
        let others = self.order().saturating_sub(1);
        !self.is_directed && self.neighbours.iter().all(|list| list.len() == others)
    }

    /// The sizes of its two sides, if it is a complete bipartite graph with an edge.
    pub fn complete_sides(&self) -> Option<(usize, usize)> {
        let far_side = self.neighbours.first()?.len();
        let near_side = self.order() - far_side;
        let crosses = |&(a, b): &Edge| self.are_adjacent(0, a) != self.are_adjacent(0, b);
        let has_all = far_side.checked_mul(near_side) == Some(self.edges.len());
        let fits = !self.is_directed && far_side > 0 && has_all && self.edges.iter().all(crosses);
        fits.then_some((near_side, far_side))
    }

    /// How many parts it falls into, whatever the directions.
    pub fn components(&self) -> usize {
        let mut sets = Sets::new(self.order());
        for &(a, b) in &self.edges {
            sets.join(a, b);
        }
        sets.count
    }

    pub fn is_forest(&self) -> bool {
        self.edges.len() + self.components() == self.order()
    }

    /// Each vertex has a copy on each side, and each edge joins copies on opposite sides. A cycle
    /// is odd just if it leads from a vertex to its other copy.
    pub fn is_bipartite(&self) -> bool {
        let mut copies = Sets::new(2 * self.order());
        for &(a, b) in &self.edges {
            copies.join(2 * a, 2 * b + 1);
            copies.join(2 * a + 1, 2 * b);
        }
        (0..self.order()).all(|vertex| copies.leader(2 * vertex) != copies.leader(2 * vertex + 1))
    }

    /// Each three edges that form a triangle, by their places.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let between = move |a, b| {
            let either_way = [self.place_of((a, b)), self.place_of((b, a))];
            either_way.into_iter().flatten().dedup()
        };
        self.edges
            .iter()
            .enumerate()
            .flat_map(move |(first, &(a, b))| {
                let thirds = self.neighbours[a].iter().filter(move |c| **c > a.max(b));
                thirds.flat_map(move |&c| {
                    between(a, c).flat_map(move |second| {
                        between(b, c).map(move |third| [first, second, third])
                    })
                })
            })
    }

    /// The graph with just the edges that this one lacks.
    pub fn complement(&self) -> Result<Graph> {
        let order = self.order() as f64;
        let directions = if self.is_directed { 1.0 } else { 0.5 };
        let all = directions * order * (order - 1.0);
        Graph::reserve(order, all - self.edges.len() as f64)?;
        let pairs = (0..self.order()).cartesian_product(0..self.order());
        Ok(self.with_edges(pairs.filter(|pair| self.place_of(*pair).is_none())))
    }

    /// The same vertices, with other edges.
    pub fn with_edges(&self, edges: impl IntoIterator<Item = Edge>) -> Graph {
        Graph::with_direction(self.is_directed, self.order(), edges)
    }

    /// These vertices, which ascend, with the edges among them. They are numbered afresh.
    pub fn induced(&self, vertices: &[usize]) -> Graph {
        let place = |vertex| vertices.binary_search(vertex).ok();
        let edges = self
            .edges
            .iter()
            .filter_map(|(a, b)| place(a).zip(place(b)));
        Graph::with_direction(self.is_directed, vertices.len(), edges)
    }

    /// For each vertex, those that one edge leads to, ascending.
    pub fn successors(&self) -> Vec<Vec<usize>> {
        if !self.is_directed {
            return self.neighbours.clone();
        }
        let mut successors = vec![Vec::new(); self.order()];
        for &(tail, head) in &self.edges {
            successors[tail].push(head);
        }
        successors
    }

    /// The same, with every arc turned round.
    pub fn reversed(&self) -> Graph {
        self.with_edges(self.edges.iter().map(|&(tail, head)| (head, tail)))
    }
}

/// Such as "a graph with 10 vertices and 15 edges".
impl fmt::Display for Graph {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, edge) = if self.is_directed {
            ("digraph", "arc")
        } else {
            ("graph", "edge")
        };
        let order = self.order();
        let vertices = if order == 1 { "vertex" } else { "vertices" };
        let size = self.edges.len();
        let ending = if size == 1 { "" } else { "s" };
        write!(
            out,
            "a {kind} with {order} {vertices} and {size} {edge}{ending}"
        )
    }
}

fn as_listed((a, b): Edge, is_directed: bool) -> Edge {
    if is_directed {
        (a, b)
    } else {
        (a.min(b), a.max(b))
    }
}
