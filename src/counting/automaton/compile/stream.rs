//! Streams: lists that are never built, but whose items are joined as the member arrives.

use itertools::Itertools;

use super::compiler::{Compiler, Hoisted};
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::{Form, Join, Scan};
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;

/// No list is written out with more items than this.
pub(super) const MOST_ITEMS: usize = 20_000;

#[derive(Clone, Default)]
pub(super) struct Stream {
    pub listed: Vec<Item>,
    /// After those, an item that starts at each entry.
    pub each: Option<Item>,
    /// With this, `each` is in terms of a running total.
    pub running: Option<RunningTotal>,
    /// The measures of the whole member that `each` uses.
    pub hoisted: Vec<Hoisted>,
    pub order: Arrival,
    /// Its nth item starts at the nth entry, and it holds as much as the member does.
    pub is_dense: bool,
}

/// An item that is in the list if its guard holds.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub guard: Node,
    pub value: Node,
}

/// A total that starts at 0.
#[derive(Clone, Copy)]
pub(super) struct RunningTotal {
    pub var: Node,
    /// The total after the next entry, in terms of `var`.
    pub update: Node,
}

/// How the list is ordered, beside the order in which its items arrive.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Arrival {
    #[default]
    InOrder,
    Ascending,
    Descending,
    /// It was made from a sorted list, so its order cannot be told from its items.
    Lost,
}

impl Item {
    pub fn always(value: Node) -> Item {
        Item {
            guard: Node::TRUE,
            value,
        }
    }
}

impl Stream {
    /// Just these values.
    pub fn of(values: impl IntoIterator<Item = Node>) -> Stream {
        Stream::of_items(values.into_iter().map(Item::always).collect())
    }

    pub fn of_items(listed: Vec<Item>) -> Stream {
        Stream {
            listed,
            ..Stream::default()
        }
    }

    /// One value for every entry.
    pub fn at_each(value: Node) -> Stream {
        Stream {
            each: Some(Item::always(value)),
            is_dense: true,
            ..Stream::default()
        }
    }

    /// The node of every item, with `each` once.
    pub fn values(&self) -> impl Iterator<Item = Node> {
        self.listed.iter().chain(&self.each).map(|item| item.value)
    }
}

/// Makes a node from the node of one item.
type OfItem<'f, C> = &'f mut dyn FnMut(&mut C, Node) -> Node;

impl Compiler<'_> {
    /// One field of every entry.
    pub(super) fn field_stream(&mut self, field: Field) -> Stream {
        Stream::at_each(self.store.read(0, field, true))
    }

    /// The join of the items.
    pub(super) fn join_items(&mut self, stream: &Stream, join: Join) -> Node {
        self.join_mapped(stream, join, &mut |_, item| item)
    }

    /// The number of items.
    pub(super) fn length(&mut self, stream: &Stream) -> Node {
        self.join_mapped(stream, Join::Sum, &mut |_, _| Node::ONE)
    }

    /// The list of the items, as a chain, a bag or a set.
    pub(super) fn gather(&mut self, stream: &Stream, join: Join) -> Node {
        self.join_mapped(stream, join, &mut |this, item| this.store.list(&[item]))
    }

    /// How many items are true.
    pub(super) fn count_true(&mut self, stream: &Stream) -> Node {
        self.count(stream, &mut |_, item| item)
    }

    /// How many items equal `wanted`.
    pub(super) fn count_equal(&mut self, stream: &Stream, wanted: Node) -> Node {
        self.count(stream, &mut |this, item| {
            this.test(Test::Equal, item, wanted)
        })
    }

    /// How many items pass a test.
    pub(super) fn count(&mut self, stream: &Stream, test: OfItem<Self>) -> Node {
        self.join_mapped(stream, Join::Sum, &mut |this, item| {
            let passes = test(this, item);
            this.store.choose(passes, Node::ONE, Node::ZERO)
        })
    }

    /// Joins what `make` makes of each item. One whose guard fails gives the join's identity.
    pub(super) fn join_mapped(&mut self, stream: &Stream, join: Join, make: OfItem<Self>) -> Node {
        let identity = self.store.identity(join);
        let mut guarded = |this: &mut Self, item: &Item| {
            let made = make(this, item.value);
            this.store.choose(item.guard, made, identity)
        };
        let mut parts = stream
            .listed
            .iter()
            .map(|item| guarded(self, item))
            .collect_vec();
        if let Some(each) = &stream.each {
            let body = guarded(self, each);
            parts.push(self.loop_over(stream, join, body));
        }
        self.store.staged_join(join, &parts)
    }

    /// The join of `body` at every entry, inside the bindings that it needs.
    fn loop_over(&mut self, stream: &Stream, join: Join, body: Node) -> Node {
        let mut node = match stream.running {
            Some(running) => self.scan(running, join, body),
            None => self.store.each(join, body),
        };
        for hoisted in &stream.hoisted {
            node = self.store.bind(hoisted.var, hoisted.value, node);
        }
        node
    }

    /// The join of `body` at every value of a running total.
    fn scan(&mut self, running: RunningTotal, join: Join, body: Node) -> Node {
        let update = match self.period(body, running.var) {
            Some(period) => self.store.deep_modulo(running.update, period),
            None => running.update,
        };
        self.store.intern(Form::Scan(Scan {
            total: Node::ZERO,
            var: running.var,
            update,
            each: Some((join, body)),
        }))
    }

    /// A modulus by which a running total can be reduced without the body seeing any difference.
    /// The first modulus in the body is tried: adding it to the total must leave the same node.
    fn period(&mut self, body: Node, total: Node) -> Option<Node> {
        let parts = self.store.all_inside(body);
        let modulus = parts.into_iter().find_map(|part| self.modulus_of(part))?;
        let number = self.store.as_number(modulus)?;
        if !number.is_integer() || *number <= Number::ZERO {
            return None;
        }
        let later = self.store.join(Join::Sum, &[total, modulus]);
        if !self.store.bounds(total).is_whole {
            return None;
        }
        // A body simplified for totals that are never negative stays right, as no remainder is.
        let body_later = self.store.substitute(body, total, later);
        (body_later == body).then_some(modulus)
    }

    fn modulus_of(&self, node: Node) -> Option<Node> {
        match self.store.form(node) {
            Form::Apply(Op::Modulo, sides) => sides.last().copied(),
            _ => None,
        }
    }
}
