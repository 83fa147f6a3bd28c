//! Lists that are made from a member as it arrives: `it`, `pairs`, `runs`, `sums`, and what binders make of them.

use itertools::Itertools;

use super::super::bounds::Bounds;
use super::super::node::{Field, Form, Join, Node};
use super::Compiler;
use crate::counting::budget;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test, Variable};
use crate::counting::number::Number;
use crate::counting::value::{ListStyle, Value};

/// No list is written out with more items than this.
pub(super) const MOST_ITEMS: usize = 20_000;

/// An item that is in the list if its guard holds.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub guard: Node,
    pub value: Node,
}

#[derive(Clone, Default)]
pub(super) struct Stream {
    pub listed: Vec<Item>,
    /// After those, an item that starts at each entry.
    pub each: Option<Item>,
    /// With this, `each` is in terms of a running total: its variable, and its update.
    pub scan: Option<(Node, Node)>,
    /// The measures of the whole member that `each` uses.
    pub hoisted: Vec<(Node, Node)>,
    pub order: Arrival,
    /// Its nth item starts at the nth entry, and it holds as much as the member does.
    pub is_dense: bool,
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

pub(super) fn always(value: Node) -> Item {
    Item {
        guard: Node::TRUE,
        value,
    }
}

impl Stream {
    pub fn of(values: impl IntoIterator<Item = Node>) -> Stream {
        Stream {
            listed: values.into_iter().map(always).collect(),
            ..Stream::default()
        }
    }

    pub fn at_each(guard: Node, value: Node) -> Stream {
        Stream {
            each: Some(Item { guard, value }),
            is_dense: true,
            ..Stream::default()
        }
    }
}

impl Compiler<'_> {
    pub(super) fn stream(&mut self, term: &Term) -> Option<Stream> {
        match term {
            // In a body that starts at each position, the earlier entries have gone by.
            Term::Entries(_) | Term::Contents if self.hoisted.is_some() => None,
            Term::Entries(_) => Some(self.field_stream(Field::Entry)),
            Term::Contents => Some(self.field_stream(Field::Contents)),
            Term::Const(list @ (Value::List(_) | Value::Text(_))) => Some(Stream::of(
                list.to_entries()
                    .ok()?
                    .iter()
                    .map(|entry| self.folds.constant(entry.clone())),
            )),
            Term::Const(value) => {
                let items = value
                    .to_collection()
                    .ok()
                    .filter(|items| items.size() <= MOST_ITEMS.into())?;
                Some(Stream::of(
                    items.iter().map(|item| self.folds.constant(item)),
                ))
            }
            Term::Map(sources, body) => self.map(sources, body),
            Term::Apply(Op::List(_), entries) => self.nodes(entries).map(Stream::of),
            Term::Apply(op, arguments) => self.derived(*op, arguments),
            _ => None,
        }
    }

    pub(super) fn field_stream(&mut self, field: Field) -> Stream {
        Stream::at_each(Node::TRUE, self.folds.read(0, field, true))
    }

    /// The stream of a list none of whose items can fail to exist, since one that did would take the list with it.
    pub(super) fn sure_stream(&mut self, term: &Term) -> Option<Stream> {
        let stream = self.stream(term)?;
        let is_made = matches!(term, Term::Map(..) | Term::Apply(Op::List(_), _));
        (!is_made
            || stream
                .listed
                .iter()
                .chain(&stream.each)
                .all(|item| !self.folds.may_miss(item.value)))
        .then_some(stream)
    }

    fn derived(&mut self, op: Op, arguments: &[Term]) -> Option<Stream> {
        match (op, arguments) {
            (Op::Measure(Measure::Pairs { ring }), [list]) => {
                self.windows(list, 2, ring, &mut |this, pair| {
                    this.folds.apply(Op::List(ListStyle::Pair), pair)
                })
            }
            (Op::Measure(Measure::Runs { ring }), [list, kind @ ..]) => {
                self.runs(list, ring, kind.first())
            }
            (Op::Measure(Measure::Sums), [list]) => self.sums(list),
            (Op::Measure(Measure::Steps), [list @ Term::Entries(_)])
                if self.offers(Field::Step) =>
            {
                self.windows(list, 2, false, &mut |this, _| {
                    this.folds.read(1, Field::Step, true)
                })
            }
            (Op::Measure(Measure::CycleType), [Term::Entries(_), _])
                if self.offers(Field::Cycle) && self.hoisted.is_none() =>
            {
                let (closes, length) = (
                    self.is_marked(0, Field::Closes, true),
                    self.folds.read(0, Field::Cycle, true),
                );
                Some(Stream {
                    order: Arrival::Descending,
                    is_dense: false,
                    ..Stream::at_each(closes, length)
                })
            }
            (Op::Reduce(Reduce::Shape), [list]) => self.shape(list).map(|shape| Stream {
                order: Arrival::Descending,
                ..shape
            }),
            (Op::Reduce(Reduce::Sorted), [list]) => self.sure_stream(list).map(|list| Stream {
                order: Arrival::Ascending,
                is_dense: false,
                ..list
            }),
            (Op::Reduce(Reduce::Reverse), [list]) => self
                .written_out(list)
                .map(|entries| Stream::of(entries.into_iter().rev())),
            (Op::Reduce(Reduce::List), [list]) => self.sure_stream(list),
            (Op::Slice, [list, Term::Const(from), Term::Const(to)]) => self.slice(list, from, to),
            (Op::Range, [first, last]) => self.range(first, last),
            _ => None,
        }
    }

    /// Every entry of a list whose length is known.
    pub(super) fn written_out(&mut self, list: &Term) -> Option<Vec<Node>> {
        self.is_ordered = true;
        let stream = self
            .sure_stream(list)
            .filter(|stream| stream.order == Arrival::InOrder && stream.hoisted.is_empty())?;
        match stream.each {
            None => stream
                .listed
                .iter()
                .map(|item| (item.guard == Node::TRUE).then_some(item.value))
                .collect(),
            Some(each) if stream.is_dense => {
                let spare = match *self.folds.form(each.guard) {
                    Form::Exists(spare) => spare as usize,
                    _ => (each.guard == Node::TRUE).then_some(0)?,
                };
                let length = self
                    .size
                    .filter(|size| *size <= MOST_ITEMS)?
                    .saturating_sub(spare);
                Some(
                    (0..length)
                        .map(|at| self.folds.shift(each.value, at as i64))
                        .collect(),
                )
            }
            Some(_) => None,
        }
    }

    /// An item for each `width` entries in a row. In a ring the windows go round the end.
    pub(super) fn windows(
        &mut self,
        list: &Term,
        width: usize,
        ring: bool,
        make: &mut dyn FnMut(&mut Self, &[Node]) -> Node,
    ) -> Option<Stream> {
        self.is_ordered = true;
        let stream = self.sure_stream(list)?;
        if let (Some(each), true, false, 1..=MOST_ITEMS) =
            (stream.each, stream.is_dense, ring, width)
        {
            let window = (0..width)
                .map(|ahead| self.folds.shift(each.value, ahead as i64))
                .collect_vec();
            let guard = if each.guard == Node::TRUE {
                self.folds.exists(width - 1)
            } else {
                self.folds.shift(each.guard, width as i64 - 1)
            };
            return Some(Stream {
                each: Some(Item {
                    guard,
                    value: make(self, &window),
                }),
                ..stream
            });
        }
        let entries = self.written_out(list)?;
        let starts = if ring {
            entries.len()
        } else {
            (entries.len() + 1).saturating_sub(width)
        };
        Some(Stream::of(
            (0..starts)
                .map(|start| {
                    make(
                        self,
                        &entries
                            .iter()
                            .cycle()
                            .skip(start)
                            .take(width)
                            .copied()
                            .collect_vec(),
                    )
                })
                .collect_vec(),
        ))
    }

    pub(super) fn runs(&mut self, list: &Term, ring: bool, kind: Option<&Term>) -> Option<Stream> {
        self.is_ordered = true;
        let kind = kind.map_or(Some(None), |kind| {
            kind.constant()
                .map(|kind| Some(self.folds.constant(kind.clone())))
        })?;
        let is_kept = |this: &mut Self, entry| {
            kind.map_or(Node::TRUE, |kind| this.test(Test::In, entry, kind))
        };
        if matches!(list, Term::Entries(_)) && !ring && self.hoisted.is_none() {
            let [this, next] = [0, 1].map(|ahead| self.folds.read(ahead, Field::Entry, true));
            let ([some, more], same) = (
                [0, 1].map(|ahead| self.folds.exists(ahead)),
                self.test(Test::Equal, this, next),
            );
            let (goes_on, differs) = (self.folds.and(more, same), self.folds.not(same));
            let stop = self.folds.not(goes_on);
            let length = self.folds.store(Form::Until {
                stop,
                result: Node::ZERO,
                counts: true,
                sure: true,
            });
            let (first_kept, next_kept) = (is_kept(self, this), is_kept(self, next));
            let later = Item {
                guard: self.folds.join(Join::All, &[more, differs, next_kept]),
                value: self.folds.delay(1, length),
            };
            return Some(Stream {
                listed: vec![Item {
                    guard: self.folds.and(some, first_kept),
                    value: length,
                }],
                each: Some(later),
                ..Stream::default()
            });
        }
        let entries = self.written_out(list)?;
        let size = entries.len();
        let same = (0..size)
            .map(|at| {
                if ring || at + 1 < size {
                    self.test(Test::Equal, entries[at], entries[(at + 1) % size])
                } else {
                    Node::FALSE
                }
            })
            .collect_vec();
        // Twice round the ring, so that a run may cross the end.
        let (mut length, mut listed) = (Node::ONE, Vec::new());
        for at in (0..if ring { 2 * size } else { size }).rev() {
            let longer = self.folds.join(Join::Sum, &[length, Node::ONE]);
            length = self.folds.choose(same[at % size], longer, Node::ONE);
            if at < size {
                let (starts, kept) = (
                    self.folds.not(same[(at + size - 1) % size]),
                    is_kept(self, entries[at]),
                );
                listed.push(Item {
                    guard: self.folds.and(starts, kept),
                    value: length,
                });
            }
        }
        listed.reverse();
        if let Some(first) = entries.first().filter(|_| ring) {
            let (is_one_run, kept) = (self.folds.staged(Join::All, &same), is_kept(self, *first));
            listed.push(Item {
                guard: self.folds.and(is_one_run, kept),
                value: self.folds.number(size),
            });
        }
        Some(Stream {
            listed,
            ..Stream::default()
        })
    }

    fn sums(&mut self, list: &Term) -> Option<Stream> {
        self.is_ordered = true;
        let entries = self.folds.entries;
        if matches!(list, Term::Entries(_)) && self.hoisted.is_none() && entries.is_number {
            let least = if entries.least >= 0 { 0 } else { i128::MIN };
            let (total, entry) = (
                self.folds.fresh_var(Bounds {
                    least,
                    most: i128::MAX,
                    ..entries
                }),
                self.folds.read(0, Field::Entry, true),
            );
            return Some(Stream {
                each: Some(always(total)),
                scan: Some((total, self.folds.join(Join::Sum, &[total, entry]))),
                ..Stream::default()
            });
        }
        let entries = self.written_out(list)?;
        Some(Stream::of(
            (1..=entries.len())
                .map(|taken| self.folds.staged(Join::Sum, &entries[..taken]))
                .collect_vec(),
        ))
    }

    fn slice(&mut self, list: &Term, from: &Value, to: &Value) -> Option<Stream> {
        if let Some(entries) = self.written_out(list) {
            let places = Op::Slice
                .apply(
                    &[
                        Value::list((0..entries.len()).map(Value::number)),
                        from.clone(),
                        to.clone(),
                    ],
                    None,
                )
                .ok()?;
            return Some(Stream::of(
                places
                    .to_entries()
                    .ok()?
                    .iter()
                    .filter_map(Value::to_i128)
                    .map(|at| entries[at as usize]),
            ));
        }
        let (from, to) = (
            usize::try_from(from.to_i128()?).ok()?,
            usize::try_from(to.to_i128()?)
                .ok()
                .filter(|to| *to <= MOST_ITEMS)?,
        );
        matches!(list, Term::Entries(_) if self.hoisted.is_none()).then_some(())?;
        let listed = (from.saturating_sub(1)..to).map(|at| Item {
            guard: self.folds.exists(at),
            value: self.folds.read(at, Field::Entry, true),
        });
        Some(Stream {
            listed: listed.collect(),
            ..Stream::default()
        })
    }

    /// A range whose ends depend on the member, such as `1..size-1`: each number that could be in it, with a guard.
    fn range(&mut self, first: &Term, last: &Term) -> Option<Stream> {
        const MOST: i128 = 2000;
        let (first, last) = (self.node(first)?, self.node(last)?);
        let (low, high) = (self.folds.bounds(first), self.folds.bounds(last));
        [low, high]
            .iter()
            .all(|end| end.is_sure_number() && end.is_whole)
            .then_some(())?;
        (high.most.saturating_sub(low.least) < MOST).then_some(())?;
        let listed = (low.least..=high.most).map(|number| {
            let value = self.folds.number(number);
            let inside = [
                self.folds.test(Test::AtMost, first, value),
                self.folds.test(Test::AtMost, value, last),
            ];
            Item {
                guard: self.folds.join(Join::All, &inside),
                value,
            }
        });
        Some(Stream {
            listed: listed.collect(),
            ..Stream::default()
        })
    }

    fn map(&mut self, sources: &[(Variable, Term)], body: &Term) -> Option<Stream> {
        let Some(((variable, source), later)) = sources.split_first() else {
            return self.node(body).map(|value| Stream::of([value]));
        };
        let from = self.sure_stream(source)?;
        let order = if from.order == Arrival::InOrder {
            Arrival::InOrder
        } else {
            Arrival::Lost
        };
        let mut stream = Stream {
            order,
            scan: from.scan,
            hoisted: from.hoisted,
            is_dense: from.is_dense && later.is_empty(),
            ..Stream::default()
        };
        for item in from.listed {
            let inner = self
                .with_variable(variable, item.value, self.hoisted.is_some(), |this| {
                    budget::deeper(|| this.map(later, body))
                })
                .filter(|inner| inner.each.is_none())?;
            stream.order = if inner.order == Arrival::InOrder {
                stream.order
            } else {
                Arrival::Lost
            };
            stream
                .listed
                .extend(inner.listed.into_iter().map(|inner| Item {
                    guard: self.folds.and(item.guard, inner.guard),
                    ..inner
                }));
            (stream.listed.len() <= 10 * MOST_ITEMS).then_some(())?;
        }
        if let Some(each) = from.each {
            later.is_empty().then_some(())?;
            self.hoisted = Some(Vec::new());
            let value = self.with_variable(variable, each.value, true, |this| this.node(body));
            stream
                .hoisted
                .extend(self.hoisted.take().unwrap_or_default());
            stream.each = Some(Item {
                value: value?,
                ..each
            });
        }
        Some(stream)
    }

    pub(super) fn with_variable<T>(
        &mut self,
        variable: &Variable,
        node: Node,
        moves: bool,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.variables.push((variable.clone(), node, moves));
        let result = work(self);
        self.variables.pop();
        result
    }

    /// Joins what `make` makes of each item.
    pub(super) fn fold(
        &mut self,
        stream: &Stream,
        join: Join,
        make: &mut dyn FnMut(&mut Self, Node) -> Node,
    ) -> Node {
        let identity = self.folds.identity(join);
        let mut guarded = |this: &mut Self, item: &Item| {
            let made = make(this, item.value);
            this.folds.choose(item.guard, made, identity)
        };
        let mut parts = stream
            .listed
            .iter()
            .map(|item| guarded(self, item))
            .collect_vec();
        if let Some(each) = &stream.each {
            let body = guarded(self, each);
            let node = match stream.scan {
                Some((var, update)) => {
                    let update = self
                        .period(body, var)
                        .map_or(update, |period| self.folds.deep_modulo(update, period));
                    self.folds.store(Form::Scan {
                        total: Node::ZERO,
                        var,
                        update,
                        each: Some((join, body)),
                    })
                }
                None => self.folds.each(join, body),
            };
            parts.push(stream.hoisted.iter().fold(node, |body, (var, value)| {
                self.folds.bind(*var, *value, body)
            }));
        }
        self.folds.staged(join, &parts)
    }

    /// A modulus by which a running total can be reduced without the body seeing any difference.
    fn period(&mut self, body: Node, total: Node) -> Option<Node> {
        let modulus = self
            .folds
            .inside(body, |_| false)
            .into_iter()
            .find_map(|part| match self.folds.form(part) {
                Form::Apply(Op::Modulo, sides) => sides.last().copied(),
                _ => None,
            })?;
        self.folds
            .as_number(modulus)
            .filter(|modulus| modulus.is_integer() && **modulus > Number::ZERO)?;
        let later = self.folds.join(Join::Sum, &[total, modulus]);
        // A body that was simplified for totals that are never negative stays right, as no remainder is.
        (self.folds.bounds(total).is_whole && self.folds.substitute(body, total, later) == body)
            .then_some(modulus)
    }

    /// How many items pass a test.
    pub(super) fn count(
        &mut self,
        stream: &Stream,
        test: &mut dyn FnMut(&mut Self, Node) -> Node,
    ) -> Node {
        self.fold(stream, Join::Sum, &mut |this, item| {
            let passes = test(this, item);
            this.folds.choose(passes, Node::ONE, Node::ZERO)
        })
    }
}
