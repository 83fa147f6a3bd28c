//! The tree of a distribution, which gives each member once however many items or boxes are alike.
//!
//! Copies of one item take boxes in ascending order. Unnamed boxes are numbered so that, of two boxes, the earlier has
//! more of the first item in which they differ.

use itertools::Itertools;
use smallvec::smallvec;

use super::{Boxes, Distributions};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State, Tree};

// The words of a state.
const LEFT: usize = 0;
const LETTER: usize = 1;
const COPIES_PLACED: usize = 2;
const LEAST_BOX: usize = 3;
const BOXES_USED: usize = 4;
const HEAD: usize = 5;

// Three more words for each box in use, where they matter.
const SIZE: usize = 0;
/// How many copies of the current item it has.
const CURRENT: usize = 1;
const FLAGS: usize = 2;

/// The box was like the one before it until the current item.
const TIED: i128 = 1;
/// The box was empty until the current item.
const NEW: i128 = 2;

impl Distributions {
    fn tracks_ties(&self) -> bool {
        !self.boxes.are_named() && self.items.has_copies()
    }

    fn is_open(&self, state: &State, chosen: usize) -> bool {
        let boxes = state[HEAD..].as_chunks::<3>().0;
        let this = boxes.get(chosen).copied().unwrap_or_default();
        if this[FLAGS] & TIED != 0 && this[CURRENT] >= boxes[chosen - 1][CURRENT] {
            return false;
        }
        match &self.sizes {
            None => true,
            Some(sizes) if self.boxes.are_named() => this[SIZE] < sizes[chosen],
            Some(sizes) => {
                let others = boxes
                    .iter()
                    .enumerate()
                    .filter(|(at, _)| *at != chosen)
                    .map(|(_, other)| other[SIZE]);
                others
                    .chain([this[SIZE] + 1])
                    .sorted()
                    .rev()
                    .zip(sizes)
                    .all(|(held, size)| held <= *size)
            }
        }
    }
}

impl Tree for Distributions {
    fn root(&self) -> State {
        smallvec![self.size, 0, 0, 0, 0]
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (left, used) = (state[LEFT], state[BOXES_USED]);
        let (least, beyond) = match self.boxes {
            _ if left == 0 || !self.is_possible() => return Ok(None),
            Boxes::Named(boxes) => (0, boxes),
            Boxes::Groups(Some(groups)) if groups - used > left => return Ok(None),
            Boxes::Groups(Some(groups)) if groups - used == left => (used, used + 1),
            boxes => (0, boxes.number().unwrap_or(i128::MAX).min(used + 1)),
        };
        Ok((from.max(least).max(state[LEAST_BOX])..beyond)
            .find(|chosen| self.is_open(state, *chosen as usize)))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let (chosen, has_sizes, has_ties) =
            (choice as usize, self.sizes.is_some(), self.tracks_ties());
        if has_sizes || has_ties {
            let words = HEAD + 3 * chosen;
            if state.len() <= words {
                let is_tied = has_ties && chosen > 0 && state[words - 3 + FLAGS] & NEW != 0;
                state.resize(words + 3, 0);
                state[words + FLAGS] = if is_tied {
                    NEW | TIED
                } else if has_ties {
                    NEW
                } else {
                    0
                };
            }
            state[words + SIZE] += i128::from(has_sizes);
            state[words + CURRENT] += i128::from(has_ties);
        }
        if !self.boxes.are_named() {
            state[BOXES_USED] = state[BOXES_USED].max(choice + 1);
        }
        (state[LEFT], state[COPIES_PLACED], state[LEAST_BOX]) =
            (state[LEFT] - 1, state[COPIES_PLACED] + 1, choice);
        if state[COPIES_PLACED] == self.items.copies(state[LETTER]) {
            (state[LETTER], state[COPIES_PLACED], state[LEAST_BOX]) = (state[LETTER] + 1, 0, 0);
            let mut before = 0;
            for this in state[HEAD..].as_chunks_mut::<3>().0 {
                this[FLAGS] &= if this[CURRENT] == before { TIED } else { 0 };
                before = std::mem::take(&mut this[CURRENT]);
            }
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state[LEFT] == 0
            && self.is_possible()
            && !matches!(self.boxes, Boxes::Groups(Some(groups)) if groups != state[BOXES_USED])
    }
}
