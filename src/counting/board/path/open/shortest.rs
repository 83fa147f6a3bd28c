//! Counts shortest paths with nothing in their way, as a product over the legs between stops.
//!
//! A wazir's or a lattice path is an order of its steps across and its steps up, so a leg is a
//! binomial coefficient. A king's is a sum of trinomial coefficients.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::king::{self, KingCounter, Purpose};
use super::trinomial::choose;
use crate::counting::board::ground::{Gait, Square, minus, square_of};
use crate::counting::board::path::trip::Trip;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{multiply, product};
use crate::counting::tree::{Choice, Counter};

/// Whether an unobstructed leg has a formula, and that is the quickest way to count it.
pub(crate) fn suits_leg(trip: &Trip, from: Square, to: Square) -> bool {
    match trip.piece.gait() {
        Some(Gait::King) => !king::is_cramped(&trip.board, from, to),
        Some(Gait::Wazir | Gait::Lattice) => true,
        None => false,
    }
}

pub(super) struct OpenLegCounter {
    trip: Arc<Trip>,
    king: KingCounter,
    /// Kept from the last question, since a descent stays on one leg for a long time.
    later: Option<LaterLegs>,
}

/// The product for the legs after the one that a path is on.
struct LaterLegs {
    /// How many waypoints that path has reached.
    reached: usize,
    ways: BigUint,
}

impl OpenLegCounter {
    pub fn new(trip: Arc<Trip>) -> OpenLegCounter {
        OpenLegCounter {
            trip,
            king: KingCounter::default(),
            later: None,
        }
    }

    /// The shortest paths between two squares.
    fn leg(&mut self, from: Square, to: Square, purpose: Purpose) -> Result<BigUint> {
        if self.trip.piece.gait() == Some(Gait::King) {
            let board = &self.trip.board;
            return self.king.shortest_paths(board, from, to, purpose);
        }
        let (dx, dy) = minus(to, from);
        choose(dx.abs() + dy.abs(), dx.abs())
    }

    /// The shortest paths from the first of these stops through all the others.
    fn through(&mut self, stops: &[Square]) -> Result<BigUint> {
        let mut legs = Vec::new();
        for (from, to) in stops.iter().tuple_windows() {
            legs.push(self.leg(*from, *to, Purpose::Count)?);
        }
        product(legs)
    }

    fn waypoints_reached(&self, prefix: &[Choice]) -> usize {
        if self.trip.via.is_empty() {
            // A descent of a long path cannot afford to read each of its prefixes.
            return 0;
        }
        let squares = prefix.iter().copied().map(square_of);
        squares.fold(0, |reached, square| {
            self.trip.stops_ahead().reached_on(square, reached)
        })
    }
}

impl Counter for OpenLegCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let reached = self.waypoints_reached(prefix);
        let stops_ahead: Vec<Square> = self.trip.stops().skip(1 + reached).collect();
        let later_ways = match self.later.take().filter(|later| later.reached == reached) {
            Some(later) => later.ways,
            None => self.through(&stops_ahead)?,
        };
        let ends = self.trip.from.zip(stops_ahead.first().copied());
        let (start, next_stop) = ends.or_internal("a shortest path has two ends")?;
        let this_leg = match prefix.last() {
            Some(here) => self.leg(square_of(*here), next_stop, Purpose::Descent)?,
            None => self.leg(start, next_stop, Purpose::Count)?,
        };
        let ways = multiply(&this_leg, &later_ways);
        self.later = Some(LaterLegs {
            reached,
            ways: later_ways,
        });
        Ok(ways)
    }
}
