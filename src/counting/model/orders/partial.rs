//! What a prefix of a permutation has made of its cycles.
//!
//! Each entry draws an arrow from its position to the home of its item, which is the position where
//! that was written. Some arrows close cycles. The rest make *paths*, each from the home of an item
//! not yet used to a position not yet filled. A position with no arrow is a path of length 1.

use itertools::Itertools;

use crate::counting::tree::{Choice, Pool};

pub(super) struct PartialCycles {
    /// For each entry of the prefix, the length of the cycle that it closes.
    pub closed: Vec<Option<u32>>,
    /// For the home of each unused item, the position at which its path ends.
    pub end_of: Vec<usize>,
    /// For each position, the length of the path that ends there, or 0.
    pub lengths: Vec<u32>,
}

impl PartialCycles {
    /// It takes one step for each letter, which closes a path or joins two.
    pub fn of(homes: &[usize], letters: &[Choice]) -> PartialCycles {
        let size = homes.len();
        let mut start_of = (0..size).collect_vec();
        let mut end_of = (0..size).collect_vec();
        let mut lengths = vec![1; size];
        let mut closed = Vec::new();
        for (position, letter) in letters.iter().enumerate() {
            let start = start_of[position];
            let end = end_of[homes[*letter as usize]];
            let length = std::mem::take(&mut lengths[position]);
            if end == position {
                closed.push(Some(length));
                continue;
            }
            closed.push(None);
            start_of[end] = start;
            end_of[start] = end;
            lengths[end] += length;
        }
        PartialCycles {
            closed,
            end_of,
            lengths,
        }
    }
}

/// The position at which each letter was written.
pub(super) fn homes(pool: &Pool) -> Vec<usize> {
    let items = &pool.items;
    let letters = items.as_written().filter_map(|item| items.letter_of(&item));
    let by_letter = letters.enumerate().sorted_by_key(|(_, letter)| *letter);
    by_letter.map(|(position, _)| position).collect()
}
