//! Picks one item from a list by its position, which counts from 1, or from the end if negative.

use super::compiler::Compiler;
use super::stream::Item;
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::{Form, Until};
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::number::Number;

impl Compiler<'_> {
    /// `list[index]`. If the index depends on the member, every entry is held until it is known.
    pub(super) fn index(&mut self, list: &Term, index: &Term) -> Option<Node> {
        const MOST_HELD: usize = 64;
        const BURDEN_OF_AN_ENTRY: f64 = 8.0;
        if !list.reads_member() {
            return None;
        }
        let index = self.node(index)?;
        if let Some(position) = self.store.as_number(index).and_then(Number::to_i128) {
            return self.item_at(list, position);
        }
        if !self.store.bounds(index).is_number {
            return None;
        }
        let entries = self
            .written_out(list)
            .filter(|entries| entries.len() <= MOST_HELD)?;
        self.burden *= BURDEN_OF_AN_ENTRY.powi(entries.len() as i32);
        let whole = self.store.list(&entries);
        Some(self.store.apply(Op::Index, &[whole, index]))
    }

    pub(super) fn item_at(&mut self, list: &Term, position: i128) -> Option<Node> {
        self.is_ordered = true;
        let is_member = self.is_whole_member(list);
        if is_member && let Some(size) = self.size {
            return Some(self.entry_of_known_size(size, position));
        }
        if let Term::Apply(Op::Measure(Measure::Sums), summed) = list
            && position >= 1
        {
            return self.partial_sum_at(summed.first()?, position);
        }
        let stream = self.sure_stream(list)?;
        if let Some(each) = stream.each
            && stream.is_dense
            && stream.hoisted.is_empty()
        {
            return self.dense_item_at(each, position, is_member);
        }
        let entries = self.written_out(list)?;
        let whole = self.store.list(&entries);
        let position = self.store.number(position);
        Some(self.store.apply(Op::Index, &[whole, position]))
    }

    fn entry_of_known_size(&mut self, size: usize, position: i128) -> Node {
        let ahead = if position < 0 {
            size as i128 + position
        } else {
            position - 1
        };
        match usize::try_from(ahead) {
            Ok(ahead) if ahead < size => self.store.read(ahead, Field::Entry, true),
            _ => Node::MISSING,
        }
    }

    /// `sums(list)[position]`, as the sum of a slice.
    fn partial_sum_at(&mut self, list: &Term, position: i128) -> Option<Node> {
        let last = self.item_at(list, position)?;
        let slice = Term::of(
            Op::Slice,
            [list.clone(), Term::number(1), Term::number(position)],
        );
        let sum = self.reduce(Reduce::Sum, &slice)?;
        // Zero times the last item makes the sum missing when the list is too short.
        Some(
            self.store
                .linear(Number::ZERO, [(sum, Number::ONE), (last, Number::ZERO)]),
        )
    }

    /// An item of a list that has one at each entry, and whose length is not known.
    fn dense_item_at(&mut self, each: Item, position: i128, is_member: bool) -> Option<Node> {
        let places = u16::try_from(position.unsigned_abs()).ok()?;
        let is_here = match each.guard {
            Node::TRUE => self.store.exists(0),
            guard => guard,
        };
        Some(match position {
            0 => Node::MISSING,
            1.. if is_member => self
                .store
                .read(usize::from(places) - 1, Field::Entry, false),
            1.. => {
                let item = self.store.choose(is_here, each.value, Node::MISSING);
                self.store.shift(item, i64::from(places) - 1)
            }
            _ => self.item_from_end(each.value, is_here, places.into()),
        })
    }

    /// The item at the first entry from which the list has just `places` items to go.
    fn item_from_end(&mut self, item: Node, is_here: Node, places: i64) -> Node {
        let has_enough = self.store.shift(is_here, places - 1);
        let has_more = self.store.shift(is_here, places);
        let has_no_more = self.store.not(has_more);
        let stop = self.store.and(has_enough, has_no_more);
        self.store.intern(Form::Until(Until {
            stop,
            result: item,
            counts: false,
            sure: false,
        }))
    }
}
