//! The states of the condition that go with one state of the model, each with its totals.

use smallvec::SmallVec;

use super::automaton::{Placed, State};
use super::places::Places;
use super::totals::Totals;

/// So few states are looked through sooner than they are hashed.
const FEW_STATES: usize = 8;

pub(super) struct Row {
    pub states: SmallVec<[State; 4]>,
    /// Where each state is, once there are more than a few.
    places: Option<Box<Places>>,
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
            Some(places) => places.find_or_add(state, end),
            None => self.states.iter().position(|known| *known == state),
        };
        match place {
            Some(place) if place < end => place,
            _ => self.push(state, totals, place.is_some()),
        }
    }

    /// Adds a state, which `places` may have taken already.
    fn push(&mut self, state: State, totals: usize, is_placed: bool) -> usize {
        let place = self.states.len();
        self.states.push(state);
        self.totals.grow(totals);
        // A row that has doubled may have become dense.
        let is_sparse = self
            .places
            .as_ref()
            .is_some_and(|places| places.is_sparse());
        if place >= FEW_STATES && (!is_placed || is_sparse && place.is_power_of_two()) {
            self.places = Some(Box::new(Places::of(&self.states)));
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
        const STATE_BYTES: usize = 30;
        STATE_BYTES * self.states.len() + self.totals.bytes()
    }
}
