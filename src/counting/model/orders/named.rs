//! The number of cycles, together with where a few named items stand.
//!
//! A named item closes a cycle if it is put where its own thread ends. The other items join what threads are left in any
//! way at all, so their cycles are those of a free permutation: with r of them to come, one way in r closes a cycle.

use itertools::Itertools;
use smallvec::SmallVec;

use super::reading;
use super::threads::{Threads, homes};
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Program};
use crate::counting::fault::Result;
use crate::counting::model::{Candidate, Edge, Model, Start, Task};
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Letter;

pub(crate) struct NamedCycles {
    homes: Vec<usize>,
    classes: Classes,
    /// The class of all the items that are not named.
    common: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    commons_left: usize,
    /// Each named item that is left: its class, and the position at which its thread ends unless that is filled.
    named: SmallVec<[(usize, Option<usize>); 3]>,
}

impl Key {
    fn left(&self) -> usize {
        self.commons_left + self.named.len()
    }

    /// After `position` is filled, the thread that ended there ends at `end`.
    fn joining(mut self, position: usize, end: Option<usize>) -> Key {
        self.named
            .iter_mut()
            .filter(|item| item.1 == Some(position))
            .for_each(|item| item.1 = end);
        self.named.sort_unstable();
        self
    }
}

impl NamedCycles {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        const MOST_NAMED: usize = 5;
        let read = reading(task, |family| {
            if family.is_permutations() {
                &[Field::Closes, Field::Cycle]
            } else {
                &[]
            }
        });
        let is_fit =
            |program: &Program| program.reads(Field::Entry) && !program.reads(Field::Cycle);
        let Some((pool, size, mut program)) = read.filter(|(.., program)| is_fit(program)) else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &pool.items)? else {
            return Ok(None);
        };
        let sizes = (0..size)
            .map(|letter| classes.class_of(letter as Letter))
            .counts();
        let largest = sizes
            .into_iter()
            .max_by_key(|(class, items)| (*items, *class));
        let Some((common, commons)) = largest.filter(|(_, commons)| size - commons <= MOST_NAMED)
        else {
            return Ok(None);
        };
        let cost = (size as f64).powi(2) * 4_f64.powi((size - commons) as i32);
        NamedCycles {
            homes: homes(pool),
            classes,
            common,
        }
        .candidate(program, cost)
    }

    fn entry(&self, program: &mut Program, class: usize, closes: bool) -> Event {
        program.event(
            self.classes.entries[class],
            [(Field::Closes, closes.into())],
        )
    }
}

impl Model for NamedCycles {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let letters = prefix.get(1..).unwrap_or_default();
        let (threads, mut node) = (Threads::of(&self.homes, letters), program.root);
        for (letter, closed) in letters.iter().zip(&threads.closed) {
            let entry = self.entry(program, self.classes.class_of(*letter), closed.is_some());
            node = program.folds.step(node, entry);
        }
        let named = (0..).zip(&self.homes).filter_map(|(letter, home)| {
            let class = self.classes.class_of(letter);
            (class != self.common && !letters.contains(&letter))
                .then(|| (class, Some(threads.last_of[*home])))
        });
        let named: SmallVec<_> = named.sorted().collect();
        Ok(vec![Start::at(
            Key {
                commons_left: self.homes.len() - letters.len() - named.len(),
                named,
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
        let position = self.homes.len() - key.left();
        for (at, (class, end)) in key.named.iter().copied().enumerate() {
            let mut next = key.clone();
            next.named.remove(at);
            edges.push(Edge::new(
                self.entry(program, class, end == Some(position)),
                next.joining(position, end),
                1,
            ));
        }
        if let Some(commons_left) = key.commons_left.checked_sub(1) {
            let next = Key {
                commons_left,
                ..key.clone()
            }
            .joining(position, None);
            edges.push(Edge::new(
                self.entry(program, self.common, true),
                next.clone(),
                1,
            ));
            edges.extend(
                (commons_left > 0).then(|| {
                    Edge::new(self.entry(program, self.common, false), next, commons_left)
                }),
            );
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(key.left() as i128, key.left() as i128)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(i64::from(key.left() == 0).into())
    }
}
