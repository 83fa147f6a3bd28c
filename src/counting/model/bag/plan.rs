//! Which questions a bag fits, what it must remember for them, and what that costs.

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::draws::{Bag, Heap};
use super::merging::{Merging, Mergings};
use super::stretches::{stretches, width};
use crate::counting::automaton::{Classes, Field, Program};
use crate::counting::family::{Arrangements, Family};
use crate::counting::fault::Result;
use crate::counting::model::candidate::{Candidate, counter_states};
use crate::counting::model::task::Task;

/// A state holds the number of entries in 32 bits.
const SIZE_LIMIT: i128 = 1 << 30;

/// What any bag can say of an entry.
const FIELDS: &[Field] = &[Field::Fresh, Field::Seen, Field::Repeats];
const FIELDS_WITH_INVERSIONS: &[Field] =
    &[Field::Fresh, Field::Seen, Field::Repeats, Field::Inversions];

impl Bag {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some((bag, program)) = Bag::of(task, false)? else {
            return Ok(None);
        };
        let cost = bag.guess_cost(&program);
        Ok(Some(Candidate::new(bag, program, cost)))
    }

    /// For a condition that tells many items apart, but only at some positions.
    pub fn plan_merging(task: Task) -> Result<Option<Candidate>> {
        const MOST_HEAPS: usize = 3000;
        // How much merging saves cannot be told beforehand.
        const COST_OF_A_STATE: f64 = 1e3;
        const DEAREST: f64 = 1e13;
        let Some((mut bag, mut program)) = Bag::of(task, true)? else {
            return Ok(None);
        };
        if bag.heaps.len() > MOST_HEAPS || !bag.merges_to_half(&mut program) {
            return Ok(None);
        }
        let cost = COST_OF_A_STATE * bag.guess_cost(&program).sqrt();
        Ok(Some(Candidate::new(bag, program, cost.min(DEAREST))))
    }

    /// Whether at most half the heaps are left once the positions that are named have gone by. Only
    /// the views that outlast those positions still keep heaps apart, each under its leader.
    fn merges_to_half(&mut self, program: &mut Program) -> bool {
        let views = program.store.lasting_views(program.root);
        let last = self.mergings.for_views(program, Merging::NONE, views);
        let heaps_left = self.mergings.leaders(last).iter().unique().count();
        2 * heaps_left <= self.heaps.len()
    }

    /// The bag of a `perm` or `words`, and its compiled condition. Its items lie in heaps, each of one
    /// class and one number of copies. If it `merges`, heaps join once the condition takes them alike.
    fn of(task: Task, merges: bool) -> Result<Option<(Bag, Program)>> {
        let family = &task.question.family;
        let arrangements = match family {
            Family::Arrangements(arrangements) => Some(arrangements),
            Family::Words(_) => None,
            _ => return Ok(None),
        };
        let Some(pool) = family.pool().filter(|pool| *pool.sizes.end() < SIZE_LIMIT) else {
            return Ok(None);
        };
        let knows_inversions = !merges && arrangements.is_some_and(|family| can_rank(family));
        let fields = if knows_inversions {
            FIELDS_WITH_INVERSIONS
        } else {
            FIELDS
        };
        let Some(mut program) = task.compile(fields) else {
            return Ok(None);
        };
        let classes = if program.reads(Field::Inversions) {
            Classes::one_each(&mut program, &pool.items)?
        } else {
            Classes::of(&mut program, &pool.items)?
        };
        let Some(classes) = classes else {
            return Ok(None);
        };
        let is_limited = arrangements.is_some();
        let as_drawn = task.question.as_drawn;
        let strided = arrangements.filter(|family| !family.strides.is_empty());
        let heaps = heaps(&classes, is_limited || as_drawn);
        let samples = heaps
            .keys()
            .map(|heap| (classes.entries[heap.class], heap.copies));
        let stretches = stretches(task.question)?;
        let bag = Bag {
            closed_positions: closed_positions(&stretches, &classes, &heaps),
            width: width(&stretches),
            mergings: Mergings::new(samples.collect()),
            strided: strided.cloned(),
            pool: pool.clone(),
            classes,
            heaps,
            is_limited,
            as_drawn,
            most_seen: most_seen(&program, is_limited),
            follows_last: program.reads(Field::Repeats),
            may_defer: is_limited && strided.is_none() && !program.reads_any(fields),
            merges,
            events: FxHashMap::default(),
            fillings: FxHashMap::default(),
        };
        Ok(Some((bag, program)))
    }

    /// At each entry, each state has an edge for each heap. A state says how many of a heap's items
    /// have been drawn once, twice and so on, which are its piles.
    fn guess_cost(&self, program: &Program) -> f64 {
        const MOST_PILES: i128 = 4;
        let size = *self.pool.sizes.end() as f64;
        let mut states = 1.0;
        for (heap, items) in &self.heaps {
            let piles = if self.is_limited {
                heap.copies
            } else {
                self.most_seen.into()
            };
            let pile_sizes = (*items as f64 + 1.0).min(size + 1.0);
            states *= pile_sizes.powf(piles.min(MOST_PILES) as f64);
        }
        if let Some(width) = self.width {
            // Such a state is long, so it counts as many.
            states = states.min(size * (width as f64).exp2());
        }
        size * self.heaps.len() as f64 * states * counter_states(program, size)
    }
}

/// Whether every item is drawn in the end, so that the smaller ones that are left are the
/// inversions of an entry, and the items are few enough to have a class each.
fn can_rank(arrangements: &Arrangements) -> bool {
    const MOST_RANKED: i128 = 12;
    let pool = &arrangements.pool;
    let draws_all = pool.items.size() == (*pool.sizes.start()).into();
    arrangements.strides.is_empty() && draws_all && pool.items.letters() <= MOST_RANKED
}

/// For each heap, how many positions come after the stretches of all its items.
fn closed_positions(
    stretches: &[Range<usize>],
    classes: &Classes,
    heaps: &IndexMap<Heap, i128>,
) -> Vec<u32> {
    let size = stretches.len();
    let by_class = (0..)
        .zip(stretches)
        .map(|(letter, stretch)| (classes.class_of(letter), stretch.end));
    let ends = by_class.into_grouping_map().max();
    let closed = |heap: &Heap| ends.get(&heap.class).map_or(0, |end| (size - end) as u32);
    heaps.keys().map(closed).collect()
}

/// How many items each heap has.
fn heaps(classes: &Classes, minds_copies: bool) -> IndexMap<Heap, i128> {
    let mut heaps = IndexMap::new();
    for batch in classes.batches() {
        let heap = Heap::new(batch.class, batch.copies, minds_copies);
        *heaps.entry(heap).or_default() += batch.items;
    }
    heaps
}

/// Up to how many an item's draws must be counted.
fn most_seen(program: &Program, is_limited: bool) -> u32 {
    if is_limited || program.reads(Field::Seen) {
        return u32::MAX;
    }
    u32::from(program.reads(Field::Fresh))
}
