//! Backwards: how many members follow from each state, by dynamic programming. Every answer is
//! kept, so later prefixes cost only the states that are new.
//!
//! The states that some starts lead to are first all found, level by level, and then counted from
//! the far end: the members that end in a state, plus the weighted counts along its edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::automaton::{Automaton, Placed, Transit};
use super::row::Row;
use super::settle::settle;
use super::totals::{Factor, Totals};
use super::work::{edge_work, effort, move_work, row_work};
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::model::graph::{Edge, Model, Start};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) struct Table<K> {
    /// A vertex is known by its index here.
    vertices: IndexMap<K, Vertex, FxBuildHasher>,
    /// The vertices that have states still to be explored, the lowest level first.
    waiting: BinaryHeap<Reverse<Waiting>>,
    transit: Transit,
    spent: u64,
    pub bytes: usize,
}

/// What is known of one state of the model.
struct Vertex {
    row: Row,
    /// How many states of the row have been explored.
    explored: usize,
    /// Those that have been explored, and whose totals still lack what lies along the edges.
    open: Vec<Placed>,
    /// Each leads to the index of a vertex.
    edges: Option<Rc<[Edge<u32>]>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    level: i128,
    vertex: usize,
}

/// A total that the count needs, and its weight there.
struct Wanted {
    vertex: usize,
    place: usize,
    weight: Number,
}

const VERTEX_EXISTS: &str = "a numbered state is in the table";

impl<K: Clone + Eq + Hash> Table<K> {
    pub fn new() -> Table<K> {
        Table {
            vertices: IndexMap::default(),
            waiting: BinaryHeap::new(),
            transit: Transit::default(),
            spent: 0,
            bytes: 0,
        }
    }

    /// The members that follow from some starts, unless that takes more than about `work` steps.
    pub fn count<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        automaton: &mut Automaton,
        starts: Vec<Start<K>>,
        work: u64,
    ) -> Result<Option<BigUint>> {
        let allowed = work.saturating_add(self.spent + effort(model, automaton));
        let mut wanted = Vec::new();
        for start in starts {
            wanted.push(self.enter(model, automaton, start)?);
        }
        while let Some(Reverse(next)) = self.waiting.peek().copied() {
            if self.spent + effort(model, automaton) > allowed {
                return Ok(None);
            }
            self.waiting.pop();
            self.explore(model, automaton, next)
                .map_err(unless_spurious::<M>)?;
        }
        let mut total = Number::ZERO;
        for Wanted {
            vertex,
            place,
            weight,
        } in wanted
        {
            self.solve(automaton, vertex)?;
            let members = self.vertices[vertex].row.totals.get(place);
            total = &total + &members.times(&weight)?;
        }
        let total = total.to_natural().or_internal("a count is not negative")?;
        Ok(Some(total))
    }

    /// Puts a start in the table.
    fn enter<M: Model<Key = K>>(
        &mut self,
        model: &M,
        automaton: &mut Automaton,
        start: Start<K>,
    ) -> Result<Wanted> {
        let vertex = self.vertex_of(start.key, M::IS_SIGNED);
        let state = automaton.state(start.node);
        self.transit.arrived = vec![Placed::new(0, state)];
        self.arrive(model, vertex, 0)?;
        let place = self.vertices[vertex].row.place(state, 1);
        Ok(Wanted {
            vertex,
            place,
            weight: start.weight,
        })
    }

    /// The index of a state of the model, which is added if it is new.
    fn vertex_of(&mut self, key: K, is_signed: bool) -> usize {
        let entry = self.vertices.entry(key);
        let index = entry.index();
        entry.or_insert_with(|| {
            self.bytes += 2 * size_of::<(K, Vertex)>();
            Vertex::new(is_signed)
        });
        index
    }

    /// Puts the states that have arrived in the row of a vertex. `depth` serves as its level if the
    /// model has none.
    fn arrive(&mut self, model: &impl Model<Key = K>, vertex: usize, depth: i128) -> Result<()> {
        let found = self.vertices.get_index_mut(vertex);
        let (key, Vertex { row, explored, .. }) = found.or_internal(VERTEX_EXISTS)?;
        let bytes_before = row.bytes();
        let was_waiting = row.states.len() > *explored;
        for placed in &self.transit.arrived {
            row.place(placed.state, 1);
        }
        self.bytes += row.bytes() - bytes_before;
        if !was_waiting && row.states.len() > *explored {
            let level = model.level(key).unwrap_or(depth);
            self.waiting.push(Reverse(Waiting { level, vertex }));
        }
        Ok(())
    }

    /// Finds the states that the unexplored states of a vertex lead to.
    fn explore<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        automaton: &mut Automaton,
        next: Waiting,
    ) -> Result<()> {
        let mut open = self.finish_members(model, automaton, next.vertex)?;
        if open.is_empty() {
            return Ok(());
        }
        for edge in self.edges(model, automaton, next.vertex)?.iter() {
            budget::poll()?;
            automaton.follow(edge, &open, &mut self.transit);
            // The same moves are made again when the totals are added up.
            self.spent += edge_work(open.len()) + self.transit.arrived.len() as u64;
            if let Some(to) = edge.to {
                self.arrive(model, to as usize, next.level + 1)?;
            }
        }
        self.bytes += size_of_val(&open[..]);
        self.vertices[next.vertex].open.append(&mut open);
        Ok(())
    }

    /// Counts the members that end in the unexplored states of a vertex and meet the condition, and
    /// gives the states that must go further.
    fn finish_members(
        &mut self,
        model: &mut impl Model<Key = K>,
        automaton: &mut Automaton,
        vertex: usize,
    ) -> Result<Vec<Placed>> {
        let found = self.vertices.get_index_mut(vertex);
        let (key, Vertex { row, explored, .. }) = found.or_internal(VERTEX_EXISTS)?;
        let mut open: Vec<Placed> = row.states_from(*explored).collect();
        *explored = row.states.len();
        self.spent += row_work(open.len());
        settle(
            model,
            automaton,
            key,
            &mut open,
            |automaton, placed, members| {
                let node = automaton.node(placed.state);
                if automaton.program.finish(node)? == Some(Value::Bool(true)) {
                    row.totals.add_number(placed.place(), &Factor::of(members)?);
                }
                Ok(())
            },
        )?;
        Ok(open)
    }

    /// The edges of a vertex, for which the model is asked only once.
    fn edges<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        automaton: &mut Automaton,
        vertex: usize,
    ) -> Result<Rc<[Edge<u32>]>> {
        let (key, known) = self.vertices.get_index(vertex).or_internal(VERTEX_EXISTS)?;
        if let Some(edges) = &known.edges {
            return Ok(edges.clone());
        }
        let mut edges = Vec::new();
        model.expand(&mut automaton.program, key, &mut edges)?;
        self.bytes += edges.len() * size_of::<Edge<u32>>();
        let numbered = edges
            .into_iter()
            .map(|edge| self.numbered(edge, M::IS_SIGNED));
        let edges: Rc<[Edge<u32>]> = numbered.collect();
        self.vertices[vertex].edges = Some(edges.clone());
        Ok(edges)
    }

    /// The same edge, leading to the index of its end.
    fn numbered(&mut self, edge: Edge<K>, is_signed: bool) -> Edge<u32> {
        Edge {
            to: edge.to.map(|key| self.vertex_of(key, is_signed) as u32),
            entry: edge.entry,
            from: edge.from,
            then: edge.then,
            weight: edge.weight,
        }
    }

    /// Completes the totals of a vertex, after those of every vertex that it leads to. It is a
    /// depth-first search with its own stack, as a path can be very long.
    fn solve(&mut self, automaton: &mut Automaton, start: usize) -> Result<()> {
        if self.is_solved(start) {
            return Ok(());
        }
        // Each vertex on the way, with how many of its edges have been seen to.
        let mut path = vec![(start, 0)];
        while let Some((vertex, seen)) = path.pop() {
            let edges = self.vertices[vertex].edges.clone();
            let edges = edges.or_internal("an explored state has its edges")?;
            match self.first_unsolved(&edges[seen..]) {
                Some((skipped, end)) => path.extend([(vertex, seen + skipped + 1), (end, 0)]),
                None => self.add_up(automaton, vertex, &edges)?,
            }
        }
        Ok(())
    }

    fn is_solved(&self, vertex: usize) -> bool {
        self.vertices[vertex].open.is_empty()
    }

    /// The place of the first edge that leads to a vertex not yet solved, and that vertex.
    fn first_unsolved(&self, edges: &[Edge<u32>]) -> Option<(usize, usize)> {
        let places = edges.iter().enumerate();
        let mut ends = places.filter_map(|(at, edge)| Some((at, edge.to? as usize)));
        ends.find(|(_, end)| !self.is_solved(*end))
    }

    /// Adds to the open states of a vertex the members that lie along its edges.
    fn add_up(
        &mut self,
        automaton: &mut Automaton,
        vertex: usize,
        edges: &[Edge<u32>],
    ) -> Result<()> {
        let Vertex { row, open, .. } = &mut self.vertices[vertex];
        let open = std::mem::take(open);
        let bytes_before = row.bytes() + size_of_val(&open[..]);
        let mut totals = std::mem::replace(&mut row.totals, Totals::zeros(0, false));
        for edge in edges {
            budget::poll()?;
            automaton.follow(edge, &open, &mut self.transit);
            let arrived = &self.transit.arrived;
            let Some(to) = edge.to.filter(|_| !arrived.is_empty()) else {
                continue;
            };
            let later = &mut self.vertices[to as usize].row;
            let factor = Factor::of(&edge.weight)?;
            self.spent += arrived.len() as u64 * move_work(&later.totals, &factor);
            for placed in arrived {
                let from = later.place(placed.state, 1);
                totals.add(placed.place(), &later.totals, from, &factor);
            }
        }
        let row = &mut self.vertices[vertex].row;
        row.totals = totals;
        self.bytes = self.bytes + row.bytes() - bytes_before;
        // The counts grow wide only now, when it is too late for another model to take over.
        budget::reserve(self.bytes as f64, "the table of states for this condition")
    }
}

impl Vertex {
    fn new(is_signed: bool) -> Vertex {
        Vertex {
            row: Row::new(is_signed),
            explored: 0,
            open: Vec::new(),
            edges: None,
        }
    }
}

/// A signed model may meet an error on a path that stands for no member, so it gives up instead.
fn unless_spurious<M: Model>(fault: Fault) -> Fault {
    if M::IS_SIGNED {
        fault.or_outgrown()
    } else {
        fault
    }
}
