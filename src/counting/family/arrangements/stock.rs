//! The items that an arrangement has not yet used, packed into the words of its state.

use std::ops::Range;

use itertools::Itertools;

use crate::counting::tree::State;
use crate::counting::value::{Collection, Letter};

/// How the unused items are packed. Equal stocks have equal words, so that their states merge.
#[derive(Clone, Copy)]
pub(super) enum Stock {
    /// One word, with a bit for each item. It serves a few items without copies.
    Bits,
    /// A list of [`Span`]s, of which no two neighbours have the same copies. The last has none.
    Spans,
}

/// A first letter, and how many copies are left of each letter from there up to the next span.
type Span = [i128; 2];

/// The bits of a word, other than its sign.
const WORD_BITS: Letter = 127;

/// Where the stock starts in a state, after the number of positions left.
const START: usize = 1;

impl Stock {
    pub fn of(items: &Collection) -> Stock {
        if items.letters() < WORD_BITS && !items.has_copies() {
            Stock::Bits
        } else {
            Stock::Spans
        }
    }

    /// The words for all of the items.
    pub fn full(self, items: &Collection) -> Vec<i128> {
        match self {
            Stock::Bits => vec![(1 << items.letters()) - 1],
            Stock::Spans => {
                let mut spans: Vec<Span> = items
                    .spans()
                    .map(|(letters, copies)| [letters.start, copies])
                    .collect();
                spans.push([items.letters(), 0]);
                join_equal_neighbours(&mut spans);
                spans.concat()
            }
        }
    }

    /// The least letter from `from` on that has `needed` copies left.
    pub fn next(self, words: &[i128], from: Letter, needed: i128) -> Option<Letter> {
        match self {
            Stock::Bits => {
                let later = words[0].checked_shr(u32::try_from(from).ok()?)?;
                if later == 0 || needed != 1 {
                    return None;
                }
                Some(from + Letter::from(later.trailing_zeros()))
            }
            Stock::Spans => {
                let spans = as_spans(words);
                let onward = &spans[span_of(spans, from)..];
                let [first, _] = onward.iter().find(|[_, copies]| *copies >= needed)?;
                Some(from.max(*first))
            }
        }
    }

    /// Takes so many copies of a letter out of the stock in a whole state.
    pub fn take(self, state: &mut State, letter: Letter, taken: i128) {
        match self {
            Stock::Bits => state[START] &= !(1 << letter),
            Stock::Spans => take_from_spans(state, letter, taken),
        }
    }

    /// The letters that have copies left, with how many.
    pub fn spans(self, words: &[i128]) -> Vec<(Range<Letter>, i128)> {
        match self {
            Stock::Bits => (0..WORD_BITS)
                .filter(|letter| (words[0] >> letter) & 1 == 1)
                .map(|letter| (letter..letter + 1, 1))
                .collect(),
            Stock::Spans => as_spans(words)
                .iter()
                .tuple_windows()
                .map(|([first, copies], [beyond, _])| (*first..*beyond, *copies))
                .filter(|(_, copies)| *copies > 0)
                .collect(),
        }
    }
}

/// The letter gets a span of its own, which cuts the one that it was in into as many as three. Only
/// those and their two neighbours can then need joining.
fn take_from_spans(state: &mut State, letter: Letter, taken: i128) {
    let spans = as_spans(&state[START..]);
    let at = span_of(spans, letter);
    let [_, copies] = spans[at];
    let near = at.saturating_sub(1)..spans.len().min(at + 2);
    let mut replacement = spans[near.clone()].to_vec();
    replacement.retain(|[first, _]| *first != letter);
    replacement.push([letter, copies - taken]);
    if replacement.iter().all(|[first, _]| *first != letter + 1) {
        replacement.push([letter + 1, copies]);
    }
    replacement.sort_unstable();
    join_equal_neighbours(&mut replacement);
    let word_of = |span: usize| START + 2 * span;
    state.drain(word_of(near.start)..word_of(near.end));
    state.insert_from_slice(word_of(near.start), replacement.as_flattened());
}

fn as_spans(words: &[i128]) -> &[Span] {
    words.as_chunks().0
}

fn join_equal_neighbours(spans: &mut Vec<Span>) {
    spans.dedup_by_key(|[_, copies]| *copies);
}

/// Which of the spans holds this letter.
fn span_of(spans: &[Span], letter: Letter) -> usize {
    let begun = spans.partition_point(|[first, _]| *first <= letter);
    begun.saturating_sub(1)
}
