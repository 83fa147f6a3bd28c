//! Turns a walk into lines of text.
//!
//! The text of a prefix is written once. A subtree that comes up again is not walked again:
//! its lines are copied from blocks, and patched with the new prefix. Equal situations have equal
//! subtrees, so that is sound, and most of a long listing is then plain copying.

use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::block::Block;
use super::subtree::{Body, Branch, Subtree};
use super::traversal::Visitor;
use crate::counting::budget;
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
/// The bytes of one block, and of all the subtrees.
const LARGEST_BLOCK: usize = 16 << 10;
const ALL_SUBTREES: usize = 6 << 20;
/// A prefix with more choices than this is walked each time.
const MOST_BRANCHES: usize = 256;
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
    /// For each situation, one for each length of prefix.
    subtrees: FxHashMap<Situation, Vec<Rc<Subtree>>>,
    subtree_bytes: usize,
    /// The walk's era when the subtrees were kept. Situations of different eras cannot be compared.
    era: Option<u32>,
}

/// One prefix on the way down.
struct Level {
    /// Of its text.
    length: usize,
    entries: usize,
    below: Below,
}

/// What is known of the lines below a prefix.
enum Below {
    Unkept,
    Kept(Rc<Subtree>),
    /// They are being written for the first time.
    Growing {
        situation: Situation,
        /// Their place in the output.
        start: u64,
        /// Those so far, as long as they hold all the lines.
        branches: Option<Vec<Branch>>,
    },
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
            subtrees: FxHashMap::default(),
            subtree_bytes: 0,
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
        self.subtrees.clear();
        self.subtree_bytes = 0;
        for level in &mut self.levels {
            level.below = Below::Unkept;
        }
    }

    /// What is known below the walk's prefix, whose text is the line.
    fn below(&self, walk: &Walk) -> Below {
        let mut kept = self.subtrees.get(walk.situation()).into_iter().flatten();
        match kept.find(|subtree| subtree.prefix == self.line.len()) {
            Some(subtree) => Below::Kept(subtree.clone()),
            None if self.subtree_bytes >= ALL_SUBTREES => Below::Unkept,
            None => Below::Growing {
                situation: walk.situation().clone(),
                start: self.handed + self.text.len() as u64,
                branches: Some(Vec::new()),
            },
        }
    }

    /// Writes the lines of a subtree under the line.
    fn write_again(&mut self, subtree: &Subtree) -> Result<()> {
        match &subtree.body {
            Body::Block(block) => block.write(&self.line, &mut self.text),
            Body::Fork(branches) => {
                budget::poll()?;
                for branch in branches {
                    self.line.extend_from_slice(&branch.text);
                    self.write_again(&branch.subtree)?;
                    self.line.truncate(subtree.prefix);
                }
            }
        }
        if self.text.len() >= PIECE {
            self.hand_over()?;
        }
        Ok(())
    }

    /// The subtree of a level that has been left, which is kept if it is new.
    fn subtree_of(&mut self, level: Level) -> Option<Rc<Subtree>> {
        let (situation, start, branches) = match level.below {
            Below::Unkept => return None,
            Below::Kept(subtree) => return Some(subtree),
            Below::Growing {
                situation,
                start,
                branches,
            } => (situation, start, branches),
        };
        let subtree = Rc::new(match self.block_since(start, level.length) {
            Some(block) => Subtree::of_block(level.length, block),
            None => Subtree::of_branches(level.length, branches?)?,
        });
        self.subtree_bytes += subtree.bytes();
        let of_situation = self.subtrees.entry(situation).or_default();
        of_situation.push(subtree.clone());
        Some(subtree)
    }

    /// Adds a subtree to the branches of the last level. With none, they lack some lines for good.
    fn add_branch(&mut self, subtree: Option<Rc<Subtree>>) {
        let Some(Level {
            length,
            below: Below::Growing { branches, .. },
            ..
        }) = self.levels.last_mut()
        else {
            return;
        };
        let branch = subtree.and_then(|subtree| {
            let text = self.line.get(*length..subtree.prefix)?.to_vec();
            Some(Branch { text, subtree })
        });
        match (branches.as_mut(), branch) {
            (Some(earlier), Some(branch)) if earlier.len() < MOST_BRANCHES => earlier.push(branch),
            _ => *branches = None,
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
        self.add_branch(None);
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
        let may_recur = entries > 0 && self.era.is_some() && !self.rarely_merges;
        let below = if may_recur {
            self.below(walk)
        } else {
            Below::Unkept
        };
        let written = match &below {
            Below::Kept(subtree) if subtree.lines <= room => {
                self.write_again(subtree)?;
                Some(subtree.lines)
            }
            _ => None,
        };
        self.levels.push(Level {
            length: self.line.len(),
            entries,
            below,
        });
        Ok(written)
    }

    fn left(&mut self) {
        let subtree = self.levels.pop().and_then(|level| self.subtree_of(level));
        self.add_branch(subtree);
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
