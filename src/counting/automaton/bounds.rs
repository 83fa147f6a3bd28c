//! How small and how large a node's value can turn out, which is what decides tests early.

use super::node::{Field, Folds, Form, Join, Node};
use crate::counting::measure::{Function, Op, Reduce};
use crate::counting::number::Number;
use crate::counting::value::{Collection, Exact, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bounds {
    /// `i128::MIN` and `i128::MAX` stand for no bound.
    pub least: i128,
    pub most: i128,
    /// It is a number if it exists, and is never an error. Without this the bounds say nothing.
    pub is_number: bool,
    pub is_whole: bool,
    pub may_miss: bool,
}

/// Bounds beyond this are dropped, so that a bound that has saturated is never taken for a true one.
const FAR: i128 = 1 << 125;

impl Bounds {
    pub const ANYTHING: Bounds = Bounds {
        least: i128::MIN,
        most: i128::MAX,
        is_number: false,
        is_whole: false,
        may_miss: true,
    };
    pub const ANY_WHOLE: Bounds = Bounds::whole(i128::MIN, i128::MAX);

    const fn whole(least: i128, most: i128) -> Bounds {
        Bounds {
            least,
            most,
            is_number: true,
            is_whole: true,
            may_miss: false,
        }
    }

    pub fn of_number(number: &Number) -> Bounds {
        let (least, most) = (
            number.floor().to_i128().unwrap_or(i128::MIN),
            number.ceil().to_i128().unwrap_or(i128::MAX),
        );
        Bounds {
            is_whole: number.is_integer(),
            ..Bounds::whole(least, most)
        }
        .between(least, most)
    }

    pub fn of_items(items: &Collection) -> Bounds {
        let is_whole = items
            .runs()
            .iter()
            .all(|run| run.first.as_integer().is_ok());
        let numbers = items.bounds().map(|(least, most)| Bounds {
            is_whole,
            ..Bounds::of_number(&least).either(Bounds::of_number(&most))
        });
        numbers.unwrap_or(Bounds {
            may_miss: false,
            ..Bounds::ANYTHING
        })
    }

    fn between(self, least: i128, most: i128) -> Bounds {
        Bounds {
            least: if least <= -FAR {
                i128::MIN
            } else {
                least.min(FAR)
            },
            most: if most >= FAR {
                i128::MAX
            } else {
                most.max(-FAR)
            },
            ..self
        }
    }

    fn with(self, other: Bounds) -> Bounds {
        Bounds {
            is_number: self.is_number && other.is_number,
            is_whole: self.is_whole && other.is_whole,
            may_miss: self.may_miss || other.may_miss,
            ..self
        }
    }

    fn either(self, other: Bounds) -> Bounds {
        self.with(other)
            .between(self.least.min(other.least), self.most.max(other.most))
    }

    fn plus(self, other: Bounds) -> Bounds {
        let add = |a: i128, b: i128, none: i128| {
            if a == none || b == none {
                none
            } else {
                a.saturating_add(b)
            }
        };
        self.with(other).between(
            add(self.least, other.least, i128::MIN),
            add(self.most, other.most, i128::MAX),
        )
    }

    fn times(self, other: Bounds) -> Bounds {
        let corners = [self.least, self.most].map(|end| {
            [
                end.saturating_mul(other.least),
                end.saturating_mul(other.most),
            ]
        });
        let (least, most) = corners
            .as_flattened()
            .iter()
            .fold((i128::MAX, i128::MIN), |(least, most), corner| {
                (least.min(*corner), most.max(*corner))
            });
        self.with(other).between(least, most)
    }

    pub fn is_sure_number(&self) -> bool {
        self.is_number && !self.may_miss
    }

    pub fn is_above(&self, number: &Number) -> bool {
        self.least != i128::MIN && Number::from(self.least) > *number
    }

    pub fn is_below(&self, number: &Number) -> bool {
        self.most != i128::MAX && Number::from(self.most) < *number
    }

    pub fn is_at_least(&self, number: &Number) -> bool {
        self.least != i128::MIN && Number::from(self.least) >= *number
    }

    pub fn is_at_most(&self, number: &Number) -> bool {
        self.most != i128::MAX && Number::from(self.most) <= *number
    }
}

impl Folds {
    pub(super) fn bounds(&self, node: Node) -> Bounds {
        self.info(node).bounds
    }

    pub(super) fn may_miss(&self, node: Node) -> bool {
        self.bounds(node).may_miss
            && self
                .inside(node, |_| false)
                .into_iter()
                .any(|part| match self.form(part) {
                    Form::Read { sure, .. } | Form::Until { sure, .. } => !sure,
                    Form::Var(_, bounds) => bounds.may_miss,
                    form => {
                        part == Node::MISSING
                            || matches!(
                                form,
                                Form::Settle(_)
                                    | Form::Call(..)
                                    | Form::Apply(Op::Index | Op::Measure(_) | Op::Reduce(_), _)
                            )
                    }
                })
    }

    pub(super) fn bounds_of(&self, form: &Form) -> Bounds {
        let of = |node: &Node| self.bounds(*node);
        let all = |parts: &[Node], join: fn(Bounds, Bounds) -> Bounds| {
            parts
                .iter()
                .map(of)
                .reduce(join)
                .unwrap_or(Bounds::ANYTHING)
        };
        match form {
            Form::Const(Exact(Value::Number(number))) => Bounds::of_number(number),
            Form::Const(Exact(Value::Missing)) => Bounds {
                may_miss: true,
                ..Bounds::whole(0, 0)
            },
            Form::Const(..) => Bounds {
                may_miss: false,
                ..Bounds::ANYTHING
            },
            Form::Nothing => Bounds::ANY_WHOLE,
            Form::Var(_, bounds) => **bounds,
            Form::Read { field, sure, .. } => Bounds {
                may_miss: !sure,
                ..self.bounds_of_field(*field)
            },
            Form::Delay(_, inner) | Form::Let { body: inner, .. } => of(inner),
            Form::Linear(constant, terms) => terms
                .iter()
                .fold(Bounds::of_number(constant), |sum, (term, factor)| {
                    sum.plus(of(term).times(Bounds::of_number(factor)))
                }),
            Form::If(_, then, otherwise) => of(then).either(of(otherwise)),
            Form::Join(Join::Product, parts) => all(parts, Bounds::times),
            Form::Join(Join::Max, parts) => all(parts, |a, b| {
                a.with(b).between(a.least.max(b.least), a.most.max(b.most))
            }),
            Form::Join(Join::Min, parts) => all(parts, |a, b| {
                a.with(b).between(a.least.min(b.least), a.most.min(b.most))
            }),
            Form::Settle(inner) => Bounds {
                may_miss: true,
                ..of(inner)
            },
            Form::Each(join, body)
            | Form::Scan {
                each: Some((join, body)),
                ..
            } => self.bounds_of_each(*join, of(body)),
            Form::Scan { total, update, .. } => of(update).either(of(total)),
            Form::Until {
                result,
                counts,
                sure,
                ..
            } => {
                let bounds = if *counts {
                    of(result).plus(Bounds::whole(1, self.longest))
                } else {
                    of(result)
                };
                Bounds {
                    may_miss: bounds.may_miss || !sure,
                    ..bounds
                }
            }
            Form::Apply(op, parts) => self.bounds_of_op(*op, parts),
            _ => Bounds::ANYTHING,
        }
    }

    fn bounds_of_field(&self, field: Field) -> Bounds {
        match field {
            Field::Entry => self.entries,
            Field::Repeats | Field::Falls | Field::Fresh | Field::Home | Field::Closes => {
                Bounds::whole(0, 1)
            }
            Field::Seen | Field::Inversions | Field::Cycle | Field::Held(_) => {
                Bounds::whole(0, i128::MAX)
            }
            Field::Step | Field::Direction | Field::Contents => Bounds::ANYTHING,
        }
    }

    fn bounds_of_each(&self, join: Join, body: Bounds) -> Bounds {
        match join {
            Join::Sum => body.times(Bounds::whole(0, self.longest)),
            Join::Product if body.least >= 0 => body.between(
                body.least.min(1),
                if body.most <= 1 { 1 } else { i128::MAX },
            ),
            Join::Max => body.between(i128::MIN, body.most),
            Join::Min => body.between(body.least, i128::MAX),
            Join::Product => body.with(Bounds::ANY_WHOLE).between(i128::MIN, i128::MAX),
            _ => Bounds::ANYTHING,
        }
    }

    /// How many different entries a set can come to hold.
    fn bounds_of_set(&self, set: Node) -> Option<Bounds> {
        let parts = if let Form::Join(Join::Set, parts) = self.form(set) {
            &parts[..]
        } else {
            &[set]
        };
        let mut known = 0;
        for part in parts {
            match self.form(*part) {
                Form::Const(Exact(Value::List(list))) => known = list.entries.len() as i128,
                Form::Each(Join::Set, body) => {
                    let Form::Apply(Op::List(_), item) = self.form(*body) else {
                        return None;
                    };
                    matches!(self.form(*item.first()?), Form::Read { ahead: 0, .. }).then_some(())?
                }
                _ => return None,
            }
        }
        Some(Bounds::whole(known, i128::MAX))
    }

    fn bounds_of_op(&self, op: Op, parts: &[Node]) -> Bounds {
        if let (Op::Reduce(Reduce::Distinct), [set]) = (op, parts) {
            return self.bounds_of_set(*set).unwrap_or(Bounds::ANYTHING);
        }
        let Some(first) = parts
            .first()
            .map(|first| self.bounds(*first))
            .filter(|first| first.is_number)
        else {
            return Bounds::ANYTHING;
        };
        match (
            op,
            parts
                .get(1)
                .and_then(|second| self.as_number(*second)?.to_i128()),
        ) {
            (Op::Modulo, Some(modulus @ 1..)) => {
                first.between(0, modulus - i128::from(first.is_whole))
            }
            (Op::Power, Some(exponent @ 1..=64)) => {
                let power = (1..exponent).fold(first, |power, _| power.times(first));
                power.between(
                    if exponent % 2 == 0 {
                        power.least.max(0)
                    } else {
                        power.least
                    },
                    power.most,
                )
            }
            (Op::Function(Function::Abs), _) => first.between(
                first.least.max(first.most.saturating_neg()).max(0),
                first.most.max(first.least.saturating_neg()),
            ),
            (Op::Function(Function::Floor | Function::Ceil), _) => Bounds {
                is_whole: true,
                ..first
            },
            _ => Bounds::ANYTHING,
        }
    }
}
