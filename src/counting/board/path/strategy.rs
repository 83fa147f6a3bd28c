//! The four ways to follow and count the paths of a trip, and the choice among them.
//!
//! All four give the same members in the same order. The cheapest that is right is taken.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::acyclic::{Acyclic, AcyclicCounter};
use super::chart::{Chart, Visit};
use super::open::{self, Open};
use super::self_avoiding::{Goal, SelfAvoiding, SelfAvoidingCounter};
use super::shortest::{Leg, total_moves};
use super::trip::Trip;
use super::walk_counter::WalkCounter;
use super::walks::Walks;
use crate::counting::board::cached::cached;
use crate::counting::board::ground::{Sieve, Square, code};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, State, Tree};

pub(super) enum Strategy {
    /// Nothing is in the way, so arithmetic does for a table.
    Open(Arc<Open>),
    /// No moves lead round in a cycle, so the square is all that a path need remember.
    Acyclic(Arc<Acyclic>),
    /// Squares may repeat, and the moves are counted.
    Walks(Arc<Walks>),
    /// A path must remember where it has been.
    SelfAvoiding(Arc<SelfAvoiding>),
}

/// A family whose tree is that of a strategy, which it chooses on first use.
pub(super) trait Strategic: Send + Sync + 'static {
    fn chosen(&self) -> &OnceLock<Strategy>;

    fn choose_strategy(&self) -> Result<Strategy>;

    fn strategy(&self) -> Result<&Strategy> {
        cached(self.chosen(), || self.choose_strategy())
    }
}

/// Every strategy starts from the empty state, so the root needs no table.
impl<Paths: Strategic> Tree for Paths {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        self.strategy()?.tree().next_choice(state, from)
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        self.strategy()?.tree().advance(state, choice)
    }

    /// Until a strategy is chosen the only state is the root, which has no entry.
    fn is_member(&self, state: &State) -> bool {
        let strategy = self.chosen().get();
        strategy.is_some_and(|strategy| strategy.tree().is_member(state))
    }
}

impl Strategy {
    /// For a trip that cannot be made.
    pub fn no_paths() -> Strategy {
        Strategy::acyclic(Chart::empty())
    }

    pub fn acyclic(chart: Chart) -> Strategy {
        Strategy::Acyclic(Arc::new(Acyclic { chart }))
    }

    fn open(trip: &Arc<Trip>, moves: i128) -> Strategy {
        let trip = Arc::clone(trip);
        Strategy::Open(Arc::new(Open { trip, moves }))
    }

    /// For the shortest paths, which have these legs.
    pub fn for_shortest(trip: &Arc<Trip>, sieve: &Sieve, legs: &[Leg]) -> Result<Strategy> {
        let has_formula = |leg: &Leg| leg.is_open() && open::suits_leg(trip, leg.from, leg.to);
        if sieve.passes_all() && legs.iter().all(has_formula) {
            return Ok(Strategy::open(trip, total_moves(legs)));
        }
        let paths = Acyclic::shortest(trip, sieve, legs)?;
        Ok(Strategy::Acyclic(Arc::new(paths)))
    }

    /// For walks of exactly, or at most, so many moves.
    pub fn for_walks(trip: &Arc<Trip>, sieve: &Sieve, moves: u64) -> Result<Strategy> {
        if sieve.passes_all() && Open::suits_walks(trip) {
            return Ok(Strategy::open(trip, moves.into()));
        }
        Ok(Strategy::Walks(Arc::new(Walks::new(trip, sieve, moves)?)))
    }

    /// For the paths that visit no square twice. Where the moves have no cycle, none can.
    pub fn for_any_length(trip: &Trip, sieve: &Sieve) -> Result<Strategy> {
        let with_waypoints = || forward_chart(trip, sieve);
        let repeats_a_stop = different_waypoints(&trip.via, trip.to).is_none();
        if trip.reach.always_advances() && !repeats_a_stop {
            return with_waypoints().map(Strategy::acyclic);
        }
        let plain = || forward_chart(&trip.without_waypoints(), sieve);
        Strategy::never_twice(&trip.via, trip.to, plain, with_waypoints)
    }

    /// The same, given how to chart the moves without the waypoints and with them.
    pub fn never_twice(
        via: &[Square],
        to: Option<Square>,
        plain: impl FnOnce() -> Result<Chart>,
        with_waypoints: impl FnOnce() -> Result<Chart>,
    ) -> Result<Strategy> {
        let Some(waypoints) = different_waypoints(via, to) else {
            return Ok(Strategy::no_paths());
        };
        // Without waypoints a square has just one node, so a cycle of squares is one of nodes.
        let chart = plain()?;
        if chart.has_cycle() {
            let strategy = Strategy::self_avoiding(chart, &waypoints, to);
            return Ok(strategy.unwrap_or_else(Strategy::no_paths));
        }
        if via.is_empty() {
            return Ok(Strategy::acyclic(chart));
        }
        with_waypoints().map(Strategy::acyclic)
    }

    /// `None` if the chart does not reach a waypoint or the end.
    fn self_avoiding(chart: Chart, waypoints: &[Square], to: Option<Square>) -> Option<Strategy> {
        let node_of = |square: &Square| chart.node_at(code(*square));
        let via = waypoints.iter().map(node_of).collect::<Option<_>>()?;
        let end = match &to {
            Some(to) => Some(node_of(to)?),
            None => None,
        };
        let paths = SelfAvoiding::new(chart, Goal::Path { via, end });
        Some(Strategy::SelfAvoiding(Arc::new(paths)))
    }

    pub fn tree(&self) -> &dyn Tree {
        match self {
            Strategy::Open(tree) => tree.as_ref(),
            Strategy::Acyclic(tree) => tree.as_ref(),
            Strategy::Walks(tree) => tree.as_ref(),
            Strategy::SelfAvoiding(tree) => tree.as_ref(),
        }
    }

    pub fn counter(&self) -> Box<dyn Counter> {
        match self {
            Strategy::Open(tree) => open::counter(tree),
            Strategy::Acyclic(tree) => Box::new(AcyclicCounter::new(Arc::clone(tree))),
            Strategy::Walks(tree) => Box::new(WalkCounter::new(Arc::clone(tree))),
            Strategy::SelfAvoiding(tree) => Box::new(SelfAvoidingCounter::new(Arc::clone(tree))),
        }
    }
}

/// The waypoints before the end, unless a stop comes twice. The visit to the end also serves a last
/// waypoint on the same square.
fn different_waypoints(via: &[Square], to: Option<Square>) -> Option<Vec<Square>> {
    let mut waypoints = via.to_vec();
    waypoints.pop_if(|last| to == Some(*last));
    let are_different = waypoints.iter().chain(&to).all_unique();
    are_different.then_some(waypoints)
}

/// Every move that can lead to the end, but for those that plainly visit a square twice: standing
/// still, going back to the start, and leaving the end.
fn forward_chart(trip: &Trip, sieve: &Sieve) -> Result<Chart> {
    let chart = Chart::explore(trip, sieve, |visit, landings| {
        forward_landings(trip, visit, landings)
    })?;
    Ok(chart.trimmed())
}

fn forward_landings(trip: &Trip, visit: Visit, landings: &mut Vec<Square>) -> Result<()> {
    if trip.to == Some(visit.square) {
        return Ok(());
    }
    trip.moves().add_landings(visit.square, landings)?;
    landings.retain(|&landing| {
        let repeats = landing == visit.square || trip.from == Some(landing);
        !repeats && trip.fewest_after_landing(landing, visit.reached).is_some()
    });
    Ok(())
}
