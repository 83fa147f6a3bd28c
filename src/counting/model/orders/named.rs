//! The number of cycles, together with where a few named items stand.
//!
//! The entries so far make cycles and open paths, each from an unused item to an unfilled position.
//! A named item closes a cycle if it is put where its own path ends. The other items join what
//! paths are left in any way at all, so their cycles are those of a free permutation: with r of
//! them to come, one way in r closes a cycle. A state follows only the named items' paths.

use smallvec::SmallVec;

use super::fit::Orders;
use super::partial::{PartialCycles, homes};
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Program};
use crate::counting::fault::Result;
use crate::counting::model::candidate::Candidate;
use crate::counting::model::graph::{Edge, Model, Start, letters_of, one_if};
use crate::counting::model::task::Task;
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Letter;

const MOST_NAMED: usize = 5;

/// A guess at how many times the states multiply for each named item.
const STATES_PER_NAMED: f64 = 4.0;

pub(crate) struct NamedCycles {
    /// The position at which each letter was written.
    homes: Vec<usize>,
    classes: Classes,
    /// The class of all the items that are not named.
    common: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    commons_left: usize,
    /// The named items that are left, sorted.
    named: SmallVec<[Named; 3]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Named {
    class: usize,
    /// The position at which its path ends, unless a common item has filled that.
    end: Option<usize>,
}

impl Key {
    fn left(&self) -> usize {
        self.commons_left + self.named.len()
    }

    /// After `position` is filled, the path that ended there ends at `end`.
    fn join_paths(&mut self, position: usize, end: Option<usize>) {
        for item in &mut self.named {
            if item.end == Some(position) {
                item.end = end;
            }
        }
        self.named.sort_unstable();
    }
}

impl NamedCycles {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some(orders) = Orders::permutations(task) else {
            return Ok(None);
        };
        let Some(mut program) = orders.compile_reading(&[Field::Closes, Field::Cycle]) else {
            return Ok(None);
        };
        if !program.reads(Field::Entry) || program.reads(Field::Cycle) {
            return Ok(None);
        }
        let Some(classes) = Classes::of(&mut program, &orders.pool.items)? else {
            return Ok(None);
        };
        let Some(common) = classes.largest() else {
            return Ok(None);
        };
        let letters = 0..orders.size as Letter;
        let named = letters
            .filter(|letter| classes.class_of(*letter) != common)
            .count();
        if named > MOST_NAMED {
            return Ok(None);
        }
        let cost = (orders.size as f64).powi(2) * STATES_PER_NAMED.powi(named as i32);
        let model = NamedCycles {
            homes: homes(orders.pool),
            classes,
            common,
        };
        Ok(Some(Candidate::new(model, program, cost)))
    }

    fn entry(&self, program: &mut Program, class: usize, closes: bool) -> Event {
        let fields = [(Field::Closes, closes.into())];
        program.event(self.classes.entries[class], fields)
    }
}

impl Model for NamedCycles {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let letters = letters_of(prefix);
        let partial = PartialCycles::of(&self.homes, letters);
        let mut node = program.root;
        for (letter, closed) in letters.iter().zip(&partial.closed) {
            let entry = self.entry(program, self.classes.class_of(*letter), closed.is_some());
            node = program.step(node, entry);
        }
        let mut named = SmallVec::<[Named; 3]>::new();
        for (letter, home) in (0..).zip(&self.homes) {
            let class = self.classes.class_of(letter);
            if class != self.common && !letters.contains(&letter) {
                let end = Some(partial.end_of[*home]);
                named.push(Named { class, end });
            }
        }
        named.sort_unstable();
        let commons_left = self.homes.len() - letters.len() - named.len();
        Ok(vec![Start::at(
            Key {
                commons_left,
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
        for (at, item) in key.named.iter().enumerate() {
            let mut next = key.clone();
            next.named.remove(at);
            next.join_paths(position, item.end);
            let entry = self.entry(program, item.class, item.end == Some(position));
            edges.push(Edge::new(entry, next, 1));
        }
        let Some(other_commons) = key.commons_left.checked_sub(1) else {
            return Ok(());
        };
        let mut next = key.clone();
        next.commons_left = other_commons;
        next.join_paths(position, None);
        let closing = self.entry(program, self.common, true);
        edges.push(Edge::new(closing, next.clone(), 1));
        if other_commons > 0 {
            let joining = self.entry(program, self.common, false);
            edges.push(Edge::new(joining, next, other_commons));
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(key.left() as i128, key.left() as i128)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(one_if(key.left() == 0))
    }
}
