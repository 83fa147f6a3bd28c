//! Between a member's choices, its entries and its printed text, for any family.

use super::choices::{Choice, State};
use super::definition::Members;
use super::layout::read_joined;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::Member;

impl dyn Members {
    /// Whether these choices, which may be any at all, spell a member.
    pub fn has_member(&self, choices: &[Choice]) -> Result<bool> {
        if let Some(is_member) = self.spells(choices) {
            return Ok(is_member);
        }
        let state = self.follow(choices)?;
        Ok(state.is_some_and(|state| self.is_member(&state)))
    }

    /// Whether the tree offers each of these choices in turn.
    pub fn has_path(&self, choices: &[Choice]) -> Result<bool> {
        Ok(self.follow(choices)?.is_some())
    }

    /// The state after these choices, if the tree offers each in turn.
    fn follow(&self, choices: &[Choice]) -> Result<Option<State>> {
        let mut state = self.root();
        for choice in choices {
            budget::poll()?;
            if self.next_choice(&state, *choice)? != Some(*choice) {
                return Ok(None);
            }
            self.advance(&mut state, *choice)?;
        }
        Ok(Some(state))
    }

    /// The member that these choices spell, as a condition sees it.
    pub fn member(&self, choices: &[Choice]) -> Result<Member> {
        if let Some(gatherer) = self.gatherer() {
            return gatherer.member(choices);
        }
        if let Some(pool) = self.pool() {
            // The first choice is the size.
            let letters = choices.iter().skip(1);
            return Ok(Member::of(letters.map(|letter| pool.items.item(*letter))));
        }
        let mut state = self.root();
        let mut entries = Vec::new();
        for choice in choices {
            budget::poll()?;
            if let Some(entry) = self.entry(&state, *choice)? {
                entries.push(entry);
            }
            self.advance(&mut state, *choice)?;
        }
        Ok(Member::of(entries))
    }

    /// The text of the member that these choices spell.
    pub fn print(&self, choices: &[Choice]) -> Result<String> {
        if let Some(gatherer) = self.gatherer() {
            return gatherer.print(choices);
        }
        let layout = self.layout();
        let entries = self.member(choices)?.entries.to_entries()?;
        if entries.is_empty() {
            return Ok(layout.empty.to_owned());
        }
        Ok(layout.opening(&entries) + layout.close)
    }

    /// The choices of the member that prints as `text`, though the tree may not offer them.
    pub fn read(&self, text: &str) -> Result<Option<Vec<Choice>>> {
        if let Some(gatherer) = self.gatherer() {
            return Ok(gatherer.read(text));
        }
        let layout = self.layout();
        let trimmed = text.trim();
        let inside = trimmed
            .strip_prefix(layout.open)
            .and_then(|rest| rest.strip_suffix(layout.close))
            .unwrap_or(trimmed);
        let read =
            |text: &str| read_joined(text, layout.separator, &|piece| self.read_entry(piece));
        let no_entries = (trimmed == layout.empty).then(Vec::new);
        // A space can be an entry of a string, so the text is tried as it stands first.
        let in_one_row = |between_rows| {
            layout.row_length?;
            read(&trimmed.replace(between_rows, layout.separator))
        };
        let readings = [
            read(text),
            read(inside),
            no_entries,
            in_one_row(layout.row_separator()),
            in_one_row("/"),
        ];
        for entries in readings.into_iter().flatten() {
            if let Some(choices) = self.choices_of(&entries)?
                && self.has_member(&choices)?
            {
                return Ok(Some(choices));
            }
        }
        Ok(None)
    }
}
