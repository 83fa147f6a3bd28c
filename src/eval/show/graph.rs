//! The picture of a graph, and of a member on one.

use itertools::Itertools;

use super::layout::places;
use crate::builtins::FamilyWord;
use crate::counting::graph::Edge;
use crate::counting::value::{NamedGraph, Value};
use crate::eval::picture::{Figure, Link, Network, Node, Panel, Picture, Shape};
use crate::eval::subject::{Neighbours, Vocabulary};

/// A larger graph is left as text.
const MOST_VERTICES: usize = 150;
const MOST_EDGES: usize = 600;

/// The kind of bead that a chosen vertex is drawn as.
const CHOSEN: usize = 0;

/// `show G`
pub(super) fn picture(graph: &NamedGraph, written: &str) -> Picture {
    let shape = network(graph).map(Shape::Graph);
    let mut notes = Vec::new();
    if shape.is_none() {
        notes.push(format!(
            "A graph is drawn if it has 1 to {MOST_VERTICES} vertices, and at most {MOST_EDGES} edges."
        ));
    }
    let panel = Panel {
        printed: written.to_owned(),
        shape: shape.unwrap_or(Shape::Text),
    };
    Picture {
        caption: graph.graph.to_string(),
        figure: Figure::Members(vec![panel]),
        notes,
    }
}

/// The graph with nothing on it, unless it is too large to draw.
fn network(named: &NamedGraph) -> Option<Network> {
    let graph = &named.graph;
    if !(1..=MOST_VERTICES).contains(&graph.order()) || graph.edges().len() > MOST_EDGES {
        return None;
    }
    let node = |(vertex, place)| Node {
        label: named.name(vertex).to_string(),
        place,
        tint: None,
        note: None,
    };
    let link = |&(from, to): &Edge| Link {
        from,
        to,
        is_chosen: false,
    };
    Some(Network {
        vertices: places(graph).into_iter().enumerate().map(node).collect(),
        links: graph.edges().iter().map(link).collect(),
        is_directed: graph.is_directed,
        has_chosen_links: false,
    })
}

/// A member on its graph, if it is of a family that lies on one. `tint_of` gives the number of the
/// paint for one of a colouring's colours. The paints are those of beads.
pub(super) fn member(
    vocabulary: &Vocabulary,
    entries: &[Value],
    tint_of: impl Fn(&Value) -> Option<usize>,
) -> Option<Shape> {
    let graph = vocabulary.graph.as_ref()?;
    let mut network = network(graph)?;
    let vertices = || entries.iter().filter_map(|entry| graph.vertex(entry).ok());
    match vocabulary.word {
        FamilyWord::Colorings => {
            for (node, colour) in network.vertices.iter_mut().zip(entries) {
                node.tint = tint_of(colour);
                node.note = Some(colour.to_string());
            }
        }
        FamilyWord::Subsets | FamilyWord::Choose => {
            vertices().for_each(|vertex| network.vertices[vertex].tint = Some(CHOSEN));
        }
        FamilyWord::Orders => {
            for (vertex, turn) in vertices().zip(1_usize..) {
                network.vertices[vertex].note = Some(format!("#{turn}"));
            }
        }
        FamilyWord::Paths | FamilyWord::Tours => {
            let mut route = vertices().collect_vec();
            network.vertices[*route.first()?].tint = Some(CHOSEN);
            if vocabulary.neighbours == Neighbours::Ring {
                route.push(route[0]);
            }
            choose(&mut network, graph, route.into_iter().tuple_windows());
        }
        _ if vocabulary.has_edges() => {
            choose(
                &mut network,
                graph,
                entries.iter().filter_map(|it| graph.edge(it)),
            );
        }
        _ => return None,
    }
    Some(Shape::Graph(network))
}

fn choose(network: &mut Network, named: &NamedGraph, edges: impl Iterator<Item = Edge>) {
    network.has_chosen_links = true;
    for place in edges.filter_map(|edge| named.graph.place_of(edge)) {
        network.links[place].is_chosen = true;
    }
    // Behind a member, all the edges that there can be would only be clutter.
    if named.graph.is_complete() {
        network.links.retain(|link| link.is_chosen);
    }
}
