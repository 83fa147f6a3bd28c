//! The moves that a trip can make, written out as a graph. A node is a square and the number of waypoints reached.

use super::trip::Trip;
use crate::counting::board::ground::{Sieve, Square, SquareMap, code, square_of};
use crate::counting::board::sweep::shared_start;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, State};

/// Comes before the first square: its edges lead to the starts.
pub(super) const ROOT: usize = 0;

/// The node of a tree's state. The root's state is empty.
pub(super) fn node_of(state: &State) -> usize {
    state.first().map_or(ROOT, |node| *node as usize)
}

/// For each node, a list of nodes.
#[derive(Clone)]
pub(super) struct Edges {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Edges {
    fn new() -> Edges {
        Edges {
            starts: vec![0],
            targets: Vec::new(),
        }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn slice(&self, node: usize) -> &[u32] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }

    pub fn of(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.slice(node).iter().map(|target| *target as usize)
    }

    pub fn filtered(&self, keep: impl Fn(usize, usize) -> bool) -> Edges {
        let mut kept = Edges::new();
        for node in 0..self.nodes() {
            kept.targets.extend(
                self.slice(node)
                    .iter()
                    .filter(|target| keep(node, **target as usize)),
            );
            kept.starts.push(kept.targets.len());
        }
        kept
    }

    pub fn reversed(&self) -> Edges {
        let mut starts = vec![0; self.starts.len()];
        self.targets
            .iter()
            .for_each(|target| starts[*target as usize] += 1);
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut targets = vec![0; self.targets.len()];
        for node in (0..self.nodes()).rev() {
            for target in self.of(node) {
                starts[target] -= 1;
                targets[starts[target]] = node as u32;
            }
        }
        Edges { starts, targets }
    }

    /// The nodes that `sources` lead to, themselves included.
    pub fn flood(&self, sources: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut seen = vec![false; self.nodes()];
        let mut waiting: Vec<usize> = sources.collect();
        waiting.iter().for_each(|node| seen[*node] = true);
        while let Some(node) = waiting.pop() {
            waiting.extend(
                self.of(node)
                    .filter(|next| !std::mem::replace(&mut seen[*next], true)),
            );
        }
        seen
    }

    /// The nodes that lead to no cycle, each after all that it leads to.
    pub fn ends_first(&self) -> Vec<u32> {
        let back = self.reversed();
        let mut unmet: Vec<u32> = (0..self.nodes())
            .map(|node| self.slice(node).len() as u32)
            .collect();
        let mut order: Vec<u32> = (0..self.nodes() as u32)
            .filter(|node| unmet[*node as usize] == 0)
            .collect();
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            for before in back.of(node as usize) {
                unmet[before] -= 1;
                if unmet[before] == 0 {
                    order.push(before as u32);
                }
            }
            done += 1;
        }
        order
    }
}

/// A node, as it is explored.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub square: Square,
    pub reached: usize,
    /// The fewest moves that lead here.
    pub moves: usize,
}

pub(super) struct Chart {
    pub codes: Vec<Choice>,
    /// Whether a path may end at each node.
    pub ends: Vec<bool>,
    /// In the order of the squares that they lead to.
    pub edges: Edges,
    /// Nodes are numbered breadth first: this many are at most 0, 1, 2, … edges from the root.
    pub within: Vec<usize>,
}

impl Chart {
    /// The chart of a trip that cannot be made.
    pub fn empty() -> Chart {
        Chart {
            codes: vec![0],
            ends: vec![false],
            edges: Edges {
                starts: vec![0, 0],
                targets: Vec::new(),
            },
            within: vec![1],
        }
    }

    /// Follows the moves that `onward` offers and the sieve passes.
    pub fn explore(
        trip: &Trip,
        sieve: &Sieve,
        mut onward: impl FnMut(Visit, &mut Vec<Square>) -> Result<()>,
    ) -> Result<Chart> {
        budget::working_on("charting the moves", None);
        let mut chart = Chart {
            edges: Edges::new(),
            ..Chart::empty()
        };
        let mut index: Vec<SquareMap> =
            (0..=trip.via.len()).map(|_| SquareMap::default()).collect();
        let (mut waypoints, mut landings) = (vec![0_u32], starts(trip)?);
        while let Some(&here) = chart.codes.get(chart.edges.nodes()) {
            budget::poll()?;
            let (node, square) = (chart.edges.nodes(), square_of(here));
            let reached = waypoints[node] as usize;
            if chart.within.last() == Some(&node) {
                chart.within.push(chart.codes.len());
            }
            if node != ROOT {
                onward(
                    Visit {
                        square,
                        reached,
                        moves: chart.within.len() - 2,
                    },
                    &mut landings,
                )?;
                landings.sort_unstable();
                landings.dedup();
            }
            for landing in landings.drain(..) {
                let reached = trip.reached_on(landing, reached);
                let known = index[reached].get(landing);
                let passes = known.is_some() || sieve.passes_square(landing);
                if !passes || (node != ROOT && !sieve.passes_step(square, landing)) {
                    continue;
                }
                chart
                    .edges
                    .targets
                    .push(known.unwrap_or(chart.codes.len() as u32));
                if known.is_none() {
                    index[reached].insert(landing, chart.codes.len() as u32);
                    chart.codes.push(code(landing));
                    chart.ends.push(trip.may_end(landing, reached));
                    waypoints.push(reached as u32);
                }
            }
            chart.edges.starts.push(chart.edges.targets.len());
            reserve(chart.codes.len() as f64, chart.edges.targets.len() as f64)?;
        }
        Ok(chart)
    }

    /// Drops the moves after which no path can end.
    pub fn trimmed(self) -> Chart {
        let live = self.edges.reversed().flood(self.end_nodes());
        Chart {
            edges: self.edges.filtered(|_, target| live[target]),
            ..self
        }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    pub fn node_at(&self, code: Choice) -> Option<usize> {
        self.codes.iter().position(|other| *other == code)
    }

    pub fn end_nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|node| self.ends[*node])
    }

    /// The nodes that follow `node` by a choice that is not below `from`.
    pub fn onward(&self, node: usize, from: Choice) -> impl Iterator<Item = usize> {
        let targets = self.edges.slice(node);
        let first = targets.partition_point(|target| self.codes[*target as usize] < from);
        targets[first..].iter().map(|target| *target as usize)
    }

    pub fn follow(&self, node: usize, choice: Choice) -> Option<usize> {
        self.onward(node, choice)
            .next()
            .filter(|next| self.codes[*next] == choice)
    }
}

pub(super) fn reserve(nodes: f64, edges: f64) -> Result<()> {
    budget::reserve(nodes * 64.0 + edges * 8.0, "the table of squares and moves")
}

fn starts(trip: &Trip) -> Result<Vec<Square>> {
    match trip.from {
        Some(from) => Ok(Vec::from_iter(trip.board.is_free(from).then_some(from))),
        None => reserve(trip.board.free_count() as f64, 0.0)
            .map(|()| trip.board.free_squares((1, 1)).collect()),
    }
}

/// The nodes along the last prefix that a counter was asked about, since the next one will share most of them.
#[derive(Default)]
pub(super) struct Trail {
    choices: Vec<Choice>,
    nodes: Vec<usize>,
}

impl Trail {
    /// Where a prefix ends. `step` takes a choice from a node.
    pub fn follow(
        &mut self,
        prefix: &[Choice],
        step: impl Fn(usize, Choice) -> Option<usize>,
    ) -> Option<usize> {
        let shared = shared_start(&self.choices, prefix);
        self.choices.truncate(shared);
        self.nodes.truncate(shared);
        let mut node = self.nodes.last().copied().unwrap_or(ROOT);
        for choice in &prefix[shared..] {
            node = step(node, *choice)?;
            self.choices.push(*choice);
            self.nodes.push(node);
        }
        Some(node)
    }
}
