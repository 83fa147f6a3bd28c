//! Where entries stand in a row or a ring: neighbours, blocks, runs and patterns.
//!
//! *Marks* say of each entry whether it is of some kind. In a ring, the last entry is next to the
//! first.

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::value::{Value, compare, is_same_item};

/// Each entry with the next.
pub(super) fn neighbours<T>(entries: &[T], ring: bool) -> impl Iterator<Item = (&T, &T)> {
    let closing = entries.last().zip(entries.first()).filter(move |_| ring);
    entries.iter().tuple_windows().chain(closing)
}

/// Whether an entry with the one mark is beside another entry with the other.
pub(super) fn are_adjacent(a: &[bool], b: &[bool], ring: bool) -> bool {
    let positions = (0..a.len()).collect_vec();
    let is_pair = |(&i, &j): (&usize, &usize)| i != j && (a[i] && b[j] || a[j] && b[i]);
    neighbours(&positions, ring).any(is_pair)
}

/// Whether the marked entries form one block, or there are none.
pub(super) fn are_together(marks: &[bool], ring: bool) -> bool {
    let blocks = runs(marks, ring)
        .into_iter()
        .filter(|(is_marked, _)| **is_marked);
    blocks.count() <= 1
}

/// Whether every entry with the first mark is ahead of every one with the second.
pub(super) fn are_before(a: &[bool], b: &[bool]) -> bool {
    let last_a = a.iter().rposition(|is_marked| *is_marked);
    let first_b = b.iter().position(|is_marked| *is_marked);
    last_a
        .zip(first_b)
        .is_none_or(|(last_a, first_b)| last_a < first_b)
}

/// Whether entries with the two marks are half the length apart.
pub(super) fn are_opposite(a: &[bool], b: &[bool]) -> bool {
    let size = a.len();
    size.is_multiple_of(2) && (0..size).any(|at| a[at] && b[(at + size / 2) % size])
}

/// The entry and the length of each block of equal entries, in order of their starts.
pub(super) fn runs<T: PartialEq>(entries: &[T], ring: bool) -> Vec<(&T, usize)> {
    let blocks = entries.chunk_by(|a, b| a == b);
    let mut runs = blocks.map(|block| (&block[0], block.len())).collect_vec();
    if let [(first, first_length), .., (last, last_length)] = &mut runs[..]
        && ring
        && first == last
    {
        *last_length += *first_length;
        runs.remove(0);
    }
    runs
}

pub(super) fn starts(entries: &[Value], run: &[Value]) -> bool {
    occurrences(&entries[..run.len().min(entries.len())], run, false) > 0
}

pub(super) fn ends(entries: &[Value], run: &[Value]) -> bool {
    let start = entries.len().saturating_sub(run.len());
    starts(&entries[start..], run)
}

/// At how many positions `run` starts. Overlaps count.
pub(super) fn occurrences(entries: &[Value], run: &[Value], ring: bool) -> usize {
    let size = entries.len();
    let Some(spare) = size.checked_sub(run.len()) else {
        return 0;
    };
    let starts = if ring && size > 0 { size } else { spare + 1 };
    let is_at = |start: &usize| {
        let mut wanted = run.iter().zip(*start..);
        wanted.all(|(item, at)| is_same_item(&entries[at % size], item))
    };
    (0..starts).filter(is_at).count()
}

/// Whether some of the entries, not necessarily side by side, are ordered like `pattern`.
pub(super) fn has_pattern(entries: &[Value], pattern: &[Value]) -> Result<bool> {
    PatternSearch {
        pattern,
        chosen: Vec::new(),
    }
    .completes_in(entries)
}

/// Backtracking, which for n entries and a pattern of k takes up to n^k steps.
struct PatternSearch<'a> {
    pattern: &'a [Value],
    /// The entries that play the first parts of the pattern.
    chosen: Vec<&'a Value>,
}

impl<'a> PatternSearch<'a> {
    /// Whether the rest of the pattern can be chosen from these entries.
    fn completes_in(&mut self, entries: &'a [Value]) -> Result<bool> {
        let Some(wanted) = self.pattern.get(self.chosen.len()) else {
            return Ok(true);
        };
        for (at, entry) in entries.iter().enumerate() {
            budget::poll()?;
            if !self.can_play(entry, wanted)? {
                continue;
            }
            self.chosen.push(entry);
            if budget::deeper(|| self.completes_in(&entries[at + 1..]))? {
                return Ok(true);
            }
            self.chosen.pop();
        }
        Ok(false)
    }

    /// Whether the chosen entries compare with `entry` as their parts do with `part`.
    fn can_play(&self, entry: &Value, part: &Value) -> Result<bool> {
        for (earlier, earlier_part) in self.chosen.iter().zip(self.pattern) {
            if compare(earlier, entry)? != compare(earlier_part, part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
