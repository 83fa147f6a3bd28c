//! Works out a node's bounds from those of its parts, once, when it is stored. A form with no rule
//! can be anything, which is always safe.

use super::bounds::Bounds;
use super::event::Field;
use super::form::{Form, Join, Scan, Until};
use super::node::Node;
use super::store::Store;
use crate::counting::measure::{Function, Op, Reduce};
use crate::counting::number::Number;
use crate::counting::value::{Exact, Value};

/// A higher power of anything but 0 and 1 is past all use as a bound.
const LARGEST_EXPONENT: i128 = 64;

impl Store {
    pub(super) fn bounds_of(&self, form: &Form) -> Bounds {
        match form {
            Form::Const(Exact(Value::Number(number))) => Bounds::of_number(number),
            Form::Const(Exact(Value::Missing)) => Bounds {
                may_miss: true,
                ..Bounds::whole(0, 0)
            },
            Form::Const(..) => Bounds::ANY_VALUE,
            Form::Nothing => Bounds::ANY_WHOLE,
            Form::Var(_, bounds) => **bounds,
            Form::Read { field, sure, .. } => Bounds {
                may_miss: !sure,
                ..self.bounds_of_field(*field)
            },
            Form::Delay(_, inner) | Form::Let { body: inner, .. } => self.bounds(*inner),
            Form::Linear(constant, terms) => self.bounds_of_linear(constant, terms),
            Form::If(_, then, otherwise) => self.bounds(*then).either(self.bounds(*otherwise)),
            Form::Join(Join::Product, parts) => self.bounds_of_join(parts, Bounds::times),
            Form::Join(Join::Max, parts) => self.bounds_of_join(parts, Bounds::larger),
            Form::Join(Join::Min, parts) => self.bounds_of_join(parts, Bounds::smaller),
            Form::MissingIfEmpty(inner) => Bounds {
                may_miss: true,
                ..self.bounds(*inner)
            },
            Form::Each(join, body)
            | Form::Scan(Scan {
                each: Some((join, body)),
                ..
            }) => self.bounds_of_each(*join, self.bounds(*body)),
            Form::Scan(scan) => self.bounds(scan.update).either(self.bounds(scan.total)),
            Form::Until(until) => self.bounds_of_until(until),
            Form::Apply(op, parts) => self.bounds_of_op(*op, parts),
            Form::Fail(_) | Form::Exists(_) | Form::Join(..) | Form::Call(..) => Bounds::ANYTHING,
        }
    }

    /// Whether a node may turn out not to exist. It looks through the whole node, so it is sharper
    /// and dearer than the flag in the bounds.
    pub(super) fn may_miss(&self, node: Node) -> bool {
        self.bounds(node).may_miss
            && self
                .all_inside(node)
                .into_iter()
                .any(|part| self.is_source_of_missing(part))
    }

    /// Whether a node can fail to exist though all its parts do exist.
    fn is_source_of_missing(&self, node: Node) -> bool {
        match self.form(node) {
            Form::Read { sure, .. } | Form::Until(Until { sure, .. }) => !sure,
            Form::Var(_, bounds) => bounds.may_miss,
            Form::MissingIfEmpty(_) | Form::Call(..) => true,
            Form::Apply(op, _) => matches!(op, Op::Index | Op::Measure(_) | Op::Reduce(_)),
            _ => node == Node::MISSING,
        }
    }

    fn bounds_of_field(&self, field: Field) -> Bounds {
        match field {
            Field::Entry => self.entries,
            Field::Repeats | Field::Falls | Field::Fresh | Field::Home | Field::Closes => {
                Bounds::whole(0, 1)
            }
            Field::Seen | Field::Inversions | Field::Cycle | Field::Held(_) => Bounds::NATURAL,
            Field::Step | Field::Direction | Field::Contents => Bounds::ANYTHING,
        }
    }

    fn bounds_of_linear(&self, constant: &Number, terms: &[(Node, Number)]) -> Bounds {
        let mut sum = Bounds::of_number(constant);
        for (term, factor) in terms {
            sum = sum.plus(self.bounds(*term).times(Bounds::of_number(factor)));
        }
        sum
    }

    fn bounds_of_join(&self, parts: &[Node], join: fn(Bounds, Bounds) -> Bounds) -> Bounds {
        let each = parts.iter().map(|part| self.bounds(*part));
        each.reduce(join).unwrap_or(Bounds::ANYTHING)
    }

    /// Of the join of any number of values, each within `body`.
    fn bounds_of_each(&self, join: Join, body: Bounds) -> Bounds {
        match join {
            Join::Sum => body.times(Bounds::whole(0, self.longest)),
            Join::Product if body.least >= 0 => {
                let most = if body.most <= 1 { 1 } else { i128::MAX };
                body.between(body.least.min(1), most)
            }
            Join::Product => body.between(i128::MIN, i128::MAX),
            Join::Max => body.between(i128::MIN, body.most),
            Join::Min => body.between(body.least, i128::MAX),
            _ => Bounds::ANYTHING,
        }
    }

    fn bounds_of_until(&self, until: &Until) -> Bounds {
        let mut bounds = self.bounds(until.result);
        if until.counts {
            bounds = bounds.plus(Bounds::whole(1, self.longest));
        }
        bounds.may_miss |= !until.sure;
        bounds
    }

    fn bounds_of_op(&self, op: Op, parts: &[Node]) -> Bounds {
        if let (Op::Reduce(Reduce::Distinct), [set]) = (op, parts) {
            return self.bounds_of_set_size(*set).unwrap_or(Bounds::ANYTHING);
        }
        let first = parts.first().map(|first| self.bounds(*first));
        let Some(first) = first.filter(|first| first.is_number) else {
            return Bounds::ANYTHING;
        };
        let second = parts
            .get(1)
            .and_then(|second| self.as_number(*second)?.to_i128());
        match (op, second) {
            (Op::Modulo, Some(modulus @ 1..)) => {
                first.between(0, modulus - i128::from(first.is_whole))
            }
            (Op::Power, Some(exponent @ 1..=LARGEST_EXPONENT)) => first.power(exponent),
            (Op::Function(Function::Abs), _) => first.abs(),
            (Op::Function(Function::Floor | Function::Ceil), _) => Bounds {
                is_whole: true,
                ..first
            },
            _ => Bounds::ANYTHING,
        }
    }

    /// A set that only gathers entries ends up with at least those that it has.
    fn bounds_of_set_size(&self, set: Node) -> Option<Bounds> {
        let parts = match self.form(set) {
            Form::Join(Join::Set, parts) => &parts[..],
            _ => &[set],
        };
        let mut known = 0;
        for part in parts {
            match self.form(*part) {
                Form::Const(Exact(Value::List(list))) => known = list.entries.len() as i128,
                Form::Each(Join::Set, body) if self.is_list_of_next_entry(*body) => {}
                _ => return None,
            }
        }
        Some(Bounds::whole(known, i128::MAX))
    }

    fn is_list_of_next_entry(&self, node: Node) -> bool {
        let Form::Apply(Op::List(_), items) = self.form(node) else {
            return false;
        };
        items
            .first()
            .is_some_and(|item| matches!(self.form(*item), Form::Read { ahead: 0, .. }))
    }
}
