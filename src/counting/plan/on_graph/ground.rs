//! The graph that a question is about, and what its members decide.

use std::sync::Arc;

use crate::counting::family::Family;
use crate::counting::graph::{Decision, Graph};
use crate::counting::measure::{GraphMeasure, Term};
use crate::counting::question::Question;
use crate::counting::tree::Pool;

#[derive(Clone)]
pub(crate) struct Ground {
    pub graph: Arc<Graph>,
    pub decision: Decision,
    /// The edges, the vertices or the colours.
    pub pool: Pool,
}

impl Ground {
    /// `None` unless the condition or the key has a measure of a graph that suits the family.
    pub fn of(question: &Question, key: &Term) -> Option<Ground> {
        let family = &question.family;
        if let Family::Pruned(pruned) = family {
            return Some(Ground {
                graph: pruned.problem.graph.clone(),
                decision: pruned.problem.decision,
                pool: pruned.pool.clone(),
            });
        }
        if !matches!(family, Family::Words(_) | Family::Selections(_)) {
            return None;
        }
        let is_measure = |part: &Term| part.as_graph_measure().is_some();
        let found = question
            .condition
            .find(&is_measure)
            .or_else(|| key.find(&is_measure));
        let (measure, graph) = found?.as_graph_measure()?;
        let decision = match measure {
            GraphMeasure::Proper => Decision::Colours(family.pool()?.items.letters() as u128),
            GraphMeasure::Independent
            | GraphMeasure::Clique
            | GraphMeasure::Dominating
            | GraphMeasure::InducedComponents => Decision::Vertices,
            _ => Decision::Edges,
        };
        Ground::on(family, graph.clone(), decision)
    }

    /// `None` unless the family's members are such decisions.
    pub fn on(family: &Family, graph: Arc<Graph>, decision: Decision) -> Option<Ground> {
        let pool = family.pool()?.clone();
        let letters = pool.items.letters();
        let fits = match (family, decision) {
            (Family::Words(_), Decision::Colours(_)) => pool.size() == Some(graph.order()),
            (Family::Selections(sets), _) if sets.with_repeats => false,
            (Family::Selections(_), Decision::Vertices) => letters == graph.order() as i128,
            (Family::Selections(_), Decision::Edges) => letters == graph.edges().len() as i128,
            _ => false,
        };
        fits.then_some(Ground {
            graph,
            decision,
            pool,
        })
    }

    pub fn is_colouring(&self) -> bool {
        matches!(self.decision, Decision::Colours(_))
    }
}
