//! Hands each measure of a sequence to its rule, and has the rules of those that take a constant
//! list or collection.

use itertools::Itertools;

use super::compiler::Compiler;
use super::stream::{MOST_ITEMS, Stream};
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::Join;
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Collection, Value};

impl Compiler<'_> {
    pub(super) fn measure(
        &mut self,
        measure: Measure,
        list: &Term,
        arguments: &[Term],
    ) -> Option<Node> {
        if !list.reads_member() {
            return None;
        }
        let nodes = self.nodes(arguments)?;
        let Some(values) = self.known_values(&nodes) else {
            return self.measure_of_open_kind(measure, list, &nodes);
        };
        match (measure, &values[..]) {
            (Measure::Contains { ring }, [run]) => {
                let matches = self.matches(list, run, ring)?;
                Some(self.join_items(&matches, Join::Any))
            }
            (Measure::Occurrences { ring }, [run]) => {
                let matches = self.matches(list, run, ring)?;
                Some(self.count_true(&matches))
            }
            (Measure::Starts, [run]) => self.has_run_at(list, 1, &run.to_entries().ok()?),
            (Measure::Ends, [run]) => {
                let run = run.to_entries().ok()?;
                self.has_run_at(list, -(run.len() as i128), &run)
            }
            (Measure::Avoids, [pattern]) => self.avoids(list, &pattern.to_entries().ok()?),
            (Measure::Onto, [Value::Collection(items)]) => self.is_onto(list, items),
            (Measure::Fixed, [Value::Collection(items)]) => self.fixed_points(list, items),
            // These make lists, which have streams.
            (
                Measure::Runs { .. }
                | Measure::CycleType
                | Measure::Pairs { .. }
                | Measure::Sums
                | Measure::Steps,
                _,
            ) => {
                let all_arguments = [std::slice::from_ref(list), arguments].concat();
                self.reduce(Reduce::List, &Term::of(measure, all_arguments))
            }
            (Measure::Value, []) => self.value(list),
            (_, []) => self.measure_of_order(measure, list),
            _ => self.measure_of_kinds(measure, list, &nodes),
        }
    }

    /// The values of some nodes, if all are constants that exist.
    fn known_values(&self, nodes: &[Node]) -> Option<Vec<Value>> {
        let known = |node: &Node| {
            self.store
                .value(*node)
                .filter(|value| **value != Value::Missing)
        };
        nodes.iter().map(|node| known(node).cloned()).collect()
    }

    /// For each place in a list, whether a run of values starts there. The derivatives of this are
    /// the sets of partial matches, as in the Knuth-Morris-Pratt automaton.
    fn matches(&mut self, list: &Term, run: &Value, ring: bool) -> Option<Stream> {
        let run = run.to_entries().ok()?;
        if ring && self.written_out(list)?.len() < run.len() {
            return Some(Stream::default());
        }
        if run.is_empty() {
            return None;
        }
        let run = run
            .iter()
            .map(|value| self.store.constant(value.clone()))
            .collect_vec();
        self.windows(list, run.len(), ring, &mut |this, window| {
            this.are_all_equal(window, &run)
        })
    }

    /// That each entry equals the one beside it in `wanted`.
    fn are_all_equal(&mut self, entries: &[Node], wanted: &[Node]) -> Node {
        let mut tests = Vec::new();
        for (entry, wanted) in entries.iter().zip(wanted) {
            tests.push(self.store.test(Test::Equal, *entry, *wanted));
        }
        self.store.staged_join(Join::All, &tests)
    }

    /// That a run of values starts at a position, which counts from the end if it is negative.
    fn has_run_at(&mut self, list: &Term, position: i128, run: &[Value]) -> Option<Node> {
        let tests = self.items_equal(list, position, run)?;
        Some(self.store.staged_join(Join::All, &tests))
    }

    /// That a list of these items has every one of them.
    fn is_onto(&mut self, list: &Term, items: &Collection) -> Option<Node> {
        let distinct = self.reduce(Reduce::Distinct, list)?;
        let all = self.store.number(items.different());
        Some(self.store.test(Test::AtMost, all, distinct))
    }

    /// How many entries stand where they were written among the items.
    fn fixed_points(&mut self, list: &Term, items: &Collection) -> Option<Node> {
        if self.offers(Field::Home) && self.is_whole_member(list) {
            let homes = self.field_stream(Field::Home);
            return Some(self.join_items(&homes, Join::Sum));
        }
        let longest = match list {
            Term::Apply(Op::List(_), entries) => entries.len() as i128,
            _ => self.store.longest,
        };
        let mut tests = Vec::new();
        for (item, position) in items.as_written().zip(1..=longest) {
            let entry = self.item_at(list, position)?;
            if tests.len() >= MOST_ITEMS {
                return None;
            }
            let item = self.store.constant(item);
            tests.push(self.store.test(Test::Equal, entry, item));
        }
        Some(self.count_true(&Stream::of(tests)))
    }
}
