//! A binder over the items of a box, put as counts of kinds, which is what the routes can follow.

use indexmap::IndexMap;

use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::value::{Collection, ListStyle, Value};

/// The body is tried on every item.
const MOST_ITEMS: i128 = 10_000;

/// The same condition on boxes that hold these items.
pub(super) fn by_kinds(items: &Collection, condition: &Term) -> Term {
    let is_box = |list: &Term| {
        let names_it = |(name, source): &(Variable, Term)| {
            *source == Term::Contents && matches!(list, Term::Var(own) if own == name)
        };
        condition.has(&|part| matches!(part, Term::Map(sources, _) if sources.iter().any(names_it)))
    };
    condition.rewrite(&mut |part| {
        let Term::Apply(Op::Reduce(reduce), list) = part else {
            return None;
        };
        let [Term::Map(sources, body)] = &list[..] else {
            return None;
        };
        match &sources[..] {
            [(name, held)] if is_box(held) => reduced(*reduce, held, kinds(items, name, body)?),
            _ => None,
        }
    })
}

/// The items for which the body has each value. `None` if it needs more than the item to have one.
fn kinds(items: &Collection, name: &Variable, body: &Term) -> Option<IndexMap<Value, Vec<Value>>> {
    let is_name = |part: &Term| matches!(part, Term::Var(own) if own == name);
    // Any constant will do for the name, to see what else the body reads.
    let rest = body.rewrite(&mut |part| is_name(part).then_some(Term::TRUE));
    if items.letters() > MOST_ITEMS || rest.reads_member() || !rest.is_closed() {
        return None;
    }
    let mut kinds: IndexMap<Value, Vec<Value>> = IndexMap::new();
    for item in items.items() {
        let value = body.evaluate_at(name, item.clone()).ok()?;
        if value == Value::Missing || !Sort::of(&item).is_single() {
            return None;
        }
        kinds.entry(value).or_default().push(item);
    }
    Some(kinds)
}

/// What the binder gives for the box `held`.
fn reduced(reduce: Reduce, held: &Term, kinds: IndexMap<Value, Vec<Value>>) -> Option<Term> {
    let count = |kind: &Vec<Value>| {
        let kind: Collection = kind.iter().cloned().collect();
        Term::of(Measure::CountOf, [held.clone(), Term::Const(kind.into())])
    };
    let count_where = |truth| {
        kinds
            .get(&Value::Bool(truth))
            .map_or(Term::number(0), count)
    };
    let is_some = |count: Term| Term::of(Test::Less, [Term::number(0), count]);
    let list = |parts: Vec<Term>| [Term::of(Op::List(ListStyle::Brackets), parts)];
    let are_truths = kinds.keys().all(|value| matches!(value, Value::Bool(_)));
    Some(match reduce {
        Reduce::Count if are_truths => count_where(true),
        Reduce::Any if are_truths => is_some(count_where(true)),
        Reduce::All if are_truths => is_some(count_where(false)).negated(),
        Reduce::Distinct => {
            let are_there = kinds.values().map(count).map(is_some);
            Term::of(Reduce::Count, list(are_there.collect()))
        }
        Reduce::Sum if kinds.keys().all(|value| value.as_number().is_ok()) => {
            let share = |(value, kind): (&Value, &Vec<Value>)| {
                Term::of(Op::Multiply, [Term::Const(value.clone()), count(kind)])
            };
            Term::of(Reduce::Sum, list(kinds.iter().map(share).collect()))
        }
        _ => return None,
    })
}
