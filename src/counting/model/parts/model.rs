//! The graph of partitions: from each state, an edge for each number of parts of the size at hand.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::counting::automaton::{Classes, Event, Field, Lookahead, Program};
use crate::counting::family::Partitions;
use crate::counting::fault::Result;
use crate::counting::model::graph::{Edge, Model, Origin, Start, one_if, step_if_any};
use crate::counting::model::grouped::copy_event;
use crate::counting::number::{self, Number};
use crate::counting::tree::{Choice, natural};

pub(crate) struct Parts {
    pub(super) partitions: Partitions,
    /// The classes of the sizes, from the least part up.
    pub(super) classes: Classes,
    /// For each size, the largest that is no larger and is not barred.
    pub(super) allowed_sizes: Vec<Option<i32>>,
    /// The condition asks which parts are equal.
    pub(super) minds_repeats: bool,
    pub(super) weights: Weights,
    pub(super) binomials: FxHashMap<(i32, i32), Number>,
}

/// Which members one partition stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Weights {
    /// One for each order of its parts.
    pub is_arranged: bool,
    /// One for each way to fill its parts with different items.
    pub is_filled: bool,
}

impl Weights {
    pub const PLAIN: Weights = Weights {
        is_arranged: false,
        is_filled: false,
    };
    pub const ARRANGED: Weights = Weights {
        is_arranged: true,
        is_filled: false,
    };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// What is left of the total.
    left: i32,
    /// How many parts are left, if that is set.
    parts: Option<i32>,
    /// The size to decide on next, unless the partition is whole.
    size: Option<i32>,
    /// How many parts of that size a prefix has already.
    seen: i32,
    /// How many parts there are so far, if that is needed to count their orders.
    placed: i32,
}

impl Parts {
    /// The state in which no part is above `largest`, unless no partition is left.
    fn key(&self, left: i32, parts: Option<i32>, largest: i32) -> Option<Key> {
        let mut key = Key {
            left,
            parts,
            size: None,
            seen: 0,
            placed: 0,
        };
        if left == 0 && parts.is_none_or(|parts| parts == 0) {
            return Some(key);
        }
        let least = self.partitions.least_part() as i32;
        let kept_for_others = parts.map_or(0, |parts| (parts - 1) * least);
        let largest = largest.min(left - kept_for_others).min(left);
        let size = (*self.allowed_sizes.get(usize::try_from(largest).ok()?)?)?;
        if let Some(parts) = parts
            && (parts <= 0 || i64::from(parts) * i64::from(size) < i64::from(left))
        {
            return None;
        }
        key.size = Some(size);
        Some(key)
    }

    /// The state after `taken` parts of the size at hand, and no more of them.
    fn after(&self, key: &Key, size: i32, taken: i32) -> Option<Key> {
        let parts = key.parts.map(|parts| parts - taken);
        let mut next = self.key(key.left - taken * size, parts, size - 1)?;
        if self.weights.is_arranged && parts.is_none() && next.size.is_some() {
            next.placed = key.placed + taken;
        }
        Some(next)
    }

    /// From the ways to take `taken` parts of a size to the ways to take one more. The new part
    /// chooses its items and its place, and the equal parts then count once for all their orders.
    fn grow(&mut self, mut ways: Number, key: &Key, size: i32, taken: i32) -> Result<Number> {
        let Weights {
            is_arranged,
            is_filled,
        } = self.weights;
        if is_filled {
            ways = ways.times(self.binomial(key.left - taken * size, size)?)?;
        }
        if is_arranged {
            // It takes a free place if their number is set, and otherwise goes between the others.
            let places = match key.parts {
                Some(parts) => parts - taken,
                None => key.placed + taken + 1,
            };
            ways = ways.times(&i64::from(places).into())?;
        }
        if is_arranged || is_filled && size > 0 {
            ways = ways.over(&i64::from(taken + 1).into())?;
        }
        Ok(ways)
    }

    fn binomial(&mut self, n: i32, k: i32) -> Result<&Number> {
        match self.binomials.entry((n, k)) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(new) => {
                let binomial = number::binomial(&natural(n.into()), &natural(k.into()))?;
                Ok(new.insert(binomial.into()))
            }
        }
    }

    /// The arrival of a part after `seen` others of its size.
    fn entry(&self, program: &mut Program, size: i32, seen: i32) -> Event {
        let letter = i128::from(size) - self.partitions.least_part();
        copy_event(program, self.classes.entry_of(letter), seen.into())
    }

    /// The event that no part above the size of this state can come.
    fn exhausted(&self, program: &mut Program, key: Key) -> Option<Event> {
        let larger_sizes = self.partitions.total - i128::from(key.size?);
        program.store.exhausted(larger_sizes as usize)
    }

    /// The start of a prefix, with no next part above `largest`, unless that leaves no partition.
    fn start(&self, program: &mut Program, prefix: &[Choice], largest: i128) -> Option<Start<Key>> {
        let total = self.partitions.total as i32;
        let sizes = prefix
            .iter()
            .map(|choice| self.partitions.flip(*choice) as i32)
            .collect_vec();
        let mut node = program.root;
        let mut last_size = total;
        let mut last_times = 0;
        for (times, size) in sizes.iter().dedup_with_count() {
            last_size = *size;
            last_times = times as i32;
            for seen in 0..last_times {
                let entry = self.entry(program, last_size, seen);
                node = program.step(node, entry);
            }
        }
        let left = total - sizes.iter().sum::<i32>();
        let parts = self
            .partitions
            .parts
            .map(|parts| parts as i32 - sizes.len() as i32);
        let largest = largest.clamp(-1, last_size.into()) as i32;
        let mut key = self.key(left, parts, largest)?;
        if key.size == Some(last_size) && self.minds_repeats {
            key.seen = last_times;
        }
        let exhausted = self.exhausted(program, key);
        Some(Start::at(key, step_if_any(program, node, exhausted)))
    }
}

impl Model for Parts {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        Ok(Vec::from_iter(self.start(program, prefix, i128::MAX)))
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        let size = self.partitions.flip(bound);
        if self.partitions.are_boxes {
            return Ok(Some(Vec::from_iter(self.start(program, prefix, size - 1))));
        }
        // Larger parts come first here, so these are all the members but those with a small one.
        let small = self.start(program, prefix, size);
        let mut starts = self.starts(program, prefix)?;
        starts.extend(small.map(Start::negated));
        Ok(Some(starts))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some(size) = key.size else { return Ok(()) };
        let fitting = key.left.checked_div(size).unwrap_or(i32::MAX);
        let most = key.parts.map_or(fitting, |parts| parts.min(fitting));
        let mut from = Origin::All;
        let mut entry = None;
        let mut ways = Number::ONE;
        let mut next_size = None;
        let mut then = None;
        for taken in 0..=most {
            if taken > 0 {
                from = Origin::Previous;
                ways = self.grow(ways, key, size, taken - 1)?;
                // From the second copy on, the entries differ only in how many came before.
                if taken <= 2 || program.reads(Field::Seen) {
                    entry = Some(self.entry(program, size, key.seen + taken - 1));
                }
            }
            let to = self.after(key, size, taken);
            if let Some(to) = to
                && to.size != next_size
            {
                next_size = to.size;
                then = self.exhausted(program, to);
            }
            edges.push(Edge {
                entry,
                from,
                then,
                to,
                weight: ways.clone(),
            });
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        match key.parts {
            Some(parts) => program.lookahead(parts.into(), parts.into()),
            None => program.lookahead(0, key.left.into()),
        }
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(one_if(key.size.is_none()))
    }

    /// Sizes fall, and a whole partition comes after even the size 0.
    fn level(&self, key: &Key) -> Option<i128> {
        Some(-i128::from(key.size.unwrap_or(-1)))
    }
}
