//! Tells from the form of a term that it sees only the pattern of a member: which entries are
//! equal, and not what they are. No relabeling changes such a term.

use super::relabeling::Relabeling;
use crate::counting::measure::{GraphMeasure, Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Run, Value};

/// What a relabeling does to a term's value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Keeps,
    /// It is items inside so many levels of lists, and each is relabeled.
    Relabels(u8),
}

use Effect::{Keeps, Relabels};

impl Relabeling {
    /// Whether the term is sure to have the same value for every relabeling of a member.
    pub(super) fn keeps(&self, term: &Term) -> bool {
        if !term.reads_member() {
            return true;
        }
        // An item with parts could be taken for a kind, of which other items are.
        let is_plain = |run: &Run| matches!(run.first, Value::Number(_) | Value::Text(_));
        self.items.runs().iter().all(is_plain) && effect(term, &mut Vec::new()) == Some(Keeps)
    }
}

/// `None` if it is not known. `variables` has the effect on each that is in scope.
fn effect(term: &Term, variables: &mut Vec<(u32, Effect)>) -> Option<Effect> {
    let (op, parts) = match term {
        Term::Const(_) | Term::Fail(_) => return Some(Keeps),
        Term::Entries(_) => return Some(Relabels(1)),
        Term::Contents => return None,
        Term::Var(variable) => {
            let (_, effect) = variables.iter().rfind(|(id, _)| *id == variable.id)?;
            return Some(*effect);
        }
        Term::Map(sources, body) => {
            for (variable, source) in sources {
                let of_item = inside(effect(source, variables)?)?;
                variables.push((variable.id, of_item));
            }
            return around(effect(body, variables)?);
        }
        Term::Call(_, parts) => (None, parts),
        Term::Apply(op, parts) => (Some(*op), parts),
    };
    let effects = parts.iter().map(|part| effect(part, variables));
    let effects: Vec<Effect> = effects.collect::<Option<_>>()?;
    if effects.iter().all(|effect| *effect == Keeps) {
        return Some(Keeps);
    }
    effect_of_operator(op?, &effects)
}

/// The effect on an operator, some of whose arguments are relabeled.
fn effect_of_operator(op: Op, arguments: &[Effect]) -> Option<Effect> {
    use Measure::{CountOf, Has, Onto, Pairs, Palindrome, Runs};
    use Reduce::{Distinct, List, Reverse, Shape, Size, Unique};
    match (op, arguments) {
        (Op::List(_), &[first, ..]) if arguments.iter().all(|other| *other == first) => {
            around(first)
        }
        (Op::Index, &[list, Keeps]) | (Op::Part { .. }, &[list]) => inside(list),
        (Op::If, &[Keeps, then, otherwise]) if then == otherwise => Some(then),
        (Op::Slice, &[list @ Relabels(1..), Keeps, Keeps])
        | (Op::Reduce(List | Reverse), &[list @ Relabels(1..)]) => Some(list),
        (Op::Measure(Pairs { .. }), &[list @ Relabels(1..)]) => around(list),
        (Op::Test(Test::Equal | Test::NotEqual), [one, other]) if one == other => Some(Keeps),
        (Op::Reduce(Size | Distinct | Unique | Shape), [Relabels(1..)])
        | (Op::Measure(Palindrome | Runs { .. }), [Relabels(1..)])
        | (Op::Measure(Onto) | Op::Graph(GraphMeasure::Proper), [Relabels(1), Keeps])
        | (Op::Measure(CountOf | Has), [Relabels(1), Relabels(0)])
        | (Op::Test(Test::In | Test::NotIn), [Relabels(0), Relabels(1)]) => Some(Keeps),
        _ => None,
    }
}

/// The effect on one item of a list.
fn inside(list: Effect) -> Option<Effect> {
    match list {
        Keeps => Some(Keeps),
        Relabels(levels) => levels.checked_sub(1).map(Relabels),
    }
}

/// The effect on a list of such items.
fn around(item: Effect) -> Option<Effect> {
    match item {
        Keeps => Some(Keeps),
        Relabels(levels) => levels.checked_add(1).map(Relabels),
    }
}
