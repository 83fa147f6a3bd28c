//! Counts the orders of a digraph's vertices that put each arc's tail before its head.
//!
//! An order of some vertices starts with one that no arc from the others leads to, and goes on with
//! an order of the rest. The count for each set that can be left is remembered. A set that falls
//! into parts is counted part by part, since their orders can be interleaved in any way.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::adjacency::Graph;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;

/// What a remembered count takes, besides its set and its digits.
const BYTES_OF_AN_ENTRY: usize = 120;

pub(crate) struct DownSets {
    successors: Vec<Vec<usize>>,
    predecessors: Vec<Vec<usize>>,
    known: FxHashMap<Box<[u64]>, BigUint>,
    bytes: f64,
}

impl DownSets {
    pub fn of(graph: &Graph) -> DownSets {
        DownSets {
            successors: graph.successors(),
            predecessors: graph.reversed().successors(),
            known: FxHashMap::default(),
            bytes: 0.0,
        }
    }

    /// The orders of these vertices. Every path between two of them must stay among them.
    pub fn orders(&mut self, vertices: &[usize]) -> Result<BigUint> {
        let parts = self.parts(vertices);
        let sizes = parts.iter().map(|part| part.len().into()).collect_vec();
        let mut count = match sizes.len() {
            0 | 1 => BigUint::from(1_u8),
            _ => number::multinomial(&sizes)?,
        };
        for part in parts.iter().filter(|part| part.len() > 1) {
            count *= budget::deeper(|| self.orders_of_part(part))?;
        }
        Ok(count)
    }

    fn orders_of_part(&mut self, part: &[usize]) -> Result<BigUint> {
        budget::poll()?;
        let set = self.set_of(part);
        if let Some(known) = self.known.get(&set) {
            return Ok(known.clone());
        }
        let free_of = |arcs: &[Vec<usize>]| {
            let is_free = |vertex: &usize| !arcs[*vertex].iter().any(|other| has(&set, *other));
            part.iter().copied().filter(is_free).collect_vec()
        };
        // Taking from both ends would multiply the sets, so the last is taken only if it is forced.
        let mut ends = free_of(&self.successors);
        if ends.len() > 1 {
            ends = free_of(&self.predecessors);
        }
        let mut count = BigUint::ZERO;
        for end in ends {
            let rest = part.iter().copied().filter(|other| *other != end);
            count += self.orders(&rest.collect_vec())?;
        }
        self.bytes += (BYTES_OF_AN_ENTRY + size_of_val(&*set)) as f64 + count.bits() as f64 / 8.0;
        budget::reserve(self.bytes, "the table of the vertices that can be left")?;
        self.known.insert(set, count.clone());
        Ok(count)
    }

    fn set_of(&self, vertices: &[usize]) -> Box<[u64]> {
        let mut set = vec![0; self.successors.len().div_ceil(64)];
        for vertex in vertices {
            set[vertex / 64] |= 1 << (vertex % 64);
        }
        set.into()
    }

    /// The components among these vertices, whatever the directions.
    fn parts(&self, vertices: &[usize]) -> Vec<Vec<usize>> {
        let mut unseen = self.set_of(vertices);
        let mut parts = Vec::new();
        let mut waiting = Vec::new();
        for &start in vertices {
            let mut part = Vec::new();
            waiting.push(start);
            while let Some(vertex) = waiting.pop() {
                if has(&unseen, vertex) {
                    unseen[vertex / 64] ^= 1 << (vertex % 64);
                    part.push(vertex);
                    waiting.extend(&self.successors[vertex]);
                    waiting.extend(&self.predecessors[vertex]);
                }
            }
            if !part.is_empty() {
                parts.push(part);
            }
        }
        parts
    }
}

fn has(set: &[u64], vertex: usize) -> bool {
    (set[vertex / 64] >> (vertex % 64)) & 1 == 1
}
