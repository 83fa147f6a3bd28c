//! Counts the connected subgraphs of a dense graph in which some edges are taken, and some are ruled
//! out.
//!
//! The taken edges are contracted, which leaves *blocks* with several open edges between them. Most
//! blocks are twins, so a set of them is known by how many it has of each *kind*. The connected
//! subgraphs on a set are all of them, less those in which the first block's component is a smaller
//! set. A count is kept as a polynomial in y = 1 + x, where x marks an edge, so that a free choice
//! among e edges is just y^e. The cost is a step for each pair of sets, one within the other.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::graph::adjacency::Edge;
use crate::counting::graph::sets::Sets;
use crate::counting::number;

/// For each exponent of y, its coefficient.
type Polynomial = BTreeMap<usize, BigInt>;

/// For each number of the `open` edges, in how many ways so many of them and the `taken` ones connect
/// all the vertices, of which there must be some.
pub(crate) fn connected_by_size(
    order: usize,
    taken: &[Edge],
    open: &[Edge],
) -> Result<Vec<BigUint>> {
    let blocks = Blocks::of(order, taken, open);
    let mut by_size = vec![BigInt::ZERO; open.len() + 1];
    for (exponent, times) in blocks.connected()? {
        budget::poll()?;
        let row = number::binomial_row(exponent + blocks.loops)?;
        for (count, ways) in by_size.iter_mut().zip(row) {
            *count += &times * BigInt::from(ways);
        }
    }
    let natural = |count: BigInt| count.to_biguint().or_internal("a count is never negative");
    by_size.into_iter().map(natural).collect()
}

struct Blocks {
    /// How many open edges join each two blocks.
    between: Vec<Vec<usize>>,
    /// How many lie within one.
    loops: usize,
    /// The blocks of each kind.
    kinds: Vec<Vec<usize>>,
}

impl Blocks {
    fn of(order: usize, taken: &[Edge], open: &[Edge]) -> Blocks {
        let mut parts = Sets::new(order);
        for &(a, b) in taken {
            parts.join(a, b);
        }
        let count = parts.count;
        let block_of = parts.numbered();
        let mut between = vec![vec![0; count]; count];
        let mut loops = 0;
        for (a, b) in open.iter().map(|&(a, b)| (block_of[a], block_of[b])) {
            if a == b {
                loops += 1;
            } else {
                between[a][b] += 1;
                between[b][a] += 1;
            }
        }
        let are_twins = |a: usize, b: usize| {
            (0..count)
                .all(|other| other == a || other == b || between[a][other] == between[b][other])
        };
        let mut kinds: Vec<Vec<usize>> = Vec::new();
        for block in 0..count {
            match kinds.iter_mut().find(|kind| are_twins(kind[0], block)) {
                Some(kind) => kind.push(block),
                None => kinds.push(vec![block]),
            }
        }
        Blocks {
            between,
            loops,
            kinds,
        }
    }

    /// The open edges among so many blocks of each kind.
    fn edges_among(&self, set: &[usize]) -> usize {
        let kinds = self.kinds.iter().zip(set);
        let blocks = kinds.flat_map(|(kind, count)| &kind[..*count]);
        let pairs = blocks.array_combinations();
        pairs.map(|[a, b]| self.between[*a][*b]).sum()
    }

    /// Where a set comes in the order of `sets_within` all the blocks. The place of what is left of
    /// one set without another is the difference of their places.
    fn place_of(&self, set: &[usize]) -> usize {
        let kinds = self.kinds.iter().zip(set);
        kinds.fold(0, |place, (kind, count)| place * (kind.len() + 1) + count)
    }

    fn connected(&self) -> Result<Polynomial> {
        const BYTES_OF_A_SET: f64 = 4000.0;
        let all = self.kinds.iter().map(Vec::len).collect_vec();
        let sets: f64 = all.iter().map(|count| *count as f64 + 1.0).product();
        budget::reserve(sets * BYTES_OF_A_SET, "the table of connected graphs")?;
        let rows = (0..self.between.len() + 1).map(number::binomial_row);
        let binomials: Vec<Vec<BigUint>> = rows.try_collect()?;
        let edges = sets_within(&all)
            .map(|set| self.edges_among(&set))
            .collect_vec();
        let mut connected = vec![Polynomial::new()];
        for (place, mut others) in sets_within(&all).enumerate().skip(1) {
            let first = others.iter().position(|count| *count > 0);
            others[first.or_internal("only the first set is empty")?] -= 1;
            let mut count = Polynomial::from([(edges[place], BigInt::from(1))]);
            for apart in sets_within(&others).skip(1) {
                budget::poll()?;
                let choices = others.iter().zip(&apart).map(|(n, k)| &binomials[*n][*k]);
                let ways = BigInt::from(choices.product::<BigUint>());
                let apart = self.place_of(&apart);
                for (exponent, times) in &connected[place - apart] {
                    *count.entry(exponent + edges[apart]).or_default() -= times * &ways;
                }
            }
            count.retain(|_, times| !times.is_zero());
            connected.push(count);
        }
        connected
            .pop()
            .or_internal("the last set has all the blocks")
    }
}

/// In dictionary order, so the empty one is first.
fn sets_within(set: &[usize]) -> impl Iterator<Item = Vec<usize>> + use<> {
    set.iter().map(|count| 0..=*count).multi_cartesian_product()
}
