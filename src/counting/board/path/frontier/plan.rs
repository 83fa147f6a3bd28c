//! Plans a frontier sweep: the order of the vertices, and the slot that each has in a state.
//!
//! Any order gives the same count, but the work grows exponentially with the frontier. So it tries
//! file by file, rank by rank, and if both are costly a search for something better.

use itertools::Itertools;
use smallvec::SmallVec;

use super::graph::{Role, Rules, Vertex};
use super::state::{Fragments, Mark, has_room_for};
use crate::counting::board::ground::Square;
use crate::counting::graph::{Graph, Side, Slots, narrow_order, searched_order};

/// If sweeps by files and by ranks cost more than this, it pays to look for a better order.
const COST_WORTH_A_SEARCH: f64 = 1e7;

/// Nothing should wait unasked for a sweep that costs more.
const SLOW_COST: f64 = 5e8;

/// A sweep with more slots than this must have twice as many vertices, or a search does better.
const FEW_SLOTS: u32 = 10;

/// How much a vertex on the frontier multiplies the states. One with just one neighbour behind
/// cannot be used up yet, so it adds fewer.
const GROWTH: f64 = 4.5;
const GROWTH_AFTER_ONE_NEIGHBOUR: f64 = 2.5;

/// A sweep that is ready to run.
pub(crate) struct Frontier {
    pub(super) rules: Rules,
    /// One for each vertex.
    pub(super) steps: Vec<Step>,
    /// How many slots a state uses.
    pub(super) slots: u32,
    /// A guess at the number of states in all levels.
    cost: f64,
}

/// Settles the edges from one vertex to later ones, after which it leaves the frontier.
pub(super) struct Step {
    pub slot: u32,
    /// The slots of its neighbours that are still to come.
    pub later: SmallVec<[u32; 4]>,
    pub may_start: bool,
    pub may_end: bool,
    /// The anchors of the sources and sinks that join the frontier now.
    pub arriving: Fragments,
    pub all_anchors_arrived: bool,
    pub vertices_after: usize,
    /// If all vertices must be used: those that are left with fewer than two edges to choose from.
    pub cramped: SmallVec<[Cramped; 4]>,
}

pub(super) struct Cramped {
    pub slot: u32,
    pub edges_left: u32,
}

impl Frontier {
    /// The cheapest sweep that can be found; `None` if a search would do better.
    pub fn plan(vertices: &[Vertex], rules: Rules) -> Option<Frontier> {
        let in_order = |order: Vec<usize>| Frontier::in_order(vertices, &order, rules);
        let by_files = in_order(order_by(vertices, |(x, y)| (x, y)));
        let by_ranks = in_order(order_by(vertices, |(x, y)| (y, x)));
        let straight = cheapest(by_files.into_iter().chain(by_ranks));
        let is_cheap = |plan: &Frontier| plan.cost <= COST_WORTH_A_SEARCH;
        let mut searched = None;
        if !straight.as_ref().is_some_and(is_cheap) {
            searched = better_order(vertices).and_then(in_order);
        }
        let plans = straight.into_iter().chain(searched);
        cheapest(plans.filter(Frontier::beats_a_search))
    }

    /// The sweep that settles the vertices in this order; `None` if a state has no room for it.
    fn in_order(vertices: &[Vertex], order: &[usize], rules: Rules) -> Option<Frontier> {
        let mut planner = Planner::new(vertices, rules);
        let mut steps = Vec::new();
        let mut cost = 0.0;
        for (done, &vertex) in order.iter().enumerate() {
            steps.push(planner.settle(vertex, order.len() - done - 1)?);
            cost += planner.likely_states();
        }
        Some(Frontier {
            rules,
            steps,
            slots: planner.slots.needed,
            cost,
        })
    }

    fn beats_a_search(&self) -> bool {
        self.slots <= FEW_SLOTS || 2 * self.slots as usize <= self.steps.len()
    }

    /// Whether a count would take so long that nothing should wait for it unasked.
    pub fn is_slow(&self) -> bool {
        self.cost > SLOW_COST
    }
}

/// An order that is found by searching. A large board is left to its files and ranks, but a graph,
/// whose vertices all lie on one file, has none. If the query was stopped, the next poll says so.
fn better_order(vertices: &[Vertex]) -> Option<Vec<usize>> {
    const MOST_SQUARES: usize = 128;
    const BEAM_WIDTH: usize = 300;
    const LIKELY_GROWTH: f64 = 3.0;
    let is_graph = vertices.iter().map(|vertex| vertex.square.0).all_equal();
    if !is_graph && vertices.len() > MOST_SQUARES {
        return None;
    }
    let edges = vertices.iter().enumerate();
    let edges =
        edges.flat_map(|(at, vertex)| vertex.neighbours.iter().map(move |next| (at, *next)));
    let graph = Graph::new(vertices.len(), edges);
    if is_graph {
        let order = narrow_order(&graph, Side::Ahead, LIKELY_GROWTH).ok()?;
        return Some(order.vertices);
    }
    searched_order(&graph, LIKELY_GROWTH, BEAM_WIDTH).ok()
}

/// The places of the vertices, sorted by a key of their squares.
fn order_by(vertices: &[Vertex], key: impl Fn(Square) -> Square) -> Vec<usize> {
    let places = 0..vertices.len();
    places
        .sorted_by_key(|at| key(vertices[*at].square))
        .collect()
}

fn cheapest(plans: impl Iterator<Item = Frontier>) -> Option<Frontier> {
    plans.min_by(|a, b| a.cost.total_cmp(&b.cost))
}

/// Follows the frontier as the vertices are settled.
struct Planner<'a> {
    vertices: &'a [Vertex],
    rules: Rules,
    slots: Slots,
    /// For each vertex, its slot once it has joined the frontier.
    slot_of: Vec<Option<u32>>,
    is_settled: Vec<bool>,
    /// For each vertex, how many of its neighbours are not settled.
    edges_left: Vec<u32>,
    /// How many sources and sinks have yet to join the frontier.
    anchors_to_come: usize,
    /// The vertices on the frontier, with their slots.
    frontier: Vec<(usize, u32)>,
}

impl<'a> Planner<'a> {
    fn new(vertices: &'a [Vertex], rules: Rules) -> Planner<'a> {
        let degrees = vertices.iter().map(|it| it.neighbours.len() as u32);
        let anchors = vertices.iter().filter(|it| it.role != Role::Plain);
        Planner {
            vertices,
            rules,
            slots: Slots::default(),
            slot_of: vec![None; vertices.len()],
            is_settled: vec![false; vertices.len()],
            edges_left: degrees.collect(),
            anchors_to_come: anchors.count(),
            frontier: Vec::new(),
        }
    }

    /// The step that settles a vertex; `None` if the frontier outgrows a state.
    fn settle(&mut self, vertex: usize, vertices_after: usize) -> Option<Step> {
        let vertices = self.vertices;
        self.is_settled[vertex] = true;
        let mut arriving = Fragments::NONE;
        let mut later = SmallVec::new();
        for &neighbour in &vertices[vertex].neighbours {
            if !self.is_settled[neighbour] {
                later.push(self.slot_for(neighbour, &mut arriving)?);
                self.edges_left[neighbour] -= 1;
            }
        }
        let slot = self.slot_for(vertex, &mut arriving)?;
        self.frontier.retain(|(other, _)| *other != vertex);
        self.slots.release(slot);
        Some(Step {
            slot,
            later,
            may_start: vertices[vertex].may_start,
            may_end: vertices[vertex].may_end,
            arriving,
            all_anchors_arrived: self.anchors_to_come == 0,
            vertices_after,
            cramped: self.cramped(),
        })
    }

    /// The slot of a vertex, which joins the frontier if it is not on it. A source or a sink then
    /// adds its anchor to `arriving`. `None` if there is no room for it.
    fn slot_for(&mut self, vertex: usize, arriving: &mut Fragments) -> Option<u32> {
        if let Some(slot) = self.slot_of[vertex] {
            return Some(slot);
        }
        let slot = self.slots.take();
        if !has_room_for(self.slots.needed, self.rules.legs) {
            return None;
        }
        self.slot_of[vertex] = Some(slot);
        self.frontier.push((vertex, slot));
        if let Role::Source(leg) | Role::Sink(leg) = self.vertices[vertex].role {
            *arriving = arriving.with_mark(slot, Mark::anchor(leg));
            self.anchors_to_come -= 1;
        }
        Some(slot)
    }

    fn cramped(&self) -> SmallVec<[Cramped; 4]> {
        let mut cramped = SmallVec::new();
        for &(vertex, slot) in &self.frontier {
            let edges_left = self.edges_left[vertex];
            if self.rules.covers && edges_left < 2 {
                cramped.push(Cramped { slot, edges_left });
            }
        }
        cramped
    }

    /// A guess at how many states this frontier has.
    fn likely_states(&self) -> f64 {
        let vertices = self.frontier.iter();
        vertices.map(|(vertex, _)| self.growth(*vertex)).product()
    }

    fn growth(&self, vertex: usize) -> f64 {
        let degree = self.vertices[vertex].neighbours.len();
        match degree - self.edges_left[vertex] as usize {
            1 => GROWTH_AFTER_ONE_NEIGHBOUR,
            _ => GROWTH,
        }
    }
}
