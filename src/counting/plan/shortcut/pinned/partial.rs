//! An order that is filled from its two ends.

use std::ops::Range;

#[derive(Clone)]
pub(super) struct Partial {
    /// The letter at each position that is filled.
    pub entries: Vec<Option<usize>>,
    /// The positions that are not.
    pub gap: Range<usize>,
    /// How many copies of each letter are left.
    pub stock: Vec<usize>,
    /// The part of the statistic that these entries settle.
    pub known: usize,
}

impl Partial {
    pub fn empty(copies: &[usize]) -> Partial {
        let size = copies.iter().sum();
        Partial {
            entries: vec![None; size],
            gap: 0..size,
            stock: copies.to_vec(),
            known: 0,
        }
    }

    /// Fills the first or the last position of the gap.
    pub fn fill(&mut self, position: usize, letter: usize) {
        self.entries[position] = Some(letter);
        self.stock[letter] -= 1;
        if position == self.gap.start {
            self.gap.start += 1;
        } else {
            self.gap.end -= 1;
        }
    }

    pub fn is_left(&self, letter: usize) -> bool {
        self.stock[letter] > 0
    }

    pub fn letters_left(&self) -> impl Iterator<Item = usize> {
        (0..self.stock.len()).filter(|letter| self.is_left(*letter))
    }

    /// The letter at a position, if there is one and it is filled.
    pub fn at(&self, position: usize) -> Option<usize> {
        *self.entries.get(position)?
    }

    /// The same for the position before.
    pub fn before(&self, position: usize) -> Option<usize> {
        self.at(position.checked_sub(1)?)
    }
}
