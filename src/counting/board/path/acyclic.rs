//! Paths through a chart with no cycle: shortest paths, and paths whose moves never lead back.
//!
//! The ways to finish from a node are the sum of those from the nodes that it leads to, and one
//! more if it is an end. In topological order, that is one addition for each edge.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use super::chart::{Chart, ROOT, reserve_chart};
use super::shortest::{Leg, LineCache};
use super::trail::Trail;
use super::trip::Trip;
use crate::counting::board::ground::{Sieve, Square};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, State, Tree};

const NODES_BETWEEN_POLLS: usize = 1024;

/// A state is just the node, and is empty at the root.
pub(super) struct Acyclic {
    pub chart: Chart,
}

/// Which counts are wanted in the end.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    EveryNode,
    /// The others are dropped after their last use, which saves most of the memory.
    OnlyRoot,
}

impl Acyclic {
    /// The shortest paths, which have these legs, and pass the sieve.
    pub fn shortest(trip: &Trip, sieve: &Sieve, legs: &[Leg]) -> Result<Acyclic> {
        let moves: f64 = legs.iter().map(|leg| leg.moves as f64).sum();
        reserve_chart(moves, moves)?;
        let mut caches: Vec<LineCache> = legs.iter().map(|_| LineCache::default()).collect();
        let mut chart = Chart::explore(trip, sieve, |visit, landings| {
            let leg = visit.reached;
            legs[leg].onward(trip, visit.square, &mut caches[leg], landings)
        })?;
        // Only a sieve can make a dead end.
        if !sieve.passes_all() {
            chart = chart.trimmed();
        }
        Ok(Acyclic { chart })
    }

    /// The number of ways to finish from each node.
    fn ways_to_finish(&self, keep: Keep) -> Result<Vec<BigUint>> {
        let chart = &self.chart;
        let mut uses_left = self.in_degrees();
        let mut ways = vec![BigUint::ZERO; chart.len()];
        let mut bits_held = 0;
        for (done, node) in chart.edges.ends_first().enumerate() {
            if done % NODES_BETWEEN_POLLS == 0 {
                check_in(bits_held, done as f64 / chart.len() as f64)?;
            }
            let mut sum = BigUint::from(chart.ends[node]);
            for next in chart.edges.of(node) {
                uses_left[next] -= 1;
                if uses_left[next] == 0 && keep == Keep::OnlyRoot {
                    bits_held -= ways[next].bits();
                    sum = std::mem::take(&mut ways[next]) + sum;
                } else {
                    sum += &ways[next];
                }
            }
            bits_held += sum.bits();
            ways[node] = sum;
        }
        Ok(ways)
    }

    /// For each node, how many edges lead to it.
    fn in_degrees(&self) -> Vec<u32> {
        let mut degrees = vec![0; self.chart.len()];
        for node in 0..self.chart.len() {
            for next in self.chart.edges.of(node) {
                degrees[next] += 1;
            }
        }
        degrees
    }

    /// Each square that is on a path, with the number of ways to reach it. Each waypoint starts the
    /// squares anew.
    pub fn ways_to_reach(&self) -> Result<Vec<(Square, BigUint)>> {
        let chart = &self.chart;
        let mut ways = vec![BigUint::ZERO; chart.len()];
        ways[ROOT] = 1_u8.into();
        let mut reached = Vec::new();
        for node in chart.edges.ends_first().rev() {
            budget::poll()?;
            let here = std::mem::take(&mut ways[node]);
            for next in chart.edges.of(node) {
                ways[next] += &here;
            }
            if node != ROOT && here != BigUint::ZERO {
                reached.push((chart.square(node), here));
            }
        }
        Ok(reached)
    }
}

/// Polls, checks that counts of so many bits fit in memory, and reports the share that is done.
fn check_in(bits_held: u64, done: f64) -> Result<()> {
    budget::poll()?;
    let bytes = bits_held as f64 / 8.0;
    budget::reserve(bytes, "the table of paths from each square")?;
    budget::working_on("adding up the paths from each square", Some(done));
    Ok(())
}

fn node_in(state: &State) -> usize {
    state.first().map_or(ROOT, |node| *node as usize)
}

impl Tree for Acyclic {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let next = self.chart.onward(node_in(state), from).next();
        Ok(next.map(|next| self.chart.codes[next]))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        if let Some(next) = self.chart.follow(node_in(state), choice) {
            *state = smallvec![next as i128];
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        self.chart.ends[node_in(state)]
    }
}

pub(super) struct AcyclicCounter {
    paths: Arc<Acyclic>,
    /// The ways to finish from each node. It is empty until a prefix is asked about.
    ways: Vec<BigUint>,
    trail: Trail,
}

impl AcyclicCounter {
    pub fn new(paths: Arc<Acyclic>) -> AcyclicCounter {
        AcyclicCounter {
            paths,
            ways: Vec::new(),
            trail: Trail::default(),
        }
    }
}

impl Counter for AcyclicCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if self.ways.is_empty() {
            if prefix.is_empty() {
                return Ok(self.paths.ways_to_finish(Keep::OnlyRoot)?.swap_remove(ROOT));
            }
            self.ways = self.paths.ways_to_finish(Keep::EveryNode)?;
        }
        Ok(match self.trail.follow(&self.paths.chart, prefix) {
            Some(node) => self.ways[node].clone(),
            None => BigUint::ZERO,
        })
    }
}
