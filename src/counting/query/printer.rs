//! Turns a walk into lines of text. The text of a prefix is written once, and a small subtree that comes up again is
//! not walked again: its lines are copied from a block, and patched with the new prefix.

use std::io::Write;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::block::Block;
use super::listing::Visitor;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Layout};
use crate::counting::walk::{Situation, Walk};
use crate::host::Instant;

/// Text is handed over in pieces of about this size, which stay in the processor's cache.
const PIECE: usize = 96 << 10;
const LARGEST_BLOCK: usize = 16 << 10;
const ALL_BLOCKS: usize = 6 << 20;
/// The clock is read once in so many steps of the walk.
const STEPS_IN_A_TICK: u64 = 64;

pub(super) struct Printer<'a> {
    family: &'a Family,
    layout: Layout,
    take: &'a mut dyn FnMut(Vec<u8>) -> Result<()>,
    text: Vec<u8>,
    /// How many bytes have been handed over.
    handed: u64,
    handed_at: Instant,
    tick: u64,
    /// The text of the prefix, if the walk is being followed step by step.
    line: Vec<u8>,
    levels: Vec<Level>,
    is_following: bool,
    rarely_merges: bool,
    letters: FxHashMap<Choice, String>,
    /// For each situation, a block for each length of prefix.
    blocks: FxHashMap<Situation, Vec<Block>>,
    block_bytes: usize,
    era: Option<u32>,
}

/// One prefix on the way down.
struct Level {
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
            family,
            layout: family.layout(),
            take,
            text: Vec::new(),
            handed: 0,
            handed_at: Instant::now(),
            tick: u64::MAX,
            line: Vec::new(),
            levels: Vec::new(),
            is_following: sees_every_step && family.gatherer().is_none(),
            rarely_merges: family.facts().rarely_merges,
            letters: FxHashMap::default(),
            blocks: FxHashMap::default(),
            block_bytes: 0,
            era: None,
        }
    }

    fn hand_over(&mut self) -> Result<()> {
        (self.handed, self.handed_at) = (self.handed + self.text.len() as u64, Instant::now());
        let room = if self.text.len() >= PIECE {
            PIECE + 2 * LARGEST_BLOCK
        } else {
            0
        };
        let text = std::mem::replace(&mut self.text, Vec::with_capacity(room));
        if text.is_empty() {
            Ok(())
        } else {
            (self.take)(text)
        }
    }

    /// Adds the entry of the last choice to the line, and gives how many entries that makes.
    fn extend_line(&mut self, walk: &Walk) -> Result<usize> {
        const MOST_LETTERS: usize = 1 << 12;
        let (Some(level), Some((state, choice))) = (self.levels.last(), walk.last_choice()) else {
            // After a jump there are no levels, so the whole prefix is written out.
            let entries = self.family.member(walk.choices())?.entries.to_entries()?;
            self.line = format!(
                "{}{}",
                self.layout.open,
                itertools::join(entries.iter(), self.layout.separator)
            )
            .into_bytes();
            return Ok(entries.len());
        };
        self.line.truncate(level.length);
        let separator = if level.entries == 0 {
            ""
        } else {
            self.layout.separator
        };
        let is_letter = !state.is_empty() && self.family.pool().is_some();
        if let Some(text) = is_letter.then(|| self.letters.get(&choice)).flatten() {
            self.line.extend_from_slice(separator.as_bytes());
            self.line.extend_from_slice(text.as_bytes());
            return Ok(level.entries + 1);
        }
        let Some(entry) = self.family.entry(state, choice)? else {
            return Ok(level.entries);
        };
        // Writing to memory cannot fail.
        let _ = write!(self.line, "{separator}{entry}");
        if is_letter && self.letters.len() < MOST_LETTERS {
            self.letters.insert(choice, entry.to_string());
        }
        Ok(level.entries + 1)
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
        } else if std::mem::replace(&mut self.tick, tick) != tick {
            self.pause(false)?;
        }
        Ok(true)
    }

    fn entered(&mut self, walk: &Walk, room: u64) -> Result<Option<u64>> {
        if !self.is_following {
            return Ok(None);
        }
        if self.era != walk.era() {
            (self.era, self.block_bytes) = (walk.era(), 0);
            self.blocks.clear();
            self.levels.iter_mut().for_each(|level| level.start = None);
        }
        let entries = self.extend_line(walk)?;
        let may_recur = entries > 0 && self.era.is_some() && !self.rarely_merges;
        let blocks = may_recur
            .then(|| self.blocks.get(walk.situation()))
            .flatten();
        let block = blocks
            .into_iter()
            .flatten()
            .find(|block| block.prefix == self.line.len());
        let is_new = may_recur && block.is_none() && self.block_bytes < ALL_BLOCKS;
        self.levels.push(Level {
            length: self.line.len(),
            entries,
            start: is_new.then(|| {
                (
                    walk.situation().clone(),
                    self.handed + self.text.len() as u64,
                )
            }),
        });
        let Some(block) = block.filter(|block| block.lines() <= room) else {
            return Ok(None);
        };
        let lines = block.lines();
        block.write(&self.line, &mut self.text);
        if self.text.len() >= PIECE {
            self.hand_over()
        } else {
            Ok(())
        }
        .map(|()| Some(lines))
    }

    fn left(&mut self) {
        let Some(Level {
            length,
            start: Some((situation, start)),
            ..
        }) = self.levels.pop()
        else {
            return;
        };
        let lines = start
            .checked_sub(self.handed)
            .map(|start| &self.text[start as usize..]);
        if let Some(block) = lines
            .filter(|lines| lines.len() <= LARGEST_BLOCK)
            .and_then(|lines| Block::of(lines, self.line.get(..length)?))
        {
            self.block_bytes += block.bytes();
            self.blocks.entry(situation).or_default().push(block);
        }
    }

    fn moved(&mut self) {
        self.levels.clear();
    }

    fn pause(&mut self, is_long: bool) -> Result<()> {
        if is_long || self.handed_at.elapsed() > Duration::from_millis(40) {
            self.hand_over()
        } else {
            Ok(())
        }
    }
}
