//! Counts walks with nothing in their way: by formula if there is one, and else through a chart.

use std::sync::Arc;

use num_bigint::BigUint;

use super::trinomial::choose;
use crate::counting::board::ground::{Gait, Rectangle, Sieve, Square, minus, square_of};
use crate::counting::board::path::trip::Trip;
use crate::counting::board::path::walk_counter::WalkCounter;
use crate::counting::board::path::walks::Walks;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{multiply, power};
use crate::counting::tree::{Choice, Counter};

/// The trip has a start, no waypoints and no avoided squares.
pub(super) struct OpenWalkCounter {
    trip: Arc<Trip>,
    moves: u64,
    /// For the walks that have no formula. It is built on first use.
    charted: Option<WalkCounter>,
}

impl Counter for OpenWalkCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let start = self.trip.from.or_internal("an open walk has a start")?;
        let here = prefix.last().copied().map_or(start, square_of);
        let moves_made = prefix.len().saturating_sub(1);
        let left = i128::from(self.moves) - moves_made as i128;
        let fewest = self.trip.fewest_moves(here, 0);
        if fewest.is_none_or(|fewest| fewest > left) {
            return Ok(BigUint::ZERO);
        }
        match self.by_formula(start, here, left)? {
            Some(ways) => Ok(ways),
            None => self.charted()?.extending(prefix),
        }
    }
}

impl OpenWalkCounter {
    pub fn new(trip: Arc<Trip>, moves: u64) -> OpenWalkCounter {
        OpenWalkCounter {
            trip,
            moves,
            charted: None,
        }
    }

    fn charted(&mut self) -> Result<&mut WalkCounter> {
        let counter = match self.charted.take() {
            Some(counter) => counter,
            None => {
                let walks = Walks::new(&self.trip, &Sieve::default(), self.moves)?;
                WalkCounter::new(Arc::new(walks))
            }
        };
        Ok(self.charted.insert(counter))
    }

    /// The ways to finish from `here` with `left` moves, which are enough, if there is a formula.
    fn by_formula(&self, start: Square, here: Square, left: i128) -> Result<Option<BigUint>> {
        let trip = &self.trip;
        let offset = trip.to.map(|to| minus(to, here));
        let ways = match (trip.piece.gait(), offset) {
            (Some(Gait::Lattice), Some(offset)) => self.lattice_walks(offset, left)?,
            _ if self.can_meet_an_edge(start) => return Ok(None),
            (_, None) => self.walks_to_anywhere(left)?,
            (Some(Gait::Wazir), Some(offset)) if trip.is_exact() => wazir_walks(offset, left)?,
            _ => return Ok(None),
        };
        Ok(Some(ways))
    }

    /// Whether some walk from the start might be stopped by an edge of the board.
    fn can_meet_an_edge(&self, start: Square) -> bool {
        let board = &self.trip.board;
        if board.is_plane() {
            return false;
        }
        let radius = i128::from(self.moves).saturating_mul(self.trip.piece.stride());
        let in_reach = Rectangle::spanning(start, start).grown((radius, radius));
        in_reach.overlap(&board.bounds()) != in_reach
    }

    /// Every lattice walk to a square has the same length, and stays between its ends.
    fn lattice_walks(&self, (dx, dy): Square, left: i128) -> Result<BigUint> {
        let needed = dx + dy;
        if needed == left || (needed < left && !self.trip.is_exact()) {
            choose(needed, dx)
        } else {
            Ok(BigUint::ZERO)
        }
    }

    /// Each move is a free choice of step, so this is a power, or for `within` a geometric series.
    fn walks_to_anywhere(&self, left: i128) -> Result<BigUint> {
        let steps = self.trip.piece.steps.len();
        let left = BigUint::from(left.unsigned_abs());
        if self.trip.is_exact() {
            return power(&steps.into(), &left);
        }
        let lengths = left + 1_u8;
        Ok(match steps {
            0 => 1_u8.into(),
            1 => lengths,
            _ => (power(&steps.into(), &lengths)? - 1_u8) / (steps - 1),
        })
    }
}

/// Along the two diagonals, a wazir makes two independent walks of steps 1 and -1. The number of
/// moves must have the parity of the offset.
fn wazir_walks((dx, dy): Square, moves: i128) -> Result<BigUint> {
    let along_rising = choose(moves, (moves + dx + dy) / 2)?;
    let along_falling = choose(moves, (moves + dx - dy) / 2)?;
    Ok(multiply(&along_rising, &along_falling))
}
