//! Seeded random choices, the same on every machine.

use std::cell::Cell;

/// SplitMix64.
pub struct Chance(Cell<u64>);

impl Chance {
    pub fn seeded(words: &str) -> Chance {
        let chance = Chance(Cell::new(0));
        for byte in words.bytes() {
            chance.0.set(chance.next() ^ u64::from(byte));
        }
        chance
    }

    fn next(&self) -> u64 {
        self.0.set(self.0.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
        let mixed = (self.0.get() ^ self.0.get() >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Both ends are included.
    pub fn between(&self, low: i64, high: i64) -> i64 {
        low + (self.next() % (high - low + 1) as u64) as i64
    }

    pub fn below(&self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    /// A size up to `most`: usually a large one, now and then 0 or 1.
    pub fn size(&self, most: usize) -> usize {
        if self.one_in(8) {
            self.below(most + 1)
        } else {
            most - self.below(most / 2 + 1)
        }
    }

    pub fn one_in(&self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Clone>(&self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    pub fn try_pick<'a, T>(&self, options: &'a [T]) -> Option<&'a T> {
        options.get(self.below(options.len().max(1)))
    }

    pub fn shuffled<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for at in 1..items.len() {
            items.swap(at, self.below(at + 1));
        }
        items
    }
}
