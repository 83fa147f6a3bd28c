//! Makes a node from another by replacing parts of it. The result goes through the constructors, so
//! it is simplified again from the bottom up.

use rustc_hash::FxHashMap;

use super::form::{Form, Scan, Until};
use super::node::{Node, Nodes};
use super::store::{Dependence, Store};
use crate::counting::budget;

/// So many parts are as much work to rebuild as a node is.
const PARTS_PER_NODE: u64 = 3;

impl Store {
    /// Replaces each outermost part that `replace` has a node for. A shared part is visited once,
    /// so the cost is the number of different nodes inside.
    pub(super) fn rewrite(
        &mut self,
        node: Node,
        replace: &mut impl FnMut(&mut Store, Node) -> Option<Node>,
    ) -> Node {
        self.rewrite_part(node, &mut FxHashMap::default(), replace)
    }

    fn rewrite_part(
        &mut self,
        node: Node,
        done: &mut FxHashMap<Node, Node>,
        replace: &mut impl FnMut(&mut Store, Node) -> Option<Node>,
    ) -> Node {
        if let Some(known) = done.get(&node) {
            return *known;
        }
        if let Some(replacement) = replace(self, node) {
            return replacement;
        }
        let mut visit = |store: &mut Store, part| store.rewrite_part(part, done, replace);
        let result = budget::deeper(|| self.rebuild(node, &mut visit));
        done.insert(node, result);
        result
    }

    /// A node of the same form with each part changed. A branch that is not taken is left alone.
    pub(super) fn rebuild(
        &mut self,
        node: Node,
        change: &mut impl FnMut(&mut Store, Node) -> Node,
    ) -> Node {
        let form = self.form(node).clone();
        self.rebuilt += 1;
        if let Form::If(test, mut then, mut otherwise) = form {
            let test = change(self, test);
            if test != Node::FALSE {
                then = change(self, then);
            }
            if test != Node::TRUE {
                otherwise = change(self, otherwise);
            }
            return self.choose(test, then, otherwise);
        }
        let before = form.parts();
        self.rebuilt += before.len() as u64 / PARTS_PER_NODE;
        let parts: Nodes = before.iter().map(|part| change(self, *part)).collect();
        if parts == before {
            return node;
        }
        self.with_parts(form, parts)
    }

    /// The node of a form with other parts, which are in the order of `Form::parts`.
    fn with_parts(&mut self, form: Form, parts: Nodes) -> Node {
        match (form, &parts[..]) {
            (Form::Delay(entries, _), &[inner]) => self.delay(entries, inner),
            (Form::MissingIfEmpty(_), &[extreme]) => self.missing_if_empty(extreme),
            (Form::Each(join, _), &[body]) => self.each(join, body),
            (Form::Linear(constant, terms), _) => {
                let factors = terms.into_iter().map(|(_, factor)| factor);
                self.linear(constant, parts.into_iter().zip(factors))
            }
            (Form::Join(join, _), _) => self.join(join, &parts),
            (Form::Apply(op, _), _) => self.apply(op, &parts),
            (Form::Call(callable, _), _) => self.call(callable, parts),
            (Form::Until(until), &[stop, result]) => self.intern(Form::Until(Until {
                stop,
                result,
                ..until
            })),
            (Form::Let { var, .. }, &[value, body]) => self.bind(var, value, body),
            (Form::Scan(scan), &[total, update, ref body @ ..]) => {
                let each = scan.each.map(|(join, _)| (join, body[0]));
                self.intern(Form::Scan(Scan {
                    total,
                    update,
                    each,
                    ..scan
                }))
            }
            (without_parts, _) => self.intern(without_parts),
        }
    }

    /// `body`, with `var` standing for `value`. The value is put in once it is known.
    pub(super) fn bind(&mut self, var: Node, value: Node, body: Node) -> Node {
        if !self.may_use(body, var) {
            return body;
        }
        if self.info(value).depends == Dependence::Constant {
            return self.substitute(body, var, value);
        }
        self.intern(Form::Let { var, value, body })
    }

    /// `node`, with `value` in place of `var`.
    pub(super) fn substitute(&mut self, node: Node, var: Node, value: Node) -> Node {
        self.rewrite(node, &mut |store, part| {
            if part == var {
                return Some(value);
            }
            (!store.may_use(part, var)).then_some(part)
        })
    }

    /// False only if the variable is not in the node.
    fn may_use(&self, node: Node, var: Node) -> bool {
        self.info(node).vars & self.info(var).vars != 0
    }
}
