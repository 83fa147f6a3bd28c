//! Applies any operator to nodes. One that has no rule of its own is kept as it is, and evaluated
//! by its plain definition once its arguments are known.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::form::{Form, Join};
use super::node::{Node, Nodes};
use super::store::Store;
use crate::counting::budget;
use crate::counting::measure::{Op, Reduce};
use crate::counting::number::Number;
use crate::counting::value::{ListStyle, Value};

impl Store {
    pub(super) fn apply(&mut self, op: Op, parts: &[Node]) -> Node {
        match self.apply_by_rule(op, parts) {
            Some(node) => node,
            None => self.apply_plainly(op, parts.into()),
        }
    }

    /// A list in brackets.
    pub(super) fn list(&mut self, entries: &[Node]) -> Node {
        self.apply(Op::List(ListStyle::Brackets), entries)
    }

    fn apply_by_rule(&mut self, op: Op, parts: &[Node]) -> Option<Node> {
        match (op, parts) {
            (Op::Add, _) => Some(self.join(Join::Sum, parts)),
            (Op::Multiply, _) => Some(self.product(parts)),
            (Op::And, _) => Some(self.join(Join::All, parts)),
            (Op::Or, _) => Some(self.join(Join::Any, parts)),
            (Op::Not, [inner]) => Some(self.not(*inner)),
            (Op::If, [test, then, otherwise]) => Some(self.choose(*test, *then, *otherwise)),
            (Op::Negate, [inner]) => Some(self.linear(Number::ZERO, [(*inner, Number::from(-1))])),
            (Op::Divide, [dividend, divisor]) => self.divide_by_constant(*dividend, *divisor),
            (Op::Modulo, [dividend, modulus]) => Some(self.modulo(*dividend, *modulus)),
            (Op::Test(test), [left, right]) => Some(self.test(test, *left, *right)),
            (Op::Part { part, parts }, [whole]) => {
                let entries = self.entries_of_list(*whole)?;
                (entries.len() == parts).then(|| entries[part])
            }
            (Op::Index, [whole, index]) => self.entry_at(*whole, *index),
            (Op::Reduce(Reduce::Unique), [bag]) if self.has_repeat(*bag) => Some(Node::FALSE),
            _ => None,
        }
    }

    fn divide_by_constant(&mut self, dividend: Node, divisor: Node) -> Option<Node> {
        if self.as_number(divisor)?.is_zero() {
            return None;
        }
        let reciprocal = self.apply_plainly(Op::Divide, smallvec![Node::ONE, divisor]);
        Some(self.product(&[dividend, reciprocal]))
    }

    /// The entries of a list that is written out, if all are sure to exist. One that did not would
    /// take the whole list with it.
    fn entries_of_list(&self, list: Node) -> Option<&Nodes> {
        let Form::Apply(Op::List(_), entries) = self.form(list) else {
            return None;
        };
        let may_miss = entries.iter().any(|entry| self.may_miss(*entry));
        if may_miss { None } else { Some(entries) }
    }

    /// `list[index]`, where the list is written out and the index is a known integer.
    fn entry_at(&self, list: Node, index: Node) -> Option<Node> {
        let entries = self.entries_of_list(list)?;
        let index = self.as_number(index).filter(|index| index.is_integer())?;
        // Indexing the list of places leaves the rules for an index with the plain definition.
        let places = Value::list((0..entries.len()).map(Value::number));
        let place = Op::Index.apply(&[places, Value::Number(index.clone())]);
        match place.ok().and_then(|place| place.to_i128()) {
            Some(place) => Some(entries[place as usize]),
            None => Some(Node::MISSING),
        }
    }

    /// Whether the part of a bag that is already known holds some entry twice.
    fn has_repeat(&self, bag: Node) -> bool {
        let Form::Join(Join::Bag, parts) = self.form(bag) else {
            return false;
        };
        let mut known = parts
            .iter()
            .filter_map(|part| self.value(*part)?.to_entries().ok());
        known.any(|sorted| sorted.windows(2).any(|pair| pair[0] == pair[1]))
    }

    /// Applies an operator by the rules that hold for all of them: constants are worked out, and an
    /// error or a missing value spreads, though a test of a missing value is false.
    pub(super) fn apply_plainly(&mut self, op: Op, parts: Nodes) -> Node {
        if let Some(values) = self.values(&parts) {
            return self.outcome(op.apply(&values));
        }
        match self.first_undefined(&parts) {
            Some(Node::MISSING) if op.is_test() => return Node::FALSE,
            Some(undefined) => return undefined,
            None => {}
        }
        match self.apply_in_branches(op, &parts) {
            Some(node) => node,
            None => self.intern(Form::Apply(op, parts)),
        }
    }

    /// The values of some nodes, if all are constants.
    fn values(&self, parts: &[Node]) -> Option<SmallVec<[Value; 3]>> {
        parts
            .iter()
            .map(|part| self.value(*part).cloned())
            .collect()
    }

    /// Takes an operator into the branches of its one open part, which is an `if` or a linear
    /// function of one. A branch that is known then keeps only the result, and more states merge.
    fn apply_in_branches(&mut self, op: Op, parts: &[Node]) -> Option<Node> {
        let open = parts
            .iter()
            .positions(|part| !self.is_constant(*part))
            .exactly_one()
            .ok()?;
        let (inner, line) = match self.form(parts[open]) {
            Form::Linear(constant, terms) if terms.len() == 1 => {
                let (inner, factor) = &terms[0];
                (*inner, Some((constant.clone(), factor.clone())))
            }
            _ => (parts[open], None),
        };
        let Form::If(test, then, otherwise) = *self.form(inner) else {
            return None;
        };
        if !self.is_constant(then) && !self.is_constant(otherwise) {
            return None;
        }
        let then = self.apply_to_branch(op, parts, open, then, line.clone());
        let otherwise = self.apply_to_branch(op, parts, open, otherwise, line);
        Some(self.choose(test, then, otherwise))
    }

    /// Applies `op` with a branch at the place `open`, first put through `line`, which is a
    /// constant and a factor.
    fn apply_to_branch(
        &mut self,
        op: Op,
        parts: &[Node],
        open: usize,
        branch: Node,
        line: Option<(Number, Number)>,
    ) -> Node {
        let mut parts = Nodes::from(parts);
        parts[open] = match line {
            Some((constant, factor)) => self.linear(constant, [(branch, factor)]),
            None => branch,
        };
        budget::deeper(|| self.apply(op, &parts))
    }

    /// A call of the store's nth callable, which is made once the arguments are known.
    pub(super) fn call(&mut self, callable: usize, arguments: Nodes) -> Node {
        if let Some(values) = self.values(&arguments) {
            return self.outcome(self.callables[callable].call(&values));
        }
        if let Some(failed) = arguments.iter().find(|argument| self.is_fail(**argument)) {
            return *failed;
        }
        self.intern(Form::Call(callable, arguments))
    }
}
