//! How a question about a graph was read, with the graph by its usual name if it has one.

use itertools::Itertools;

use crate::builtins::FamilyWord;
use crate::counting::value::NamedGraph;
use crate::eval::subject::Vocabulary;

const MOST_EDGES_NAMED: usize = 10;

impl Vocabulary {
    /// How the base was read, if it is one that the core takes for plain words or selections.
    pub(super) fn reading_on_graph(&self) -> Option<String> {
        let named = self.graph.as_ref()?;
        let graph = in_words(named);
        Some(match self.word {
            FamilyWord::Colorings => {
                let colours = self.items.as_ref()?.letters();
                let ending = if colours == 1 { "" } else { "s" };
                format!(
                    "colourings of {graph}, with {colours} colour{ending} and no two neighbours alike"
                )
            }
            FamilyWord::Subgraphs => format!("sets of the edges of {graph}"),
            FamilyWord::Graphs => format!(
                "graphs on the vertices 1 to {}, whose {} pairs are the possible edges",
                named.graph.order(),
                named.graph.edges().len()
            ),
            FamilyWord::Trees => format!("spanning trees of {graph}"),
            FamilyWord::Matchings => format!("matchings, the empty one included, of {graph}"),
            _ => return None,
        })
    }
}

fn in_words(named: &NamedGraph) -> String {
    let graph = &named.graph;
    let order = graph.order();
    let edges = graph.edges();
    if graph.is_directed || order < 3 || graph.components() > 1 {
        return graph.to_string();
    }
    if graph.is_complete() {
        return format!("the complete graph on {order} vertices");
    }
    if graph.degrees().iter().all(|degree| *degree <= 2) {
        let shape = if edges.len() == order {
            "cycle"
        } else {
            "path"
        };
        return format!("a {shape} of {order} vertices");
    }
    if let Some((near, far)) = graph.complete_sides() {
        return format!("the complete bipartite graph with sides of {near} and {far} vertices");
    }
    if edges.len() > MOST_EDGES_NAMED {
        return graph.to_string();
    }
    let name = |vertex: usize| named.name(vertex).brief();
    let mut edges = edges
        .iter()
        .map(|(a, b)| format!("{}-{}", name(*a), name(*b)));
    format!("the graph with the edges {}", edges.join(", "))
}
