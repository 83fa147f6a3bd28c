//! Tells from the form of a term that no automorphism changes it. It may miss one that none does.

use super::motions::{Motions, Moved};
use crate::counting::measure::{GraphMeasure, Measure, Op, Reduce, Term};

pub(super) fn is_kept(term: &Term, motions: &Motions) -> bool {
    if !term.reads_member() {
        return true;
    }
    let are_kept = |parts: &[Term]| parts.iter().all(|part| is_kept(part, motions));
    let (op, parts) = match term {
        Term::Apply(op, parts) => (op, &parts[..]),
        Term::Call(_, parts) => return are_kept(parts),
        Term::Map(sources, body) => {
            return is_kept(body, motions) && sources.iter().all(|(_, it)| is_kept(it, motions));
        }
        _ => return false,
    };
    match (op, parts) {
        (Op::Reduce(Reduce::Size), [Term::Entries(_)]) => true,
        (Op::Graph(measure), _) if is_of_member(parts, motions) => {
            *measure != GraphMeasure::Degrees
        }
        (Op::Reduce(reduce), [list]) if reduce.ignores_order() => keeps_items(list, motions),
        (
            Op::Measure(Measure::CountOf | Measure::Has | Measure::AllOf | Measure::Onto),
            [list, others @ ..],
        ) => keeps_items(list, motions) && are_kept(others),
        _ => are_kept(parts),
    }
}

/// Whether a list is sure to keep its items, in whatever order.
fn keeps_items(list: &Term, motions: &Motions) -> bool {
    match list {
        Term::Entries(_) => motions.moved == Moved::Colours,
        Term::Apply(Op::Graph(GraphMeasure::Degrees), parts) => is_of_member(parts, motions),
        Term::Map(sources, body) => {
            is_kept(body, motions) && sources.iter().all(|(_, it)| keeps_items(it, motions))
        }
        _ => is_kept(list, motions),
    }
}

/// Whether these are the arguments of a measure of the whole member, on this graph.
fn is_of_member(arguments: &[Term], motions: &Motions) -> bool {
    let [Term::Entries(_), Term::Const(graph)] = arguments else {
        return false;
    };
    graph
        .to_graph()
        .is_some_and(|named| named.graph == motions.graph)
}
