//! What a prefix of a permutation has made of its cycles: some are closed, and the rest are still threads, each from an
//! item not yet used to a position not yet filled.

use itertools::Itertools;

use crate::counting::tree::{Choice, Pool};

pub(super) struct Threads {
    /// For each entry of the prefix, the length of the cycle that it closes.
    pub closed: Vec<Option<u32>>,
    /// For the home of each unused item, the position at which its thread ends.
    pub last_of: Vec<usize>,
    /// For each position, the length of the thread that ends there, or 0.
    pub lengths: Vec<u32>,
}

/// The position at which each letter was written.
pub(super) fn homes(pool: &Pool) -> Vec<usize> {
    let letters = pool
        .items
        .as_written()
        .filter_map(|item| pool.items.letter_of(&item));
    letters
        .enumerate()
        .sorted_by_key(|(_, letter)| *letter)
        .map(|(position, _)| position)
        .collect()
}

impl Threads {
    pub fn of(homes: &[usize], letters: &[Choice]) -> Threads {
        let size = homes.len();
        let (mut first_of, mut last_of, mut lengths) = (
            (0..size).collect_vec(),
            (0..size).collect_vec(),
            vec![1; size],
        );
        let mut closed = Vec::new();
        for (position, letter) in letters.iter().enumerate() {
            let (first, last, length) = (
                first_of[position],
                last_of[homes[*letter as usize]],
                std::mem::take(&mut lengths[position]),
            );
            if last != position {
                (first_of[last], last_of[first], lengths[last]) =
                    (first, last, lengths[last] + length);
            }
            closed.push((last == position).then_some(length));
        }
        Threads {
            closed,
            last_of,
            lengths,
        }
    }
}
