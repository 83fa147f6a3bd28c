//! Constructors that simplify `not`, `and`, `or` and `if`.

use smallvec::smallvec;

use super::form::{Form, Join};
use super::node::Node;
use super::store::{Dependence, Store};
use crate::counting::measure::Op;

impl Store {
    /// Cancels a double negation, and takes one into a loop by De Morgan's laws.
    pub(super) fn not(&mut self, node: Node) -> Node {
        match *self.form(node) {
            Form::Apply(Op::Not, ref inner) => inner[0],
            Form::Each(Join::All, body) => {
                let denied = self.not(body);
                self.each(Join::Any, denied)
            }
            Form::Each(Join::Any, body) => {
                let denied = self.not(body);
                self.each(Join::All, denied)
            }
            _ => self.apply_plainly(Op::Not, smallvec![node]),
        }
    }

    pub(super) fn and(&mut self, one: Node, other: Node) -> Node {
        self.join(Join::All, &[one, other])
    }

    pub(super) fn or(&mut self, one: Node, other: Node) -> Node {
        self.join(Join::Any, &[one, other])
    }

    /// `if test then .. else ..`, as `and` or `or` where a branch is a truth value.
    pub(super) fn choose(&mut self, test: Node, then: Node, otherwise: Node) -> Node {
        match (test, then, otherwise) {
            (Node::TRUE, ..) => then,
            (Node::FALSE, ..) => otherwise,
            // Any other constant is no truth value, and `not` has the error for it.
            _ if self.info(test).depends == Dependence::Constant => self.not(test),
            _ if then == otherwise => then,
            // It is no truth value, and in an `and` it would hide an error of the test.
            (_, Node::NOTHING, _) | (_, _, Node::NOTHING) => {
                self.intern(Form::If(test, then, otherwise))
            }
            (_, _, Node::FALSE) => self.and(test, then),
            (_, Node::TRUE, _) => self.or(test, otherwise),
            (_, Node::FALSE, _) | (_, _, Node::TRUE) => {
                let denied = self.not(test);
                self.choose(denied, otherwise, then)
            }
            _ => self.intern(Form::If(test, then, otherwise)),
        }
    }
}
