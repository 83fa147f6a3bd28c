//! Looks for an order of a graph's vertices that keeps the frontier narrow.
//!
//! Once some vertices are settled, the *frontier* is those still to come that have a neighbour
//! behind. A sweep's work grows exponentially with it. A sweep that remembers the vertices behind
//! instead has the same frontiers when it takes the order backwards.
//!
//! The best order is NP-hard to find. So a few plain ones are tried, and then a beam search, which
//! lengthens the most promising beginnings by one vertex at a time.

use std::collections::VecDeque;

use itertools::Itertools;

use super::adjacency::Graph;
use crate::counting::budget;
use crate::counting::fault::Result;

/// An order that is found must be so much cheaper than the one written, which suits `nth` better.
const MARGIN: f64 = 1.5;

/// Each beam is tried only if the best order so far costs more than the search would.
const BEAM_WIDTHS: [usize; 5] = [1, 8, 64, 512, 2048];

/// No search takes more than about so many steps.
const LONGEST_SEARCH: f64 = 3e7;

/// An order that costs this much after the narrow beams is past mending by a wider one.
const HOPELESS: f64 = 1e16;
const WIDEST_HOPELESS_BEAM: usize = 8;

/// In a graph with more vertices than this, only those near the frontier are tried next.
const FEW_VERTICES: usize = 128;

pub(crate) struct Order {
    pub vertices: Vec<usize>,
    /// The most vertices that are on the frontier at once.
    pub width: usize,
    cost: f64,
}

/// Which vertices a sweep keeps something about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    /// Those still to come that have a neighbour behind.
    Ahead,
    /// Those behind that have a neighbour still to come.
    Behind,
}

/// A good order for a sweep whose states multiply by `growth` with each vertex that it keeps.
pub(crate) fn narrow_order(graph: &Graph, side: Side, growth: f64) -> Result<Order> {
    let turned = |mut vertices: Vec<usize>| {
        if side == Side::Behind {
            vertices.reverse();
        }
        vertices
    };
    let mut best = Order::of(graph, turned((0..graph.order()).collect()), growth);
    best.cost /= MARGIN;
    let consider = |best: &mut Order, vertices: Vec<usize>| {
        let backwards = vertices.iter().rev().copied().collect();
        for vertices in [vertices, backwards] {
            let order = Order::of(graph, vertices, growth);
            if order.cost < best.cost {
                *best = order;
            }
        }
    };
    consider(&mut best, (0..graph.order()).collect());
    consider(&mut best, breadth_first(graph));
    consider(&mut best, depth_first(graph));
    let order = graph.order() as f64;
    let steps_for_each = order * order.min(FEW_VERTICES as f64 + order / 16.0);
    for beam_width in BEAM_WIDTHS {
        let steps = beam_width as f64 * steps_for_each;
        let is_hopeless = beam_width > WIDEST_HOPELESS_BEAM && best.cost > HOPELESS;
        if is_hopeless || steps > LONGEST_SEARCH || best.cost < 4.0 * steps {
            break;
        }
        consider(&mut best, searched_order(graph, growth, beam_width)?);
    }
    best.vertices = turned(best.vertices);
    Ok(best)
}

impl Order {
    fn of(graph: &Graph, vertices: Vec<usize>, growth: f64) -> Order {
        let mut beginning = Beginning::empty(graph);
        let mut width = 0;
        for &vertex in &vertices {
            beginning.settle(graph, vertex, growth);
            width = width.max(beginning.frontier);
        }
        Order {
            vertices,
            width,
            cost: beginning.cost,
        }
    }
}

/// Cuthill and McKee's order: each component in layers, from a vertex at its far end.
pub(super) fn breadth_first(graph: &Graph) -> Vec<usize> {
    let rough = in_layers(graph, 0..graph.order());
    in_layers(graph, rough.into_iter().rev())
}

/// Searches breadth first from each start that has not been reached.
fn in_layers(graph: &Graph, starts: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut is_seen = vec![false; graph.order()];
    let mut order = Vec::new();
    for start in starts {
        let mut waiting = VecDeque::from([start]);
        while let Some(vertex) = waiting.pop_front() {
            if !std::mem::replace(&mut is_seen[vertex], true) {
                order.push(vertex);
                waiting.extend(graph.neighbours(vertex));
            }
        }
    }
    order
}

/// It suits a graph that branches like a tree.
fn depth_first(graph: &Graph) -> Vec<usize> {
    let mut is_seen = vec![false; graph.order()];
    let mut waiting = (0..graph.order()).rev().collect_vec();
    let mut order = Vec::new();
    while let Some(vertex) = waiting.pop() {
        if !std::mem::replace(&mut is_seen[vertex], true) {
            order.push(vertex);
            // The leaves are taken first, since they leave nothing open.
            let neighbours = graph.neighbours(vertex).iter();
            waiting.extend(neighbours.sorted_by_key(|next| !graph.neighbours(**next).len()));
        }
    }
    order
}

/// The beam search. It tries about `beam_width` · n² beginnings for n vertices.
pub(crate) fn searched_order(graph: &Graph, growth: f64, beam_width: usize) -> Result<Vec<usize>> {
    let mut beam = vec![Beginning::empty(graph)];
    for _ in 0..graph.order() {
        budget::poll()?;
        // Beginnings with the same vertices have the same future, so the cheapest stands for all.
        beam = beam
            .iter()
            .flat_map(|beginning| beginning.candidates(graph, growth))
            .k_smallest_relaxed_by(16 * beam_width, |a, b| a.rank().total_cmp(&b.rank()))
            .unique_by(|candidate| candidate.parent.key ^ key_of(candidate.next))
            .take(beam_width)
            .map(|candidate| candidate.written_out(graph, growth))
            .collect();
    }
    // All vertices are settled, so just one is left.
    Ok(beam.into_iter().flat_map(|whole| whole.order).collect())
}

/// The first vertices of an order.
#[derive(Clone)]
struct Beginning {
    order: Vec<usize>,
    standing: Vec<Standing>,
    /// For each vertex, how many of its neighbours are neither settled nor on the frontier.
    far_neighbours: Vec<u32>,
    /// How many vertices are on the frontier.
    frontier: usize,
    /// A hash of the set of settled vertices.
    key: u64,
    /// The work of the sweep so far.
    cost: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Far,
    OnFrontier,
    Settled,
}

/// A beginning with one more vertex. Few are kept, so it is not written out.
struct Candidate<'a> {
    parent: &'a Beginning,
    next: usize,
    /// The work of this one step.
    work: f64,
}

impl Beginning {
    fn empty(graph: &Graph) -> Beginning {
        let degree = |vertex| graph.neighbours(vertex).len() as u32;
        Beginning {
            order: Vec::new(),
            standing: vec![Standing::Far; graph.order()],
            far_neighbours: (0..graph.order()).map(degree).collect(),
            frontier: 0,
            key: 0,
            cost: 0.0,
        }
    }

    fn candidates<'a>(
        &'a self,
        graph: &'a Graph,
        growth: f64,
    ) -> impl Iterator<Item = Candidate<'a>> {
        let tries_all = graph.order() <= FEW_VERTICES || self.frontier == 0;
        let is_near = move |vertex: usize| {
            (self.far_neighbours[vertex] as usize) < graph.neighbours(vertex).len()
        };
        (0..graph.order())
            .filter(|vertex| self.standing[*vertex] != Standing::Settled)
            .filter(move |vertex| tries_all || is_near(*vertex))
            .map(move |next| Candidate {
                parent: self,
                next,
                work: work_at(self.frontier_after(next), growth),
            })
    }

    fn frontier_after(&self, vertex: usize) -> usize {
        let leaves = usize::from(self.standing[vertex] == Standing::OnFrontier);
        self.frontier + self.far_neighbours[vertex] as usize - leaves
    }

    fn settle(&mut self, graph: &Graph, vertex: usize, growth: f64) {
        self.frontier = self.frontier_after(vertex);
        self.cost += work_at(self.frontier, growth);
        self.key ^= key_of(vertex);
        self.order.push(vertex);
        self.promote(graph, vertex, Standing::Settled);
        for &neighbour in graph.neighbours(vertex) {
            if self.standing[neighbour] == Standing::Far {
                self.promote(graph, neighbour, Standing::OnFrontier);
            }
        }
    }

    fn promote(&mut self, graph: &Graph, vertex: usize, standing: Standing) {
        if std::mem::replace(&mut self.standing[vertex], standing) == Standing::Far {
            for &neighbour in graph.neighbours(vertex) {
                self.far_neighbours[neighbour] -= 1;
            }
        }
    }
}

impl Candidate<'_> {
    fn rank(&self) -> f64 {
        self.parent.cost + self.work
    }

    fn written_out(self, graph: &Graph, growth: f64) -> Beginning {
        let mut longer = self.parent.clone();
        longer.settle(graph, self.next, growth);
        longer
    }
}

/// Past any width that could be swept, it goes on rising without overflow.
fn work_at(frontier: usize, growth: f64) -> f64 {
    const WIDEST: usize = 200;
    let beyond = frontier.saturating_sub(WIDEST) as f64;
    growth.powi(frontier.min(WIDEST) as i32) * (1.0 + beyond)
}

/// Bits that look random, from the last steps of the generator SplitMix64.
pub(super) fn scrambled(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

fn key_of(vertex: usize) -> u64 {
    scrambled(vertex as u64)
}
