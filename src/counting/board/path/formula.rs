//! Counts by formula, for paths with nothing in their way.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::king::King;
use super::open::Open;
use super::trip::Length;
use super::walks::Walks;
use crate::counting::board::ground::{Gait, Rectangle, Sieve, Square, minus, square_of};
use crate::counting::fault::Result;
use crate::counting::number::{binomial, multiply, power, product};
use crate::counting::tree::{Choice, Counter};

pub(super) fn counter(open: Arc<Open>) -> Box<dyn Counter> {
    match open.trip.length {
        Length::Exactly(moves) | Length::Within(moves) => Box::new(OpenWalks {
            open,
            moves,
            charted: None,
        }),
        _ => Box::new(OpenLegs {
            open,
            king: King::default(),
            later: None,
        }),
    }
}

/// C(n, k), which is 0 outside Pascal's triangle.
pub(super) fn choose(n: i128, k: i128) -> Result<BigUint> {
    if (0..=n).contains(&k) {
        binomial(&n.unsigned_abs().into(), &k.unsigned_abs().into())
    } else {
        Ok(BigUint::ZERO)
    }
}

/// Shortest paths. The legs between waypoints multiply.
struct OpenLegs {
    open: Arc<Open>,
    king: King,
    /// The product for the legs after so many waypoints.
    later: Option<(usize, BigUint)>,
}

impl OpenLegs {
    fn leg(&mut self, from: Square, to: Square, is_descent: bool) -> Result<BigUint> {
        let (dx, dy) = minus(to, from);
        match self.open.trip.piece.gait() {
            Some(Gait::King) => {
                self.king
                    .shortest_paths(&self.open.trip.board, from, to, is_descent)
            }
            _ => choose(dx.abs() + dy.abs(), dx.abs()),
        }
    }
}

impl Counter for OpenLegs {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let trip = Arc::clone(&self.open.trip);
        let visited = if trip.via.is_empty() { &[] } else { prefix };
        let reached = visited.iter().fold(0, |reached, choice| {
            trip.reached_on(square_of(*choice), reached)
        });
        let stops: Vec<Square> = trip.stops().skip(1 + reached).collect();
        let later = match self.later.take().filter(|(after, _)| *after == reached) {
            Some((_, later)) => later,
            None => product(
                stops
                    .iter()
                    .tuple_windows()
                    .map(|(a, b)| self.leg(*a, *b, false))
                    .try_collect()?,
            )?,
        };
        let ends = prefix
            .last()
            .copied()
            .map(square_of)
            .or(trip.from)
            .zip(stops.first());
        let ways = ends.map_or(Ok(BigUint::ZERO), |(here, next)| {
            self.leg(here, *next, !prefix.is_empty())
        })?;
        Ok(multiply(&ways, &self.later.insert((reached, later)).1))
    }
}

struct OpenWalks {
    open: Arc<Open>,
    moves: u64,
    /// For the walks that have no formula.
    charted: Option<Box<dyn Counter>>,
}

impl OpenWalks {
    fn by_formula(&self, from: Square, here: Square, left: i128) -> Result<Option<BigUint>> {
        let trip = &self.open.trip;
        let is_exact = matches!(trip.length, Length::Exactly(_));
        let reach = i128::from(self.moves).saturating_mul(trip.piece.stride());
        let in_reach = || Rectangle::spanning(from, from).grown((reach, reach));
        let is_edgeless =
            trip.board.size.is_none() || in_reach().overlap(&trip.board.bounds()) == in_reach();
        let (ways, left_natural) = (
            BigUint::from(trip.piece.steps.len()),
            BigUint::from(left.unsigned_abs()),
        );
        Ok(Some(
            match (trip.piece.gait(), trip.to.map(|to| minus(to, here))) {
                (Some(Gait::Lattice), Some((dx, dy)))
                    if dx + dy == left || (dx + dy < left && !is_exact) =>
                {
                    choose(dx + dy, dx)?
                }
                (Some(Gait::Lattice), Some(_)) => BigUint::ZERO,
                _ if !is_edgeless => return Ok(None),
                (_, None) if is_exact => power(&ways, &left_natural)?,
                (_, None) => match trip.piece.steps.len() {
                    0 => 1_u8.into(),
                    1 => left_natural + 1_u8,
                    steps => (power(&ways, &(left_natural + 1_u8))? - 1_u8) / (steps - 1),
                },
                // Along the two diagonals, a wazir makes two independent walks of steps 1 and -1.
                (Some(Gait::Wazir), Some((dx, dy))) if is_exact => multiply(
                    &choose(left, (left + dx + dy) / 2)?,
                    &choose(left, (left + dx - dy) / 2)?,
                ),
                _ => return Ok(None),
            },
        ))
    }
}

impl Counter for OpenWalks {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let trip = &self.open.trip;
        let left = i128::from(self.moves) - prefix.len().saturating_sub(1) as i128;
        if let Some(from) = trip.from {
            let here = prefix.last().copied().map_or(from, square_of);
            if trip
                .fewest_moves(here, 0)
                .is_none_or(|fewest| fewest > left)
            {
                return Ok(BigUint::ZERO);
            }
            if let Some(ways) = self.by_formula(from, here, left)? {
                return Ok(ways);
            }
        }
        let charted = match &mut self.charted {
            Some(charted) => charted,
            None => self
                .charted
                .insert(Arc::new(Walks::new(trip, &Sieve::default(), self.moves)?).counter()),
        };
        charted.extending(prefix)
    }
}
