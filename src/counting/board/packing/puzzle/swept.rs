//! The solutions of a puzzle as a family, whose entries come in the order of the profile sweep and
//! not in member order.
//!
//! So any condition that ignores their order can be run along the sweep: across the shorter side of
//! a board, or over just the members that a symmetry leaves as they are.

use smallvec::smallvec;

use super::profile::{Profile, Sizes};
use super::stages::{Puzzle, room};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Facts, Layout, Members, State, Tree};
use crate::counting::value::Value;

/// An item is an orbit under one symmetry of a board, so it has at most so many entries.
const MOST_IN_AN_ITEM: usize = 4;

pub(crate) struct Swept {
    profile: Profile,
    /// The size that the members must have, if any.
    size: Option<u64>,
    /// No member has more entries.
    longest: u64,
    /// For each stage and each of its items.
    entries: Vec<Vec<Vec<Value>>>,
}

/// A state. The first choice at a stage is its branch, and then it is repeated for each further
/// entry of that branch's item.
struct Progress {
    stage: usize,
    profile: u128,
    branch: usize,
    /// How many of the item's entries have come.
    entered: usize,
}

impl Progress {
    fn of(state: &State) -> Progress {
        let within_stage = state[2] as usize;
        Progress {
            stage: state[0] as usize,
            profile: state[1] as u128,
            branch: within_stage / MOST_IN_AN_ITEM,
            entered: within_stage % MOST_IN_AN_ITEM,
        }
    }

    fn to_state(&self) -> State {
        let within_stage = self.branch * MOST_IN_AN_ITEM + self.entered;
        smallvec![
            self.stage as i128,
            self.profile as i128,
            within_stage as i128
        ]
    }
}

impl Swept {
    /// `None` if the puzzle is too wide to sweep.
    pub fn of(
        puzzle: &Puzzle,
        size: Option<u64>,
        entry: impl Fn(Choice) -> Value,
    ) -> Option<Swept> {
        let profile = Profile::of(puzzle)?;
        let mut entries = Vec::new();
        for stage in puzzle {
            let items = stage.items.iter();
            let of_items = items.map(|item| item.choices.iter().copied().map(&entry).collect());
            entries.push(of_items.collect());
        }
        Some(Swept {
            profile,
            size,
            longest: size.unwrap_or(room(puzzle)[0]),
            entries,
        })
    }

    fn sizes(&self) -> Sizes {
        self.size.map_or(Sizes::Any, Sizes::Exactly)
    }

    /// The entries of a branch, of which the one that takes no item has none.
    fn entries_of(&self, stage: usize, branch: usize) -> &[Value] {
        self.entries[stage].get(branch).map_or(&[], Vec::as_slice)
    }
}

impl Tree for Swept {
    fn root(&self) -> State {
        smallvec![0; 3]
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let at = Progress::of(state);
        let Ok(from) = usize::try_from(from.max(0)) else {
            return Ok(None);
        };
        let branch = if at.entered > 0 {
            Some(at.branch).filter(|branch| *branch >= from)
        } else {
            self.profile
                .next_branch(at.stage, at.profile, self.sizes(), from)
        };
        Ok(branch.map(|branch| branch as Choice))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let mut at = Progress::of(state);
        at.branch = choice as usize;
        if at.entered == 0 {
            at.profile = self
                .profile
                .after(at.stage, at.profile, self.sizes(), at.branch);
        }
        at.entered += 1;
        if at.entered >= self.entries_of(at.stage, at.branch).len() {
            at.stage += 1;
            at.branch = 0;
            at.entered = 0;
        }
        *state = at.to_state();
        Ok(())
    }

    /// The last stage lets only the right size pass, so only a puzzle with none needs a test of it.
    fn is_member(&self, state: &State) -> bool {
        let has_size = !self.entries.is_empty() || self.size.is_none_or(|size| size == 0);
        has_size && Progress::of(state).stage == self.entries.len()
    }

    fn progress(&self, state: &State) -> Option<i128> {
        let at = Progress::of(state);
        Some((at.stage * MOST_IN_AN_ITEM + at.entered) as i128)
    }
}

impl Members for Swept {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        let at = Progress::of(state);
        let entries = self.entries_of(at.stage, choice as usize);
        Ok(entries.get(at.entered).cloned())
    }

    fn choices_of(&self, _entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(None)
    }

    fn read_entry(&self, _text: &str) -> Option<Value> {
        None
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        Facts {
            size: self.size.and_then(|size| size.try_into().ok()),
            longest: self.longest.try_into().ok(),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        Ok("ways to fill a board".to_owned())
    }
}
