//! Paths through a chart with no cycle: shortest paths, and paths of any length whose moves never lead back.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use super::chart::{Chart, ROOT, Trail, node_of, reserve};
use super::distance::{Leg, Lines};
use super::trip::Trip;
use crate::counting::board::ground::{Sieve, Square, square_of};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, State, Tree};

pub(super) struct Acyclic(pub Chart);

impl Acyclic {
    pub fn shortest(trip: &Trip, sieve: &Sieve, legs: &[Leg]) -> Result<Acyclic> {
        let moves: f64 = legs.iter().map(|leg| leg.moves as f64).sum();
        reserve(moves, moves)?;
        let mut lines: Vec<Lines> = legs.iter().map(|_| Lines::default()).collect();
        let chart = Chart::explore(trip, sieve, |visit, landings| {
            legs[visit.reached].onward(trip, visit.square, &mut lines[visit.reached], landings)
        })?;
        Ok(Acyclic(if sieve.passes_all() {
            chart
        } else {
            chart.trimmed()
        }))
    }

    /// The number of ways to finish from each node. Unless all are kept, each is dropped after its last use.
    fn ways_to_finish(&self, keep_all: bool) -> Result<Vec<BigUint>> {
        let Chart { edges, ends, .. } = &self.0;
        let mut uses = vec![0_u32; ends.len()];
        (0..ends.len())
            .flat_map(|node| edges.of(node))
            .for_each(|next| uses[next] += 1);
        let (mut ways, mut bits) = (vec![BigUint::ZERO; ends.len()], 0);
        for (done, node) in edges
            .ends_first()
            .into_iter()
            .map(|node| node as usize)
            .enumerate()
        {
            if done % 1024 == 0 {
                budget::poll()?;
                budget::reserve(bits as f64 / 8.0, "the table of paths from each square")?;
                budget::working_on(
                    "adding up the paths from each square",
                    Some(done as f64 / ends.len() as f64),
                );
            }
            let mut sum = BigUint::from(ends[node]);
            for next in edges.of(node) {
                uses[next] -= 1;
                if uses[next] == 0 && !keep_all {
                    bits -= ways[next].bits();
                    sum = std::mem::take(&mut ways[next]) + sum;
                } else {
                    sum += &ways[next];
                }
            }
            bits += sum.bits();
            ways[node] = sum;
        }
        Ok(ways)
    }

    /// Each square that is on a path, with the number of ways to reach it. Each waypoint starts the squares anew.
    pub fn ways_to_reach(&self) -> Result<Vec<(Square, BigUint)>> {
        let Chart { edges, codes, .. } = &self.0;
        let mut ways = vec![BigUint::ZERO; codes.len()];
        ways[ROOT] = 1_u8.into();
        let mut reached = Vec::new();
        for node in edges
            .ends_first()
            .into_iter()
            .rev()
            .map(|node| node as usize)
        {
            budget::poll()?;
            let here = std::mem::take(&mut ways[node]);
            edges.of(node).for_each(|next| ways[next] += &here);
            if node != ROOT && here != BigUint::ZERO {
                reached.push((square_of(codes[node]), here));
            }
        }
        Ok(reached)
    }

    pub fn counter(self: Arc<Self>) -> Box<dyn Counter> {
        Box::new(AcyclicCounter {
            paths: self,
            ways: Vec::new(),
            trail: Trail::default(),
        })
    }
}

impl Tree for Acyclic {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        Ok(self
            .0
            .onward(node_of(state), from)
            .next()
            .map(|next| self.0.codes[next]))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        if let Some(next) = self.0.follow(node_of(state), choice) {
            *state = smallvec![next as i128];
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        self.0.ends[node_of(state)]
    }
}

struct AcyclicCounter {
    paths: Arc<Acyclic>,
    /// Empty until a prefix is asked about.
    ways: Vec<BigUint>,
    trail: Trail,
}

impl Counter for AcyclicCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if self.ways.is_empty() {
            if prefix.is_empty() {
                return Ok(self.paths.ways_to_finish(false)?.swap_remove(ROOT));
            }
            self.ways = self.paths.ways_to_finish(true)?;
        }
        let node = self
            .trail
            .follow(prefix, |node, choice| self.paths.0.follow(node, choice));
        Ok(node.map_or(BigUint::ZERO, |node| self.ways[node].clone()))
    }
}
