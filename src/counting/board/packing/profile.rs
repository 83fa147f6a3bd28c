//! Sweeps a puzzle stage by stage. A state has a bit for each resource that is marked and will be needed again.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::puzzle::{Puzzle, Resource, room};
use crate::counting::board::sweep::{Level, Slots};
use crate::counting::budget;
use crate::counting::fault::Result;

/// The bits from here on hold the size so far.
const SIZE_BIT: u32 = 96;

/// One way through a stage: with an item, or with none.
struct Branch {
    item: Option<usize>,
    tested: u128,
    expected: u128,
    marks: u128,
    size: u64,
}

struct Step {
    branches: Vec<Branch>,
    kept: u128,
    room_after: u64,
}

/// Which sizes are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sizes {
    /// All together.
    Any,
    Exactly(u64),
    /// Each up to this one, separately.
    UpTo(u64),
}

pub(super) struct Profile {
    steps: Vec<Step>,
    /// How many bits a state needs.
    pub width: u32,
}

impl Profile {
    /// `None` if the profile is too wide for a state.
    pub fn of(puzzle: &Puzzle) -> Option<Profile> {
        let mut last_need: FxHashMap<Resource, usize> = FxHashMap::default();
        for (at, stage) in puzzle.iter().enumerate() {
            last_need.extend(
                stage
                    .items
                    .iter()
                    .flat_map(|item| &item.needs)
                    .chain(&stage.covers)
                    .map(|need| (*need, at)),
            );
        }
        let (mut slots, mut slot_of, room) = (Slots::default(), FxHashMap::default(), room(puzzle));
        let mut steps = Vec::new();
        for (at, stage) in puzzle.iter().enumerate() {
            for mark in stage.items.iter().flat_map(|item| &item.marks) {
                if last_need.get(mark).is_some_and(|last| *last > at) {
                    slot_of.entry(*mark).or_insert_with(|| slots.take());
                }
            }
            if slots.needed > SIZE_BIT {
                return None;
            }
            let mask = |of: &[Resource]| {
                of.iter()
                    .filter_map(|it| slot_of.get(it))
                    .fold(0, |mask, slot| mask | 1 << slot)
            };
            let takes = stage.items.iter().enumerate().map(|(number, item)| {
                let size = item.choices.len() as u64;
                Branch {
                    item: Some(number),
                    tested: mask(&item.needs),
                    expected: 0,
                    marks: mask(&item.marks),
                    size,
                }
            });
            let covered = mask(stage.covers.as_slice());
            let skip = Branch {
                item: None,
                tested: covered,
                expected: covered,
                marks: 0,
                size: 0,
            };
            let branches = takes
                .chain((stage.covers.is_none() || covered != 0).then_some(skip))
                .collect();
            let mut kept = u128::MAX;
            for need in stage
                .items
                .iter()
                .flat_map(|item| &item.needs)
                .chain(&stage.covers)
            {
                if last_need.get(need) == Some(&at)
                    && let Some(slot) = slot_of.remove(need)
                {
                    kept ^= 1 << slot;
                    slots.release(slot);
                }
            }
            steps.push(Step {
                branches,
                kept,
                room_after: room[at + 1],
            });
        }
        Some(Profile {
            steps,
            width: slots.needed,
        })
    }

    /// The count for each size, from 0; with `Sizes::Any`, all stand at 0. It shows `edge` every step taken: the
    /// item, and the places of the states before and after in their levels. `level_done` is told each level's width.
    pub fn sweep(
        &self,
        sizes: Sizes,
        mut edge: impl FnMut(Option<usize>, u32, u32),
        mut level_done: impl FnMut(usize) -> Result<()>,
    ) -> Result<Vec<BigUint>> {
        let (mut level, mut spare) = (Level::of(0), Level::empty());
        for (at, step) in self.steps.iter().enumerate() {
            budget::working_on(
                "sweeping a profile across the board",
                Some(at as f64 / self.steps.len() as f64),
            );
            let (unit, wanted) = match sizes {
                Sizes::Any => (0, 0..=0),
                Sizes::Exactly(size) => {
                    (1 << SIZE_BIT, size.saturating_sub(step.room_after)..=size)
                }
                Sizes::UpTo(size) => (1 << SIZE_BIT, 0..=size),
            };
            let mut from = 0;
            level.advance(&mut spare, |state, ways, next| {
                for branch in step
                    .branches
                    .iter()
                    .filter(|branch| state & branch.tested == branch.expected)
                {
                    let after =
                        ((state | branch.marks) & step.kept) + unit * u128::from(branch.size);
                    if wanted.contains(&((after >> SIZE_BIT) as u64)) {
                        edge(branch.item, from, next.add(after, ways));
                    }
                }
                from += 1;
            })?;
            level_done(level.len())?;
        }
        let mut by_size = Vec::new();
        for (state, ways) in level.totals() {
            let size = (state >> SIZE_BIT) as usize;
            by_size.resize(by_size.len().max(size + 1), BigUint::ZERO);
            by_size[size] += ways;
        }
        Ok(by_size)
    }

    pub fn by_size(&self, sizes: Sizes) -> Result<Vec<BigUint>> {
        self.sweep(sizes, |_, _, _| {}, |_| Ok(()))
    }
}
