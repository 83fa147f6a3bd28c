//! A chart: the moves that a trip can make, written out as a directed graph.
//!
//! A node is a square together with the number of waypoints reached. It is built breadth first from
//! the starts, so it costs no more than the part of the board that the trip can use.

use std::ops::Range;

use super::edges::Edges;
use super::trip::{Stops, Trip};
use crate::counting::board::ground::{A1, Sieve, Square, SquareMap, code, square_of};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

/// The node that comes before the first square: its edges lead to the starts.
pub(super) const ROOT: usize = 0;

const BYTES_PER_NODE: f64 = 64.0;
const BYTES_PER_EDGE: f64 = 8.0;

pub(super) struct Chart {
    /// The code of each node's square. The root's means nothing.
    pub codes: Vec<Choice>,
    /// Whether a path may end at each node.
    pub ends: Vec<bool>,
    /// In the order of the squares that they lead to.
    pub edges: Edges,
    /// Nodes are numbered breadth first: this many are at most 0, 1, 2, … edges from the root.
    pub within: Vec<usize>,
}

/// A node, as it is explored.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub square: Square,
    /// How many waypoints have been reached.
    pub reached: usize,
    /// The fewest moves that lead here.
    pub moves: usize,
}

impl Chart {
    /// The chart of a trip that cannot be made.
    pub fn empty() -> Chart {
        let mut chart = Chart::unexplored_root();
        chart.edges.finish_node();
        chart
    }

    fn unexplored_root() -> Chart {
        Chart {
            codes: vec![0],
            ends: vec![false],
            edges: Edges::new(),
            within: vec![1],
        }
    }

    /// Follows the moves that `onward` offers and the sieve passes. `onward` is handed an empty
    /// list, and fills it with the squares that may come after a node.
    pub fn explore(
        trip: &Trip,
        sieve: &Sieve,
        onward: impl FnMut(Visit, &mut Vec<Square>) -> Result<()>,
    ) -> Result<Chart> {
        Chart::explore_from(starts(trip)?, trip.stops_ahead(), sieve, onward)
    }

    /// The same from these starts, which are in order.
    pub fn explore_from(
        starts: Vec<Square>,
        stops: Stops,
        sieve: &Sieve,
        mut onward: impl FnMut(Visit, &mut Vec<Square>) -> Result<()>,
    ) -> Result<Chart> {
        budget::working_on("charting the moves", None);
        let mut explorer = Explorer::new(stops, sieve);
        let mut landings = starts;
        let mut node = ROOT;
        while node < explorer.chart.len() {
            budget::poll()?;
            let visit = explorer.visit(node);
            if let Some(visit) = visit {
                onward(visit, &mut landings)?;
                landings.sort_unstable();
                landings.dedup();
            }
            for landing in landings.drain(..) {
                explorer.add_move(visit, landing);
            }
            explorer.finish_node()?;
            node += 1;
        }
        Ok(explorer.chart)
    }

    /// Drops the moves after which no path can end.
    pub fn trimmed(self) -> Chart {
        let can_end = self.edges.reversed().reachable_from(self.end_nodes());
        Chart {
            edges: self.edges.filtered(|_, target| can_end[target]),
            ..self
        }
    }

    /// Keeps only the moves of the paths that end soonest.
    pub fn shortest_only(mut self) -> Chart {
        let nearest = self.nearest_end();
        for node in self.square_nodes() {
            self.ends[node] &= Some(self.layer_of(node)) == nearest;
        }
        let edges = self
            .edges
            .filtered(|node, next| self.layer_of(next) > self.layer_of(node));
        Chart { edges, ..self }.trimmed()
    }

    /// The fewest edges from the root to an end.
    pub fn nearest_end(&self) -> Option<usize> {
        self.end_nodes().next().map(|end| self.layer_of(end))
    }

    /// The fewest edges from the root to this node, when the chart was explored.
    fn layer_of(&self, node: usize) -> usize {
        self.within.partition_point(|count| *count <= node)
    }

    /// The number of nodes, with the root.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Every node but the root.
    pub fn square_nodes(&self) -> Range<usize> {
        ROOT + 1..self.len()
    }

    pub fn square(&self, node: usize) -> Square {
        square_of(self.codes[node])
    }

    /// The first node whose square has this code, by a scan.
    pub fn node_at(&self, code: Choice) -> Option<usize> {
        self.codes.iter().position(|other| *other == code)
    }

    /// The nodes where a path may end.
    pub fn end_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|node| self.ends[*node])
    }

    /// How many squares a path can start on.
    pub fn start_count(&self) -> usize {
        self.edges.slice(ROOT).len()
    }

    /// Whether some moves from a start lead round to a node a second time.
    pub fn has_cycle(&self) -> bool {
        !self.edges.ends_first().any(|node| node == ROOT)
    }

    /// The nodes that follow `node` by a choice that is not below `from`, in order.
    pub fn onward(&self, node: usize, from: Choice) -> impl Iterator<Item = usize> {
        let targets = self.edges.slice(node);
        let first = targets.partition_point(|target| self.codes[*target as usize] < from);
        targets[first..].iter().map(|target| *target as usize)
    }

    /// The node that follows `node` by just this choice.
    pub fn follow(&self, node: usize, choice: Choice) -> Option<usize> {
        let next = self.onward(node, choice).next()?;
        (self.codes[next] == choice).then_some(next)
    }
}

/// Refuses a chart of this size if it would not fit in memory.
pub(super) fn reserve_chart(nodes: f64, edges: f64) -> Result<()> {
    let bytes = nodes * BYTES_PER_NODE + edges * BYTES_PER_EDGE;
    budget::reserve(bytes, "the table of squares and moves")
}

/// The free squares where the trip may start, in order.
fn starts(trip: &Trip) -> Result<Vec<Square>> {
    match trip.from {
        Some(from) if trip.board.is_free(from) => Ok(vec![from]),
        Some(_) => Ok(Vec::new()),
        None => {
            reserve_chart(trip.board.free_count() as f64, 0.0)?;
            Ok(trip.board.free_squares(A1).collect())
        }
    }
}

/// A chart that is being built. Its list of nodes is also the queue of the search.
struct Explorer<'a> {
    stops: Stops<'a>,
    sieve: &'a Sieve,
    chart: Chart,
    /// For each number of waypoints reached, the node of each square.
    nodes: Vec<SquareMap>,
    /// For each node, the number of waypoints reached.
    reached: Vec<u32>,
}

impl<'a> Explorer<'a> {
    fn new(stops: Stops<'a>, sieve: &'a Sieve) -> Explorer<'a> {
        Explorer {
            stops,
            sieve,
            chart: Chart::unexplored_root(),
            nodes: (0..=stops.via.len())
                .map(|_| SquareMap::default())
                .collect(),
            reached: vec![0],
        }
    }

    /// Turns to the next node, which may open a layer. `None` for the root.
    fn visit(&mut self, node: usize) -> Option<Visit> {
        if node == ROOT {
            return None;
        }
        let chart = &mut self.chart;
        if chart.within.last() == Some(&node) {
            chart.within.push(chart.codes.len());
        }
        let edges_from_root = chart.within.len() - 1;
        Some(Visit {
            square: chart.square(node),
            reached: self.reached[node] as usize,
            moves: edges_from_root - 1,
        })
    }

    /// Adds an edge from the node that is being visited, unless the sieve stops it.
    #[inline]
    fn add_move(&mut self, from: Option<Visit>, landing: Square) {
        let reached_before = from.map_or(0, |visit| visit.reached);
        let reached = self.stops.reached_on(landing, reached_before);
        let known = self.nodes[reached].get(landing);
        if known.is_none() && !self.sieve.passes_square(landing) {
            return;
        }
        if from.is_some_and(|visit| !self.sieve.passes_step(visit.square, landing)) {
            return;
        }
        let target = match known {
            Some(node) => node,
            None => self.add_node(landing, reached),
        };
        self.chart.edges.push(target);
    }

    fn add_node(&mut self, square: Square, reached: usize) -> u32 {
        let node = self.chart.len() as u32;
        self.nodes[reached].insert(square, node);
        self.reached.push(reached as u32);
        self.chart.codes.push(code(square));
        self.chart.ends.push(self.stops.may_end(square, reached));
        node
    }

    fn finish_node(&mut self) -> Result<()> {
        self.chart.edges.finish_node();
        let edges = self.chart.edges.edge_count();
        reserve_chart(self.chart.len() as f64, edges as f64)
    }
}
