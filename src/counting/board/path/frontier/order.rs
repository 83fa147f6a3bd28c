//! Looks for an order of a small graph's vertices that keeps the frontier narrow.
//!
//! The best order is NP-hard to find, so this is a beam search: it lengthens the most promising
//! beginnings by one vertex at a time. It tries about `BEAM_WIDTH` · n² of them for n vertices.

use itertools::Itertools;

use super::graph::Vertex;

/// Bit i stands for the ith vertex.
type VertexSet = u128;

pub(super) const MOST_VERTICES: usize = VertexSet::BITS as usize;

/// How many beginnings are carried on at each length.
const BEAM_WIDTH: usize = 300;

/// The work of a sweep grows about this much with each vertex on the frontier.
const GROWTH: f64 = 3.0;

/// The first vertices of an order.
#[derive(Default)]
struct Beginning {
    order: Vec<usize>,
    progress: Progress,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    settled: VertexSet,
    frontier: VertexSet,
    /// The work of the sweep so far.
    cost: f64,
}

/// A beginning with one more vertex. Few are kept, so its order is not written out.
struct Candidate<'a> {
    parent: &'a Beginning,
    next: usize,
    progress: Progress,
}

/// An order for at most `MOST_VERTICES`, as their places in the list.
pub(super) fn narrow_order(vertices: &[Vertex]) -> Vec<usize> {
    let neighbours: Vec<VertexSet> = vertices.iter().map(neighbour_set).collect();
    let mut beam = vec![Beginning::default()];
    for _ in vertices {
        // Beginnings with the same vertices have the same future, so the cheapest stands for all.
        beam = beam
            .iter()
            .flat_map(|beginning| beginning.candidates(&neighbours))
            .sorted_by(|a, b| a.progress.cost.total_cmp(&b.progress.cost))
            .unique_by(|candidate| candidate.progress.settled)
            .take(BEAM_WIDTH)
            .map(Candidate::written_out)
            .collect();
    }
    // All vertices are settled, so just one is left.
    beam.into_iter().flat_map(|whole| whole.order).collect()
}

fn only(vertex: usize) -> VertexSet {
    1 << vertex
}

fn neighbour_set(vertex: &Vertex) -> VertexSet {
    let neighbours = vertex.neighbours.iter();
    neighbours.fold(0, |set, neighbour| set | only(*neighbour))
}

impl Beginning {
    fn candidates<'a>(&'a self, neighbours: &[VertexSet]) -> impl Iterator<Item = Candidate<'a>> {
        let is_unsettled = |vertex: &usize| self.progress.settled & only(*vertex) == 0;
        let unsettled = (0..neighbours.len()).filter(is_unsettled);
        unsettled.map(move |next| Candidate {
            parent: self,
            next,
            progress: self.progress.after(next, neighbours[next]),
        })
    }
}

impl Progress {
    /// Once this vertex, which has those neighbours, is settled too.
    fn after(self, vertex: usize, neighbours: VertexSet) -> Progress {
        let settled = self.settled | only(vertex);
        let frontier = (self.frontier | neighbours) & !settled;
        Progress {
            settled,
            frontier,
            cost: self.cost + GROWTH.powi(frontier.count_ones() as i32),
        }
    }
}

impl Candidate<'_> {
    fn written_out(self) -> Beginning {
        Beginning {
            order: [&self.parent.order[..], &[self.next]].concat(),
            progress: self.progress,
        }
    }
}
