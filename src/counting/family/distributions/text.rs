//! A whole distribution, made from its choices: as a member, and as text such as `{a, b} {} {c}`.

use itertools::Itertools;

use super::definition::Distributions;
use crate::counting::fault::Result;
use crate::counting::measure::Member;
use crate::counting::tree::{Choice, Gatherer, Layout, read_joined};
use crate::counting::value::{Letter, Value};

/// How the boxes are set side by side.
pub(super) const LAYOUT: Layout = Layout::joined_by(" ");

impl Gatherer for Distributions {
    fn member(&self, choices: &[Choice]) -> Result<Member> {
        let contents = self.contents(choices)?;
        let lists = contents
            .iter()
            .map(|letters| Value::list(self.items_of(letters)));
        let sizes = contents.iter().map(|letters| Value::number(letters.len()));
        Ok(Member {
            contents: Value::list(lists),
            ..Member::of(sizes)
        })
    }

    fn print(&self, choices: &[Choice]) -> Result<String> {
        let contents = self.contents(choices)?;
        if contents.is_empty() {
            return Ok(LAYOUT.empty.to_owned());
        }
        let mut boxes = contents
            .iter()
            .map(|letters| format!("{{{}}}", self.items_of(letters).format(", ")));
        Ok(boxes.join(LAYOUT.separator))
    }

    fn read(&self, text: &str) -> Option<Vec<Choice>> {
        let mut contents = self.read_contents(text)?;
        if !self.fits_boxes(&contents) {
            return None;
        }
        if !self.boxes.are_named() {
            // The tree's order: of two boxes, the earlier has more of the first item in which they
            // differ.
            contents.sort_by_cached_key(|letters| [&letters[..], &[Letter::MAX]].concat());
        }
        let mut placed: Vec<(Letter, Choice)> = Vec::new();
        for (letters, chosen) in contents.iter().zip(0..) {
            placed.extend(letters.iter().map(|letter| (*letter, chosen)));
        }
        placed.sort_unstable();
        let (letters, choices): (Vec<Letter>, Vec<Choice>) = placed.into_iter().unzip();
        let has_every_item = self.letters().eq(letters);
        has_every_item.then_some(choices)
    }
}

impl Distributions {
    fn items_of(&self, letters: &[Letter]) -> impl Iterator<Item = Value> {
        letters.iter().map(|letter| self.items.item(*letter))
    }

    /// Whether there are as many boxes as there should be, and none is empty that may not be.
    fn fits_boxes(&self, contents: &[Vec<Letter>]) -> bool {
        let found = contents.len() as i128;
        let has_empty = contents.iter().any(Vec::is_empty);
        self.boxes.number().is_none_or(|boxes| boxes == found)
            && (self.boxes.may_be_empty() || !has_empty)
    }

    /// The letters in each box of a text, ascending.
    fn read_contents(&self, mut text: &str) -> Option<Vec<Vec<Letter>>> {
        let mut contents = Vec::new();
        while !["", LAYOUT.empty].contains(&text.trim()) {
            let (items, rest) = self.read_box(text)?;
            let letters = items.iter().filter_map(|item| self.items.letter_of(item));
            contents.push(letters.sorted().collect());
            text = rest;
        }
        Some(contents)
    }

    /// The items in the first box of `text`, and the text after it. An item may hold a brace, so
    /// each closing one is tried in turn.
    fn read_box<'a>(&self, text: &'a str) -> Option<(Vec<Value>, &'a str)> {
        let opened = text.trim_start().strip_prefix('{')?;
        for (end, _) in opened.match_indices('}') {
            let inside = opened[..end].trim();
            if let Some(items) = read_joined(inside, ", ", &|item| self.items.read(item)) {
                return Some((items, &opened[end + 1..]));
            }
        }
        None
    }
}
