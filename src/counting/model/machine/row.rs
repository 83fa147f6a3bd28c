//! The states of the condition that go with one state of the model, each with its totals.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::automaton::{Placed, State};
use super::totals::Totals;

/// So few states are looked through sooner than they are hashed.
const FEW_STATES: usize = 8;

pub(super) struct Row {
    pub states: SmallVec<[State; 4]>,
    /// Where each state is, once there are more than a few.
    places: Option<Box<FxHashMap<State, u32>>>,
    /// Those of each state in turn.
    pub totals: Totals,
}

impl Row {
    pub fn new(is_signed: bool) -> Row {
        Row {
            states: SmallVec::new(),
            places: None,
            totals: Totals::zeros(0, is_signed),
        }
    }

    /// Where a state is in the row. A new one goes last, with so many totals, all zero.
    #[inline]
    pub fn place(&mut self, state: State, totals: usize) -> usize {
        let end = self.states.len();
        let place = match &mut self.places {
            Some(places) => *places.entry(state).or_insert(end as u32) as usize,
            None => self
                .states
                .iter()
                .position(|known| *known == state)
                .unwrap_or(end),
        };
        if place == end {
            self.states.push(state);
            self.totals.grow(totals);
            if end == FEW_STATES {
                self.places = Some(Box::new(self.states.iter().copied().zip(0..).collect()));
            }
        }
        place
    }

    /// The states from a place on.
    pub fn states_from(&self, first: usize) -> impl Iterator<Item = Placed> {
        let places = self.states[first..].iter().zip(first as u32..);
        places.map(|(state, place)| Placed::new(place, *state))
    }

    /// Roughly the memory in use, beyond that of an empty row.
    pub fn bytes(&self) -> usize {
        const STATE_BYTES: usize = 20;
        STATE_BYTES * self.states.len() + self.totals.bytes()
    }
}
