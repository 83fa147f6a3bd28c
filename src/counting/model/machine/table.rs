//! Backwards: how many members follow from each state. Every answer is kept, so later prefixes cost little.
//!
//! The states that some starts lead to are first all found, level by level, and then counted from the far end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::automaton::{Automaton, Picked, State};
use super::row::{Factor, Row, Totals};
use super::{EDGE_WORK, ROW_WORK, effort, move_work, settle};
use crate::counting::budget;
use crate::counting::fault::{Cause, Fault, Result};
use crate::counting::model::{Edge, Model, Start};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) struct Table<K> {
    places: IndexMap<K, Place, FxBuildHasher>,
    /// The places that have states still to be explored, each with its level.
    waiting: BinaryHeap<Reverse<(i128, usize)>>,
    chain: Picked,
    arrived: Picked,
    spent: u64,
    pub bytes: usize,
}

/// What is known of one state of the model.
struct Place {
    row: Row,
    /// How many states of the row have been explored.
    explored: usize,
    /// Those that have been explored, and whose totals still lack what lies along the edges.
    open: Picked,
    /// With their ends numbered.
    edges: Option<Rc<[Edge<u32>]>>,
}

impl<K: Clone + Eq + Hash> Table<K> {
    pub fn new() -> Table<K> {
        let (places, waiting) = Default::default();
        Table {
            places,
            waiting,
            chain: Picked::new(),
            arrived: Picked::new(),
            spent: 0,
            bytes: 0,
        }
    }

    pub fn count<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        automaton: &mut Automaton,
        starts: Vec<Start<K>>,
        work: u64,
    ) -> Result<Option<BigUint>> {
        let allowed = work.saturating_add(self.spent + effort(model, automaton));
        let mut wanted = Vec::new();
        for Start { key, node, weight } in starts {
            let (place, state) = (self.number::<M>(key), automaton.state(node));
            self.arrived = vec![(0, state)];
            self.arrive(model, place, 0);
            wanted.push((place, self.places[place].row.place(state, 1), weight));
        }
        while let Some(Reverse((level, place))) = self.waiting.peek().copied() {
            if self.spent + effort(model, automaton) > allowed {
                return Ok(None);
            }
            self.waiting.pop();
            self.explore(model, automaton, place, level)
                .map_err(|fault| match fault.cause() {
                    // A signed model may meet an error on a path that stands for no member.
                    Cause::Undefined | Cause::Mistake if M::IS_SIGNED => Fault::outgrown(),
                    _ => fault,
                })?;
        }
        let mut total = Number::ZERO;
        for (place, at, weight) in wanted {
            self.solve(automaton, place)?;
            total = &total + &self.places[place].row.totals.get(at).times(&weight)?;
        }
        Ok(Some(total.to_natural().unwrap_or_default()))
    }

    fn number<M: Model>(&mut self, key: K) -> usize {
        let entry = self.places.entry(key);
        let at = entry.index();
        entry.or_insert_with(|| {
            self.bytes += 2 * size_of::<(K, Place)>();
            Place {
                row: Row::new(M::IS_SIGNED),
                explored: 0,
                open: Picked::new(),
                edges: None,
            }
        });
        at
    }

    /// Puts the states that have arrived in the row of a place. `depth` serves as its level if the model has none.
    fn arrive(&mut self, model: &impl Model<Key = K>, at: usize, depth: i128) {
        let Some((key, Place { row, explored, .. })) = self.places.get_index_mut(at) else {
            return;
        };
        let (before, was_waiting) = (row.bytes(), row.states.len() > *explored);
        for (_, state) in &self.arrived {
            row.place(*state, 1);
        }
        self.bytes += row.bytes() - before;
        if !was_waiting && row.states.len() > *explored {
            self.waiting
                .push(Reverse((model.level(key).unwrap_or(depth), at)));
        }
    }

    fn explore<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        automaton: &mut Automaton,
        at: usize,
        level: i128,
    ) -> Result<()> {
        let Some((key, Place { row, explored, .. })) = self.places.get_index_mut(at) else {
            return Ok(());
        };
        let mut open: Picked = (*explored as u32..)
            .zip(row.states[*explored..].iter().copied())
            .collect();
        *explored = row.states.len();
        self.spent += ROW_WORK + open.len() as u64;
        settle(
            model,
            automaton,
            key,
            &mut open,
            |automaton, (at, state), members| {
                if automaton.program.folds.finish(automaton.node(state))? == Some(Value::Bool(true))
                {
                    row.totals.add_number(at as usize, &Factor::of(members));
                }
                Ok(())
            },
        )?;
        if open.is_empty() {
            return Ok(());
        }
        for edge in self.edges(model, automaton, at)?.iter() {
            budget::poll()?;
            automaton.follow(edge, &open, &mut self.chain, &mut self.arrived);
            // The same moves are made again when the totals are added up.
            self.spent += EDGE_WORK + open.len() as u64 / 4 + self.arrived.len() as u64;
            edge.to
                .inspect(|to| self.arrive(model, *to as usize, level + 1));
        }
        self.bytes += open.len() * size_of::<(u32, State)>();
        self.places[at].open.append(&mut open);
        Ok(())
    }

    fn edges<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        automaton: &mut Automaton,
        at: usize,
    ) -> Result<Rc<[Edge<u32>]>> {
        let (key, place) = self.places.get_index(at).ok_or_else(Fault::outgrown)?;
        if let Some(known) = &place.edges {
            return Ok(known.clone());
        }
        let mut edges = Vec::new();
        model.expand(&mut automaton.program, key, &mut edges)?;
        self.bytes += edges.len() * size_of::<Edge<u32>>();
        let numbered = |Edge {
                            entry,
                            from,
                            then,
                            to,
                            weight,
                        }| {
            let to = Option::map(to, |key| self.number::<M>(key) as u32);
            Edge {
                entry,
                from,
                then,
                to,
                weight,
            }
        };
        let edges = edges.into_iter().map(numbered).collect();
        Ok(self.places[at].edges.insert(edges).clone())
    }

    /// Completes the totals of a place, after those of every place that it leads to.
    fn solve(&mut self, automaton: &mut Automaton, start: usize) -> Result<()> {
        let mut path = Vec::from_iter((!self.places[start].open.is_empty()).then_some((start, 0)));
        while let Some((at, seen)) = path.pop() {
            let edges = self.places[at].edges.clone().unwrap_or_default();
            let mut ends = (seen..)
                .zip(&edges[seen..])
                .filter_map(|(seen, edge)| Some((seen, edge.to? as usize)));
            match ends.find(|(_, to)| !self.places[*to].open.is_empty()) {
                Some((seen, to)) => path.extend([(at, seen + 1), (to, 0)]),
                None => self.add_up(automaton, at, &edges)?,
            }
        }
        Ok(())
    }

    fn add_up(&mut self, automaton: &mut Automaton, at: usize, edges: &[Edge<u32>]) -> Result<()> {
        let Place { row, open, .. } = &mut self.places[at];
        let (before, open) = (row.bytes(), std::mem::take(open));
        let mut totals = std::mem::replace(&mut row.totals, Totals::zeros(0, false));
        for edge in edges {
            budget::poll()?;
            automaton.follow(edge, &open, &mut self.chain, &mut self.arrived);
            let Some(to) = edge.to.filter(|_| !self.arrived.is_empty()) else {
                continue;
            };
            let (later, factor) = (&mut self.places[to as usize].row, Factor::of(&edge.weight));
            self.spent += self.arrived.len() as u64 * move_work(&later.totals, &factor);
            for (own, state) in &self.arrived {
                let from = later.place(*state, 1);
                totals.add(*own as usize, &later.totals, from, &factor);
            }
        }
        self.places[at].row.totals = totals;
        self.bytes = self.bytes + self.places[at].row.bytes() - before - size_of_val(&open[..]);
        // The counts grow wide only now, when it is too late for another model to take over.
        budget::reserve(self.bytes as f64, "the table of states for this condition")
    }
}
