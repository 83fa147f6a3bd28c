//! The streams that count equal entries: the lengths of runs, and the multiplicities in a `shape`.

use indexmap::IndexSet;

use super::compiler::Compiler;
use super::stream::{Item, Stream};
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::{Form, Join, Until};
use crate::counting::automaton::node::Node;
use crate::counting::automaton::store::Dependence;
use crate::counting::measure::{Term, Test};

/// Items are tried one by one only if there are no more than this.
pub(super) const MOST_VALUES: i128 = 400;

impl Compiler<'_> {
    /// The length of each run of equal entries, or of each such run that is of a kind.
    pub(super) fn runs(&mut self, list: &Term, ring: bool, kind: Option<&Term>) -> Option<Stream> {
        self.is_ordered = true;
        let kind = match kind {
            Some(kind) => Some(self.store.constant(kind.constant()?.clone())),
            None => None,
        };
        if self.is_whole_member(list) && !ring {
            return Some(self.runs_of_member(kind));
        }
        let entries = self.written_out(list)?;
        Some(self.runs_of_entries(&entries, ring, kind))
    }

    /// Whether a run of this entry is wanted.
    fn is_wanted_run(&mut self, entry: Node, kind: Option<Node>) -> Node {
        match kind {
            Some(kind) => self.test(Test::In, entry, kind),
            None => Node::TRUE,
        }
    }

    /// A run starts at the first entry and after each change, and lasts until the next change.
    fn runs_of_member(&mut self, kind: Option<Node>) -> Stream {
        let this = self.store.next_entry();
        let next = self.store.read(1, Field::Entry, true);
        let has_this = self.store.exists(0);
        let has_next = self.store.exists(1);
        let is_same = self.test(Test::Equal, this, next);
        let goes_on = self.store.and(has_next, is_same);
        let differs = self.store.not(is_same);
        let stop = self.store.not(goes_on);
        let length = self.store.intern(Form::Until(Until {
            stop,
            result: Node::ZERO,
            counts: true,
            sure: true,
        }));
        let is_this_wanted = self.is_wanted_run(this, kind);
        let is_next_wanted = self.is_wanted_run(next, kind);
        let later = Item {
            guard: self
                .store
                .join(Join::All, &[has_next, differs, is_next_wanted]),
            value: self.store.delay(1, length),
        };
        let first = Item {
            guard: self.store.and(has_this, is_this_wanted),
            value: length,
        };
        Stream {
            listed: vec![first],
            each: Some(later),
            ..Stream::default()
        }
    }

    /// An item for each place at which a run could start. The lengths are built from the far end:
    /// one more than at the next place if that has the same entry, and otherwise 1.
    fn runs_of_entries(&mut self, entries: &[Node], ring: bool, kind: Option<Node>) -> Stream {
        let size = entries.len();
        let equals_next = self.equalities_with_next(entries, ring);
        // Twice round a ring, so that a run may cross the end.
        let places = if ring { 2 * size } else { size };
        let mut length = Node::ONE;
        let mut listed = Vec::new();
        for at in (0..places).rev() {
            let longer = self.store.join(Join::Sum, &[length, Node::ONE]);
            length = self.store.choose(equals_next[at % size], longer, Node::ONE);
            if at < size {
                let starts = self.store.not(equals_next[(at + size - 1) % size]);
                let is_wanted = self.is_wanted_run(entries[at], kind);
                listed.push(Item {
                    guard: self.store.and(starts, is_wanted),
                    value: length,
                });
            }
        }
        listed.reverse();
        // A ring of one item has a run that starts nowhere.
        if ring && let Some(first) = entries.first() {
            let is_one_run = self.store.staged_join(Join::All, &equals_next);
            let is_wanted = self.is_wanted_run(*first, kind);
            listed.push(Item {
                guard: self.store.and(is_one_run, is_wanted),
                value: self.store.number(size),
            });
        }
        Stream::of_items(listed)
    }

    /// For each entry, whether the one after it is the same.
    fn equalities_with_next(&mut self, entries: &[Node], ring: bool) -> Vec<Node> {
        let mut equalities = Vec::new();
        for (at, entry) in entries.iter().enumerate() {
            let next = entries.get(at + 1).or(entries.first().filter(|_| ring));
            equalities.push(match next {
                Some(next) => self.test(Test::Equal, *entry, *next),
                None => Node::FALSE,
            });
        }
        equalities
    }

    /// How often each different item of a list occurs, in no order.
    pub(super) fn multiplicities(&mut self, list: &Term) -> Option<Stream> {
        if matches!(list, Term::Entries(_)) && self.offers.is_grouped {
            // Each item makes one run, wherever that stands.
            let was_ordered = self.is_ordered;
            let runs = self.runs(list, false, None);
            self.is_ordered = was_ordered;
            return runs;
        }
        let stream = self.sure_stream(list)?;
        let values = self.possible_values(&stream)?;
        self.counters += values.len();
        let mut listed = Vec::new();
        for value in values {
            let times = self.count_equal(&stream, value);
            listed.push(Item {
                guard: self.store.test(Test::AtMost, Node::ONE, times),
                value: times,
            });
        }
        Some(Stream::of_items(listed))
    }

    /// Every value that an item can have, if each depends on one entry at most and they are few.
    fn possible_values(&mut self, stream: &Stream) -> Option<IndexSet<Node>> {
        let items = self
            .alphabet
            .clone()
            .filter(|items| items.letters() <= MOST_VALUES)?;
        let mut values = IndexSet::new();
        for view in stream.values() {
            if self.store.info(view).depends == Dependence::Other {
                return None;
            }
            for item in items.items() {
                let item = self.store.constant(item);
                values.insert(self.store.view_at(view, item));
            }
            if values.len() as i128 > MOST_VALUES {
                return None;
            }
        }
        Some(values)
    }
}
