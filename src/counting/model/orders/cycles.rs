//! Cycles, built one at a time from the paths that a prefix leaves (with no prefix, single items).
//!
//! A cycle starts with the first path left, and then closes or takes in any other, so each
//! permutation is built in just one way. With no prefix a state is the number of items left and the
//! length so far: n² states, or about n if lengths are not asked for.

use itertools::Itertools;
use smallvec::SmallVec;

use super::fit::Orders;
use super::partial::{PartialCycles, homes};
use crate::counting::automaton::{Event, Field, Node, Program};
use crate::counting::fault::Result;
use crate::counting::model::candidate::Candidate;
use crate::counting::model::graph::{Edge, Model, Start, letters_of, one_if};
use crate::counting::model::task::Task;
use crate::counting::number::Number;
use crate::counting::tree::Choice;

pub(crate) struct Cycles {
    /// The position at which each letter was written.
    homes: Vec<usize>,
    /// Lengths are told apart up to this.
    longest: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The length of the cycle being built, or 0.
    open: u32,
    /// Longest first.
    paths: SmallVec<[Paths; 2]>,
}

/// The paths of one length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Paths {
    length: u32,
    count: u32,
}

impl Cycles {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some(orders) = Orders::permutations(task) else {
            return Ok(None);
        };
        let Some(program) = orders.compile_reading(&[Field::Closes, Field::Cycle, Field::Home])
        else {
            return Ok(None);
        };
        // The entries come cycle by cycle, so nothing may ask where one stands or what it is.
        if program.reads(Field::Entry) || !program.store.ignores_order(program.root) {
            return Ok(None);
        }
        let longest = if program.reads(Field::Cycle) {
            u32::MAX
        } else if program.reads(Field::Home) {
            2
        } else {
            1
        };
        let size = orders.size as f64;
        let cost = size * f64::from(longest).min(size);
        let homes = homes(orders.pool);
        Ok(Some(Candidate::new(
            Cycles { homes, longest },
            program,
            cost,
        )))
    }

    /// The edges on which the open cycle takes in one of the paths `at`, in so many ways, and then
    /// goes on or closes.
    fn take_in(
        &self,
        program: &mut Program,
        key: &Key,
        at: usize,
        ways: i64,
        edges: &mut Vec<Edge<Key>>,
    ) {
        let open = key
            .open
            .saturating_add(key.paths[at].length)
            .min(self.longest);
        let mut paths = key.paths.clone();
        paths[at].count -= 1;
        paths.retain(|paths| paths.count > 0);
        if !paths.is_empty() {
            let going_on = Key {
                open,
                paths: paths.clone(),
            };
            edges.push(Edge::new(entry(program, None), going_on, ways));
        }
        let closed = Key { open: 0, paths };
        edges.push(Edge::new(entry(program, Some(open)), closed, ways));
    }
}

/// An entry, which closes a cycle of this length if there is one.
fn entry(program: &mut Program, closed: Option<u32>) -> Event {
    let Some(length) = closed else {
        return program.event(Node::MISSING, []);
    };
    let fields = [
        (Field::Closes, 1),
        (Field::Cycle, length.into()),
        (Field::Home, (length == 1).into()),
    ];
    program.event(Node::MISSING, fields)
}

impl Model for Cycles {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let partial = PartialCycles::of(&self.homes, letters_of(prefix));
        let mut node = program.root;
        for closed in partial.closed {
            let entry = entry(program, closed);
            node = program.step(node, entry);
        }
        let lengths = partial.lengths.into_iter().filter(|length| *length > 0);
        let longest_first = lengths
            .map(|length| length.min(self.longest))
            .sorted()
            .rev();
        let mut paths = SmallVec::new();
        for (count, length) in longest_first.dedup_with_count() {
            paths.push(Paths {
                length,
                count: count as u32,
            });
        }
        Ok(vec![Start::at(Key { open: 0, paths }, node)])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        if key.open > 0 {
            for (at, paths) in key.paths.iter().enumerate() {
                self.take_in(program, key, at, paths.count.into(), edges);
            }
        } else if !key.paths.is_empty() {
            self.take_in(program, key, 0, 1, edges);
        }
        Ok(())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(one_if(key.paths.is_empty()))
    }
}
