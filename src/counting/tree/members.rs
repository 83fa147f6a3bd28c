//! Between a member's choices, its entries and its printed text, for any family.

use itertools::Itertools;

use super::{Choice, Members, State, Tree};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::Member;
use crate::counting::value::Value;

/// The state after a prefix that is known to be a path of the tree.
pub(crate) fn state_after(tree: &(impl Tree + ?Sized), prefix: &[Choice]) -> Result<State> {
    let mut state = tree.root();
    prefix
        .iter()
        .try_for_each(|choice| budget::poll().and_then(|()| tree.advance(&mut state, *choice)))?;
    Ok(state)
}

impl dyn Members {
    /// Whether these choices, which may be any at all, spell a member.
    pub fn has_member(&self, choices: &[Choice]) -> Result<bool> {
        if let Some(held) = self.spells(choices) {
            return Ok(held);
        }
        Ok(self
            .follow(choices)?
            .is_some_and(|state| self.is_member(&state)))
    }

    /// Whether the tree offers each of these choices in turn.
    pub fn has_path(&self, choices: &[Choice]) -> Result<bool> {
        Ok(self.follow(choices)?.is_some())
    }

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

    pub fn member(&self, choices: &[Choice]) -> Result<Member> {
        if let Some(gatherer) = self.gatherer() {
            return gatherer.member(choices);
        }
        if let Some(pool) = self.pool() {
            return Ok(Member::of(
                choices
                    .iter()
                    .skip(1)
                    .map(|letter| pool.items.item(*letter)),
            ));
        }
        let (mut state, mut entries) = (self.root(), Vec::new());
        for choice in choices {
            budget::poll()?;
            entries.extend(self.entry(&state, *choice)?);
            self.advance(&mut state, *choice)?;
        }
        Ok(Member::of(entries))
    }

    pub fn print(&self, choices: &[Choice]) -> Result<String> {
        if let Some(gatherer) = self.gatherer() {
            return gatherer.print(choices);
        }
        let (layout, entries) = (self.layout(), self.member(choices)?.entries.to_entries()?);
        Ok(match entries.is_empty() {
            true => layout.empty.to_owned(),
            false => format!(
                "{}{}{}",
                layout.open,
                entries.iter().format(layout.separator),
                layout.close
            ),
        })
    }

    /// The choices of the member that prints as `text`, though the tree may not offer them.
    pub fn read(&self, text: &str) -> Result<Option<Vec<Choice>>> {
        if let Some(gatherer) = self.gatherer() {
            return Ok(gatherer.read(text));
        }
        let (layout, trimmed) = (self.layout(), text.trim());
        let inside = trimmed
            .strip_prefix(layout.open)
            .and_then(|rest| rest.strip_suffix(layout.close))
            .unwrap_or(trimmed);
        let read =
            |text: &str| read_joined(text, layout.separator, &|piece| self.read_entry(piece));
        // A space can be an entry of a string, so the text is tried as it stands first.
        for entries in [
            read(text),
            read(inside),
            (trimmed == layout.empty).then(Vec::new),
        ]
        .into_iter()
        .flatten()
        {
            if let Some(choices) = self.choices_of(&entries)?
                && self.has_member(&choices)?
            {
                return Ok(Some(choices));
            }
        }
        Ok(None)
    }
}

/// Reads entries with `separator` between them. An entry may hold the separator too, as `Mary Jo` and `(0,-1)` do.
pub(crate) fn read_joined(
    text: &str,
    separator: &str,
    read: &dyn Fn(&str) -> Option<Value>,
) -> Option<Vec<Value>> {
    const MOST_PIECES_IN_AN_ENTRY: usize = 64;
    let mark = if separator.trim().is_empty() {
        separator
    } else {
        separator.trim()
    };
    let pieces: Vec<&str> = match mark {
        _ if text.is_empty() => Vec::new(),
        "" => text.split_inclusive(|_| true).collect(),
        " " => text.split_whitespace().collect(),
        _ => text.split(mark).collect(),
    };
    // For each piece, an entry that starts there and where the next starts, if the rest can be read as well.
    let mut readings: Vec<Option<(Value, usize)>> = vec![None; pieces.len()];
    for start in (0..pieces.len()).rev() {
        let ends = (start + 1..=pieces.len()).take(MOST_PIECES_IN_AN_ENTRY);
        readings[start] = ends
            .filter(|end| readings.get(*end).is_none_or(Option::is_some))
            .find_map(|end| {
                let piece = pieces[start..end].join(mark);
                Some((read(&piece).or_else(|| read(piece.trim()))?, end))
            });
    }
    let (mut entries, mut at) = (Vec::new(), 0);
    while let Some(reading) = readings.get_mut(at) {
        let (entry, next) = reading.take()?;
        entries.push(entry);
        at = next;
    }
    Some(entries)
}
