//! Bounds on a largest or a least value. `max <= c` says that every value is at most c, and
//! `max >= c` that some value is at least c, so neither needs the running maximum in its state.

use super::form::{Form, Join, Scan};
use super::node::{Node, Nodes};
use super::store::Store;
use crate::counting::budget;

/// A largest or a least of values that all exist.
#[derive(Clone, Copy)]
pub(super) struct Extreme {
    /// `Join::Max` or `Join::Min`.
    pub join: Join,
    /// The node that joins the values.
    values: Node,
}

/// Makes the test of one value.
type ValueTest<'a> = &'a mut dyn FnMut(&mut Store, Node) -> Node;

impl Store {
    pub(super) fn as_extreme(&self, node: Node) -> Option<Extreme> {
        let values = match *self.form(node) {
            Form::MissingIfEmpty(inner) => inner,
            _ => node,
        };
        let is_wrapped = values != node;
        let mut part = values;
        let join = loop {
            match *self.form(part) {
                Form::Each(join, _)
                | Form::Join(join, _)
                | Form::Scan(Scan {
                    each: Some((join, _)),
                    ..
                }) => break join,
                Form::Delay(_, inner) | Form::Let { body: inner, .. } if is_wrapped => part = inner,
                _ => return None,
            }
        };
        if !join.is_extreme() || self.bounds(values).may_miss {
            return None;
        }
        Some(Extreme { join, values })
    }

    /// That there is a value at all, and that every value passes the test, or else some value.
    pub(super) fn bound_on_extreme(
        &mut self,
        extreme: Extreme,
        is_on_every_value: bool,
        test: ValueTest,
    ) -> Node {
        let has_value = self.test_values(extreme, Join::Any, &mut |_, _| Node::TRUE);
        let quantifier = if is_on_every_value {
            Join::All
        } else {
            Join::Any
        };
        let passes = self.test_values(extreme, quantifier, test);
        self.and(has_value, passes)
    }

    /// The same node with each value replaced by its test, and the extreme by the quantifier.
    fn test_values(&mut self, extreme: Extreme, quantifier: Join, test: ValueTest) -> Node {
        let mut recurse = |store: &mut Store, values| {
            let inner = Extreme { values, ..extreme };
            budget::deeper(|| store.test_values(inner, quantifier, test))
        };
        match self.form(extreme.values).clone() {
            Form::Nothing => self.identity(quantifier),
            Form::Join(join, parts) if join == extreme.join => {
                let parts: Nodes = parts.iter().map(|part| recurse(self, *part)).collect();
                self.join(quantifier, &parts)
            }
            Form::Each(join, body) if join == extreme.join => {
                let body = recurse(self, body);
                self.each(quantifier, body)
            }
            Form::Scan(
                scan @ Scan {
                    each: Some((join, body)),
                    ..
                },
            ) if join == extreme.join => {
                let each = Some((quantifier, recurse(self, body)));
                self.intern(Form::Scan(Scan { each, ..scan }))
            }
            Form::Delay(entries, part) => {
                let part = recurse(self, part);
                self.delay(entries, part)
            }
            Form::Let { var, value, body } => {
                let body = recurse(self, body);
                self.bind(var, value, body)
            }
            Form::If(guard, then, otherwise) => {
                let then = recurse(self, then);
                let otherwise = recurse(self, otherwise);
                self.choose(guard, then, otherwise)
            }
            _ => test(self, extreme.values),
        }
    }
}
