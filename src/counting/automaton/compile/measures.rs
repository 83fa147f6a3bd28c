//! Each measure of a sequence, in terms of streams.

use itertools::Itertools;

use super::super::bounds::Bounds;
use super::super::node::{Field, Form, Join, Node};
use super::Compiler;
use super::stream::{MOST_ITEMS, Stream};
use crate::counting::measure::{Measure, Op, Reduce, Term, Test, Trend};
use crate::counting::number::Number;
use crate::counting::value::{Collection, Value, compare};

impl Compiler<'_> {
    pub(super) fn measure(
        &mut self,
        measure: Measure,
        list: &Term,
        arguments: &[Term],
    ) -> Option<Node> {
        list.reads_member().then_some(())?;
        let nodes = self.nodes(arguments)?;
        if nodes.iter().any(|node| {
            self.folds
                .value(*node)
                .is_none_or(|value| *value == Value::Missing)
        }) {
            return self.with_open_arguments(measure, list, &nodes);
        }
        let values = nodes
            .iter()
            .filter_map(|node| self.folds.value(*node).cloned())
            .collect_vec();
        match (measure, &values[..]) {
            (Measure::Contains { ring } | Measure::Occurrences { ring }, [run]) => {
                let matches = self.matches(list, &run.to_entries().ok()?, ring)?;
                Some(if matches!(measure, Measure::Contains { .. }) {
                    self.fold(&matches, Join::Any, &mut |_, found| found)
                } else {
                    self.count(&matches, &mut |_, found| found)
                })
            }
            (Measure::Starts | Measure::Ends, [run]) => {
                let run = run.to_entries().ok()?;
                let positions = if measure == Measure::Starts {
                    1..
                } else {
                    -(run.len() as i128)..
                };
                let mut tests = Vec::new();
                for (entry, position) in run.iter().zip(positions) {
                    let (item, entry) = (
                        self.item_at(list, position)?,
                        self.folds.constant(entry.clone()),
                    );
                    tests.push(self.test(Test::Equal, item, entry));
                }
                Some(self.folds.staged(Join::All, &tests))
            }
            (Measure::Avoids, [pattern]) => self.avoids(list, &pattern.to_entries().ok()?),
            (Measure::Onto, [Value::Collection(items)]) => {
                let (distinct, all) = (
                    self.reduce(Reduce::Distinct, list)?,
                    self.folds.number(items.different()),
                );
                Some(self.folds.test(Test::AtMost, all, distinct))
            }
            (Measure::Fixed, [Value::Collection(items)]) => self.fixed(list, items),
            (
                Measure::Runs { .. }
                | Measure::CycleType
                | Measure::Pairs { .. }
                | Measure::Sums
                | Measure::Steps,
                _,
            ) => self.reduce(
                Reduce::List,
                &Term::of(measure, [std::slice::from_ref(list), arguments].concat()),
            ),
            (_, []) => self.of_order(measure, list),
            _ => self.of_kinds(measure, list, &nodes),
        }
    }

    /// A measure whose kind is itself a measure, as in `count(first)`.
    fn with_open_arguments(
        &mut self,
        measure: Measure,
        list: &Term,
        kinds: &[Node],
    ) -> Option<Node> {
        let [kind] = *kinds else { return None };
        (matches!(measure, Measure::CountOf | Measure::Has | Measure::AllOf)
            && !self.folds.may_miss(kind)
            && self.hoisted.is_none())
        .then_some(())?;
        let var = self.folds.fresh_var(self.folds.bounds(kind));
        self.burden *= 30.0;
        self.of_kinds(measure, list, &[var])
            .map(|body| self.folds.bind(var, kind, body))
    }

    fn is_of(&mut self, entry: Node, kind: Node) -> Node {
        match self.folds.value(kind) {
            Some(Value::Number(_)) => self.folds.test(Test::Equal, entry, kind),
            _ => self.test(Test::In, entry, kind),
        }
    }

    fn of_kinds(&mut self, measure: Measure, list: &Term, kinds: &[Node]) -> Option<Node> {
        let (stream, kind, other) = (self.sure_stream(list)?, *kinds.first()?, *kinds.last()?);
        let is_of = &mut |this: &mut Self, entry| this.is_of(entry, kind);
        let both = |this: &mut Self, a: Node, b: Node| {
            let tests = [
                this.is_of(a, kind),
                this.is_of(b, other),
                this.is_of(b, kind),
                this.is_of(a, other),
            ];
            let ways = [
                this.folds.and(tests[0], tests[1]),
                this.folds.and(tests[2], tests[3]),
            ];
            this.folds.join(Join::Any, &ways)
        };
        Some(match measure {
            Measure::CountOf => {
                self.tallies += 1;
                self.count(&stream, is_of)
            }
            Measure::Has => self.fold(&stream, Join::Any, is_of),
            Measure::AllOf => self.fold(&stream, Join::All, is_of),
            Measure::Adjacent { ring } | Measure::Apart { ring } => {
                let ring = ring && self.written_out(list)?.len() > 1;
                let touching = self.windows(list, 2, ring, &mut |this, pair| {
                    both(this, pair[0], pair[1])
                })?;
                let touch = self.fold(&touching, Join::Any, &mut |_, touch| touch);
                if matches!(measure, Measure::Apart { .. }) {
                    self.folds.not(touch)
                } else {
                    touch
                }
            }
            Measure::Opposite => {
                let entries = self.written_out(list)?;
                let (near, far) = entries.split_at(entries.len() / 2);
                let facing = near
                    .iter()
                    .zip(far)
                    .filter(|_| near.len() == far.len())
                    .map(|(a, b)| both(self, *a, *b))
                    .collect_vec();
                self.folds.staged(Join::Any, &facing)
            }
            Measure::Together { ring } => {
                let starts = self.windows(list, 2, ring, &mut |this, pair| {
                    let (before, here) = (this.is_of(pair[0], kind), this.is_of(pair[1], kind));
                    this.folds.choose(before, Node::FALSE, here)
                })?;
                let first = if ring {
                    Node::MISSING
                } else {
                    self.item_at(list, 1)?
                };
                let runs = [
                    self.count(&starts, &mut |_, starts| starts),
                    self.count(&Stream::of([first]), is_of),
                ];
                let runs = self.folds.join(Join::Sum, &runs);
                self.folds.test(Test::AtMost, runs, Node::ONE)
            }
            Measure::Before | Measure::Position => {
                return self.of_places(measure, list, kind, other);
            }
            _ => return None,
        })
    }

    fn of_places(
        &mut self,
        measure: Measure,
        list: &Term,
        kind: Node,
        other: Node,
    ) -> Option<Node> {
        self.is_ordered = true;
        if let Term::Entries(_) = list {
            let entry = self.folds.read(0, Field::Entry, true);
            let (is_kind, is_other) = (self.is_of(entry, kind), self.is_of(entry, other));
            if measure == Measure::Position {
                return Some(self.folds.store(Form::Until {
                    stop: is_kind,
                    result: Node::ZERO,
                    counts: true,
                    sure: false,
                }));
            }
            let still_to_come = self.folds.each(Join::Any, is_kind);
            let too_early = self.folds.and(is_other, still_to_come);
            let somewhere = self.folds.each(Join::Any, too_early);
            return Some(self.folds.not(somewhere));
        }
        let (mut position, mut still_to_come, mut too_early) =
            (Node::MISSING, Node::FALSE, Vec::new());
        for (at, entry) in self.written_out(list)?.into_iter().enumerate().rev() {
            let (is_kind, is_other, here) = (
                self.is_of(entry, kind),
                self.is_of(entry, other),
                self.folds.number(at + 1),
            );
            (position, still_to_come) = (
                self.folds.choose(is_kind, here, position),
                self.folds.or(is_kind, still_to_come),
            );
            too_early.push(self.folds.and(is_other, still_to_come));
        }
        let somewhere = self.folds.staged(Join::Any, &too_early);
        Some(if measure == Measure::Position {
            position
        } else {
            self.folds.not(somewhere)
        })
    }

    fn matches(&mut self, list: &Term, run: &[Value], ring: bool) -> Option<Stream> {
        if ring && self.written_out(list)?.len() < run.len() {
            return Some(Stream::default());
        }
        let run = Some(
            run.iter()
                .map(|entry| self.folds.constant(entry.clone()))
                .collect_vec(),
        )
        .filter(|run| !run.is_empty())?;
        self.windows(list, run.len(), ring, &mut |this, window| {
            let tests = window
                .iter()
                .zip(&run)
                .map(|(entry, wanted)| this.folds.test(Test::Equal, *entry, *wanted))
                .collect_vec();
            this.folds.staged(Join::All, &tests)
        })
    }

    fn fixed(&mut self, list: &Term, items: &Collection) -> Option<Node> {
        if self.offers(Field::Home) && matches!(list, Term::Entries(_)) && self.hoisted.is_none() {
            let homes = self.field_stream(Field::Home);
            return Some(self.fold(&homes, Join::Sum, &mut |_, home| home));
        }
        let longest = if let Term::Apply(Op::List(_), entries) = list {
            entries.len() as i128
        } else {
            self.folds.longest
        };
        let mut tests = Vec::new();
        for (item, position) in items.as_written().zip(1..=longest) {
            let (entry, item) = (
                self.item_at(list, position)
                    .filter(|_| tests.len() < MOST_ITEMS)?,
                self.folds.constant(item),
            );
            tests.push(self.folds.test(Test::Equal, entry, item));
        }
        Some(self.count(&Stream::of(tests), &mut |_, test| test))
    }

    fn of_order(&mut self, measure: Measure, list: &Term) -> Option<Node> {
        let mut neighbours = |ring, test, later_first: bool| {
            self.windows(list, 2, ring, &mut |this, pair| {
                this.test(
                    test,
                    pair[usize::from(later_first)],
                    pair[usize::from(!later_first)],
                )
            })
        };
        match measure {
            Measure::Trend(trend) => {
                let test = if matches!(trend, Trend::Increasing | Trend::Decreasing) {
                    Test::Less
                } else {
                    Test::AtMost
                };
                neighbours(
                    false,
                    test,
                    matches!(trend, Trend::Decreasing | Trend::Nonincreasing),
                )
                .map(|pairs| self.fold(&pairs, Join::All, &mut |_, holds| holds))
            }
            Measure::Descents { ring } => neighbours(ring, Test::Less, true)
                .map(|pairs| self.count(&pairs, &mut |_, falls| falls)),
            Measure::Ascents { ring } => neighbours(ring, Test::Less, false)
                .map(|pairs| self.count(&pairs, &mut |_, rises| rises)),
            Measure::Turns if self.offers(Field::Direction) && matches!(list, Term::Entries(_)) => {
                let [before, after] =
                    [1, 2].map(|ahead| self.folds.read(ahead, Field::Direction, true));
                self.windows(list, 3, false, &mut |this, _| {
                    this.folds.test(Test::NotEqual, before, after)
                })
                .map(|turns| self.count(&turns, &mut |_, turns| turns))
            }
            Measure::Palindrome => {
                let entries = self.written_out(list)?;
                let tests = entries
                    .iter()
                    .zip(entries.iter().rev())
                    .take(entries.len() / 2)
                    .map(|(a, b)| self.test(Test::Equal, *a, *b))
                    .collect_vec();
                self.burden *=
                    3_f64.powi(tests.iter().filter(|test| **test != Node::TRUE).count() as i32);
                Some(self.folds.staged(Join::All, &tests))
            }
            Measure::Inversions => self.inversions(list),
            Measure::Value => self.value(list),
            _ => None,
        }
    }

    fn inversions(&mut self, list: &Term) -> Option<Node> {
        self.is_ordered = true;
        if !matches!(list, Term::Entries(_)) {
            let entries = self
                .written_out(list)
                .filter(|entries| entries.len() <= 200)?;
            let tests = entries
                .iter()
                .array_combinations()
                .map(|[earlier, later]| self.test(Test::Less, *later, *earlier))
                .collect_vec();
            return Some(self.count(&Stream::of(tests), &mut |_, test| test));
        }
        let entries = self.stream(list)?;
        if self.offers(Field::Inversions) {
            let passed = self.field_stream(Field::Inversions);
            return Some(self.fold(&passed, Join::Sum, &mut |_, passed| passed));
        }
        self.burden *= 1e4;
        let earlier = self.folds.fresh_var(self.folds.entries);
        let passed = self.count(&entries, &mut |this, later| {
            this.folds.test(Test::Less, later, earlier)
        });
        Some(self.fold(&entries, Join::Sum, &mut |this, entry| {
            this.folds.bind(earlier, entry, passed)
        }))
    }

    /// The state is the set of partial matches, each with the entries that it has taken.
    fn avoids(&mut self, list: &Term, pattern: &[Value]) -> Option<Node> {
        (matches!(list, Term::Entries(_)) && self.hoisted.is_none() && pattern.len() <= 20)
            .then_some(())?;
        let (entry, taken) = (
            self.folds.read(0, Field::Entry, true),
            pattern
                .iter()
                .map(|_| self.folds.fresh_var(self.folds.entries))
                .collect_vec(),
        );
        let mut embeds = Node::TRUE;
        for (at, wanted) in pattern.iter().enumerate().rev() {
            let later = self.folds.delay(1, embeds);
            let mut tests = vec![self.folds.bind(taken[at], entry, later)];
            for (model, earlier) in pattern[..at].iter().zip(&taken) {
                tests.push(match compare(model, wanted, None).ok()? {
                    std::cmp::Ordering::Less => self.folds.test(Test::Less, *earlier, entry),
                    std::cmp::Ordering::Equal => self.folds.test(Test::Equal, *earlier, entry),
                    std::cmp::Ordering::Greater => self.folds.test(Test::Less, entry, *earlier),
                });
            }
            let here = self.folds.join(Join::All, &tests);
            embeds = self.folds.each(Join::Any, here);
        }
        (self.is_ordered, self.burden) = (true, self.burden * 1e4);
        Some(self.folds.not(embeds))
    }

    fn value(&mut self, list: &Term) -> Option<Node> {
        let (stream, ten) = (self.sure_stream(list)?, Number::from(10));
        let is_digit = |bounds: Bounds| {
            bounds.is_number && bounds.is_whole && bounds.least >= 0 && bounds.most <= 9
        };
        stream
            .listed
            .iter()
            .chain(&stream.each)
            .all(|item| is_digit(self.folds.bounds(item.value)))
            .then_some(())?;
        // Remainders of a running value are the same states at every position, which a sum of place values are not.
        let is_running = self.is_for_remainder && matches!(list, Term::Entries(_));
        if let Some(digits) = self
            .written_out(list)
            .filter(|digits| !is_running && (1..=2000).contains(&digits.len()))
        {
            let powers = std::iter::successors(Some(Number::ONE), |power| Some(power * &ten));
            let terms = digits
                .into_iter()
                .rev()
                .zip(powers)
                .map(|term| self.folds.linear(Number::ZERO, [term]))
                .collect_vec();
            return Some(self.folds.staged(Join::Sum, &terms));
        }
        matches!(list, Term::Entries(_)).then_some(())?;
        let (var, entry, some) = (
            self.folds.fresh_var(Bounds {
                least: 0,
                ..Bounds::ANY_WHOLE
            }),
            self.folds.read(0, Field::Entry, true),
            self.folds.exists(0),
        );
        let update = self
            .folds
            .linear(Number::ZERO, [(var, ten), (entry, Number::ONE)]);
        let value = self.folds.store(Form::Scan {
            total: Node::ZERO,
            var,
            update,
            each: None,
        });
        Some(self.folds.choose(some, value, Node::MISSING))
    }
}
