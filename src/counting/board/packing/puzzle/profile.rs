//! Counts the solutions of a puzzle by dynamic programming over a broken profile.
//!
//! All that later stages need to know of the items taken so far is which of the resources that they
//! need are marked. That set is the profile, and partial solutions with equal profiles are counted
//! together. The cost is the stages times the profiles that occur, which are at most 2^width.
//!
//! | Bits of a state | Meaning |
//! |---|---|
//! | 0 to 95 | One for each resource, from its first mark to its last need |
//! | 96 to 127 | The size so far, unless all sizes are counted together |

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::stages::{Puzzle, Resource, Stage, room};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::graph::{Level, Slots};

/// The bits from here on hold the size so far.
const SIZE_SHIFT: u32 = 96;

/// A puzzle, compiled to masks.
pub(crate) struct Profile {
    steps: Vec<Step>,
    /// How many bits the resources need.
    pub width: u32,
}

/// One stage.
struct Step {
    branches: Vec<Branch>,
    /// All bits but those of the resources that are needed here for the last time.
    kept: u128,
    /// The later stages can add no more than this size.
    room_after: u64,
}

/// One way through a stage: with an item, or with none.
struct Branch {
    item: Option<usize>,
    /// The branch is open if the `tested` bits of the state are as `expected`.
    tested: u128,
    expected: u128,
    marks: u128,
    size: u64,
}

/// Which sizes are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sizes {
    /// All together.
    Any,
    Exactly(u64),
    /// Each up to this one, separately.
    UpTo(u64),
}

impl Sizes {
    /// What a state gains for each entry that is added.
    fn unit(self) -> u128 {
        match self {
            Sizes::Any => 0,
            Sizes::Exactly(_) | Sizes::UpTo(_) => 1 << SIZE_SHIFT,
        }
    }

    /// The sizes so far that can still become a wanted one, if `room` more can be added.
    fn viable(self, room: u64) -> RangeInclusive<u64> {
        match self {
            Sizes::Any => 0..=0,
            Sizes::Exactly(size) => size.saturating_sub(room)..=size,
            Sizes::UpTo(size) => 0..=size,
        }
    }
}

/// Is shown all that a sweep does. `()` looks away, at no cost.
pub(super) trait Observer {
    /// A branch was taken, between the states at these places of two levels.
    fn edge(&mut self, _item: Option<usize>, _from: u32, _to: u32) {}

    /// A stage was passed, and led to so many states.
    fn level_done(&mut self, _states: usize) -> Result<()> {
        Ok(())
    }
}

impl Observer for () {}

impl Profile {
    /// `None` if the profile is too wide for a state.
    pub fn of(puzzle: &Puzzle) -> Option<Profile> {
        let room = room(puzzle);
        let mut bits = ResourceBits::new(puzzle);
        let mut steps = Vec::new();
        for (at, stage) in puzzle.iter().enumerate() {
            bits.assign_to_marks(at, stage);
            if bits.slots.needed > SIZE_SHIFT {
                return None;
            }
            let branches = bits.branches(stage);
            let released = bits.release_last_needs(at, stage);
            steps.push(Step {
                branches,
                kept: !released,
                room_after: room[at + 1],
            });
        }
        Some(Profile {
            steps,
            width: bits.slots.needed,
        })
    }

    /// The count for each size from 0, up to the last that is not 0. With `Sizes::Any`, all
    /// solutions stand at 0.
    pub fn by_size(&self, sizes: Sizes) -> Result<Vec<BigUint>> {
        self.sweep(sizes, &mut ())
    }

    /// The first branch of a stage, from this one on, that is open to a state.
    pub(super) fn next_branch(
        &self,
        stage: usize,
        state: u128,
        sizes: Sizes,
        from: usize,
    ) -> Option<usize> {
        let step = self.steps.get(stage)?;
        let viable = sizes.viable(step.room_after);
        (from..step.branches.len()).find(|branch| {
            let branch = &step.branches[*branch];
            state & branch.tested == branch.expected
                && viable.contains(&size_in(step.after(branch, state, sizes.unit())))
        })
    }

    /// The state after a branch that is open. Branch i takes item i, and any last one takes none.
    pub(super) fn after(&self, stage: usize, state: u128, sizes: Sizes, branch: usize) -> u128 {
        let step = &self.steps[stage];
        step.after(&step.branches[branch], state, sizes.unit())
    }

    /// As `by_size`, under the eyes of an observer.
    pub(super) fn sweep(&self, sizes: Sizes, observer: &mut impl Observer) -> Result<Vec<BigUint>> {
        let mut level = Level::starting_at(0);
        let mut spare = Level::empty();
        for (done, step) in self.steps.iter().enumerate() {
            let progress = done as f64 / self.steps.len() as f64;
            budget::working_on("sweeping a profile across the board", Some(progress));
            step.advance(&mut level, &mut spare, sizes, observer)?;
            observer.level_done(level.len())?;
        }
        let mut by_size = Vec::new();
        for (state, ways) in level.totals() {
            // The field has 32 bits.
            let size = size_in(state) as usize;
            if by_size.len() <= size {
                by_size.resize(size + 1, BigUint::ZERO);
            }
            by_size[size] += ways;
        }
        Ok(by_size)
    }
}

impl Step {
    #[inline]
    fn after(&self, branch: &Branch, state: u128, unit: u128) -> u128 {
        let marked = (state | branch.marks) & self.kept;
        marked + unit * u128::from(branch.size)
    }

    /// Takes every state of the level through every branch that is open to it.
    fn advance(
        &self,
        level: &mut Level,
        spare: &mut Level,
        sizes: Sizes,
        observer: &mut impl Observer,
    ) -> Result<()> {
        let unit = sizes.unit();
        let viable = sizes.viable(self.room_after);
        let mut from = 0;
        level.advance(spare, |state, ways, next_level| {
            for branch in &self.branches {
                if state & branch.tested != branch.expected {
                    continue;
                }
                let successor = self.after(branch, state, unit);
                if viable.contains(&size_in(successor)) {
                    let to = next_level.add(successor, ways);
                    observer.edge(branch.item, from, to);
                }
            }
            from += 1;
        })
    }
}

fn size_in(state: u128) -> u64 {
    (state >> SIZE_SHIFT) as u64
}

/// The refusal of a puzzle that has no `Profile`, and no other way to be counted.
pub(crate) fn too_wide() -> Fault {
    budget::out_of_memory("the profiles across so wide a board", budget::caps())
}

/// Which resource has which bit of the state, as the stages go by.
struct ResourceBits {
    /// The last stage that needs each resource.
    last_need: FxHashMap<Resource, usize>,
    slot_of: FxHashMap<Resource, u32>,
    slots: Slots,
}

impl ResourceBits {
    fn new(puzzle: &Puzzle) -> ResourceBits {
        let mut last_need = FxHashMap::default();
        for (at, stage) in puzzle.iter().enumerate() {
            last_need.extend(stage.needs().map(|need| (need, at)));
        }
        ResourceBits {
            last_need,
            slot_of: FxHashMap::default(),
            slots: Slots::default(),
        }
    }

    /// Gives a bit to each resource that this stage may mark and a later one needs.
    fn assign_to_marks(&mut self, at: usize, stage: &Stage) {
        for mark in stage.marks() {
            if self.last_need.get(&mark).is_some_and(|last| *last > at) {
                let entry = self.slot_of.entry(mark);
                entry.or_insert_with(|| self.slots.take());
            }
        }
    }

    /// Frees the bits that no later stage needs, and gives their mask.
    fn release_last_needs(&mut self, at: usize, stage: &Stage) -> u128 {
        let mut released = 0;
        for need in stage.needs() {
            if self.last_need.get(&need) == Some(&at)
                && let Some(slot) = self.slot_of.remove(&need)
            {
                released |= 1_u128 << slot;
                self.slots.release(slot);
            }
        }
        released
    }

    /// The bits of those of the resources that have one.
    fn mask(&self, resources: &[Resource]) -> u128 {
        let slots = resources.iter().filter_map(|it| self.slot_of.get(it));
        slots.fold(0, |mask, slot| mask | 1_u128 << slot)
    }

    fn branches(&self, stage: &Stage) -> Vec<Branch> {
        let mut branches = Vec::with_capacity(stage.items.len() + 1);
        for (number, item) in stage.items.iter().enumerate() {
            branches.push(Branch {
                item: Some(number),
                tested: self.mask(&item.needs),
                expected: 0,
                marks: self.mask(&item.marks),
                size: item.size(),
            });
        }
        // What must be covered, and has no bit, cannot have been marked by an earlier stage.
        let covered = self.mask(stage.covers.as_slice());
        if stage.covers.is_none() || covered != 0 {
            branches.push(Branch {
                item: None,
                tested: covered,
                expected: covered,
                marks: 0,
                size: 0,
            });
        }
        branches
    }
}
