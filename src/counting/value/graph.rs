//! A graph as a value: the collection of its vertices, which carries the edges between their
//! letters. So wherever a collection is wanted, it stands for its vertices.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::types::{Collection, Letter, ListStyle, Value};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::graph::{Edge, Graph};
use crate::counting::number::Number;

/// A value that is known to be a graph.
#[derive(Clone)]
pub(crate) struct NamedGraph {
    /// They carry the edges.
    pub vertices: Arc<Collection>,
    pub graph: Arc<Graph>,
}

impl NamedGraph {
    /// The vertices have no copies, and are as many as the graph has.
    pub fn new(vertices: &Collection, graph: Graph) -> NamedGraph {
        let graph = Arc::new(graph);
        let mut vertices = vertices.clone();
        vertices.notes.graph = Some(graph.clone());
        vertices.notes.is_string = false;
        let vertices = Arc::new(vertices);
        NamedGraph { vertices, graph }
    }

    /// Its vertices are numbered from 1.
    pub fn numbered(graph: Graph) -> NamedGraph {
        let numbers = Collection::range(&Number::ONE, &graph.order().into());
        NamedGraph::new(&numbers, graph)
    }

    pub fn of(vertices: &Arc<Collection>) -> Option<NamedGraph> {
        Some(NamedGraph {
            graph: vertices.notes.graph.clone()?,
            vertices: vertices.clone(),
        })
    }

    pub fn value(&self) -> Value {
        Value::Collection(self.vertices.clone())
    }

    pub fn name(&self, vertex: usize) -> Value {
        self.vertices.item(vertex as Letter)
    }

    /// The number of the vertex that has this name.
    pub fn vertex(&self, name: &Value) -> Result<usize> {
        self.vertices.place_of(name).ok_or_else(|| {
            let name = name.brief();
            let vertices = self.vertices.brief();
            let message = format!("`{name}` is not a vertex of this graph, which has {vertices}");
            Fault::undefined(message)
        })
    }

    /// An edge prints as `a-b`, and an arc as `(a,b)`.
    pub fn edge_value(&self, (a, b): Edge) -> Value {
        let style = if self.graph.is_directed {
            ListStyle::Pair
        } else {
            ListStyle::Domino
        };
        Value::styled(style, [self.name(a), self.name(b)])
    }

    /// The edge that a pair of vertices stands for, if the graph has it.
    pub fn edge(&self, pair: &Value) -> Option<Edge> {
        let Value::List(list) = pair else { return None };
        let [a, b] = &*list.entries else { return None };
        let ends = self.vertices.place_of(a).zip(self.vertices.place_of(b))?;
        Some(self.graph.edges()[self.graph.place_of(ends)?])
    }

    /// The letter of each is its place in the graph's list.
    pub fn edges(&self) -> Collection {
        let edges = self.graph.edges().iter();
        edges.map(|edge| self.edge_value(*edge)).collect()
    }

    /// All the vertices, with those of these values that are edges.
    pub fn spanned_by(&self, edges: &[Value]) -> Graph {
        self.graph
            .with_edges(edges.iter().filter_map(|edge| self.edge(edge)))
    }

    /// The numbers of those of these values that are vertices, ascending and each once.
    pub fn numbers_of(&self, names: &[Value]) -> Vec<usize> {
        let numbers = names.iter().filter_map(|name| self.vertices.place_of(name));
        numbers.sorted_unstable().dedup().collect()
    }
}

impl Value {
    pub fn to_graph(&self) -> Option<NamedGraph> {
        match self {
            Value::Collection(vertices) => NamedGraph::of(vertices),
            _ => None,
        }
    }

    pub fn is_graph(&self) -> bool {
        matches!(self, Value::Collection(vertices) if vertices.notes.graph.is_some())
    }
}

impl Collection {
    fn place_of(&self, item: &Value) -> Option<usize> {
        self.letter_of(item)?.try_into().ok()
    }

    /// Whether two collections of the same items have the same edges, or neither is a graph.
    pub(super) fn has_edges_of(&self, other: &Collection) -> bool {
        let (own, theirs) = match (&self.notes.graph, &other.notes.graph) {
            (Some(own), Some(theirs)) => (own, theirs),
            (own, theirs) => return own.is_none() && theirs.is_none(),
        };
        let there = |vertex: usize| other.place_of(&self.item(vertex as Letter));
        let is_shared = |&(a, b): &Edge| {
            let ends = there(a).zip(there(b));
            ends.is_some_and(|ends| theirs.place_of(ends).is_some())
        };
        own.is_directed == theirs.is_directed
            && own.edges().len() == theirs.edges().len()
            && own.edges().iter().all(is_shared)
    }
}

/// As it could be written: `graph("a-b b-c d")`.
impl fmt::Display for NamedGraph {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let graph = &self.graph;
        let (word, link) = if graph.is_directed {
            ("digraph", "->")
        } else {
            ("graph", "-")
        };
        let edges = graph.edges().iter();
        let edges = edges.map(|&(a, b)| format!("{}{link}{}", self.name(a), self.name(b)));
        let alone = (0..graph.order()).filter(|vertex| graph.neighbours(*vertex).is_empty());
        let parts = edges.chain(alone.map(|vertex| self.name(vertex).to_string()));
        let parts = parts.take_while(|_| budget::poll().is_ok());
        write!(out, "{word}(\"{}\")", parts.format(" "))
    }
}
