//! Tests of single values that can be put more cheaply: through a model's fields, or by remainders.

use super::compiler::Compiler;
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::Form;
use crate::counting::automaton::node::Node;
use crate::counting::measure::Test;
use crate::counting::value::{Kind, Value};

/// A read of a whole entry, as in `Form::Read`.
#[derive(Clone, Copy)]
struct EntryRead {
    ahead: u32,
    sure: bool,
}

impl Compiler<'_> {
    pub(super) fn test(&mut self, test: Test, left: Node, right: Node) -> Node {
        self.test_by_field(test, left, right)
            .or_else(|| self.test_by_remainder(test, left, right))
            .unwrap_or_else(|| self.store.test(test, left, right))
    }

    /// Whether a field that is 1 or 0 is as wanted, at an entry that is known to exist.
    pub(super) fn field_is(&mut self, ahead: usize, field: Field, wanted: bool) -> Node {
        let bit = self.store.read(ahead, field, true);
        self.store.test(Test::Equal, bit, Node::bit(wanted))
    }

    /// A comparison of neighbours, which the model can answer without the entries.
    fn test_by_field(&mut self, test: Test, left: Node, right: Node) -> Option<Node> {
        let left = self.as_entry_read(left)?;
        let right = self.as_entry_read(right)?;
        let is_equality = matches!(test, Test::Equal | Test::NotEqual);
        if left.ahead == right.ahead && left.sure && is_equality {
            return Some(Node::truth(test == Test::Equal));
        }
        if left.ahead.abs_diff(right.ahead) != 1 {
            return None;
        }
        let is_left_later = left.ahead > right.ahead;
        let (field, wanted) = match test {
            Test::Equal | Test::NotEqual if self.offers(Field::Repeats) => {
                (Field::Repeats, test == Test::Equal)
            }
            // A model that offers this has no equal entries.
            Test::Less | Test::AtMost if self.offers(Field::Falls) => (Field::Falls, is_left_later),
            _ => return None,
        };
        let later = if is_left_later { left } else { right };
        let bit = self.store.read(later.ahead as usize, field, later.sure);
        Some(self.store.test(Test::Equal, bit, Node::bit(wanted)))
    }

    fn as_entry_read(&self, node: Node) -> Option<EntryRead> {
        match *self.store.form(node) {
            Form::Read {
                ahead,
                field: Field::Entry,
                sure,
            } => Some(EntryRead { ahead, sure }),
            _ => None,
        }
    }

    /// `divides`, `even` and `odd` on an integer, for which only its remainder need be kept.
    fn test_by_remainder(&mut self, test: Test, left: Node, right: Node) -> Option<Node> {
        match (test, self.store.value(right)) {
            (Test::Divides, _) if !self.store.as_number(left)?.is_zero() => {
                self.remainder_is_zero(right, left, true)
            }
            (Test::In | Test::NotIn, Some(Value::Kind(kind @ (Kind::Even | Kind::Odd)))) => {
                let wants_even = (*kind == Kind::Even) == (test == Test::In);
                let two = self.store.number(2);
                self.remainder_is_zero(left, two, wants_even)
            }
            _ => None,
        }
    }

    /// That an integer leaves no remainder or, if that is not `wanted`, that it leaves one.
    fn remainder_is_zero(&mut self, integer: Node, modulus: Node, wanted: bool) -> Option<Node> {
        if !self.store.bounds(integer).is_integer() {
            return None;
        }
        let remainder = self.store.deep_modulo(integer, modulus);
        let test = if wanted { Test::Equal } else { Test::NotEqual };
        Some(self.store.test(test, remainder, Node::ZERO))
    }
}
