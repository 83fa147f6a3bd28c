//! The tree of a distribution, which gives each member once however many items or boxes are alike.
//!
//! Copies of one item take boxes in ascending order. Unnamed boxes are numbered so that, of two
//! boxes, the earlier has more of the first item in which they differ.

use itertools::Itertools;
use smallvec::smallvec;

use super::definition::{Boxes, Distributions};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State, Tree};

// The first words of a state. They are changed in place, so they go by index.
/// How many items are still to be placed.
const ITEMS_LEFT: usize = 0;
/// The letter of the current item.
const LETTER: usize = 1;
/// How many of its copies are placed.
const COPIES_PLACED: usize = 2;
/// The box of its last copy.
const LEAST_BOX: usize = 3;
/// How many unnamed boxes hold something.
const BOXES_USED: usize = 4;
const HEAD_WORDS: usize = 5;

/// What follows for each box up to the last in use, if sizes or ties matter: its size, its copies
/// of the current item, and its flags.
type Record = [i128; RECORD_WORDS];
const RECORD_WORDS: usize = 3;

/// The box was like the one before it until the current item.
const TIED: i128 = 1;
/// The box was empty until the current item.
const NEW: i128 = 2;

fn records(state: &State) -> &[Record] {
    state[HEAD_WORDS..].as_chunks().0
}

fn records_mut(state: &mut State) -> &mut [Record] {
    state[HEAD_WORDS..].as_chunks_mut().0
}

impl Tree for Distributions {
    fn root(&self) -> State {
        let mut state: State = smallvec![0; HEAD_WORDS];
        state[ITEMS_LEFT] = self.size;
        state
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let left = state[ITEMS_LEFT];
        let used = state[BOXES_USED];
        if left == 0 || !self.is_possible() {
            return Ok(None);
        }
        let allowed = match self.boxes {
            Boxes::Named(boxes) => 0..boxes,
            Boxes::Groups(Some(groups)) if groups - used > left => return Ok(None),
            // Each item that is left must start a group.
            Boxes::Groups(Some(groups)) if groups - used == left => used..used + 1,
            // Empty unnamed boxes are all alike, so only the first of them is offered.
            Boxes::Groups(Some(boxes)) | Boxes::Identical(boxes) => 0..boxes.min(used + 1),
            Boxes::Groups(None) => 0..used + 1,
        };
        let least = from.max(allowed.start).max(state[LEAST_BOX]);
        // Only boxes with sizes or ties are looked up by their index, and those are few.
        Ok((least..allowed.end).find(|chosen| self.is_open(records(state), *chosen as usize)))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        if self.sizes.is_some() || self.tracks_ties() {
            self.record_copy(state, choice as usize);
        }
        if !self.boxes.are_named() {
            state[BOXES_USED] = state[BOXES_USED].max(choice + 1);
        }
        state[ITEMS_LEFT] -= 1;
        state[COPIES_PLACED] += 1;
        state[LEAST_BOX] = choice;
        if state[COPIES_PLACED] == self.items.copies(state[LETTER]) {
            start_next_item(state);
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let has_its_groups = match self.boxes {
            Boxes::Groups(Some(groups)) => groups == state[BOXES_USED],
            _ => true,
        };
        state[ITEMS_LEFT] == 0 && has_its_groups && self.is_possible()
    }
}

impl Distributions {
    /// Whether two boxes that hold something can be alike, so that one member could be reached
    /// twice.
    fn tracks_ties(&self) -> bool {
        !self.boxes.are_named() && self.items.has_copies()
    }

    /// Whether this box can take one more copy of the current item.
    fn is_open(&self, records: &[Record], chosen: usize) -> bool {
        const EMPTY: Record = [0; RECORD_WORDS];
        let [size, current, flags] = *records.get(chosen).unwrap_or(&EMPTY);
        if flags & TIED != 0 {
            let [_, current_before, _] = records[chosen - 1];
            if current >= current_before {
                return false;
            }
        }
        match &self.sizes {
            None => true,
            Some(sizes) if self.boxes.are_named() => size < sizes[chosen],
            Some(sizes) => {
                let others = records.iter().enumerate().filter(|(at, _)| *at != chosen);
                let held = others.map(|(_, [size, ..])| *size).chain([size + 1]);
                can_grow_to(held, sizes)
            }
        }
    }

    /// Adds a copy of the current item to a box's record. What does not matter stays 0, so that
    /// states merge.
    fn record_copy(&self, state: &mut State, chosen: usize) {
        let tracks_ties = self.tracks_ties();
        if records(state).len() <= chosen {
            state.resize(HEAD_WORDS + RECORD_WORDS * (chosen + 1), 0);
            if tracks_ties {
                flag_last_as_new(records_mut(state));
            }
        }
        let [size, current, _] = &mut records_mut(state)[chosen];
        *size += i128::from(self.sizes.is_some());
        *current += i128::from(tracks_ties);
    }
}

/// A new box is tied to the one before it if that is new as well, since both were empty.
fn flag_last_as_new(records: &mut [Record]) {
    match records {
        [.., [_, _, before], [_, _, flags]] if *before & NEW != 0 => *flags = NEW | TIED,
        [.., [_, _, flags]] => *flags = NEW,
        [] => {}
    }
}

/// Moves on from an item whose copies are all placed. Two boxes stay tied if they got equally many
/// of them.
fn start_next_item(state: &mut State) {
    state[LETTER] += 1;
    state[COPIES_PLACED] = 0;
    state[LEAST_BOX] = 0;
    let mut current_before = 0;
    for [_, current, flags] in records_mut(state) {
        let kept = if *current == current_before { TIED } else { 0 };
        *flags &= kept;
        current_before = *current;
        *current = 0;
    }
}

/// Whether unnamed boxes that hold so much can each be given one of the descending `sizes`. If any
/// matching works, the one of fullest to largest does.
fn can_grow_to(held: impl Iterator<Item = i128>, sizes: &[i128]) -> bool {
    let fullest_first = held.sorted().rev();
    fullest_first.zip(sizes).all(|(held, size)| held <= *size)
}
