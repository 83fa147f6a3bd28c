//! Cycles, built one at a time. A cycle starts with the first of the threads that a prefix leaves, and then closes or
//! takes in any other.

use itertools::Itertools;
use smallvec::SmallVec;

use super::reading;
use super::threads::{Threads, homes};
use crate::counting::automaton::{Event, Field, Node, Program};
use crate::counting::fault::Result;
use crate::counting::model::{Candidate, Edge, Model, Start, Task};
use crate::counting::number::Number;
use crate::counting::tree::{Choice, Pool};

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
    /// Each length of thread, longest first, with how many there are.
    threads: SmallVec<[(u32, u32); 2]>,
}

impl Cycles {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let read = reading(task, |family| {
            if family.is_permutations() {
                &[Field::Closes, Field::Cycle, Field::Home]
            } else {
                &[]
            }
        });
        // The entries come cycle by cycle, so nothing may ask where one stands or what it is.
        let is_fit = |(.., program): &(&Pool, usize, Program)| {
            !program.reads(Field::Entry) && program.folds.ignores_order(program.root)
        };
        let Some((pool, size, program)) = read.filter(is_fit) else {
            return Ok(None);
        };
        let longest = if program.reads(Field::Cycle) {
            u32::MAX
        } else {
            1 + u32::from(program.reads(Field::Home))
        };
        Cycles {
            homes: homes(pool),
            longest,
        }
        .candidate(program, size as f64 * f64::from(longest).min(size as f64))
    }
}

/// An entry, which closes a cycle of this length if there is one.
fn entry(program: &mut Program, closed: Option<u32>) -> Event {
    let marks = closed.map(|length| {
        [
            (Field::Closes, 1),
            (Field::Cycle, length.into()),
            (Field::Home, (length == 1).into()),
        ]
    });
    program.event(Node::MISSING, marks.into_iter().flatten())
}

impl Model for Cycles {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let (
            Threads {
                closed, lengths, ..
            },
            mut node,
        ) = (
            Threads::of(&self.homes, prefix.get(1..).unwrap_or_default()),
            program.root,
        );
        for closed in closed {
            let entry = entry(program, closed);
            node = program.folds.step(node, entry);
        }
        let threads = lengths
            .into_iter()
            .filter(|length| *length > 0)
            .map(|length| self.longest.min(length))
            .sorted()
            .rev()
            .dedup_with_count();
        Ok(vec![Start::at(
            Key {
                open: 0,
                threads: threads
                    .map(|(threads, length)| (length, threads as u32))
                    .collect(),
            },
            node,
        )])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        for (at, (length, alike)) in key
            .threads
            .iter()
            .copied()
            .enumerate()
            .take(if key.open == 0 { 1 } else { usize::MAX })
        {
            let mut threads = key.threads.clone();
            threads[at].1 -= 1;
            threads.retain(|thread| thread.1 > 0);
            let (open, ways) = (
                key.open.saturating_add(length).min(self.longest),
                if key.open == 0 { 1 } else { i64::from(alike) },
            );
            edges.extend((!threads.is_empty()).then(|| {
                Edge::new(
                    entry(program, None),
                    Key {
                        open,
                        threads: threads.clone(),
                    },
                    ways,
                )
            }));
            edges.push(Edge::new(
                entry(program, Some(open)),
                Key { open: 0, threads },
                ways,
            ));
        }
        Ok(())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(i64::from(key.threads.is_empty()).into())
    }
}
