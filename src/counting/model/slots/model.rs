//! The graph of slots: from each state, an edge for each number of items taken from the first slot.

use itertools::Itertools;

use super::layout::{Slot, Slots, Taken};
use crate::counting::automaton::{Event, Lookahead, Node, Program};
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result};
use crate::counting::model::graph::{
    Edge, MOST_EDGES, Model, Origin, Start, letters_of, one_if, step_if_any,
};
use crate::counting::model::grouped::copy_event;
use crate::counting::model::lists::List;
use crate::counting::number::Number;
use crate::counting::tree::{Choice, state_after};
use crate::counting::value::Letter;

/// A slot is given up if its weights could grow to about so many bits.
const MOST_WEIGHT_BITS: f64 = 2e5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The slots still to come.
    slots: List,
    /// How many entries are left, if the size is set.
    left: Option<i128>,
}

impl Key {
    fn sized(slots: List, left: i128) -> Key {
        Key {
            slots,
            left: Some(left),
        }
    }
}

impl Model for Slots {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let Some((size, letters)) = prefix.split_first() else {
            return self.starts_of_all(program.root);
        };
        if !self.is_arranged {
            return Ok(vec![self.start_of_selection(program, prefix, 0)?]);
        }
        // The letters of an arrangement come in any order, so each is fed along with its slot.
        let mut taken = Taken::new();
        for letter in letters {
            *taken.entry(*letter).or_default() += 1;
        }
        let slots = self.lay_out(0, &taken, false)?;
        let key = Key::sized(slots, size - letters.len() as i128);
        Ok(vec![Start::at(key, program.root)])
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        if self.is_arranged || prefix.is_empty() {
            return Ok(None);
        }
        let from_bound_on = self.start_of_selection(program, prefix, bound)?;
        let all = self.start_of_selection(program, prefix, 0)?;
        Ok(Some(vec![all, from_bound_on.negated()]))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some((&slot, rest)) = self.lists.split(key.slots) else {
            return Ok(());
        };
        let room = self.room(&slot);
        let most = key.left.map_or(room, |left| left.min(room));
        if most as f64 * (slot.items as f64).log2().max(1.0) > MOST_WEIGHT_BITS {
            return Err(Fault::outgrown());
        }
        let then = self.exhausted(program, rest);
        let later_capacity = self.lists.head(rest).map_or(0, |next| next.capacity);
        self.feed_taken(program, &slot, edges);
        let mut weight = Number::ONE;
        let mut entry = None;
        for taken in 0..=most {
            budget::poll()?;
            let left = key.left.map(|left| left - taken);
            edges.push(Edge {
                entry,
                from: Origin::Previous,
                then,
                to: self.next_key(rest, later_capacity, left),
                weight: weight.clone(),
            });
            if taken == most {
                break;
            }
            weight = self.grow(&weight, &slot, taken, left)?;
            if taken == 0 || self.minds_repeats {
                let seen = if slot.items == 1 {
                    slot.taken + taken
                } else {
                    0
                };
                entry = Some(self.entry(program, slot.class, seen));
            }
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let Slot {
            unfed, capacity, ..
        } = *self.lists.head(key.slots)?;
        let Some(left) = key.left else {
            return program.lookahead(unfed, capacity.saturating_add(unfed));
        };
        let lookahead = program.lookahead(left + unfed, left + unfed)?;
        if unfed == 0
            && let Some((least, most)) = self.extreme_sums(key.slots, left)
        {
            return Some(lookahead.adding_up_to(least, most));
        }
        Some(lookahead)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        let is_full = key.left.is_none_or(|left| left == 0);
        Ok(one_if(key.slots == List::EMPTY && is_full))
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(-i128::from(key.slots.length))
    }
}

impl Slots {
    /// The starts of the whole family: one for each size, or one in all if any size will do.
    fn starts_of_all(&mut self, root: Node) -> Result<Vec<Start<Key>>> {
        if matches!(&self.family, Family::Selections(selections) if selections.is_subsets()) {
            let slots = self.lay_out(0, &Taken::new(), true)?;
            return Ok(vec![Start::at(Key { slots, left: None }, root)]);
        }
        let sizes = self.pool.sizes.clone();
        if sizes.end() - sizes.start() > MOST_EDGES as i128 {
            return Err(Fault::outgrown());
        }
        let slots = self.lay_out(0, &Taken::new(), false)?;
        Ok(sizes
            .map(|size| Start::at(Key::sized(slots, size), root))
            .collect())
    }

    /// The start of a selection's prefix, with no next letter below `floor`.
    fn start_of_selection(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        floor: Letter,
    ) -> Result<Start<Key>> {
        // The entries left, the least letter that may come next, and the copies used of that.
        let [left, least, mut used] = state_after(&*self.family, prefix)?[..] else {
            return Err(Fault::outgrown());
        };
        let letters = letters_of(prefix);
        if self.with_repeats {
            used = letters.iter().filter(|letter| **letter == least).count() as i128;
        }
        let mut taken = Taken::new();
        if used > 0 && floor <= least {
            taken.insert(least, used);
        }
        let slots = match left {
            0 => List::EMPTY,
            _ => self.lay_out(least.max(floor), &taken, false)?,
        };
        let node = self.node_after(program, letters);
        let exhausted = self.exhausted(program, slots);
        let node = step_if_any(program, node, exhausted);
        Ok(Start::at(Key::sized(slots, left), node))
    }

    /// The condition after some letters in ascending order.
    fn node_after(&self, program: &mut Program, letters: &[Letter]) -> Node {
        let mut node = program.root;
        for (times, letter) in letters.iter().dedup_with_count() {
            for seen in 0..times as i128 {
                let entry = self.entry(program, self.classes.class_of(*letter), seen);
                node = program.step(node, entry);
            }
        }
        node
    }

    /// The links that a slot's edges go on from. They feed the copies that a prefix has taken, if
    /// that has not been done.
    fn feed_taken(&self, program: &mut Program, slot: &Slot, edges: &mut Vec<Edge<Key>>) {
        edges.push(Edge::link(None, Origin::All));
        if !slot.is_unfed {
            return;
        }
        for seen in 0..slot.taken {
            let entry = self.entry(program, slot.class, seen);
            edges.push(Edge::link(Some(entry), Origin::Previous));
        }
    }

    /// The state with these slots to come, unless their capacity is too little for what is left.
    fn next_key(&self, slots: List, capacity: i128, left: Option<i128>) -> Option<Key> {
        match left {
            // The slots of an arrangement may still have entries to feed.
            Some(0) if !self.is_arranged => Some(Key::sized(List::EMPTY, 0)),
            Some(left) if left > capacity => None,
            _ => Some(Key { slots, left }),
        }
    }

    /// From the ways to take `taken` items of a slot, with `left` entries to go after them, to the
    /// ways to take one more. The division is exact, as both are products of binomials and powers.
    fn grow(&self, ways: &Number, slot: &Slot, taken: i128, left: Option<i128>) -> Result<Number> {
        let objects = if self.as_drawn {
            slot.items.saturating_mul(slot.copies)
        } else {
            slot.items
        };
        let choices = match (self.with_repeats, self.is_arranged) {
            _ if objects == 1 => 1,
            (true, true) => objects,
            (true, false) => objects + taken,
            (false, _) => objects - taken,
        };
        // The new entry takes one of the positions left, where order counts.
        let positions = left.filter(|_| self.is_arranged).unwrap_or(1);
        // Any of the entries could have been the new one, unless nothing tells them apart.
        let orders = if self.is_arranged || objects != 1 {
            taken + 1
        } else {
            1
        };
        let more = &Number::from(choices) * &positions.into();
        ways.times(&more)?.over(&orders.into())
    }

    /// The arrival of an item of a class after `seen` copies of it.
    fn entry(&self, program: &mut Program, class: usize, seen: i128) -> Event {
        copy_event(program, self.classes.entries[class], seen)
    }

    /// The event that only the items of these slots can still come.
    fn exhausted(&self, program: &mut Program, to_come: List) -> Option<Event> {
        program.store.exhausted(self.lists.head(to_come)?.rank)
    }
}
