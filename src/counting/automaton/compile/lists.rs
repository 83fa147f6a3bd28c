//! The stream of each list that can be made from a member: `it`, `pairs`, `sums`, slices, ranges,
//! and what binders make of them.

use itertools::Itertools;

use super::compiler::Compiler;
use super::stream::{Arrival, Item, MOST_ITEMS, RunningTotal, Stream};
use crate::counting::automaton::bounds::Bounds;
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::{Form, Join};
use crate::counting::automaton::node::Node;
use crate::counting::budget;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test, Variable};
use crate::counting::value::{ListStyle, Value};

/// Binders, which multiply the lengths of their sources, may list so many items.
const MOST_MAPPED: usize = 10 * MOST_ITEMS;

/// A range whose ends depend on the member may span fewer numbers than this.
const WIDEST_RANGE: i128 = 2000;

/// Makes a node from the nodes of some items in a row.
type OfWindow<'f, C> = &'f mut dyn FnMut(&mut C, &[Node]) -> Node;

impl Compiler<'_> {
    pub(super) fn stream(&mut self, term: &Term) -> Option<Stream> {
        match term {
            Term::Entries(_) | Term::Contents if self.is_in_loop() => None,
            Term::Entries(_) => Some(self.field_stream(Field::Entry)),
            Term::Contents => Some(self.field_stream(Field::Contents)),
            Term::Const(value) => self.constant_stream(value),
            Term::Map(sources, body) => self.map(sources, body),
            Term::Apply(op, arguments) => self.derived_stream(*op, arguments),
            _ => None,
        }
    }

    /// The stream of a list none of whose items can fail to exist, since one that did would take
    /// the list with it.
    pub(super) fn sure_stream(&mut self, term: &Term) -> Option<Stream> {
        let stream = self.stream(term)?;
        let is_computed = matches!(term, Term::Map(..) | Term::Apply(Op::List(_), _));
        if is_computed && stream.values().any(|value| self.store.may_miss(value)) {
            return None;
        }
        Some(stream)
    }

    fn constant_stream(&mut self, value: &Value) -> Option<Stream> {
        if let Value::List(_) | Value::Text(_) = value {
            let entries = value.to_entries().ok()?;
            let nodes = entries
                .iter()
                .map(|entry| self.store.constant(entry.clone()));
            return Some(Stream::of(nodes));
        }
        let items = value.to_collection().ok()?;
        if items.size() > MOST_ITEMS.into() {
            return None;
        }
        let nodes = items.iter().map(|item| self.store.constant(item));
        Some(Stream::of(nodes))
    }

    /// The stream of the list that an operator makes.
    fn derived_stream(&mut self, op: Op, arguments: &[Term]) -> Option<Stream> {
        match (op, arguments) {
            (Op::List(_), entries) => self.nodes(entries).map(Stream::of),
            (Op::Measure(Measure::Pairs { ring }), [list]) => {
                let pair = Op::List(ListStyle::Pair);
                self.windows(list, 2, ring, &mut |this, both| {
                    this.store.apply(pair, both)
                })
            }
            (Op::Measure(Measure::Runs { ring }), [list, kind @ ..]) => {
                self.runs(list, ring, kind.first())
            }
            (Op::Measure(Measure::Sums), [list]) => self.partial_sums(list),
            (Op::Measure(Measure::Steps), [list @ Term::Entries(_)])
                if self.offers(Field::Step) =>
            {
                self.windows(list, 2, false, &mut |this, _| {
                    this.store.read(1, Field::Step, true)
                })
            }
            (Op::Measure(Measure::CycleType), [list, _]) => self.cycle_lengths(list),
            (Op::Reduce(Reduce::Shape), [list]) => Some(Stream {
                order: Arrival::Descending,
                ..self.multiplicities(list)?
            }),
            (Op::Reduce(Reduce::Sorted), [list]) => Some(Stream {
                order: Arrival::Ascending,
                is_dense: false,
                ..self.sure_stream(list)?
            }),
            (Op::Reduce(Reduce::Reverse), [list]) => {
                let entries = self.written_out(list)?;
                Some(Stream::of(entries.into_iter().rev()))
            }
            (Op::Reduce(Reduce::List), [list]) => self.sure_stream(list),
            (Op::Slice, [list, Term::Const(from), Term::Const(to)]) => self.slice(list, from, to),
            (Op::Range, [first, last]) => self.range(first, last),
            _ => None,
        }
    }

    /// Every entry of a list whose length is known.
    pub(super) fn written_out(&mut self, list: &Term) -> Option<Vec<Node>> {
        self.is_ordered = true;
        let stream = self.sure_stream(list)?;
        if stream.order != Arrival::InOrder || !stream.hoisted.is_empty() {
            return None;
        }
        let Some(each) = stream.each else {
            let are_all_there = stream.listed.iter().all(|item| item.guard == Node::TRUE);
            return are_all_there.then(|| stream.values().collect());
        };
        if !stream.is_dense {
            return None;
        }
        // An item that needs some later entries makes the list so much shorter than the member.
        let shortfall = match *self.store.form(each.guard) {
            Form::Exists(ahead) => ahead as usize,
            _ if each.guard == Node::TRUE => 0,
            _ => return None,
        };
        let size = self.size.filter(|size| *size <= MOST_ITEMS)?;
        Some(self.shifted_copies(each.value, size.saturating_sub(shortfall)))
    }

    /// A node as it is at each of the next so many entries.
    fn shifted_copies(&mut self, node: Node, copies: usize) -> Vec<Node> {
        (0..copies)
            .map(|ahead| self.store.shift(node, ahead as i64))
            .collect()
    }

    /// An item for each `width` entries in a row. In a ring the windows go round the end.
    pub(super) fn windows(
        &mut self,
        list: &Term,
        width: usize,
        ring: bool,
        make: OfWindow<Self>,
    ) -> Option<Stream> {
        self.is_ordered = true;
        let stream = self.sure_stream(list)?;
        let can_slide = stream.is_dense && !ring && (1..=MOST_ITEMS).contains(&width);
        if can_slide && let Some(each) = stream.each {
            let window = self.shifted_copies(each.value, width);
            let guard = match each.guard {
                Node::TRUE => self.store.exists(width - 1),
                guard => self.store.shift(guard, width as i64 - 1),
            };
            let value = make(self, &window);
            return Some(Stream {
                each: Some(Item { guard, value }),
                ..stream
            });
        }
        let entries = self.written_out(list)?;
        let starts = if ring {
            entries.len()
        } else {
            (entries.len() + 1).saturating_sub(width)
        };
        let mut values = Vec::new();
        for start in 0..starts {
            let window = entries.iter().copied().cycle().skip(start).take(width);
            values.push(make(self, &window.collect_vec()));
        }
        Some(Stream::of(values))
    }

    /// The length of each cycle, at the entry that closes it.
    fn cycle_lengths(&mut self, list: &Term) -> Option<Stream> {
        if !self.is_whole_member(list) || !self.offers(Field::Cycle) {
            return None;
        }
        let guard = self.field_is(0, Field::Closes, true);
        let value = self.store.read(0, Field::Cycle, true);
        Some(Stream {
            each: Some(Item { guard, value }),
            order: Arrival::Descending,
            ..Stream::default()
        })
    }

    fn partial_sums(&mut self, list: &Term) -> Option<Stream> {
        self.is_ordered = true;
        if self.is_whole_member(list) && self.store.entries.is_number {
            return Some(self.running_sum());
        }
        let entries = self.written_out(list)?;
        let sums =
            (1..=entries.len()).map(|taken| self.store.staged_join(Join::Sum, &entries[..taken]));
        Some(Stream::of(sums))
    }

    /// The sum of the entries so far, at each entry.
    fn running_sum(&mut self) -> Stream {
        let entries = self.store.entries;
        let least = if entries.least >= 0 { 0 } else { i128::MIN };
        let var = self.store.fresh_var(Bounds {
            least,
            most: i128::MAX,
            ..entries
        });
        let entry = self.store.next_entry();
        let update = self.store.join(Join::Sum, &[var, entry]);
        Stream {
            each: Some(Item::always(var)),
            running: Some(RunningTotal { var, update }),
            ..Stream::default()
        }
    }

    fn slice(&mut self, list: &Term, from: &Value, to: &Value) -> Option<Stream> {
        let Some(entries) = self.written_out(list) else {
            return self.slice_of_any_length(list, from, to);
        };
        // Slicing the list of places leaves the rules for the ends with the plain definition.
        let places = Value::list((0..entries.len()).map(Value::number));
        let taken = Op::Slice.apply(&[places, from.clone(), to.clone()]).ok()?;
        let taken = taken.to_entries().ok()?;
        let places = taken.iter().filter_map(Value::to_i128);
        Some(Stream::of(places.map(|place| entries[place as usize])))
    }

    /// A slice of `it` between two positions from the start, each of which may not exist.
    fn slice_of_any_length(&mut self, list: &Term, from: &Value, to: &Value) -> Option<Stream> {
        let to = usize::try_from(to.to_i128()?).ok()?;
        let from = usize::try_from(from.to_i128()?).ok()?;
        if to > MOST_ITEMS || !self.is_whole_member(list) {
            return None;
        }
        let mut listed = Vec::new();
        for ahead in from.saturating_sub(1)..to {
            let guard = self.store.exists(ahead);
            let value = self.store.read(ahead, Field::Entry, true);
            listed.push(Item { guard, value });
        }
        Some(Stream::of_items(listed))
    }

    /// A range whose ends depend on the member, such as `1..size-1`: each number that could be in
    /// it, with a guard.
    fn range(&mut self, first: &Term, last: &Term) -> Option<Stream> {
        let first = self.node(first)?;
        let last = self.node(last)?;
        let low = self.store.bounds(first);
        let high = self.store.bounds(last);
        let are_integers = [low, high]
            .iter()
            .all(|end| end.is_sure_number() && end.is_whole);
        if !are_integers || high.most.saturating_sub(low.least) >= WIDEST_RANGE {
            return None;
        }
        let mut listed = Vec::new();
        for number in low.least..=high.most {
            let value = self.store.number(number);
            let has_begun = self.store.test(Test::AtMost, first, value);
            let has_not_ended = self.store.test(Test::AtMost, value, last);
            let guard = self.store.and(has_begun, has_not_ended);
            listed.push(Item { guard, value });
        }
        Some(Stream::of_items(listed))
    }

    /// The body of a binder, for each value of its variables. Listed items are unrolled, and an
    /// item at each entry becomes a loop, which must then be the only one.
    fn map(&mut self, sources: &[(Variable, Term)], body: &Term) -> Option<Stream> {
        let Some(((variable, source), later)) = sources.split_first() else {
            return Some(Stream::of([self.node(body)?]));
        };
        let source = self.sure_stream(source)?;
        let mut mapped = Stream {
            running: source.running,
            hoisted: source.hoisted,
            is_dense: source.is_dense && later.is_empty(),
            ..Stream::default()
        };
        if source.order != Arrival::InOrder {
            mapped.order = Arrival::Lost;
        }
        for item in source.listed {
            let map_rest = |this: &mut Self| budget::deeper(|| this.map(later, body));
            let inner = self.with_variable(variable, item.value, self.is_in_loop(), map_rest)?;
            self.append_guarded(&mut mapped, item.guard, inner)?;
        }
        if let Some(each) = source.each {
            if !later.is_empty() {
                return None;
            }
            self.hoisted = Some(Vec::new());
            let value = self.with_variable(variable, each.value, true, |this| this.node(body));
            let hoisted = self.hoisted.take();
            mapped.hoisted.extend(hoisted.into_iter().flatten());
            mapped.each = Some(Item {
                value: value?,
                ..each
            });
        }
        Some(mapped)
    }

    /// Adds the items of `inner` under one more guard, unless it has a loop or they are too many.
    fn append_guarded(&mut self, stream: &mut Stream, guard: Node, inner: Stream) -> Option<()> {
        if inner.each.is_some() {
            return None;
        }
        if inner.order != Arrival::InOrder {
            stream.order = Arrival::Lost;
        }
        for item in inner.listed {
            let guard = self.store.and(guard, item.guard);
            stream.listed.push(Item { guard, ..item });
        }
        if stream.listed.len() > MOST_MAPPED {
            return None;
        }
        Some(())
    }
}
