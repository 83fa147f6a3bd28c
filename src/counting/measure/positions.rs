//! Which positions of a member a term reads, and the same term about other positions.

use std::sync::Arc;

use itertools::Itertools;

use super::graph::GraphMeasure;
use super::op::{Op, Test};
use super::sort::Sort;
use super::term::Term;
use crate::counting::graph::{Edge, Graph};
use crate::counting::value::{ListStyle, Value};

impl Term {
    /// The positions, from 0 and ascending, of the entries that it reads. `None` if it also reads
    /// the member as a whole.
    pub fn positions(&self, size: usize) -> Option<Vec<usize>> {
        let rest = self.rewrite(&mut |part| part.position(Some(size)).map(|_| Term::TRUE));
        (!rest.reads_member()).then(|| self.named_positions(size))
    }

    /// The same, whatever else it reads.
    pub fn named_positions(&self, size: usize) -> Vec<usize> {
        let mut positions = Vec::new();
        self.rewrite(&mut |part| {
            positions.push(part.position(Some(size))?);
            Some(Term::TRUE)
        });
        positions.into_iter().sorted().dedup().collect()
    }

    /// The same term, with each entry that it names read at another position. The member as a
    /// whole stays as it is.
    pub fn with_positions(&self, size: usize, moved: impl Fn(usize) -> usize) -> Term {
        self.rewrite(&mut |part| {
            let position = moved(part.position(Some(size))?);
            Some(Term::Entries(part.sort()).at(position + 1))
        })
    }

    /// The same term about a member whose entries are these terms.
    pub fn with_entries(&self, entries: &[Term]) -> Term {
        self.rewrite(&mut |part| match part {
            Term::Entries(_) => Some(Term::of(Op::List(ListStyle::Brackets), entries)),
            _ => match part.properly_coloured() {
                Some(graph) => Some(neighbours_differ(graph, entries)),
                None => entries.get(part.position(Some(entries.len()))?).cloned(),
            },
        })
    }

    /// The measure and its graph, if this is a graph's measure of the member's own entries.
    pub fn as_graph_measure(&self) -> Option<(GraphMeasure, &Arc<Graph>)> {
        let Term::Apply(Op::Graph(measure), arguments) = self else {
            return None;
        };
        let [Term::Entries(_), Term::Const(Value::Collection(vertices))] = &arguments[..] else {
            return None;
        };
        Some((*measure, vertices.notes.graph.as_ref()?))
    }

    /// The graph, if this is the test that the member colours it properly.
    pub fn properly_coloured(&self) -> Option<&Graph> {
        let (measure, graph) = self.as_graph_measure()?;
        (measure == GraphMeasure::Proper).then_some(&**graph)
    }

    /// Whether its form shows that the order of the member's entries makes no difference to it.
    pub fn ignores_order(&self) -> bool {
        let is_whole_or_unordered =
            |list: &Term| matches!(list, Term::Entries(_)) || list.ignores_order();
        match self {
            Term::Entries(_) | Term::Contents => false,
            Term::Apply(op, parts) if op.ignores_order_of_list() => match &parts[..] {
                [Term::Map(sources, body), rest @ ..] => {
                    let mut lists = sources.iter().map(|(_, list)| list);
                    lists.all(is_whole_or_unordered)
                        && body.ignores_order()
                        && rest.iter().all(Term::ignores_order)
                }
                [list, rest @ ..] => {
                    is_whole_or_unordered(list) && rest.iter().all(Term::ignores_order)
                }
                [] => true,
            },
            Term::Apply(_, parts) | Term::Call(_, parts) => parts.iter().all(Term::ignores_order),
            Term::Map(sources, body) => {
                sources.iter().all(|(_, list)| list.ignores_order()) && body.ignores_order()
            }
            Term::Const(_) | Term::Fail(_) | Term::Var(_) => true,
        }
    }

    /// Whether it depends on the order of the entries only through those that it names.
    pub fn reads_order_only_by_position(&self, size: usize) -> bool {
        let rest = self.rewrite(&mut |part| part.position(Some(size)).map(|_| Term::TRUE));
        rest.ignores_order()
    }

    /// What is inside `it[it[…]]`, and how deep.
    pub fn iterate(&self) -> (&Term, usize) {
        let mut inner = self;
        let mut depth = 0;
        while let Term::Apply(Op::Index, sides) = inner
            && let [Term::Entries(_), index] = &sides[..]
        {
            inner = index;
            depth += 1;
        }
        (inner, depth)
    }

    /// The entry at a position from 0, whatever its sort.
    pub fn entry(position: usize) -> Term {
        Term::Entries(Sort::Unknown).at(position + 1)
    }
}

impl Op {
    /// Whether its first argument is a list whose order makes no difference.
    pub fn ignores_order_of_list(self) -> bool {
        match self {
            Op::Reduce(reduce) => reduce.ignores_order(),
            Op::Measure(measure) => measure.ignores_order(),
            _ => false,
        }
    }
}

/// A proper colouring spelt out edge by edge, which an automaton can follow.
fn neighbours_differ(graph: &Graph, colours: &[Term]) -> Term {
    let differ =
        |&(a, b): &Edge| Term::of(Test::NotEqual, [colours[a].clone(), colours[b].clone()]);
    Term::all(graph.edges().iter().map(differ))
}
