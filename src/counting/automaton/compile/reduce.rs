//! Reductions of a list: `sum`, `max`, `distinct`, and what binders do.

use itertools::Itertools;

use super::compiler::Compiler;
use super::runs::MOST_VALUES;
use super::stream::{Arrival, Item, Stream};
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::Join;
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Op, Reduce, Term, Test};

impl Compiler<'_> {
    pub(super) fn reduce(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        self.reduce_by_fields(reduce, list)
            .or_else(|| self.reduce_stream(reduce, list))
            .or_else(|| self.reduce_item_by_item(reduce, list))
    }

    /// `distinct` and its like, where the model says which entries are new, so that no set of them
    /// is kept.
    fn reduce_by_fields(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        if self.is_in_loop() {
            return None;
        }
        match (reduce, list) {
            (Reduce::Max, Term::Apply(Op::Reduce(Reduce::Shape), inner))
                if matches!(inner[..], [Term::Entries(_)]) =>
            {
                self.largest_multiplicity()
            }
            (Reduce::Distinct, _) => {
                let are_new = self.are_entries_new(list)?;
                Some(self.count_true(&are_new))
            }
            (Reduce::Unique, _) => {
                let are_new = self.are_entries_new(list)?;
                let names_one_twice =
                    matches!(list, Term::Apply(_, entries) if Some(entries.len()) != self.size);
                if names_one_twice {
                    return Some(Node::FALSE);
                }
                Some(self.join_items(&are_new, Join::All))
            }
            _ => None,
        }
    }

    /// `max(shape)`: one more than the most times that any entry has been seen before.
    fn largest_multiplicity(&mut self) -> Option<Node> {
        if !self.offers(Field::Seen) {
            return None;
        }
        let seen = self.field_stream(Field::Seen);
        let most = self.join_mapped(&seen, Join::Max, &mut |this, seen| {
            this.store.join(Join::Sum, &[seen, Node::ONE])
        });
        Some(self.store.missing_if_empty(most))
    }

    /// For each entry, whether it is the first of its value, if `list` holds just the entries.
    fn are_entries_new(&mut self, list: &Term) -> Option<Stream> {
        if !self.covers_entries(list) {
            return None;
        }
        if self.offers.is_grouped {
            return Some(Stream::at_each(self.field_is(0, Field::Repeats, false)));
        }
        if self.offers(Field::Fresh) {
            return Some(Stream::at_each(self.field_is(0, Field::Fresh, true)));
        }
        None
    }

    /// Whether a list holds every entry and nothing else, though perhaps more than once.
    fn covers_entries(&self, list: &Term) -> bool {
        let Term::Apply(Op::List(_), entries) = list else {
            return matches!(list, Term::Entries(_));
        };
        let Some(size) = self.size else { return false };
        let positions = entries.iter().map(|entry| entry.position(self.size));
        positions.sorted().dedup().eq((0..size).map(Some))
    }

    fn reduce_stream(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        if reduce == Reduce::Size {
            if let Some(size) = self.box_size(list) {
                return Some(size);
            }
            let stream = self.sure_stream(list)?;
            return Some(self.length(&stream));
        }
        if reduce == Reduce::Shape
            && let Some(multiplicities) = self.multiplicities(list)
        {
            let ascending = self.gather(&multiplicities, Join::Bag);
            return Some(self.reversed(ascending));
        }
        let stream = self.stream(list)?;
        match reduce {
            Reduce::Count => Some(self.count_true(&stream)),
            Reduce::Distinct => Some(self.reduce_gathered(reduce, &stream, Join::Set)),
            Reduce::Unique | Reduce::Shape | Reduce::Sorted => {
                Some(self.reduce_gathered(reduce, &stream, Join::Bag))
            }
            Reduce::List => self.whole_list(&stream),
            Reduce::Reverse | Reduce::Filter => {
                let whole = self.whole_list(&stream)?;
                Some(self.store.apply(reduce.into(), &[whole]))
            }
            _ => Some(self.reduce_by_join(&stream, join_of(reduce)?)),
        }
    }

    fn reduce_by_join(&mut self, stream: &Stream, join: Join) -> Node {
        let joined = self.join_items(stream, join);
        if join.is_extreme() {
            return self.store.missing_if_empty(joined);
        }
        joined
    }

    /// Keeps the set or the bag of the items, and reduces it at the end. There is about a state for
    /// each subset of the alphabet.
    fn reduce_gathered(&mut self, reduce: Reduce, stream: &Stream, join: Join) -> Node {
        let gathered = self.gather(stream, join);
        self.burden *= 2_f64.powf(self.letters_counted() as f64);
        self.store.apply(reduce.into(), &[gathered])
    }

    /// The size of the alphabet, as far as it matters to a guess at the states.
    fn letters_counted(&self) -> i128 {
        const LETTERS_IF_UNKNOWN: i128 = 30;
        const MOST_LETTERS_COUNTED: i128 = 60;
        let letters = self.alphabet.as_ref().map(|items| items.letters());
        letters
            .unwrap_or(LETTERS_IF_UNKNOWN)
            .min(MOST_LETTERS_COUNTED)
    }

    /// Keeps the items in ascending order. There is a state for each multiset of them.
    fn ascending_list(&mut self, stream: &Stream) -> Node {
        let size = self.size.unwrap_or(1) as f64;
        let factors = (1..self.letters_counted()).map(|letter| 1.0 + size / letter as f64);
        self.burden *= factors.product::<f64>();
        self.gather(stream, Join::Bag)
    }

    /// The list itself, unless it tells every member apart, when no states would merge.
    fn whole_list(&mut self, stream: &Stream) -> Option<Node> {
        match stream.order {
            Arrival::InOrder if stream.is_dense || stream.running.is_some() => None,
            Arrival::InOrder => {
                self.is_ordered |= stream.each.is_some();
                Some(self.gather(stream, Join::Chain))
            }
            Arrival::Ascending => Some(self.ascending_list(stream)),
            Arrival::Descending => {
                let ascending = self.gather(stream, Join::Bag);
                Some(self.reversed(ascending))
            }
            Arrival::Lost => None,
        }
    }

    fn reversed(&mut self, list: Node) -> Node {
        self.store.apply(Reduce::Reverse.into(), &[list])
    }

    /// A binder over `it` whose body looks back at the member, as `count(x)` does. The body is
    /// compiled for each item of the alphabet, and counts as often as that item occurs.
    fn reduce_item_by_item(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        let Term::Map(sources, body) = list else {
            return None;
        };
        let [(variable, source @ Term::Entries(_))] = &sources[..] else {
            return None;
        };
        let entries = self.stream(source)?;
        let items = self
            .alphabet
            .clone()
            .filter(|items| items.letters() <= MOST_VALUES)?;
        let mut listed = Vec::new();
        for item in items.items() {
            let item = self.store.constant(item);
            let value = self.with_variable(variable, item, false, |this| this.node(body))?;
            let occurs = self.join_mapped(&entries, Join::Any, &mut |this, entry| {
                this.test(Test::Equal, entry, item)
            });
            let times = self.count_equal(&entries, item);
            listed.push(Item {
                guard: occurs,
                value: self.repeated(reduce, value, times)?,
            });
        }
        self.counters += listed.len();
        let join = match reduce {
            Reduce::Count => Join::Sum,
            _ => join_of(reduce)?,
        };
        Some(self.reduce_by_join(&Stream::of_items(listed), join))
    }

    /// What a value that occurs so many times, at least once, gives to a reduction.
    fn repeated(&mut self, reduce: Reduce, value: Node, times: Node) -> Option<Node> {
        match reduce {
            Reduce::All | Reduce::Any | Reduce::Min | Reduce::Max => Some(value),
            Reduce::Count => Some(self.store.choose(value, times, Node::ZERO)),
            Reduce::Sum => Some(self.store.product(&[value, times])),
            _ => None,
        }
    }
}

/// The join that a reduction is, if it is one.
fn join_of(reduce: Reduce) -> Option<Join> {
    match reduce {
        Reduce::All => Some(Join::All),
        Reduce::Any => Some(Join::Any),
        Reduce::Sum => Some(Join::Sum),
        Reduce::Product => Some(Join::Product),
        Reduce::Max => Some(Join::Max),
        Reduce::Min => Some(Join::Min),
        _ => None,
    }
}
