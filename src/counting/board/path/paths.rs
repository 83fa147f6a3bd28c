//! `paths PIECE FROM -> TO`: the family, and the choice of a way to follow and count it.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;

use super::acyclic::Acyclic;
use super::chart::{Chart, ROOT};
use super::distance::{Leg, legs};
use super::open::Open;
use super::self_avoiding::{Goal, SelfAvoiding};
use super::trip::{Length, Trip};
use super::walks::Walks;
use super::{formula, king};
use crate::counting::board::ground::{
    Board, Gait, Piece, Sieve, Square, SquareTest, StepTest, code, square_of,
};
use crate::counting::board::sweep::cached;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::Value;

/// A choice is the code of a square. `None` for an end is `anywhere`.
pub(crate) fn paths(
    piece: Piece,
    board: Board,
    from: Option<Square>,
    to: Option<Square>,
    via: Vec<Square>,
    length: Length,
) -> Result<Paths> {
    let trip = Arc::new(Trip::new(piece, board, (from, to), via, length)?);
    Ok(Paths {
        trip,
        sieve: Sieve::default(),
        legs: Arc::default(),
        route: OnceLock::new(),
    })
}

pub(crate) struct Paths {
    pub trip: Arc<Trip>,
    pub sieve: Sieve,
    /// A narrowed family shares them, since a condition does not change which paths are shortest.
    legs: Arc<OnceLock<Option<Vec<Leg>>>>,
    route: OnceLock<Route>,
}

enum Route {
    Open(Arc<Open>),
    Acyclic(Arc<Acyclic>),
    Walks(Arc<Walks>),
    SelfAvoiding(Arc<SelfAvoiding>),
}

impl Route {
    fn nowhere() -> Route {
        Route::Acyclic(Arc::new(Acyclic(Chart::empty())))
    }

    fn tree(&self) -> &dyn Tree {
        match self {
            Route::Open(tree) => tree.as_ref(),
            Route::Acyclic(tree) => tree.as_ref(),
            Route::Walks(tree) => tree.as_ref(),
            Route::SelfAvoiding(tree) => tree.as_ref(),
        }
    }
}

impl Paths {
    pub fn narrowed(&self, square: Option<SquareTest>, step: Option<StepTest>) -> Paths {
        let sieve = self.sieve.and(square, step);
        Paths {
            trip: self.trip.clone(),
            sieve,
            legs: self.legs.clone(),
            route: OnceLock::new(),
        }
    }

    /// The number of moves, if the question fixes it. Shortest paths have none when the end cannot be reached.
    pub fn moves(&self) -> Result<Option<i128>> {
        Ok(match self.trip.length {
            Length::Shortest => self
                .legs()?
                .map(|legs| legs.iter().map(|leg| leg.moves).sum()),
            Length::Exactly(moves) => Some(moves.into()),
            Length::Within(_) | Length::Any => None,
        })
    }

    /// Each square on a path with the number of ways to reach it, each after those that lead to it. A square comes
    /// again if it is also passed after a waypoint. `None` for walks, and for paths whose moves can form a cycle.
    pub fn ways_to_reach(&self) -> Result<Option<Vec<(Square, BigUint)>>> {
        match (self.route()?, self.trip.length) {
            (Route::Acyclic(paths), _) => paths.ways_to_reach().map(Some),
            (_, Length::Shortest) => self
                .legs()?
                .map(|legs| Acyclic::shortest(&self.trip, &self.sieve, legs)?.ways_to_reach())
                .transpose(),
            _ => Ok(None),
        }
    }

    fn legs(&self) -> Result<Option<&[Leg]>> {
        cached(&self.legs, || legs(&self.trip)).map(Option::as_deref)
    }

    fn route(&self) -> Result<&Route> {
        cached(&self.route, || match self.trip.length {
            _ if self.trip.is_hopeless() => Ok(Route::nowhere()),
            Length::Exactly(moves) | Length::Within(moves) => self.walk_route(moves),
            Length::Shortest => self.shortest_route(),
            // Every lattice path between two squares is a shortest one.
            Length::Any
                if self.trip.piece.gait() == Some(Gait::Lattice)
                    && self.trip.from.and(self.trip.to).is_some() =>
            {
                self.shortest_route()
            }
            Length::Any => self.self_avoiding_route(),
        })
    }

    fn open_route(&self, moves: i128) -> Route {
        Route::Open(Arc::new(Open {
            trip: self.trip.clone(),
            moves,
        }))
    }

    fn shortest_route(&self) -> Result<Route> {
        let has_formula = |leg: &Leg| match self.trip.piece.gait() {
            Some(Gait::King) => {
                leg.is_open() && !king::is_cramped(&self.trip.board, leg.from, leg.to)
            }
            gait => leg.is_open() && gait.is_some(),
        };
        Ok(match self.legs()? {
            None => Route::nowhere(),
            Some(legs) if self.sieve.passes_all() && legs.iter().all(has_formula) => {
                self.open_route(legs.iter().map(|leg| leg.moves).sum())
            }
            Some(legs) => {
                Route::Acyclic(Arc::new(Acyclic::shortest(&self.trip, &self.sieve, legs)?))
            }
        })
    }

    fn walk_route(&self, moves: u64) -> Result<Route> {
        if self.sieve.passes_all() && Open::suits_walks(&self.trip) {
            return Ok(self.open_route(moves.into()));
        }
        Ok(Route::Walks(Arc::new(Walks::new(
            &self.trip,
            &self.sieve,
            moves,
        )?)))
    }

    fn self_avoiding_route(&self) -> Result<Route> {
        let trip = &self.trip;
        let mut via = trip.via.clone();
        via.pop_if(|last| trip.to == Some(*last));
        if !via.iter().chain(&trip.to).all_unique() {
            return Ok(Route::nowhere());
        }
        if trip.reach.always_advances() {
            return Ok(Route::Acyclic(Arc::new(Acyclic(self.forward_chart(trip)?))));
        }
        let direct = Trip::new(
            trip.piece.clone(),
            trip.board.clone(),
            (trip.from, trip.to),
            Vec::new(),
            Length::Any,
        )?;
        let chart = self.forward_chart(&direct)?;
        if chart.edges.ends_first().contains(&(ROOT as u32)) {
            let chart = if trip.via.is_empty() {
                chart
            } else {
                self.forward_chart(trip)?
            };
            return Ok(Route::Acyclic(Arc::new(Acyclic(chart))));
        }
        let nodes: Option<Vec<usize>> = via
            .iter()
            .chain(&trip.to)
            .map(|stop| chart.node_at(code(*stop)))
            .collect();
        let Some(mut via) = nodes else {
            return Ok(Route::nowhere());
        };
        let end = via.pop_if(|_| trip.to.is_some());
        Ok(Route::SelfAvoiding(Arc::new(SelfAvoiding::new(
            chart,
            Goal::Path { via, end },
        ))))
    }

    /// Every move but those that plainly visit a square twice: standing still, going back to the start, and leaving the end.
    fn forward_chart(&self, trip: &Trip) -> Result<Chart> {
        let chart = Chart::explore(trip, &self.sieve, |visit, landings| {
            if trip.to != Some(visit.square) {
                trip.moves().from(visit.square, landings)?;
            }
            let arrives = |landing| {
                trip.fewest_moves(landing, trip.reached_on(landing, visit.reached))
                    .is_some()
            };
            landings.retain(|landing| {
                *landing != visit.square && trip.from != Some(*landing) && arrives(*landing)
            });
            Ok(())
        });
        chart.map(Chart::trimmed)
    }
}

/// Every route starts from the empty state, so the root needs no table.
impl Tree for Paths {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        self.route()?.tree().next_choice(state, from)
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        self.route()?.tree().advance(state, choice)
    }

    fn is_member(&self, state: &State) -> bool {
        self.route
            .get()
            .is_some_and(|route| route.tree().is_member(state))
    }
}

impl Members for Paths {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.trip.board.square_value(square_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(entries
            .iter()
            .map(|entry| self.trip.board.code_of(entry))
            .collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.trip.board.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("-")
    }

    fn facts(&self) -> Facts {
        let entries = |moves: i128| usize::try_from(moves + 1).ok();
        let size = self.moves().ok().flatten().and_then(entries);
        let (longest, rarely_merges) = match self.trip.length {
            Length::Within(moves) => (entries(moves.into()), false),
            Length::Any => (
                self.trip
                    .board
                    .size
                    .and_then(|_| usize::try_from(self.trip.board.free_count()).ok()),
                !self.trip.reach.always_advances()
                    && (self.sieve.passes_all()
                        || matches!(self.route(), Ok(Route::SelfAvoiding(_)))),
            ),
            _ => (size, false),
        };
        Facts {
            size,
            longest,
            wraps: false,
            rarely_merges,
        }
    }

    fn reading(&self) -> Result<String> {
        let (trip, piece) = (&self.trip, &self.trip.piece.name);
        let moves = |moves: i128| format!("{moves} move{}", if moves == 1 { "" } else { "s" });
        Ok(match trip.length {
            Length::Shortest => {
                let length = self
                    .moves()?
                    .map_or_else(|| "which never arrive".to_owned(), moves);
                format!("shortest {piece} paths, {length}, {trip}")
            }
            Length::Exactly(count) => {
                format!(
                    "{piece} walks of exactly {}, squares may repeat, {trip}",
                    moves(count.into())
                )
            }
            Length::Within(count) => {
                format!(
                    "{piece} walks of at most {}, squares may repeat, {trip}",
                    moves(count.into())
                )
            }
            Length::Any => format!("{piece} paths that visit no square twice, {trip}"),
        })
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(match self.route()? {
            Route::Acyclic(paths) => paths.clone().counter(),
            Route::Walks(walks) => walks.clone().counter(),
            Route::SelfAvoiding(paths) => paths.clone().counter(),
            Route::Open(open) => formula::counter(open.clone()),
        }))
    }
}
