//! Lays out the items that are still to be had as a list of slots.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::counting::automaton::{ClassRun, Classes};
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result};
use crate::counting::model::lists::{List, Lists};
use crate::counting::tree::Pool;
use crate::counting::value::Letter;

const MOST_SLOTS: i128 = 300_000;

pub(crate) struct Slots {
    pub(super) family: Family,
    pub(super) pool: Pool,
    pub(super) classes: Classes,
    /// The runs of letters of one class, if they go by in item order. Otherwise each class goes by
    /// at once.
    pub(super) runs: Option<Vec<ClassRun>>,
    /// An item may be taken any number of times.
    pub(super) with_repeats: bool,
    /// Each selection counts once for each of its orders.
    pub(super) is_arranged: bool,
    /// Each copy of an item counts as a different draw.
    pub(super) as_drawn: bool,
    /// The condition asks which entries are equal.
    pub(super) minds_repeats: bool,
    pub(super) lists: Lists<Slot>,
    /// The value of each class, if the condition tests the sum.
    pub(super) values: Option<Vec<i128>>,
    /// Of the last list whose sums were asked for.
    pub(super) sorted_values: SortedValues,
}

/// Some items of one class, of which any number may be taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub class: usize,
    /// The first place in the condition's schedule that this slot or a later one has.
    pub rank: usize,
    pub items: i128,
    pub copies: i128,
    /// Of a single item: how many copies a prefix has taken.
    pub taken: i128,
    /// The condition has yet to be fed those copies.
    pub is_unfed: bool,
    /// How many entries this slot and those after it can give.
    pub capacity: i128,
    /// How many entries the condition has yet to be fed, in this slot and those after it.
    pub unfed: i128,
}

/// How many copies of some letters a prefix has taken.
pub(super) type Taken = BTreeMap<Letter, i128>;

/// The items that can share a slot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Heap {
    rank: usize,
    class: usize,
    copies: i128,
}

impl Heap {
    fn slot(self, items: i128) -> Slot {
        Slot {
            class: self.class,
            rank: self.rank,
            items,
            copies: self.copies,
            taken: 0,
            is_unfed: false,
            capacity: 0,
            unfed: 0,
        }
    }
}

pub(super) struct SortedValues {
    list: List,
    /// The value of each slot in ascending order, with how many entries it can give.
    values: Vec<(i128, i128)>,
}

impl SortedValues {
    pub const NONE: SortedValues = SortedValues {
        list: List::EMPTY,
        values: Vec::new(),
    };
}

impl Slots {
    /// The slots for the letters from `from` on. A letter that is partly taken has a slot of its
    /// own, and so does every other if they are to go `one_by_one`.
    pub(super) fn lay_out(
        &mut self,
        from: Letter,
        taken: &Taken,
        one_by_one: bool,
    ) -> Result<List> {
        let mut heaps = self.heaps_from(from);
        let mut slots = Vec::new();
        for (letter, taken) in taken {
            let heap = self.heap_of(*letter);
            heaps.entry(heap).and_modify(|items| *items -= 1);
            slots.push(Slot {
                taken: *taken,
                is_unfed: self.is_arranged,
                ..heap.slot(1)
            });
        }
        for (heap, items) in heaps {
            if items <= 0 || self.classes.barred[heap.class] {
                continue;
            }
            if !one_by_one && self.can_share_slot(heap) {
                slots.push(heap.slot(items));
                continue;
            }
            if items + slots.len() as i128 > MOST_SLOTS {
                return Err(Fault::outgrown());
            }
            slots.extend((0..items).map(|_| heap.slot(1)));
        }
        if self.is_arranged {
            slots.sort_by_key(|slot| slot.rank);
        }
        self.sum_up_tails(&mut slots);
        Ok(self.lists.intern(slots))
    }

    /// How many letters from `from` on each heap has.
    fn heaps_from(&self, from: Letter) -> BTreeMap<Heap, i128> {
        let Some(runs) = &self.runs else {
            let mut heaps = BTreeMap::new();
            for batch in self.classes.batches_in(from..Letter::MAX) {
                let heap = Heap {
                    rank: batch.class,
                    class: batch.class,
                    copies: batch.copies,
                };
                *heaps.entry(heap).or_default() += batch.items;
            }
            return heaps;
        };
        let mut heaps = BTreeMap::new();
        for (rank, run) in runs.iter().enumerate().skip(self.rank_of(from)) {
            let heap = Heap {
                rank,
                class: run.class,
                copies: run.copies,
            };
            heaps.insert(heap, run.letters.end - run.letters.start.max(from));
        }
        heaps
    }

    fn heap_of(&self, letter: Letter) -> Heap {
        Heap {
            rank: self.rank_of(letter),
            class: self.classes.class_of(letter),
            copies: self.pool.items.copies(letter),
        }
    }

    /// The place of a letter in the condition's schedule.
    fn rank_of(&self, letter: Letter) -> usize {
        match &self.runs {
            Some(runs) => runs.partition_point(|run| run.letters.end <= letter),
            None => self.classes.class_of(letter),
        }
    }

    /// Whether one binomial counts the ways to take from a heap, and all look alike to the
    /// condition.
    fn can_share_slot(&self, heap: Heap) -> bool {
        if self.with_repeats {
            return !self.minds_repeats;
        }
        heap.copies <= 1 || self.as_drawn && !self.minds_repeats
    }

    /// Sets the fields of each slot that speak of those after it too.
    fn sum_up_tails(&self, slots: &mut [Slot]) {
        let mut capacity = 0_i128;
        let mut rank = usize::MAX;
        let mut unfed = 0;
        for slot in slots.iter_mut().rev() {
            capacity = capacity.saturating_add(self.room(slot));
            rank = rank.min(slot.rank);
            if slot.is_unfed {
                unfed += slot.taken;
            }
            slot.capacity = capacity;
            slot.rank = rank;
            slot.unfed = unfed;
        }
    }

    /// How many entries a slot can give.
    pub(super) fn room(&self, slot: &Slot) -> i128 {
        if self.with_repeats {
            return i128::MAX;
        }
        slot.items.saturating_mul(slot.copies) - slot.taken
    }

    /// The least and the most that so many entries from these slots can add up to, if the condition
    /// tests the sum. They take the smallest values first, or the largest.
    pub(super) fn extreme_sums(&mut self, list: List, entries: i128) -> Option<(i128, i128)> {
        let class_values = self.values.as_ref()?;
        if self.sorted_values.list != list {
            let values = self
                .lists
                .items(list)
                .map(|slot| (class_values[slot.class], self.room(slot)));
            let values = values.sorted().collect();
            self.sorted_values = SortedValues { list, values };
        }
        let ascending = self.sorted_values.values.iter();
        let least = sum_of_first(entries, ascending.clone());
        let most = sum_of_first(entries, ascending.rev());
        Some((least, most))
    }
}

/// The sum of the first so many entries, where each value comes so many times.
fn sum_of_first<'a>(mut entries: i128, values: impl Iterator<Item = &'a (i128, i128)>) -> i128 {
    let mut sum = 0;
    for (value, times) in values {
        if entries <= 0 {
            break;
        }
        let taken = entries.min(*times);
        sum += taken * value;
        entries -= taken;
    }
    sum
}
