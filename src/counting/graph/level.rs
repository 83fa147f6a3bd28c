//! What the sweeps across a graph or a board share: levels of states that are packed in 128 bits.
//!
//! A sweep is the transfer-matrix method with the matrix left unwritten. Partial solutions with
//! equal states have the same ways to finish, so a level keeps only how many reach each state.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Counts;

const STATES_BETWEEN_POLLS: usize = 4096;

/// An entry of the index, with its share of the index of the level before.
const BYTES_PER_INDEX_ENTRY: f64 = 45.0;
const BYTES_PER_STATE: f64 = 16.0;

/// One level of a sweep: the number of ways to reach each state.
pub(crate) struct Level {
    /// Where each state is in `states`. Keys are split in two, because a `u128` would be padded.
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

    /// The first level of a sweep: one state, reached in one way.
    pub fn starting_at(state: u128) -> Level {
        let mut level = Level::empty();
        level.add(state, &[1]);
        level
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Adds ways to reach a state, given as machine words, and tells its place in the level.
    #[inline]
    pub fn add(&mut self, state: u128, ways: &[u64]) -> u32 {
        let next_place = self.states.len() as u32;
        let key = (state as u64, (state >> 64) as u64);
        let place = *self.places.entry(key).or_insert(next_place);
        if place == next_place {
            self.states.push(state);
            self.counts.push(ways);
        } else {
            self.counts.add(place as usize, ways);
        }
        place
    }

    /// Adds `times` as many ways to reach a state.
    pub fn add_times(&mut self, state: u128, ways: &[u64], times: u128) {
        let place = self.add(state, &[0]) as usize;
        let factor = [times as u64, (times >> 64) as u64];
        let words = if factor[1] == 0 { 1 } else { 2 };
        self.counts.add_product(place, ways, &factor[..words]);
    }

    /// Becomes the next level. `spread` is given each state in order with its ways, and adds them
    /// to its successors. `spare` lends its memory, and gets that of this level in return.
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
        for (place, state) in self.states.iter().enumerate() {
            if place % STATES_BETWEEN_POLLS == 0 {
                budget::poll()?;
                let bytes = self.bytes() + spare.bytes();
                budget::reserve(bytes, "the states of a sweep")?;
            }
            spread(*state, self.counts.words(place), spare);
        }
        std::mem::swap(self, spare);
        Ok(())
    }

    fn bytes(&self) -> f64 {
        let index = self.places.capacity() as f64 * BYTES_PER_INDEX_ENTRY;
        let states = self.states.len() as f64 * BYTES_PER_STATE;
        index + states + self.counts.bytes()
    }

    /// Each state, with the number of ways to reach it.
    pub fn totals(&self) -> impl Iterator<Item = (u128, BigUint)> {
        let states = self.states.iter().enumerate();
        states.map(|(place, state)| (*state, self.counts.get(place)))
    }
}

/// Hands out the fields of a packed state, each to one user at a time, as registers are allocated.
#[derive(Default)]
pub(crate) struct Slots {
    released: Vec<u32>,
    /// The most that have been in use at once.
    pub needed: u32,
}

impl Slots {
    pub fn take(&mut self) -> u32 {
        if let Some(slot) = self.released.pop() {
            return slot;
        }
        self.needed += 1;
        self.needed - 1
    }

    pub fn release(&mut self, slot: u32) {
        self.released.push(slot);
    }
}
