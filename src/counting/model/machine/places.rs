//! Where each state of a row stands. Finding that is most of a machine's work, so it is a look in an
//! array wherever the row has a fair share of all the states.

use rustc_hash::FxHashMap;

use super::automaton::State;

/// An array serves a row that has one in so many of the states.
const STATES_PER_PLACE: usize = 8;
const NOWHERE: u32 = u32::MAX;

pub(super) enum Places {
    /// By the number of the state.
    Dense(Vec<u32>),
    Sparse(FxHashMap<State, u32>),
}

impl Places {
    /// For these states, which are in the order of their places. An array is given room to double.
    pub fn of(states: &[State]) -> Places {
        let last = states.iter().map(|state| state.index()).max();
        let Some(last) = last.filter(|last| *last < STATES_PER_PLACE * states.len()) else {
            return Places::Sparse(states.iter().copied().zip(0..).collect());
        };
        let mut places = vec![NOWHERE; 2 * last + 1];
        for (place, state) in (0..).zip(states) {
            places[state.index()] = place;
        }
        Places::Dense(places)
    }

    /// The place of a state, which is given `end` if it has none. `None` if there is no room for it.
    #[inline]
    pub fn find_or_add(&mut self, state: State, end: usize) -> Option<usize> {
        let place = match self {
            Places::Dense(places) => places.get_mut(state.index())?,
            Places::Sparse(places) => places.entry(state).or_insert(NOWHERE),
        };
        if *place == NOWHERE {
            *place = end as u32;
        }
        Some(*place as usize)
    }

    pub fn is_sparse(&self) -> bool {
        matches!(self, Places::Sparse(_))
    }
}
