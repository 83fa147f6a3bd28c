//! The items not yet used, as the words of a state after its first.

use std::ops::Range;

use crate::counting::tree::State;
use crate::counting::value::{Collection, Letter};

#[derive(Clone, Copy)]
pub(super) enum Stock {
    /// One word, with a bit for each item. It serves a few items without copies.
    Bits,
    /// Pairs of a letter and how many copies are left of each letter from there to the next pair.
    Spans,
}

impl Stock {
    pub fn of(items: &Collection) -> Stock {
        if items.letters() < 127 && !items.has_copies() {
            Stock::Bits
        } else {
            Stock::Spans
        }
    }

    pub fn full(self, items: &Collection) -> Vec<i128> {
        match self {
            Stock::Bits => vec![(1 << items.letters()) - 1],
            Stock::Spans => {
                let mut pairs: Vec<[i128; 2]> = items
                    .spans()
                    .map(|(letters, copies)| [letters.start, copies])
                    .collect();
                pairs.push([items.letters(), 0]);
                pairs.dedup_by_key(|pair| pair[1]);
                pairs.concat()
            }
        }
    }

    /// The least letter from `from` on that has `needed` copies left.
    pub fn next(self, words: &[i128], from: Letter, needed: i128) -> Option<Letter> {
        match self {
            Stock::Bits => {
                let later = words[0]
                    .checked_shr(u32::try_from(from).ok()?)
                    .filter(|later| *later != 0 && needed == 1)?;
                Some(from + Letter::from(later.trailing_zeros()))
            }
            Stock::Spans => {
                let pairs = words.as_chunks::<2>().0;
                pairs[span_of(pairs, from)..]
                    .iter()
                    .find(|pair| pair[1] >= needed)
                    .map(|pair| pair[0].max(from))
            }
        }
    }

    pub fn take(self, state: &mut State, letter: Letter, taken: i128) {
        if let Stock::Bits = self {
            state[1] &= !(1 << letter);
            return;
        }
        let pairs = state[1..].as_chunks::<2>().0;
        let at = span_of(pairs, letter);
        // The span is cut in three, and then joined to its neighbours where their copies agree.
        let near = at.saturating_sub(1)..pairs.len().min(at + 2);
        let mut cut: Vec<[i128; 2]> = pairs[near.clone()].to_vec();
        cut.retain(|pair| pair[0] != letter);
        cut.push([letter, pairs[at][1] - taken]);
        if cut.iter().all(|pair| pair[0] != letter + 1) {
            cut.push([letter + 1, pairs[at][1]]);
        }
        cut.sort_unstable();
        cut.dedup_by_key(|pair| pair[1]);
        state.drain(1 + 2 * near.start..1 + 2 * near.end);
        state.insert_from_slice(1 + 2 * near.start, cut.as_flattened());
    }

    /// The letters that have copies left, with how many.
    pub fn spans(self, words: &[i128]) -> Vec<(Range<Letter>, i128)> {
        match self {
            Stock::Bits => (0..127)
                .filter(|letter| words[0] >> letter & 1 == 1)
                .map(|letter| (letter..letter + 1, 1))
                .collect(),
            Stock::Spans => {
                let neighbours = words.as_chunks::<2>().0.windows(2);
                neighbours
                    .filter(|pair| pair[0][1] > 0)
                    .map(|pair| (pair[0][0]..pair[1][0], pair[0][1]))
                    .collect()
            }
        }
    }
}

fn span_of(pairs: &[[i128; 2]], letter: Letter) -> usize {
    pairs
        .partition_point(|pair| pair[0] <= letter)
        .saturating_sub(1)
}
