//! The normal form of a condition.

use itertools::Itertools;

use super::terms::{FALSE, IT, entry, is};
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test};
use crate::counting::value::{Order, Value};

/// The same test of members of this size, with constants worked out and each thing said in one way.
pub(crate) fn standard(term: &Term, size: Option<usize>, order: Order) -> Term {
    let Term::Apply(op, parts) = term else {
        return if let Term::Entries(_) = term {
            IT
        } else {
            term.clone()
        };
    };
    let again = |term: Term| standard(&term, size, order);
    let parts = parts
        .iter()
        .map(|part| standard(part, size, order))
        .collect_vec();
    let constants: Option<Vec<Value>> = parts.iter().map(|part| part.constant().cloned()).collect();
    if let Some(Ok(value)) = constants.map(|values| op.apply(&values, order)) {
        return Term::Const(value);
    }
    let spelt = |run: &Value, first: i128| {
        let is_at = |(item, at): (&Value, i128)| {
            Term::of(
                Test::Equal,
                [
                    Term::of(Op::Index, [IT, Term::number(at)]),
                    Term::Const(item.clone()),
                ],
            )
        };
        Some(again(Term::all(
            run.to_entries().ok()?.iter().zip(first..).map(is_at),
        )))
    };
    let length = |run: &Value| run.to_entries().map_or(0, |run| run.len() as i128);
    let touches = |ring, kind: Term| not(&Term::of(Measure::Apart { ring }, [IT, kind]));
    let both = |a: &Term, b: &Term| Term::all([a.clone(), b.clone()]);
    let restated = match (*op, &parts[..]) {
        (Op::And | Op::Or, _) => Some(connected(*op, &parts)),
        (Op::Reduce(Reduce::All), [Term::Apply(Op::List(_), tests)]) => {
            Some(connected(Op::And, tests))
        }
        (Op::Reduce(Reduce::Any), [Term::Apply(Op::List(_), tests)]) => {
            Some(connected(Op::Or, tests))
        }
        (Op::Not, [Term::Apply(Op::Or, tests)]) => Some(Term::all(tests.iter().map(not))),
        (Op::Not, [Term::Apply(Op::Test(test @ (Test::NotIn | Test::NotEqual)), sides)])
            if sides.iter().all(|side| exists(side, size)) =>
        {
            Some(Term::of(
                if *test == Test::NotIn {
                    Test::In
                } else {
                    Test::Equal
                },
                sides.clone(),
            ))
        }
        (Op::Not, [test]) => Some(not(test)),
        (Op::Test(test @ (Test::Equal | Test::NotEqual)), [a, b])
            if [a, b].map(Term::sort) == [Sort::Bool, Sort::Bool] =>
        {
            let b = if test == Test::Equal {
                b.clone()
            } else {
                not(b)
            };
            Some(again(Term::of(
                Op::Or,
                [both(a, &b), both(&not(a), &not(&b))],
            )))
        }
        (Op::Test(Test::Equal), [Term::Entries(_), Term::Const(run)])
            if size == Some(length(run) as usize) =>
        {
            spelt(run, 1)
        }
        (Op::Test(Test::Equal), [end, bound @ Term::Const(_)])
            if is(end, Reduce::Min) || is(end, Reduce::Max) =>
        {
            let sides = if is(end, Reduce::Max) {
                [end, bound]
            } else {
                [bound, end]
            }
            .map(Term::clone);
            Some(both(
                &Term::of(Test::AtMost, sides),
                &Term::of(Measure::Has, [IT, bound.clone()]),
            ))
        }
        (Op::Reduce(Reduce::Size), [Term::Entries(_)]) => size.map(Term::number),
        (Op::Index, [Term::Entries(_), Term::Const(index)]) => {
            let from_end = index.to_i128().filter(|index| *index < 0).zip(size);
            from_end
                .and_then(|(index, size)| usize::try_from(size as i128 + index).ok())
                .map(entry)
        }
        (Op::Measure(Measure::Starts), [Term::Entries(_), Term::Const(run)]) => spelt(run, 1),
        (Op::Measure(Measure::Ends), [Term::Entries(_), Term::Const(run)]) => {
            spelt(run, -length(run))
        }
        (Op::Measure(Measure::Adjacent { ring }), [Term::Entries(_), a, b]) if a == b => {
            Some(touches(ring, a.clone()))
        }
        (Op::Measure(Measure::Contains { ring }), [Term::Entries(_), Term::Const(run)]) => {
            match run.to_entries().as_deref() {
                Ok([a, b]) if a == b && !matches!(a, Value::List(_)) => {
                    Some(touches(ring, Term::Const(a.clone())))
                }
                _ => None,
            }
        }
        _ => None,
    };
    restated.unwrap_or(Term::Apply(*op, parts))
}

/// Whether a term is sure to have a value. A test of what has none is false, and so is its opposite.
fn exists(term: &Term, size: Option<usize>) -> bool {
    match term.position(None) {
        Some(place) => Some(place) < size,
        None => {
            term.constant()
                .is_some_and(|value| *value != Value::Missing)
                || is(term, Measure::Value) && size > Some(0)
        }
    }
}

/// `and` or `or`, without the parts that are settled.
fn connected(op: Op, parts: &[Term]) -> Term {
    let (decisive, idle) = if op == Op::Or {
        (Term::TRUE, FALSE)
    } else {
        (FALSE, Term::TRUE)
    };
    let open = parts
        .iter()
        .filter(|part| **part != idle)
        .cloned()
        .collect_vec();
    match &open[..] {
        _ if open.contains(&decisive) => decisive,
        [] => idle,
        [only] => only.clone(),
        _ => Term::Apply(op, open),
    }
}

pub(crate) fn not(test: &Term) -> Term {
    denied(test)
        .cloned()
        .unwrap_or_else(|| Term::of(Op::Not, [test.clone()]))
}

/// What a `not` denies.
pub(crate) fn denied(test: &Term) -> Option<&Term> {
    if let Term::Apply(Op::Not, inner) = test {
        inner.first()
    } else {
        None
    }
}
