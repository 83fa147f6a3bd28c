//! Counts by backtracking, for a few pieces on a board too wide to sweep.
//!
//! Each stage must have one item, and nothing to cover. The last piece is counted by one scan and
//! not placed, so k pieces on n squares cost about C(n, k) cheap tests.

use rustc_hash::FxHashMap;

use super::allowed::Allowed;
use super::stages::{Item, Puzzle, Resource, room};
use crate::counting::budget;
use crate::counting::fault::Result;

/// Resources are numbered from 0 here.
pub(super) struct Search<'a> {
    allowed: &'a [Allowed],
    /// For each stage, the size of its item.
    sizes: Vec<u64>,
    /// For each stage, the most size that can be added from there on.
    room: Vec<u64>,
    /// The stages from here on need not take their item.
    optional_from: usize,
    /// For each stage, the resources that it marks.
    marks: Vec<Vec<usize>>,
    /// For each resource, the stages that need it.
    needed_by: Vec<Vec<usize>>,
    /// For each stage, how many marks rule it out, and one more if its item is forbidden.
    blocks: Vec<u8>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &Puzzle, allowed: &'a [Allowed]) -> Search<'a> {
        let items = puzzle.iter().flat_map(|stage| &stage.items);
        let mut numbers: FxHashMap<Resource, usize> = FxHashMap::default();
        let mut needed_by: Vec<Vec<usize>> = Vec::new();
        for (stage, item) in items.clone().enumerate() {
            for need in &item.needs {
                let number = *numbers.entry(*need).or_insert(needed_by.len());
                if number == needed_by.len() {
                    needed_by.push(Vec::new());
                }
                needed_by[number].push(stage);
            }
        }
        let needed_marks = |item: &Item| -> Vec<usize> {
            let marks = item.marks.iter();
            marks.filter_map(|it| numbers.get(it).copied()).collect()
        };
        let is_required = |stage: &Allowed| !stage.meets(Allowed::NO_ITEM);
        let is_forbidden = |stage: &Allowed| !stage.meets(Allowed::item(0));
        let last_required = allowed.iter().rposition(is_required);
        Search {
            allowed,
            sizes: items.clone().map(Item::size).collect(),
            room: room(puzzle),
            optional_from: last_required.map_or(0, |last| last + 1),
            marks: items.map(needed_marks).collect(),
            needed_by,
            blocks: allowed.iter().map(is_forbidden).map(u8::from).collect(),
        }
    }

    /// The ways to take items of total size `left` from the stages from `first` on.
    pub fn count(&mut self, first: usize, left: u64) -> Result<u128> {
        budget::poll()?;
        if first >= self.optional_from {
            match left {
                0 => return Ok(1),
                1 => return Ok(self.open_single_pieces(first) as u128),
                _ => {}
            }
        }
        let mut ways = 0;
        for stage in first..self.sizes.len() {
            if self.room[stage] < left {
                break;
            }
            if self.blocks[stage] == 0 && self.sizes[stage] <= left {
                self.change_blocks(stage, 1);
                ways += budget::deeper(|| self.count(stage + 1, left - self.sizes[stage]))?;
                self.change_blocks(stage, -1);
            }
            if !self.allowed[stage].meets(Allowed::NO_ITEM) {
                break;
            }
        }
        Ok(ways)
    }

    /// How many items of size 1 can be taken, from this stage on.
    fn open_single_pieces(&self, first: usize) -> usize {
        let stages = self.blocks[first..].iter().zip(&self.sizes[first..]);
        let open = stages.filter(|(blocks, size)| **blocks == 0 && **size == 1);
        open.count()
    }

    /// Blocks the stages that clash with this one's item, by 1, or frees them again, by -1.
    fn change_blocks(&mut self, stage: usize, change: i8) {
        for mark in &self.marks[stage] {
            for other in &self.needed_by[*mark] {
                self.blocks[*other] = self.blocks[*other].wrapping_add_signed(change);
            }
        }
    }
}
