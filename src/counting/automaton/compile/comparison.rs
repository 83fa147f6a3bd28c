//! Comparisons that can be put more cheaply: through a model's marks, by remainders, or item by item.

use itertools::Itertools;

use super::super::node::{Field, Form, Join, Node};
use super::Compiler;
use super::stream::Arrival;
use crate::counting::family::Numbers;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Collection, Kind, Value};

impl Compiler<'_> {
    pub(super) fn is_marked(&mut self, ahead: usize, field: Field, wanted: bool) -> Node {
        let mark = self.folds.read(ahead, field, true);
        self.folds.test(
            Test::Equal,
            mark,
            if wanted { Node::ONE } else { Node::ZERO },
        )
    }

    pub(super) fn test(&mut self, test: Test, a: Node, b: Node) -> Node {
        self.by_mark(test, a, b)
            .or_else(|| self.by_remainder(test, a, b))
            .unwrap_or_else(|| self.folds.test(test, a, b))
    }

    /// A comparison of neighbours, which the model can answer without the entries.
    fn by_mark(&mut self, test: Test, a: Node, b: Node) -> Option<Node> {
        let place = |node| {
            if let Form::Read {
                ahead,
                field: Field::Entry,
                sure,
            } = *self.folds.form(node)
            {
                Some((ahead as usize, sure))
            } else {
                None
            }
        };
        let is_equality = matches!(test, Test::Equal | Test::NotEqual);
        let (ahead, sure, field, mark) = match (place(a), place(b)) {
            (Some(left), Some(right)) if left.0 == right.0 && left.1 && is_equality => {
                return Some(if test == Test::Equal {
                    Node::TRUE
                } else {
                    Node::FALSE
                });
            }
            (Some(left), Some(right)) if left.0.abs_diff(right.0) == 1 => {
                let (ahead, sure) = left.max(right);
                match test {
                    Test::Equal | Test::NotEqual if self.offers(Field::Repeats) => {
                        (ahead, sure, Field::Repeats, test == Test::Equal)
                    }
                    // A model that offers this has no equal entries.
                    Test::Less | Test::AtMost if self.offers(Field::Falls) => {
                        (ahead, sure, Field::Falls, left.0 > right.0)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        let read = self.folds.read(ahead, field, sure);
        Some(
            self.folds
                .test(Test::Equal, read, if mark { Node::ONE } else { Node::ZERO }),
        )
    }

    fn by_remainder(&mut self, test: Test, a: Node, b: Node) -> Option<Node> {
        let (node, modulus, is_multiple) = match (test, self.folds.value(b)) {
            (Test::Divides, _)
                if self
                    .folds
                    .as_number(a)
                    .is_some_and(|divisor| !divisor.is_zero()) =>
            {
                (b, a, true)
            }
            (Test::In | Test::NotIn, Some(Value::Kind(kind @ (Kind::Even | Kind::Odd)))) => {
                let is_even = (*kind == Kind::Even) == (test == Test::In);
                (a, self.folds.number(2), is_even)
            }
            _ => return None,
        };
        let bounds = self.folds.bounds(node);
        let remainder =
            (bounds.is_number && bounds.is_whole).then(|| self.folds.deep_modulo(node, modulus))?;
        Some(self.folds.test(
            if is_multiple {
                Test::Equal
            } else {
                Test::NotEqual
            },
            remainder,
            Node::ZERO,
        ))
    }

    /// A test with a list of the member's on one side.
    pub(super) fn list_test(&mut self, test: Test, a: &Term, b: &Term) -> Option<Node> {
        let is_list = |term: &Term| {
            matches!(term.sort(), crate::counting::measure::Sort::List(_)) && term.reads_member()
        };
        let holds = match (test, a, b) {
            (
                Test::Equal | Test::NotEqual,
                Term::Apply(Op::Measure(Measure::BoxOf), one),
                Term::Apply(Op::Measure(Measure::BoxOf), other),
            ) => {
                let both: Collection = [
                    one.get(1)?.constant()?.clone(),
                    other.get(1)?.constant()?.clone(),
                ]
                .into_iter()
                .collect();
                self.of_boxes(
                    Measure::ShareBox,
                    &Term::Contents,
                    &[Term::Const(both.into())],
                )?
            }
            (Test::Equal | Test::NotEqual, list, Term::Const(wanted))
            | (Test::Equal | Test::NotEqual, Term::Const(wanted), list)
                if is_list(list) =>
            {
                self.equals_list(list, &wanted.to_entries().ok()?)?
            }
            (Test::Equal | Test::NotEqual, entry, Term::Const(item))
            | (Test::Equal | Test::NotEqual, Term::Const(item), entry)
                if self.offers(Field::Home) =>
            {
                self.is_at_home(entry, item)?
            }
            (Test::In | Test::NotIn, Term::Const(item), list)
                if is_list(list) && !matches!(item, Value::List(_) | Value::Missing) =>
            {
                self.special(Measure::Has.into(), &[list.clone(), a.clone()])?
            }
            (Test::Less | Test::AtMost, ..) => return self.limit_on_value(test, a, b),
            _ => return None,
        };
        Some(if matches!(test, Test::NotEqual | Test::NotIn) {
            self.folds.not(holds)
        } else {
            holds
        })
    }

    /// `it[i] = x`, where x was written at position i.
    fn is_at_home(&mut self, entry: &Term, item: &Value) -> Option<Node> {
        let at = entry
            .position(self.size)
            .filter(|_| self.hoisted.is_none())?;
        (self.family.pool()?.items.as_written().nth(at)? == *item).then_some(())?;
        self.is_ordered = true;
        Some(self.is_marked(at, Field::Home, true))
    }

    fn equals_list(&mut self, list: &Term, wanted: &[Value]) -> Option<Node> {
        let stream = self.sure_stream(list)?;
        let (size, length) = (
            self.fold(&stream, Join::Sum, &mut |_, _| Node::ONE),
            self.folds.number(wanted.len()),
        );
        let mut tests = vec![self.folds.test(Test::Equal, size, length)];
        if stream.order == Arrival::InOrder {
            for (entry, position) in wanted.iter().zip(1..) {
                let (item, entry) = (
                    self.item_at(list, position)?,
                    self.folds.constant(entry.clone()),
                );
                tests.push(self.test(Test::Equal, item, entry));
            }
            return Some(self.folds.staged(Join::All, &tests));
        }
        let sorted = Reduce::Sorted
            .apply(&Value::list(wanted.to_vec()), self.folds.order.as_deref())
            .ok()?
            .to_entries()
            .ok()?;
        match stream.order {
            Arrival::Ascending if sorted.iter().eq(wanted) => {}
            Arrival::Descending if sorted.iter().rev().eq(wanted) => {}
            Arrival::Lost => return None,
            _ => return Some(Node::FALSE),
        }
        let allowed = self
            .folds
            .constant(sorted.iter().cloned().collect::<Collection>().into());
        tests.push(self.fold(&stream, Join::All, &mut |this, item| {
            this.test(Test::In, item, allowed)
        }));
        for (times, entry) in sorted.iter().dedup_with_count() {
            let (times, entry) = (self.folds.number(times), self.folds.constant(entry.clone()));
            let found = self.count(&stream, &mut |this, item| {
                this.test(Test::Equal, item, entry)
            });
            tests.push(self.folds.test(Test::Equal, found, times));
        }
        Some(self.folds.join(Join::All, &tests))
    }

    /// `value < c` and its like on `numbers`, by length and then digit by digit.
    fn limit_on_value(&mut self, test: Test, a: &Term, b: &Term) -> Option<Node> {
        let is_value = |term: &Term| matches!(term, Term::Apply(Op::Measure(Measure::Value), list) if matches!(list[..], [Term::Entries(_)]));
        (self.family.downcast::<Numbers>().is_some()
            && self.hoisted.is_none()
            && is_value(a) != is_value(b))
        .then_some(())?;
        let digits = a
            .constant()
            .or(b.constant())?
            .as_number()
            .ok()?
            .to_natural()?
            .to_radix_be(10);
        // What is built is `value < c`, or `value <= c` if equal digits are to pass.
        let mut rest = if (test == Test::AtMost) == is_value(a) {
            Node::TRUE
        } else {
            Node::FALSE
        };
        for digit in digits.iter().rev() {
            let (entry, digit) = (
                self.folds.read(0, Field::Entry, false),
                self.folds.number(i64::from(*digit)),
            );
            let (less, same, later) = (
                self.test(Test::Less, entry, digit),
                self.test(Test::Equal, entry, digit),
                self.folds.delay(1, rest),
            );
            let tied = self.folds.and(same, later);
            rest = self.folds.or(less, tied);
        }
        self.is_ordered = true;
        let (as_long, longer) = (
            self.folds.exists(digits.len() - 1),
            self.folds.exists(digits.len()),
        );
        let within = self.folds.choose(as_long, rest, Node::TRUE);
        let below = self.folds.choose(longer, Node::FALSE, within);
        Some(if is_value(a) {
            below
        } else {
            self.folds.not(below)
        })
    }
}
