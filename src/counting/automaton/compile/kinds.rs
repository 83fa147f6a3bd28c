//! The measures that ask how many entries are of a kind, and where those stand.

use itertools::Itertools;

use super::compiler::{BURDEN_OF_A_VARIABLE, Compiler};
use super::stream::Stream;
use crate::counting::automaton::form::{Form, Join, Until};
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Measure, Term, Test};
use crate::counting::value::Value;

/// The kinds that a measure is given. If it has only one, that is both.
#[derive(Clone, Copy)]
struct Kinds {
    first: Node,
    second: Node,
}

impl Compiler<'_> {
    pub(super) fn measure_of_kinds(
        &mut self,
        measure: Measure,
        list: &Term,
        kinds: &[Node],
    ) -> Option<Node> {
        let stream = self.sure_stream(list)?;
        let kinds = Kinds {
            first: *kinds.first()?,
            second: *kinds.last()?,
        };
        let is_of_kind = &mut |this: &mut Self, entry| this.is_of(entry, kinds.first);
        match measure {
            Measure::CountOf => {
                self.counters += 1;
                Some(self.count(&stream, is_of_kind))
            }
            Measure::Has => Some(self.join_mapped(&stream, Join::Any, is_of_kind)),
            Measure::AllOf => Some(self.join_mapped(&stream, Join::All, is_of_kind)),
            Measure::Adjacent { ring } => self.are_adjacent(list, ring, kinds),
            Measure::Apart { ring } => {
                let are_adjacent = self.are_adjacent(list, ring, kinds)?;
                Some(self.store.not(are_adjacent))
            }
            Measure::Opposite => self.are_opposite(list, kinds),
            Measure::Together { ring } => self.are_together(list, ring, kinds.first),
            Measure::Before | Measure::Position => {
                self.is_ordered = true;
                match list {
                    Term::Entries(_) => Some(self.place_in_member(measure, kinds)),
                    _ => self.place_in_list(measure, list, kinds),
                }
            }
            _ => None,
        }
    }

    /// A measure whose kind is itself a measure, as in `count(first)`.
    pub(super) fn measure_of_open_kind(
        &mut self,
        measure: Measure,
        list: &Term,
        kinds: &[Node],
    ) -> Option<Node> {
        let [kind] = *kinds else { return None };
        let has_rule = matches!(measure, Measure::CountOf | Measure::Has | Measure::AllOf);
        if !has_rule || self.store.may_miss(kind) || self.is_in_loop() {
            return None;
        }
        let var = self.store.fresh_var(self.store.bounds(kind));
        self.burden *= BURDEN_OF_A_VARIABLE;
        let body = self.measure_of_kinds(measure, list, &[var])?;
        Some(self.store.bind(var, kind, body))
    }

    fn is_of(&mut self, entry: Node, kind: Node) -> Node {
        match self.store.value(kind) {
            Some(Value::Number(_)) => self.store.test(Test::Equal, entry, kind),
            _ => self.test(Test::In, entry, kind),
        }
    }

    /// That two entries are of the two kinds, either way round.
    fn are_one_of_each(&mut self, one: Node, other: Node, kinds: Kinds) -> Node {
        let one_is_first = self.is_of(one, kinds.first);
        let other_is_second = self.is_of(other, kinds.second);
        let other_is_first = self.is_of(other, kinds.first);
        let one_is_second = self.is_of(one, kinds.second);
        let forwards = self.store.and(one_is_first, other_is_second);
        let backwards = self.store.and(other_is_first, one_is_second);
        self.store.or(forwards, backwards)
    }

    fn are_adjacent(&mut self, list: &Term, ring: bool, kinds: Kinds) -> Option<Node> {
        // An entry alone in a ring is not its own neighbour.
        let ring = ring && self.written_out(list)?.len() > 1;
        let touching = self.windows(list, 2, ring, &mut |this, pair| {
            this.are_one_of_each(pair[0], pair[1], kinds)
        })?;
        Some(self.join_items(&touching, Join::Any))
    }

    /// That the kinds face each other across a ring. In one of odd size nothing does.
    fn are_opposite(&mut self, list: &Term, kinds: Kinds) -> Option<Node> {
        let entries = self.written_out(list)?;
        let (near, far) = entries.split_at(entries.len() / 2);
        if near.len() != far.len() {
            return Some(Node::FALSE);
        }
        let facing = near.iter().zip(far);
        let tests = facing
            .map(|(near, far)| self.are_one_of_each(*near, *far, kinds))
            .collect_vec();
        Some(self.store.staged_join(Join::Any, &tests))
    }

    /// That the entries of a kind make at most one block, by counting where blocks start.
    fn are_together(&mut self, list: &Term, ring: bool, kind: Node) -> Option<Node> {
        let starts = self.windows(list, 2, ring, &mut |this, pair| {
            let before = this.is_of(pair[0], kind);
            let here = this.is_of(pair[1], kind);
            this.store.choose(before, Node::FALSE, here)
        })?;
        // In a row, a block can also start at the first entry.
        let first = if ring {
            Node::MISSING
        } else {
            self.item_at(list, 1)?
        };
        let later_blocks = self.count_true(&starts);
        let first_block = self.count(&Stream::of([first]), &mut |this, entry| {
            this.is_of(entry, kind)
        });
        let blocks = self.store.join(Join::Sum, &[later_blocks, first_block]);
        Some(self.store.test(Test::AtMost, blocks, Node::ONE))
    }

    /// `position` or `before` in `it`. `before` fails where an entry of the second kind comes while
    /// one of the first is still to come.
    fn place_in_member(&mut self, measure: Measure, kinds: Kinds) -> Node {
        let entry = self.store.next_entry();
        let is_first = self.is_of(entry, kinds.first);
        let is_second = self.is_of(entry, kinds.second);
        if measure == Measure::Position {
            return self.store.intern(Form::Until(Until {
                stop: is_first,
                result: Node::ZERO,
                counts: true,
                sure: false,
            }));
        }
        let is_first_to_come = self.store.each(Join::Any, is_first);
        let is_too_early = self.store.and(is_second, is_first_to_come);
        let fails = self.store.each(Join::Any, is_too_early);
        self.store.not(fails)
    }

    /// The same in a list that is written out, built from its far end.
    fn place_in_list(&mut self, measure: Measure, list: &Term, kinds: Kinds) -> Option<Node> {
        let mut position = Node::MISSING;
        let mut is_first_to_come = Node::FALSE;
        let mut too_early = Vec::new();
        for (at, entry) in self.written_out(list)?.into_iter().enumerate().rev() {
            let is_first = self.is_of(entry, kinds.first);
            let is_second = self.is_of(entry, kinds.second);
            let here = self.store.number(at + 1);
            position = self.store.choose(is_first, here, position);
            is_first_to_come = self.store.or(is_first, is_first_to_come);
            too_early.push(self.store.and(is_second, is_first_to_come));
        }
        let fails = self.store.staged_join(Join::Any, &too_early);
        if measure == Measure::Position {
            return Some(position);
        }
        Some(self.store.not(fails))
    }
}
