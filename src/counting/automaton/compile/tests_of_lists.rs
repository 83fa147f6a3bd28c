//! Tests that are read from their terms, since one side is a list made from the member, or a place
//! in it.

use itertools::Itertools;

use super::compiler::Compiler;
use super::stream::{Arrival, Stream};
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::Join;
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test};
use crate::counting::value::{Collection, Value};

impl Compiler<'_> {
    pub(super) fn list_test(&mut self, test: Test, left: &Term, right: &Term) -> Option<Node> {
        let holds = match test {
            Test::Equal | Test::NotEqual => self.equality(left, right)?,
            Test::In | Test::NotIn => self.membership(left, right)?,
            Test::Less | Test::AtMost => self.limit_on_value(test, left, right)?,
            _ => return None,
        };
        if matches!(test, Test::NotEqual | Test::NotIn) {
            return Some(self.store.not(holds));
        }
        Some(holds)
    }

    fn equality(&mut self, left: &Term, right: &Term) -> Option<Node> {
        match (left, right) {
            (
                Term::Apply(Op::Measure(Measure::BoxOf), one),
                Term::Apply(Op::Measure(Measure::BoxOf), other),
            ) => self.share_a_box(one.get(1)?.constant()?, other.get(1)?.constant()?),
            (list, Term::Const(wanted)) | (Term::Const(wanted), list)
                if is_list_of_member(list) && !wanted.is_domino() =>
            {
                self.equals_list(list, &wanted.to_entries().ok()?)
            }
            (entry, Term::Const(item)) | (Term::Const(item), entry) if self.offers(Field::Home) => {
                self.is_at_home(entry, item)
            }
            _ => None,
        }
    }

    /// `item in list`, as `has`.
    fn membership(&mut self, item: &Term, list: &Term) -> Option<Node> {
        let Term::Const(value) = item else {
            return None;
        };
        if !is_list_of_member(list) || matches!(value, Value::List(_) | Value::Missing) {
            return None;
        }
        self.list_operator(Measure::Has.into(), &[list.clone(), item.clone()])
    }

    fn share_a_box(&mut self, one: &Value, other: &Value) -> Option<Node> {
        let both: Collection = [one.clone(), other.clone()].into_iter().collect();
        self.measure_of_boxes(
            Measure::ShareBox,
            &Term::Contents,
            &[Term::Const(both.into())],
        )
    }

    /// `it[i] = x`, where x was written at position i.
    fn is_at_home(&mut self, entry: &Term, item: &Value) -> Option<Node> {
        if self.is_in_loop() {
            return None;
        }
        let ahead = entry.position(self.size)?;
        let owner = self.family.pool()?.items.as_written().nth(ahead)?;
        if owner != *item {
            return None;
        }
        self.is_ordered = true;
        Some(self.field_is(ahead, Field::Home, true))
    }

    /// That a list is just these values.
    fn equals_list(&mut self, list: &Term, wanted: &[Value]) -> Option<Node> {
        let stream = self.sure_stream(list)?;
        let length = self.length(&stream);
        let wanted_length = self.store.number(wanted.len());
        let mut tests = vec![self.store.test(Test::Equal, length, wanted_length)];
        if stream.order == Arrival::InOrder {
            tests.extend(self.items_equal(list, 1, wanted)?);
            return Some(self.store.staged_join(Join::All, &tests));
        }
        let unsorted = Value::list(wanted.to_vec());
        let sorted = Reduce::Sorted.apply(&unsorted).ok()?;
        let sorted = sorted.to_entries().ok()?;
        let is_in_its_order = match stream.order {
            Arrival::Ascending => sorted.iter().eq(wanted),
            Arrival::Descending => sorted.iter().rev().eq(wanted),
            Arrival::InOrder | Arrival::Lost => return None,
        };
        if !is_in_its_order {
            return Some(Node::FALSE);
        }
        tests.extend(self.same_items(&stream, &sorted));
        Some(self.store.join(Join::All, &tests))
    }

    /// The tests that the items of a list, from a position on, are these values.
    pub(super) fn items_equal(
        &mut self,
        list: &Term,
        first: i128,
        wanted: &[Value],
    ) -> Option<Vec<Node>> {
        let mut tests = Vec::new();
        for (value, position) in wanted.iter().zip(first..) {
            let item = self.item_at(list, position)?;
            let value = self.store.constant(value.clone());
            tests.push(self.test(Test::Equal, item, value));
        }
        Some(tests)
    }

    /// The tests that a stream has each of these values just as often, and no other.
    fn same_items(&mut self, stream: &Stream, sorted: &[Value]) -> Vec<Node> {
        let allowed: Collection = sorted.iter().cloned().collect();
        let allowed = self.store.constant(allowed.into());
        let has_no_other = self.join_mapped(stream, Join::All, &mut |this, item| {
            this.test(Test::In, item, allowed)
        });
        let mut tests = vec![has_no_other];
        for (times, value) in sorted.iter().dedup_with_count() {
            let times = self.store.number(times);
            let value = self.store.constant(value.clone());
            let found = self.count_equal(stream, value);
            tests.push(self.store.test(Test::Equal, found, times));
        }
        tests
    }
}

fn is_list_of_member(term: &Term) -> bool {
    matches!(term.sort(), Sort::List(_)) && term.reads_member()
}
