//! The tree of paths where nothing is in the way. The lower bound on distances is exact there, so
//! it says which moves can still arrive, and no table is needed.

use std::sync::Arc;

use smallvec::smallvec;

use crate::counting::board::ground::{Gait, Square, code, plus, square_of};
use crate::counting::board::path::trip::{Length, Trip};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State, Tree};

pub(crate) struct Open {
    pub trip: Arc<Trip>,
    /// How many a path has, or may have.
    pub moves: i128,
}

/// A state, read. The root's is empty, and has no position.
struct Position {
    code: Choice,
    /// How many waypoints have been reached.
    reached: usize,
    moves_left: i128,
}

impl Position {
    fn of(state: &State) -> Option<Position> {
        let [code, reached, moves_left] = state[..] else {
            return None;
        };
        Some(Position {
            code,
            reached: reached as usize,
            moves_left,
        })
    }

    fn pack(&self) -> State {
        smallvec![self.code, self.reached as i128, self.moves_left]
    }
}

impl Open {
    /// Whether the lower bound on distances is all that the walks of this trip need to know.
    pub fn suits_walks(trip: &Trip) -> bool {
        let size = trip.board.size;
        let is_roomy = size.is_none_or(|(width, height)| width.min(height) >= 2);
        let is_never_stuck = match trip.piece.gait() {
            Some(Gait::King | Gait::Wazir) => is_roomy,
            Some(Gait::Lattice) if trip.to.is_some() => is_roomy,
            Some(Gait::Lattice) | None => trip.to.is_none() && trip.board.is_plane(),
        };
        let is_plain = trip.via.is_empty() && trip.board.avoided().is_empty();
        is_never_stuck && is_plain && trip.from.is_some()
    }

    /// The position after landing on the square with this code, from `here` or as the start.
    fn after(&self, here: Option<&Position>, code: Choice) -> Position {
        let reached_before = here.map_or(0, |here| here.reached);
        Position {
            code,
            reached: self
                .trip
                .stops_ahead()
                .reached_on(square_of(code), reached_before),
            moves_left: here.map_or(self.moves, |here| here.moves_left - 1),
        }
    }

    /// Whether a path can go on to its end if it lands on this square next.
    fn can_land(&self, landing: Square, reached: usize, moves_left: i128) -> bool {
        if !self.trip.board.is_free(landing) {
            return false;
        }
        let Some(fewest) = self.trip.fewest_after_landing(landing, reached) else {
            return false;
        };
        let must_use_all = self.trip.is_exact() && self.trip.to.is_some();
        match self.trip.piece.gait() {
            // Lattice steps cannot waste a move, and a king at the end cannot waste just one.
            Some(Gait::Lattice) if must_use_all => fewest == moves_left,
            Some(Gait::King) if must_use_all && fewest == 0 && moves_left == 1 => false,
            _ => fewest <= moves_left,
        }
    }
}

impl Tree for Open {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(here) = Position::of(state) else {
            let is_open =
                |start: &Square| code(*start) >= from && self.can_land(*start, 0, self.moves);
            return Ok(self.trip.from.filter(is_open).map(code));
        };
        let square = square_of(here.code);
        for step in &self.trip.piece.steps {
            let landing = plus(square, *step);
            if code(landing) >= from && self.can_land(landing, here.reached, here.moves_left - 1) {
                return Ok(Some(code(landing)));
            }
        }
        Ok(None)
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        *state = self.after(Position::of(state).as_ref(), choice).pack();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let Some(here) = Position::of(state) else {
            return false;
        };
        let may_stop = here.moves_left == 0 || matches!(self.trip.length, Length::Within(_));
        may_stop
            && self
                .trip
                .stops_ahead()
                .may_end(square_of(here.code), here.reached)
    }
}
