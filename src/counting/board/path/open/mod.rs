//! Paths with nothing in their way, which are followed by arithmetic and counted by formula.

mod king;
mod shortest;
mod tree;
mod trinomial;
mod walks;

use std::sync::Arc;

use super::trip::Length;
use crate::counting::tree::Counter;

pub(super) use shortest::suits_leg;
pub(super) use tree::Open;

/// The counter for these walks, or for these shortest paths.
pub(super) fn counter(open: &Open) -> Box<dyn Counter> {
    let trip = Arc::clone(&open.trip);
    match trip.length {
        Length::Exactly(moves) | Length::Within(moves) => {
            Box::new(walks::OpenWalkCounter::new(trip, moves))
        }
        Length::Shortest | Length::Any => Box::new(shortest::OpenLegCounter::new(trip)),
    }
}
