//! The measures that compare entries with one another: trends, descents, inversions and patterns.

use std::cmp::Ordering;

use itertools::Itertools;

use super::compiler::Compiler;
use super::stream::Stream;
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::Join;
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Measure, Term, Test, Trend};
use crate::counting::value::{Value, compare};

/// A guess at how many times the states multiply when earlier entries must be remembered.
const BURDEN_OF_HISTORY: f64 = 1e4;

impl Compiler<'_> {
    pub(super) fn measure_of_order(&mut self, measure: Measure, list: &Term) -> Option<Node> {
        match measure {
            Measure::Trend(trend) => {
                let steps = self.neighbours_follow(list, false, trend)?;
                Some(self.join_items(&steps, Join::All))
            }
            Measure::Descents { ring } => {
                let falls = self.neighbours_follow(list, ring, Trend::Decreasing)?;
                Some(self.count_true(&falls))
            }
            Measure::Ascents { ring } => {
                let rises = self.neighbours_follow(list, ring, Trend::Increasing)?;
                Some(self.count_true(&rises))
            }
            Measure::Turns => self.turns(list),
            Measure::Palindrome => self.is_palindrome(list),
            Measure::Inversions => self.inversions(list),
            _ => None,
        }
    }

    /// For each two neighbours, whether they follow a trend.
    fn neighbours_follow(&mut self, list: &Term, ring: bool, trend: Trend) -> Option<Stream> {
        self.windows(list, 2, ring, &mut |this, pair| {
            this.follows(trend, pair[0], pair[1])
        })
    }

    fn follows(&mut self, trend: Trend, earlier: Node, later: Node) -> Node {
        match trend {
            Trend::Increasing => self.test(Test::Less, earlier, later),
            Trend::Decreasing => self.test(Test::Less, later, earlier),
            Trend::Nondecreasing => self.test(Test::AtMost, earlier, later),
            Trend::Nonincreasing => self.test(Test::AtMost, later, earlier),
        }
    }

    /// How often a path changes direction: once for each three squares whose two moves differ.
    fn turns(&mut self, list: &Term) -> Option<Node> {
        if !self.offers(Field::Direction) || !matches!(list, Term::Entries(_)) {
            return None;
        }
        let before = self.store.read(1, Field::Direction, true);
        let after = self.store.read(2, Field::Direction, true);
        let turns = self.windows(list, 3, false, &mut |this, _| {
            this.store.test(Test::NotEqual, before, after)
        })?;
        Some(self.count_true(&turns))
    }

    fn is_palindrome(&mut self, list: &Term) -> Option<Node> {
        const BURDEN_OF_A_PAIR: f64 = 3.0;
        let entries = self.written_out(list)?;
        let front = &entries[..entries.len() / 2];
        let mut tests = Vec::new();
        for (entry, mirrored) in front.iter().zip(entries.iter().rev()) {
            tests.push(self.test(Test::Equal, *entry, *mirrored));
        }
        let open_pairs = tests.iter().filter(|test| **test != Node::TRUE).count();
        self.burden *= BURDEN_OF_A_PAIR.powi(open_pairs as i32);
        Some(self.store.staged_join(Join::All, &tests))
    }

    /// The sum, over the entries, of how many later ones are less. If the model cannot say, each
    /// entry starts a count of its own.
    fn inversions(&mut self, list: &Term) -> Option<Node> {
        self.is_ordered = true;
        if !matches!(list, Term::Entries(_)) {
            return self.inversions_pair_by_pair(list);
        }
        let entries = self.stream(list)?;
        if self.offers(Field::Inversions) {
            let smaller_later = self.field_stream(Field::Inversions);
            return Some(self.join_items(&smaller_later, Join::Sum));
        }
        self.burden *= BURDEN_OF_HISTORY;
        let earlier = self.store.fresh_var(self.store.entries);
        let smaller_later = self.count(&entries, &mut |this, later| {
            this.store.test(Test::Less, later, earlier)
        });
        Some(self.join_mapped(&entries, Join::Sum, &mut |this, entry| {
            this.store.bind(earlier, entry, smaller_later)
        }))
    }

    fn inversions_pair_by_pair(&mut self, list: &Term) -> Option<Node> {
        const MOST_ENTRIES: usize = 200;
        let entries = self
            .written_out(list)
            .filter(|entries| entries.len() <= MOST_ENTRIES)?;
        let mut tests = Vec::new();
        for [earlier, later] in entries.iter().array_combinations() {
            tests.push(self.test(Test::Less, *later, *earlier));
        }
        Some(self.count_true(&Stream::of(tests)))
    }

    /// That no subsequence is ordered like the pattern. There is one nested loop for each entry of
    /// the pattern, so a state is the set of partial matches, each with the entries it has taken.
    pub(super) fn avoids(&mut self, list: &Term, pattern: &[Value]) -> Option<Node> {
        const LONGEST_PATTERN: usize = 20;
        if !self.is_whole_member(list) || pattern.len() > LONGEST_PATTERN {
            return None;
        }
        let entry = self.store.next_entry();
        let taken = pattern
            .iter()
            .map(|_| self.store.fresh_var(self.store.entries))
            .collect_vec();
        let mut rest_occurs = Node::TRUE;
        for (at, wanted) in pattern.iter().enumerate().rev() {
            let later = self.store.delay(1, rest_occurs);
            let mut tests = vec![self.store.bind(taken[at], entry, later)];
            for (wanted_earlier, earlier) in pattern[..at].iter().zip(&taken) {
                let ordering = compare(wanted_earlier, wanted).ok()?;
                tests.push(self.is_ordered_as(ordering, *earlier, entry));
            }
            let occurs_here = self.store.join(Join::All, &tests);
            rest_occurs = self.store.each(Join::Any, occurs_here);
        }
        self.is_ordered = true;
        self.burden *= BURDEN_OF_HISTORY;
        Some(self.store.not(rest_occurs))
    }

    fn is_ordered_as(&mut self, ordering: Ordering, left: Node, right: Node) -> Node {
        match ordering {
            Ordering::Less => self.store.test(Test::Less, left, right),
            Ordering::Equal => self.store.test(Test::Equal, left, right),
            Ordering::Greater => self.store.test(Test::Less, right, left),
        }
    }
}
