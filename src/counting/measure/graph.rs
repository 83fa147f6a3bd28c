//! The measures of a member on a graph, each by its definition.

use itertools::Itertools;

use super::sort::Sort;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::graph::Graph;
use crate::counting::value::Value;

/// The first argument of each is the list of entries, and the second is the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GraphMeasure {
    /// Of a colour for each vertex: that neighbours differ.
    Proper,
    /// Of some vertices.
    Independent,
    Clique,
    Dominating,
    InducedComponents,
    /// Of some edges, with all the vertices.
    Degrees,
    Components,
    Forest,
    Matching,
    Perfect,
    Bipartite,
    Triangles,
    /// Of one vertex, in place of the list: how many of the graph's edges meet it.
    Degree,
}

impl GraphMeasure {
    pub fn sort(self) -> Sort {
        use GraphMeasure::{Components, Degree, Degrees, InducedComponents, Triangles};
        match self {
            Degrees => Sort::Number.list(),
            InducedComponents | Components | Triangles | Degree => Sort::Number,
            _ => Sort::Bool,
        }
    }

    pub fn apply(self, entries: &Value, graph: &Value) -> Result<Value> {
        let named = graph
            .to_graph()
            .or_internal("a graph's measure is given a graph")?;
        let whole = &named.graph;
        let chosen = || -> Result<_> { Ok(named.numbers_of(&entries.to_entries()?)) };
        let induced = || -> Result<_> { Ok(whole.induced(&chosen()?)) };
        let spanned = || -> Result<_> { Ok(named.spanned_by(&entries.to_entries()?)) };
        let degrees = || -> Result<_> { Ok(spanned()?.degrees().into_iter()) };
        Ok(match self {
            GraphMeasure::Proper => Value::Bool(is_proper(whole, &entries.to_entries()?)),
            GraphMeasure::Independent => Value::Bool(induced()?.edges().is_empty()),
            GraphMeasure::Clique => {
                let mut pairs = chosen()?.into_iter().array_combinations();
                Value::Bool(pairs.all(|[a, b]| whole.are_adjacent(a, b)))
            }
            GraphMeasure::Dominating => Value::Bool(dominates(whole, &chosen()?)),
            GraphMeasure::InducedComponents => Value::number(induced()?.components()),
            GraphMeasure::Degrees => Value::list(degrees()?.map(Value::number)),
            GraphMeasure::Components => Value::number(spanned()?.components()),
            GraphMeasure::Forest => Value::Bool(spanned()?.is_forest()),
            GraphMeasure::Matching => Value::Bool(degrees()?.all(|degree| degree <= 1)),
            GraphMeasure::Perfect => Value::Bool(degrees()?.all(|degree| degree == 1)),
            GraphMeasure::Bipartite => Value::Bool(spanned()?.is_bipartite()),
            GraphMeasure::Triangles => Value::number(spanned()?.triangles().count()),
            GraphMeasure::Degree => Value::number(whole.degree(named.vertex(entries)?)),
        })
    }
}

fn is_proper(graph: &Graph, colours: &[Value]) -> bool {
    let mut edges = graph.edges().iter();
    edges.all(|&(a, b)| colours.get(a) != colours.get(b))
}

/// Whether each vertex is chosen, or has a neighbour that is.
fn dominates(graph: &Graph, chosen: &[usize]) -> bool {
    let is_chosen = |vertex: &usize| chosen.binary_search(vertex).is_ok();
    (0..graph.order())
        .all(|vertex| is_chosen(&vertex) || graph.neighbours(vertex).iter().any(is_chosen))
}
