//! Paths where nothing is in the way, so that arithmetic says which moves can still arrive. It needs no table.

use std::sync::Arc;

use smallvec::smallvec;

use super::trip::{Length, Trip};
use crate::counting::board::ground::{Gait, code, plus, square_of};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State, Tree};

/// A state is the square, the waypoints reached and the moves left.
pub(super) struct Open {
    pub trip: Arc<Trip>,
    pub moves: i128,
}

impl Open {
    /// Whether the lower bound on distances is all that the walks of this trip need to know.
    pub fn suits_walks(trip: &Trip) -> bool {
        let roomy = trip
            .board
            .size
            .is_none_or(|(width, height)| width.min(height) >= 2);
        let never_stuck = match (trip.piece.gait(), trip.to) {
            (Some(Gait::King | Gait::Wazir), _) | (Some(Gait::Lattice), Some(_)) => roomy,
            (_, to) => to.is_none() && trip.board.size.is_none(),
        };
        never_stuck && trip.from.is_some() && trip.via.is_empty() && trip.board.avoided().is_empty()
    }

    fn after(&self, state: &State) -> (usize, i128) {
        match state[..] {
            [_, reached, left] => (reached as usize, left - 1),
            _ => (0, self.moves),
        }
    }

    fn can_finish(&self, fewest: i128, left: i128) -> bool {
        let must_fill = matches!(self.trip.length, Length::Exactly(_)) && self.trip.to.is_some();
        match self.trip.piece.gait() {
            Some(Gait::Lattice) if must_fill => fewest == left,
            Some(Gait::King) if must_fill && (fewest, left) == (0, 1) => false,
            _ => fewest <= left,
        }
    }
}

impl Tree for Open {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (trip, (reached, left)) = (&self.trip, self.after(state));
        let (origin, steps) = match state.first() {
            Some(here) => (square_of(*here), trip.piece.steps.as_slice()),
            None => ((0, 0), trip.from.as_slice()),
        };
        let arrives = |landing| trip.fewest_moves(landing, trip.reached_on(landing, reached));
        let landings = steps.iter().map(|step| plus(origin, *step));
        let mut open =
            landings.filter(|landing| code(*landing) >= from && trip.board.is_free(*landing));
        Ok(open
            .find(|landing| arrives(*landing).is_some_and(|fewest| self.can_finish(fewest, left)))
            .map(code))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let (reached, left) = self.after(state);
        *state = smallvec![
            choice,
            self.trip.reached_on(square_of(choice), reached) as i128,
            left
        ];
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let [here, reached, left] = state[..] else {
            return false;
        };
        (left == 0 || matches!(self.trip.length, Length::Within(_)))
            && self.trip.may_end(square_of(here), reached as usize)
    }
}
