//! Turns a walk into lines of text.
//!
//! The text of a prefix is written once. A small subtree that comes up again is not walked again:
//! its lines are copied from a block, and patched with the new prefix. Equal situations have equal
//! subtrees, so that is sound, and most of a long listing is then plain copying.

use std::io::Write;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::block::Block;
use super::traversal::Visitor;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Layout, Members, State};
use crate::counting::walk::{Situation, Walk};
use crate::host::Instant;

/// Text is handed over in pieces of about this size, which stay in the processor's cache.
const PIECE: usize = 96 << 10;
/// A slow listing hands over what it has this often.
const LONGEST_WAIT: Duration = Duration::from_millis(40);
/// The clock is read once in so many steps of the walk.
const STEPS_IN_A_TICK: u64 = 64;
/// The bytes of one block, and of them all.
const LARGEST_BLOCK: usize = 16 << 10;
const ALL_BLOCKS: usize = 6 << 20;
/// The texts of so many letters are kept.
const MOST_LETTERS: usize = 1 << 12;

pub(super) struct Printer<'a> {
    family: &'a dyn Members,
    layout: Layout,
    take: &'a mut dyn FnMut(Vec<u8>) -> Result<()>,
    /// Lines that have not been handed over.
    text: Vec<u8>,
    /// How many bytes have been handed over.
    handed: u64,
    handed_at: Instant,
    tick: u64,
    /// Whether the walk is followed step by step. If not, each member is printed from scratch.
    is_following: bool,
    /// The text of the prefix.
    line: Vec<u8>,
    levels: Vec<Level>,
    letters: FxHashMap<Choice, String>,
    rarely_merges: bool,
    /// For each situation, a block for each length of prefix.
    blocks: FxHashMap<Situation, Vec<Block>>,
    block_bytes: usize,
    /// The walk's era when the blocks were made. Situations of different eras cannot be compared.
    era: Option<u32>,
}

/// One prefix on the way down.
struct Level {
    /// Of its text.
    length: usize,
    entries: usize,
    /// Its situation, and where its lines start in the output, if they may become a block.
    start: Option<(Situation, u64)>,
}

impl<'a> Printer<'a> {
    pub fn new(
        family: &'a Family,
        sees_every_step: bool,
        take: &'a mut dyn FnMut(Vec<u8>) -> Result<()>,
    ) -> Printer<'a> {
        Printer {
            family: &**family,
            layout: family.layout(),
            take,
            text: Vec::new(),
            handed: 0,
            handed_at: Instant::now(),
            tick: u64::MAX,
            is_following: sees_every_step && family.gatherer().is_none(),
            line: Vec::new(),
            levels: Vec::new(),
            letters: FxHashMap::default(),
            rarely_merges: family.facts().rarely_merges,
            blocks: FxHashMap::default(),
            block_bytes: 0,
            era: None,
        }
    }

    /// Passes on the lines so far. After a full piece, room is made for the next.
    fn hand_over(&mut self) -> Result<()> {
        self.handed += self.text.len() as u64;
        self.handed_at = Instant::now();
        let room = if self.text.len() >= PIECE {
            PIECE + 2 * LARGEST_BLOCK
        } else {
            0
        };
        let text = std::mem::replace(&mut self.text, Vec::with_capacity(room));
        if text.is_empty() {
            return Ok(());
        }
        (self.take)(text)
    }

    /// Brings the line up to the walk's prefix, and gives how many entries that has.
    fn extend_line(&mut self, walk: &Walk) -> Result<usize> {
        let Some((level, (state, choice))) = self.levels.last().zip(walk.last_choice()) else {
            return self.write_whole_line(walk);
        };
        let entries = level.entries;
        self.line.truncate(level.length);
        let separator = self.layout.separator_after(entries);
        let has_entry = self.write_entry(separator, state, choice)?;
        Ok(entries + usize::from(has_entry))
    }

    /// After a jump there are no levels to build on.
    fn write_whole_line(&mut self, walk: &Walk) -> Result<usize> {
        let entries = self.family.member(walk.choices())?.entries.to_entries()?;
        self.line = self.layout.opening(&entries).into_bytes();
        Ok(entries.len())
    }

    /// Adds the entry of a choice to the line, and says whether it has one.
    fn write_entry(&mut self, separator: &str, state: &State, choice: Choice) -> Result<bool> {
        let is_letter = !state.is_empty() && self.family.pool().is_some();
        if is_letter && let Some(text) = self.letters.get(&choice) {
            self.line.extend_from_slice(separator.as_bytes());
            self.line.extend_from_slice(text.as_bytes());
            return Ok(true);
        }
        // The state may be that of a narrower family, but the letters are the same.
        let entry = match self.family.pool() {
            Some(pool) => is_letter.then(|| pool.items.item(choice)),
            None => self.family.entry(state, choice)?,
        };
        let Some(entry) = entry else {
            return Ok(false);
        };
        // Writing to memory cannot fail.
        let _ = write!(self.line, "{separator}{entry}");
        if is_letter && self.letters.len() < MOST_LETTERS {
            self.letters.insert(choice, entry.to_string());
        }
        Ok(true)
    }

    fn start_era(&mut self, era: Option<u32>) {
        self.era = era;
        self.blocks.clear();
        self.block_bytes = 0;
        for level in &mut self.levels {
            level.start = None;
        }
    }

    /// The lines from this place in the output on, as a block, if they are still here and few
    /// enough.
    fn block_since(&self, start: u64, prefix_length: usize) -> Option<Block> {
        let start = usize::try_from(start.checked_sub(self.handed)?).ok()?;
        let lines = &self.text[start..];
        if lines.len() > LARGEST_BLOCK {
            return None;
        }
        Block::of(lines, self.line.get(..prefix_length)?)
    }
}

impl Visitor for Printer<'_> {
    fn member(&mut self, walk: &Walk) -> Result<bool> {
        match self.levels.last() {
            None => self
                .text
                .extend_from_slice(self.family.print(walk.choices())?.as_bytes()),
            Some(Level { entries: 0, .. }) => {
                self.text.extend_from_slice(self.layout.empty.as_bytes())
            }
            Some(_) => {
                self.text.extend_from_slice(&self.line);
                self.text.extend_from_slice(self.layout.close.as_bytes());
            }
        }
        self.text.push(b'\n');
        let tick = walk.steps / STEPS_IN_A_TICK;
        if self.text.len() >= PIECE {
            self.hand_over()?;
        } else if self.tick != tick {
            self.tick = tick;
            self.pause(false)?;
        }
        Ok(true)
    }

    fn entered(&mut self, walk: &Walk, room: u64) -> Result<Option<u64>> {
        if !self.is_following {
            return Ok(None);
        }
        if self.era != walk.era() {
            self.start_era(walk.era());
        }
        let entries = self.extend_line(walk)?;
        let mut level = Level {
            length: self.line.len(),
            entries,
            start: None,
        };
        let may_recur = entries > 0 && self.era.is_some() && !self.rarely_merges;
        let blocks = if may_recur {
            self.blocks.get(walk.situation())
        } else {
            None
        };
        let block = blocks
            .into_iter()
            .flatten()
            .find(|block| block.prefix == level.length);
        if may_recur && block.is_none() && self.block_bytes < ALL_BLOCKS {
            level.start = Some((
                walk.situation().clone(),
                self.handed + self.text.len() as u64,
            ));
        }
        self.levels.push(level);
        let Some(block) = block.filter(|block| block.lines() <= room) else {
            return Ok(None);
        };
        let lines = block.lines();
        block.write(&self.line, &mut self.text);
        if self.text.len() >= PIECE {
            self.hand_over()?;
        }
        Ok(Some(lines))
    }

    fn left(&mut self) {
        let Some(level) = self.levels.pop() else {
            return;
        };
        let Some((situation, start)) = level.start else {
            return;
        };
        if let Some(block) = self.block_since(start, level.length) {
            self.block_bytes += block.bytes();
            self.blocks.entry(situation).or_default().push(block);
        }
    }

    fn moved(&mut self) {
        self.levels.clear();
    }

    fn pause(&mut self, is_long: bool) -> Result<()> {
        if is_long || self.handed_at.elapsed() > LONGEST_WAIT {
            self.hand_over()?;
        }
        Ok(())
    }
}
