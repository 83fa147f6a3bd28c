//! The graphs that have names.

use itertools::{Itertools, iproduct};

use super::adjacency::{Edge, Graph};
use crate::counting::fault::{Fault, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    Complete(usize),
    /// The first side comes first.
    CompleteBipartite(usize, usize),
    Cycle(usize),
    Path(usize),
    /// The centre comes first, and then so many leaves.
    Star(usize),
    /// The hub comes first, and then a rim of so many.
    Wheel(usize),
    /// A width and a height. It is numbered row by row.
    Grid(usize, usize),
    /// Neighbours differ in one bit.
    Hypercube(usize),
    /// The outer cycle, and then the star inside it.
    Petersen,
}

impl Standard {
    /// The graph of this lower-case name and these sizes.
    pub fn named(name: &str, sizes: &[usize]) -> Option<Standard> {
        Some(match (name, sizes) {
            ("complete", &[n]) => Standard::Complete(n),
            ("complete", &[m, n]) => Standard::CompleteBipartite(m, n),
            ("cycle", &[n]) => Standard::Cycle(n),
            ("path", &[n]) => Standard::Path(n),
            ("star", &[n]) => Standard::Star(n),
            ("wheel", &[n]) => Standard::Wheel(n),
            ("grid", &[width, height]) => Standard::Grid(width, height),
            ("hypercube", &[dimension]) => Standard::Hypercube(dimension),
            _ => return None,
        })
    }

    pub fn graph(self) -> Result<Graph> {
        if let Standard::Cycle(length @ 0..3) | Standard::Wheel(length @ 0..3) = self {
            let message = format!("a cycle needs 3 vertices or more, but this one has {length}");
            return Err(Fault::undefined(message));
        }
        let (vertices, edges) = self.size();
        Graph::reserve(vertices, edges)?;
        let order = vertices as usize;
        Ok(Graph::new(order, self.edges(order)))
    }

    /// How many vertices it has, and no fewer edges than it has.
    pub fn size(self) -> (f64, f64) {
        match self {
            Standard::Complete(n) => (n as f64, n as f64 * (n as f64 - 1.0) / 2.0),
            Standard::CompleteBipartite(m, n) => (m as f64 + n as f64, m as f64 * n as f64),
            Standard::Cycle(n) | Standard::Path(n) => (n as f64, n as f64),
            Standard::Star(n) | Standard::Wheel(n) => (n as f64 + 1.0, 2.0 * n as f64),
            Standard::Grid(width, height) => {
                let cells = width as f64 * height as f64;
                (cells, 2.0 * cells)
            }
            Standard::Hypercube(dimension) => {
                let corners = 2_f64.powi(dimension.min(100) as i32);
                (corners, corners * dimension as f64 / 2.0)
            }
            Standard::Petersen => (10.0, 15.0),
        }
    }

    fn edges(self, order: usize) -> Vec<Edge> {
        let vertices = 0..order;
        let spokes = || (1..order).map(|leaf| (0, leaf));
        match self {
            Standard::Complete(_) => vertices.flat_map(|a| (0..a).map(move |b| (a, b))).collect(),
            Standard::CompleteBipartite(m, _) => iproduct!(0..m, m..order).collect(),
            Standard::Cycle(_) => vertices.map(|at| (at, (at + 1) % order)).collect(),
            Standard::Path(_) => vertices.tuple_windows().collect(),
            Standard::Star(_) => spokes().collect(),
            Standard::Wheel(rim) => {
                let round = (1..order).map(|at| (at, at % rim + 1));
                spokes().chain(round).collect()
            }
            Standard::Grid(width, _) => {
                let across = vertices.clone().filter(|at| at % width > 0);
                let down = vertices.skip(width).map(|at| (at - width, at));
                across.map(|at| (at - 1, at)).chain(down).collect()
            }
            Standard::Hypercube(dimension) => iproduct!(vertices, 0..dimension)
                .map(|(corner, bit)| (corner, corner ^ (1 << bit)))
                .collect(),
            Standard::Petersen => (0..5)
                .flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)])
                .collect(),
        }
    }
}
