//! Walks of exactly, or at most, so many moves through a chart, as a tree.
//!
//! Lengths are in edges here. The edge from the root to the start is one, so a walk has one edge
//! more than it has moves.

use std::collections::VecDeque;

use smallvec::smallvec;

use super::chart::{Chart, ROOT, Visit};
use super::trip::Trip;
use crate::counting::board::ground::{Sieve, Square};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State, Tree};

/// Stands for infinity among numbers of edges.
const INFINITE: u32 = u32::MAX;

pub(super) struct Walks {
    pub chart: Chart,
    /// How many edges a walk has, or may have.
    pub length: u64,
    is_exact: bool,
    /// For each node, the fewest edges to an end, by parity: an even number, and an odd number.
    fewest: Vec<[u32; 2]>,
    /// For each node, the most edges to an end, which is infinite if it leads to a cycle.
    most: Vec<u32>,
}

/// A state, read. The root's is empty.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub node: usize,
    /// How many edges are still to be taken, or may be.
    pub left: u64,
}

impl Walks {
    pub fn new(trip: &Trip, sieve: &Sieve, moves: u64) -> Result<Walks> {
        let chart = Chart::explore(trip, sieve, |visit, landings| {
            landings_in_time(trip, moves, visit, landings)
        })?;
        Ok(Walks::along(chart, moves, trip.is_exact()))
    }

    /// The walks of exactly so many moves, or else of at most so many.
    pub fn along(chart: Chart, moves: u64, is_exact: bool) -> Walks {
        let chart = chart.trimmed();
        let fewest = fewest_edges(&chart);
        let most = most_edges(&chart);
        let mut length = moves.saturating_add(1);
        if !is_exact && most[ROOT] != INFINITE {
            length = length.min(most[ROOT].into());
        }
        Walks {
            chart,
            length,
            is_exact,
            fewest,
            most,
        }
    }

    /// Whether a walk can go round in circles.
    pub fn has_cycle(&self) -> bool {
        self.most[ROOT] == INFINITE
    }

    /// Never false if a walk can end from here, and seldom true if none can.
    pub fn can_finish(&self, Position { node, left }: Position) -> bool {
        let is_in_time = |fewest: u32| fewest != INFINITE && u64::from(fewest) <= left;
        if !self.is_exact {
            return self.fewest[node].into_iter().any(is_in_time);
        }
        let can_last = |most: u32| most == INFINITE || left <= u64::from(most);
        is_in_time(self.fewest[node][parity(left)]) && can_last(self.most[node])
    }

    /// Whether a walk that has come so far is a member.
    pub fn may_end(&self, Position { node, left }: Position) -> bool {
        self.chart.ends[node] && (left == 0 || !self.is_exact)
    }

    fn position_in(&self, state: &State) -> Position {
        match state[..] {
            [node, left] => Position {
                node: node as usize,
                left: left as u64,
            },
            _ => Position {
                node: ROOT,
                left: self.length,
            },
        }
    }
}

impl Tree for Walks {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let here = self.position_in(state);
        let Some(left) = here.left.checked_sub(1) else {
            return Ok(None);
        };
        let mut onward = self.chart.onward(here.node, from);
        let next = onward.find(|&node| self.can_finish(Position { node, left }));
        Ok(next.map(|next| self.chart.codes[next]))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let here = self.position_in(state);
        if let Some(next) = self.chart.follow(here.node, choice) {
            *state = smallvec![next as i128, i128::from(here.left) - 1];
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        self.may_end(self.position_in(state))
    }
}

/// Fills `landings` with the squares after `visit` from which a walk of `moves` might still arrive.
fn landings_in_time(
    trip: &Trip,
    moves: u64,
    visit: Visit,
    landings: &mut Vec<Square>,
) -> Result<()> {
    let left_after = i128::from(moves) - visit.moves as i128 - 1;
    match (left_after, trip.to) {
        (..0, _) => return Ok(()),
        // The last move needs no list of all that a slider could reach.
        (0, Some(to)) if trip.moves().connects(visit.square, to) => landings.push(to),
        (0, Some(_)) => return Ok(()),
        _ => trip.moves().add_landings(visit.square, landings)?,
    }
    landings.retain(|&landing| {
        let fewest = trip.fewest_after_landing(landing, visit.reached);
        fewest.is_some_and(|fewest| fewest <= left_after)
    });
    Ok(())
}

fn parity(edges: u64) -> usize {
    usize::from(edges % 2 == 1)
}

/// For each node and parity, the fewest edges to an end: breadth first, back from the ends.
fn fewest_edges(chart: &Chart) -> Vec<[u32; 2]> {
    let back = chart.edges.reversed();
    let mut fewest = vec![[INFINITE; 2]; chart.len()];
    let mut waiting: VecDeque<(usize, u32)> = VecDeque::new();
    for end in chart.end_nodes() {
        fewest[end][parity(0)] = 0;
        waiting.push_back((end, 0));
    }
    while let Some((node, edges)) = waiting.pop_front() {
        let one_more = edges + 1;
        for before in back.of(node) {
            let known = &mut fewest[before][parity(one_more.into())];
            if *known == INFINITE {
                *known = one_more;
                waiting.push_back((before, one_more));
            }
        }
    }
    fewest
}

/// For each node of a trimmed chart, the most edges to an end.
fn most_edges(chart: &Chart) -> Vec<u32> {
    let mut most = vec![INFINITE; chart.len()];
    for node in chart.edges.ends_first() {
        let through_each = chart.edges.of(node).map(|next| most[next] + 1);
        most[node] = through_each.fold(0, u32::max);
    }
    most
}
