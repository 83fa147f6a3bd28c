//! Reductions of a stream, and picking one item from it.

use indexmap::IndexSet;
use itertools::Itertools;

use super::super::node::{Dependence, Field, Form, Join, Node};
use super::Compiler;
use super::stream::{Arrival, Item, Stream};
use crate::counting::measure::{Op, Reduce, Term, Test};
use crate::counting::value::ListStyle;

/// Items are tried one by one only if there are no more than this.
const MOST_VALUES: i128 = 400;

impl Compiler<'_> {
    pub(super) fn reduce(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        self.by_marks(reduce, list)
            .or_else(|| self.of_stream(reduce, list))
            .or_else(|| self.value_by_value(reduce, list))
    }

    /// Whether a list holds every entry and nothing else, though perhaps more than once.
    fn covers_entries(&self, list: &Term) -> bool {
        match list {
            Term::Apply(Op::List(_), entries) => {
                let positions = entries.iter().map(|entry| entry.position(self.size));
                positions
                    .sorted()
                    .dedup()
                    .eq((0..self.size.unwrap_or(usize::MAX)).map(Some))
            }
            list => matches!(list, Term::Entries(_)),
        }
    }

    /// `distinct` and its like, where the model says which entries are new, so that no set of them is kept.
    fn by_marks(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        if let (Reduce::Max, Term::Apply(Op::Reduce(Reduce::Shape), inner)) = (reduce, list) {
            (matches!(inner[..], [Term::Entries(_)])
                && self.offers(Field::Seen)
                && self.hoisted.is_none())
            .then_some(())?;
            let seen = self.field_stream(Field::Seen);
            let most = self.fold(&seen, Join::Max, &mut |this, seen| {
                this.folds.join(Join::Sum, &[seen, Node::ONE])
            });
            return Some(self.folds.settle(most));
        }
        (matches!(reduce, Reduce::Distinct | Reduce::Unique)
            && self.hoisted.is_none()
            && self.covers_entries(list))
        .then_some(())?;
        let is_new = match self.offers.is_grouped {
            true => self.is_marked(0, Field::Repeats, false),
            false => self
                .offers(Field::Fresh)
                .then(|| self.is_marked(0, Field::Fresh, true))?,
        };
        let news = Stream::at_each(Node::TRUE, is_new);
        Some(match (reduce, list) {
            (Reduce::Unique, Term::Apply(_, entries)) if Some(entries.len()) != self.size => {
                Node::FALSE
            }
            (Reduce::Unique, _) => self.fold(&news, Join::All, &mut |_, is_new| is_new),
            _ => self.count(&news, &mut |_, is_new| is_new),
        })
    }

    fn of_stream(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        if let (Reduce::Size, Some(size)) = (reduce, self.box_size(list)) {
            return Some(size);
        }
        if reduce == Reduce::Shape {
            let shape = self
                .shape(list)
                .map(|shape| self.gather(&shape, Join::Bag))
                .map(|bag| self.folds.apply(Reduce::Reverse.into(), &[bag]));
            if shape.is_some() {
                return shape;
            }
        }
        let stream = if reduce == Reduce::Size {
            self.sure_stream(list)?
        } else {
            self.stream(list)?
        };
        let mut joined = |join| self.fold(&stream, join, &mut |_, item| item);
        Some(match reduce {
            Reduce::All => joined(Join::All),
            Reduce::Any => joined(Join::Any),
            Reduce::Sum => joined(Join::Sum),
            Reduce::Product => joined(Join::Product),
            Reduce::Max | Reduce::Min => {
                let extreme = joined(if reduce == Reduce::Max {
                    Join::Max
                } else {
                    Join::Min
                });
                self.folds.settle(extreme)
            }
            Reduce::Count => self.count(&stream, &mut |_, item| item),
            Reduce::Size => self.fold(&stream, Join::Sum, &mut |_, _| Node::ONE),
            Reduce::Distinct | Reduce::Unique | Reduce::Shape | Reduce::Sorted => {
                let gathered = self.gather(
                    &stream,
                    if reduce == Reduce::Distinct {
                        Join::Set
                    } else {
                        Join::Bag
                    },
                );
                self.burden *= 2_f64.powf(
                    self.alphabet
                        .as_ref()
                        .map_or(30, |items| items.letters().min(60)) as f64,
                );
                self.folds.apply(reduce.into(), &[gathered])
            }
            Reduce::List | Reduce::Reverse | Reduce::Filter => {
                let whole = match stream.order {
                    Arrival::InOrder if stream.is_dense || stream.scan.is_some() => return None,
                    Arrival::InOrder => {
                        self.is_ordered |= stream.each.is_some();
                        self.gather(&stream, Join::Chain)
                    }
                    Arrival::Lost => return None,
                    Arrival::Ascending | Arrival::Descending => self.gather(&stream, Join::Bag),
                };
                let whole = if stream.order == Arrival::Descending {
                    self.folds.apply(Reduce::Reverse.into(), &[whole])
                } else {
                    whole
                };
                if reduce == Reduce::List {
                    whole
                } else {
                    self.folds.apply(reduce.into(), &[whole])
                }
            }
        })
    }

    pub(super) fn gather(&mut self, stream: &Stream, join: Join) -> Node {
        self.fold(stream, join, &mut |this, item| {
            this.folds.apply(Op::List(ListStyle::Brackets), &[item])
        })
    }

    /// A binder over `it` whose body looks back at the member, as `count(x)` does, taken for each item in turn.
    fn value_by_value(&mut self, reduce: Reduce, list: &Term) -> Option<Node> {
        let Term::Map(sources, body) = list else {
            return None;
        };
        let [(variable, source @ Term::Entries(_))] = &sources[..] else {
            return None;
        };
        let (entries, items) = (
            self.stream(source)?,
            self.alphabet
                .clone()
                .filter(|items| items.letters() <= MOST_VALUES)?,
        );
        let mut listed = Vec::new();
        for item in items.items() {
            let item = self.folds.constant(item);
            let value = self.with_variable(variable, item, false, |this| this.node(body))?;
            let guard = self.fold(&entries, Join::Any, &mut |this, entry| {
                this.test(Test::Equal, entry, item)
            });
            let times = self.count(&entries, &mut |this, entry| {
                this.test(Test::Equal, entry, item)
            });
            listed.push(match reduce {
                Reduce::All | Reduce::Any | Reduce::Min | Reduce::Max => Item { guard, value },
                Reduce::Count => Item {
                    guard,
                    value: self.folds.choose(value, times, Node::ZERO),
                },
                Reduce::Sum => Item {
                    guard,
                    value: self.folds.product(&[value, times]),
                },
                _ => return None,
            });
        }
        self.tallies += listed.len();
        let join = match reduce {
            Reduce::All => Join::All,
            Reduce::Any => Join::Any,
            Reduce::Min => Join::Min,
            Reduce::Max => Join::Max,
            _ => Join::Sum,
        };
        let joined = self.fold(
            &Stream {
                listed,
                ..Stream::default()
            },
            join,
            &mut |_, item| item,
        );
        Some(if matches!(join, Join::Min | Join::Max) {
            self.folds.settle(joined)
        } else {
            joined
        })
    }

    /// How often each different item of a list occurs, in no order.
    pub(super) fn shape(&mut self, list: &Term) -> Option<Stream> {
        if matches!(list, Term::Entries(_)) && self.offers.is_grouped {
            let is_ordered = self.is_ordered;
            let runs = self.runs(list, false, None);
            self.is_ordered = is_ordered;
            return runs;
        }
        let (stream, items) = (
            self.sure_stream(list)?,
            self.alphabet
                .clone()
                .filter(|items| items.letters() <= MOST_VALUES)?,
        );
        let mut values = IndexSet::new();
        for view in stream
            .listed
            .iter()
            .chain(&stream.each)
            .map(|item| item.value)
        {
            (self.folds.info(view).depends != Dependence::Other).then_some(())?;
            for item in items.items() {
                let item = self.folds.constant(item);
                values.insert(self.folds.look(view, item));
            }
            (values.len() as i128 <= MOST_VALUES).then_some(())?;
        }
        self.tallies += values.len();
        let counted = values.into_iter().map(|value| {
            let times = self.count(&stream, &mut |this, item| {
                this.test(Test::Equal, item, value)
            });
            Item {
                guard: self.folds.test(Test::AtMost, Node::ONE, times),
                value: times,
            }
        });
        Some(Stream {
            listed: counted.collect(),
            ..Stream::default()
        })
    }

    pub(super) fn index(&mut self, list: &Term, index: &Term) -> Option<Node> {
        const MOST_HELD: usize = 64;
        list.reads_member().then_some(())?;
        let index = self.node(index)?;
        if let Some(position) = self
            .folds
            .as_number(index)
            .and_then(|position| position.to_i128())
        {
            return self.item_at(list, position);
        }
        self.folds.bounds(index).is_number.then_some(())?;
        let entries = self
            .written_out(list)
            .filter(|entries| entries.len() <= MOST_HELD)?;
        self.burden *= 8_f64.powi(entries.len() as i32);
        let whole = self.folds.apply(Op::List(ListStyle::Brackets), &entries);
        Some(self.folds.apply(Op::Index, &[whole, index]))
    }

    /// The item at a position from 1, or from the end if it is negative.
    pub(super) fn item_at(&mut self, list: &Term, position: i128) -> Option<Node> {
        self.is_ordered = true;
        let is_entries = matches!(list, Term::Entries(_)) && self.hoisted.is_none();
        if let (true, Some(size)) = (is_entries, self.size) {
            let at = usize::try_from(if position < 0 {
                size as i128 + position
            } else {
                position - 1
            })
            .ok()
            .filter(|at| *at < size);
            return Some(at.map_or(Node::MISSING, |at| self.folds.read(at, Field::Entry, true)));
        }
        if let (Term::Apply(Op::Measure(crate::counting::measure::Measure::Sums), inner), 1..) =
            (list, position)
        {
            let (last, taken) = (
                self.item_at(inner.first()?, position)?,
                [inner[0].clone(), Term::number(1), Term::number(position)],
            );
            let earlier = self.reduce(Reduce::Sum, &Term::of(Op::Slice, taken))?;
            return Some(
                self.folds
                    .linear(0.into(), [(earlier, 1.into()), (last, 0.into())]),
            );
        }
        let stream = self.sure_stream(list)?;
        let Some(each) = stream
            .each
            .filter(|_| stream.is_dense && stream.hoisted.is_empty())
        else {
            let whole = self
                .written_out(list)
                .map(|entries| self.folds.apply(Op::List(ListStyle::Brackets), &entries))?;
            let position = self.folds.number(position);
            return Some(self.folds.apply(Op::Index, &[whole, position]));
        };
        let places = i64::from(u16::try_from(position.unsigned_abs()).ok()?);
        let here = if each.guard == Node::TRUE {
            self.folds.exists(0)
        } else {
            each.guard
        };
        Some(match position {
            0 => Node::MISSING,
            1.. if is_entries => self.folds.read(places as usize - 1, Field::Entry, false),
            1.. => {
                let item = self.folds.choose(here, each.value, Node::MISSING);
                self.folds.shift(item, places - 1)
            }
            _ => {
                let [reaches, goes_on] =
                    [places - 1, places].map(|places| self.folds.shift(here, places));
                let ends = self.folds.not(goes_on);
                let stop = self.folds.and(reaches, ends);
                self.folds.store(Form::Until {
                    stop,
                    result: each.value,
                    counts: false,
                    sure: false,
                })
            }
        })
    }
}
