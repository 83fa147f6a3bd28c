//! What every sweep shares: tables that are built once, and levels of packed states.

use std::sync::OnceLock;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Counts;
use crate::counting::tree::Choice;

/// Builds a table on first use. A failure is not kept, since the next query may have more time.
pub(super) fn cached<T>(cell: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(table) => Ok(table),
        None => build().map(|table| cell.get_or_init(|| table)),
    }
}

/// One level of a sweep: the number of ways to reach each state.
pub(super) struct Level {
    /// Keys are split in two, because a `u128` would be padded.
    places: FxHashMap<(u64, u64), u32>,
    states: Vec<u128>,
    counts: Counts,
}

impl Level {
    pub fn empty() -> Level {
        Level {
            places: FxHashMap::default(),
            states: Vec::new(),
            counts: Counts::zeros(0),
        }
    }

    pub fn of(state: u128) -> Level {
        let mut level = Level::empty();
        level.add(state, &[1]);
        level
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Adds ways to reach a state, and tells its place in the level.
    #[inline]
    pub fn add(&mut self, state: u128, ways: &[u64]) -> u32 {
        let fresh = self.states.len() as u32;
        let place = *self
            .places
            .entry((state as u64, (state >> 64) as u64))
            .or_insert(fresh);
        if place == fresh {
            self.states.push(state);
            self.counts.push(ways);
        } else {
            self.counts.add(place as usize, ways);
        }
        place
    }

    /// Moves on one level: `spread` adds each state's ways to its successors. `spare` lends its memory.
    pub fn advance(
        &mut self,
        spare: &mut Level,
        mut spread: impl FnMut(u128, &[u64], &mut Level),
    ) -> Result<()> {
        // Only the level being filled needs an index.
        std::mem::swap(&mut self.places, &mut spare.places);
        spare.places.clear();
        spare.states.clear();
        spare.counts.reset(0, &self.counts);
        for (at, state) in self.states.iter().enumerate() {
            if at % 4096 == 0 {
                budget::poll()?;
                budget::reserve(
                    self.bytes() + spare.bytes(),
                    "the states of a sweep across the board",
                )?;
            }
            spread(*state, self.counts.words(at), spare);
        }
        std::mem::swap(self, spare);
        Ok(())
    }

    fn bytes(&self) -> f64 {
        self.places.capacity() as f64 * 45.0 + self.states.len() as f64 * 16.0 + self.counts.bytes()
    }

    pub fn totals(&self) -> impl Iterator<Item = (u128, BigUint)> {
        self.states
            .iter()
            .enumerate()
            .map(|(at, state)| (*state, self.counts.get(at)))
    }
}

/// Hands out the places of a packed state, each to one user at a time.
#[derive(Default)]
pub(super) struct Slots {
    released: Vec<u32>,
    /// How many have been in use at once.
    pub needed: u32,
}

impl Slots {
    pub fn take(&mut self) -> u32 {
        self.released.pop().unwrap_or_else(|| {
            self.needed += 1;
            self.needed - 1
        })
    }

    pub fn release(&mut self, slot: u32) {
        self.released.push(slot);
    }
}

/// How many choices two prefixes have in common. In a descent that is all but the last one or two.
pub(super) fn shared_start(old: &[Choice], new: &[Choice]) -> usize {
    let likely = old.len().min(new.len()).saturating_sub(1);
    let sure = if old[..likely] == new[..likely] {
        likely
    } else {
        0
    };
    sure + old[sure..]
        .iter()
        .zip(&new[sure..])
        .take_while(|(a, b)| a == b)
        .count()
}
