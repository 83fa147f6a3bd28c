//! Counts spanning trees by Kirchhoff's matrix-tree theorem: there are as many as the determinant
//! of the Laplacian matrix, less one vertex's row and column.
//!
//! The determinant is found modulo several primes, and put together by the Chinese remainder
//! theorem. The matrix is symmetric, and is factored as L D Lᵀ within its envelope, so each prime
//! costs n b² products for n vertices and a band of width b.

use itertools::Itertools;
use num_bigint::BigUint;

use super::adjacency::{Edge, Graph};
use super::order::breadth_first;
use super::sets::Sets;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{self, LargePrimes, Montgomery};

/// No more products than this can be added up at once.
const LONGEST_ROW: usize = 1 << 14;

/// It keeps its primes from one count to the next.
#[derive(Default)]
pub(crate) struct TreeCounter {
    primes: LargePrimes,
}

impl TreeCounter {
    /// The spanning trees on so many vertices that have all the `taken` edges, and others only from
    /// the `open` ones. The taken edges are contracted.
    pub fn count(&mut self, order: usize, taken: &[Edge], open: &[Edge]) -> Result<BigUint> {
        let mut parts = Sets::new(order);
        if !taken.iter().all(|&(a, b)| parts.join(a, b)) {
            return Ok(BigUint::ZERO);
        }
        let order = parts.count;
        let part_of = parts.numbered();
        let edges = open.iter().map(|&(a, b)| (part_of[a], part_of[b]));
        let edges = edges.filter(|(a, b)| a != b).collect_vec();
        let graph = Graph::new(order, edges.iter().copied());
        if graph.components() != 1 {
            return Ok(BigUint::ZERO);
        }
        if graph.is_complete() && graph.edges().len() == edges.len() {
            // Cayley's formula.
            return number::power(&order.into(), &order.saturating_sub(2).into());
        }
        let matrix = Laplacian::of(&graph, &edges)?;
        self.primes
            .number_from(matrix.bits(), "working out a determinant", &|modulus| {
                matrix.determinant(modulus)
            })
    }
}

/// The lower triangle, each row from its first entry that is not 0 up to the diagonal.
struct Laplacian {
    /// How many edges join each two vertices.
    rows: Vec<Vec<u32>>,
    degrees: Vec<u32>,
}

impl Laplacian {
    /// `edges` are those of the graph, each as often as it is there.
    fn of(graph: &Graph, edges: &[Edge]) -> Result<Laplacian> {
        let written = (0..graph.order()).collect_vec();
        let mut layered = vec![0; graph.order()];
        for (place, vertex) in breadth_first(graph).into_iter().rev().enumerate() {
            layered[vertex] = place;
        }
        let work = |places: &[usize]| -> f64 {
            let lengths = row_lengths(graph, places).into_iter();
            lengths.map(|length| (length as f64).powi(2)).sum()
        };
        let places = if work(&written) <= work(&layered) {
            written
        } else {
            layered
        };
        let lengths = row_lengths(graph, &places);
        let is_too_long = lengths.iter().any(|length| *length > LONGEST_ROW);
        let entries: f64 = lengths.iter().map(|length| *length as f64).sum();
        let bytes = if is_too_long {
            f64::INFINITY
        } else {
            12.0 * entries
        };
        budget::reserve(bytes, "the matrix of this graph")?;
        let mut rows = lengths.iter().map(|length| vec![0; *length]).collect_vec();
        let mut degrees = vec![0; rows.len()];
        for &(a, b) in edges {
            let row = places[a].max(places[b]);
            let column = places[a].min(places[b]);
            degrees[column] += 1;
            if row < rows.len() {
                degrees[row] += 1;
                rows[row][lengths[row] - (row - column)] += 1;
            }
        }
        Ok(Laplacian { rows, degrees })
    }

    /// A bound on the logarithm of the count. A tree gives each vertex but one an edge to its
    /// parent, so there are no more trees than the product of the degrees.
    fn bits(&self) -> f64 {
        self.degrees
            .iter()
            .map(|degree| f64::from(*degree).log2())
            .sum()
    }

    /// The product of the pivots, by Crout's method. `None` if the prime divides one. The matrix is
    /// positive definite, so only a few primes can.
    fn determinant(&self, modulus: Montgomery) -> Result<Option<u64>> {
        let mut lower: Vec<Vec<u64>> = Vec::with_capacity(self.rows.len());
        let mut inverses = Vec::with_capacity(self.rows.len());
        let mut determinant = modulus.of(1);
        for (row, (entries, degree)) in self.rows.iter().zip(&self.degrees).enumerate() {
            budget::poll()?;
            let first = row - entries.len();
            // The row of L D, whose entries each need those before them.
            let mut scaled: Vec<u64> = Vec::with_capacity(entries.len());
            for (edges, above) in entries.iter().zip(&lower[first..]) {
                let entry = modulus.minus(0, modulus.of((*edges).into()));
                scaled.push(modulus.minus(entry, modulus.dot(&scaled, above)));
            }
            let divided = scaled.iter().zip(&inverses[first..]);
            let divided = divided.map(|(a, b)| modulus.times(*a, *b)).collect_vec();
            let pivot = modulus.minus(modulus.of((*degree).into()), modulus.dot(&scaled, &divided));
            if pivot == 0 {
                return Ok(None);
            }
            determinant = modulus.times(determinant, pivot);
            inverses.push(modulus.inverse(pivot));
            lower.push(divided);
        }
        Ok(Some(determinant))
    }
}

/// For each row but the last, how far before the diagonal its first entry is.
fn row_lengths(graph: &Graph, places: &[usize]) -> Vec<usize> {
    let mut lengths = vec![0; graph.order()];
    for &(a, b) in graph.edges() {
        let row = places[a].max(places[b]);
        lengths[row] = lengths[row].max(places[a].abs_diff(places[b]));
    }
    lengths.pop();
    lengths
}
