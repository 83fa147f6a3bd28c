//! Forwards, level by level, adding up the weights that reach each state. Levels rise along every
//! edge, so a row is complete when its turn comes, and only the levels ahead need be kept.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::automaton::{Automaton, Placed, State, Transit};
use super::moments::{Delivery, Detacher, Moments, Outcome};
use super::row::Row;
use super::settle::settle;
use super::totals::{Factor, Totals};
use super::work::{edge_work, effort, move_work, row_work};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::model::graph::{Edge, Model};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) struct Sweep<K> {
    /// The rows of each level still to come.
    ahead: BTreeMap<i128, IndexMap<K, Row, FxBuildHasher>>,
    level: i128,
    /// The rows of this level that have yet to be taken up.
    current: indexmap::map::IntoIter<K, Row>,
    /// A turn can end in the middle of a row, which may be most of the work.
    underway: Option<Underway<K>>,
    /// The members that have ended, by the state that they ended in.
    finished: FxHashMap<State, PowerSums>,
    /// How many totals each state has: its members, and then the sums of the known part of the key
    /// and of its square.
    powers: usize,
    is_signed: bool,
    /// The totals need be right only modulo this.
    modulus: Option<u64>,
    detacher: Detacher,
    transit: Transit,
    pub bytes: usize,
}

/// The sums of the powers 0, 1 and 2 of the known part of the key. Those that are not kept stay 0.
type PowerSums = [Number; 3];

const NO_MEMBERS: PowerSums = [Number::ZERO; 3];

/// A row that has been taken up.
struct Underway<K> {
    row: Row,
    /// Its states that must go further.
    open: Vec<Placed>,
    /// The edges that they have yet to take, the next one last.
    edges: Vec<Edge<K>>,
}

impl<K: Clone + Eq + Hash> Sweep<K> {
    /// Roughly the memory of an empty row, with its key and its share of the map.
    const ROW_BYTES: usize = 2 * size_of::<(K, Row)>() + 64;

    pub fn start<M: Model<Key = K>>(
        model: &mut M,
        automaton: &mut Automaton,
        moments: Moments,
    ) -> Result<Sweep<K>> {
        let mut sweep = Sweep {
            ahead: BTreeMap::new(),
            level: 0,
            current: Default::default(),
            underway: None,
            finished: FxHashMap::default(),
            powers: moments.powers(),
            is_signed: M::IS_SIGNED || moments.powers() > 1,
            modulus: match moments {
                Moments::Modulo(modulus) => Some(modulus),
                _ => None,
            },
            detacher: Detacher::default(),
            transit: Transit::default(),
            bytes: 0,
        };
        let mut one_member = Totals::zeros(sweep.powers, sweep.is_signed);
        one_member.add_number(0, &Factor::one());
        for start in model.starts(&mut automaton.program, &[])? {
            sweep.transit.arrived = vec![Placed::new(0, automaton.state(start.node))];
            let weight = Factor::of(&start.weight)?;
            sweep.arrive(model, automaton, start.key, &one_member, &weight)?;
        }
        Ok(sweep)
    }

    /// Goes on for about `work` steps, and gives the outcomes if that reaches the end.
    pub fn resume(
        &mut self,
        model: &mut impl Model<Key = K>,
        automaton: &mut Automaton,
        work: u64,
    ) -> Result<Option<Vec<Outcome>>> {
        let allowed = work.saturating_add(effort(model, automaton));
        let mut spent = 0;
        while spent + effort(model, automaton) < allowed {
            // The buffers of one row serve the next.
            let mut open = Vec::new();
            let mut edges = Vec::new();
            if let Some(mut underway) = self.underway.take() {
                while let Some(edge) = underway.edges.pop() {
                    budget::poll()?;
                    spent += self.follow(model, automaton, &underway, edge)?;
                    if spent + effort(model, automaton) >= allowed {
                        self.underway = Some(underway);
                        return Ok(None);
                    }
                }
                open = underway.open;
                edges = underway.edges;
            }
            let Some((key, row)) = self.next_row() else {
                return self.outcomes(automaton).map(Some);
            };
            self.finish_members(model, automaton, &key, &row, &mut open)?;
            if !open.is_empty() {
                model.expand(&mut automaton.program, &key, &mut edges)?;
            }
            edges.reverse();
            spent += row_work(row.states.len());
            self.underway = Some(Underway { row, open, edges });
        }
        Ok(None)
    }

    /// Takes out the next row of this level, or else the first of the next level.
    fn next_row(&mut self) -> Option<(K, Row)> {
        if self.current.len() == 0 {
            let (level, rows) = self.ahead.pop_first()?;
            self.level = level;
            self.current = rows.into_iter();
        }
        let (key, mut row) = self.current.next()?;
        self.bytes -= Self::ROW_BYTES + row.bytes();
        if let Some(modulus) = self.modulus {
            row.totals.reduce(modulus);
        }
        Some((key, row))
    }

    /// Takes a row along one edge, and gives the work that it was.
    fn follow(
        &mut self,
        model: &impl Model<Key = K>,
        automaton: &mut Automaton,
        from: &Underway<K>,
        edge: Edge<K>,
    ) -> Result<u64> {
        automaton.follow(&edge, &from.open, &mut self.transit);
        let mut work = edge_work(from.open.len());
        let moves = self.transit.arrived.len() * self.powers;
        if let Some(key) = edge.to
            && moves > 0
        {
            let factor = Factor::of(&edge.weight)?;
            work += moves as u64 * move_work(&from.row.totals, &factor);
            self.arrive(model, automaton, key, &from.row.totals, &factor)?;
        }
        Ok(work)
    }

    /// Adds the states that have arrived to the row of `key`, with a multiple of their totals.
    fn arrive(
        &mut self,
        model: &impl Model<Key = K>,
        automaton: &mut Automaton,
        key: K,
        source: &Totals,
        factor: &Factor,
    ) -> Result<()> {
        let level = model.level(&key).unwrap_or(self.level + 1);
        let rows = self.ahead.entry(level).or_default();
        let row = rows.entry(key).or_insert_with(|| {
            self.bytes += Self::ROW_BYTES;
            Row::new(self.is_signed)
        });
        let bytes_before = row.bytes();
        let states = &self.transit.arrived;
        if self.powers == 1 {
            for placed in states {
                let to = row.place(placed.state, 1);
                row.totals.add(to, source, placed.place(), factor);
            }
        } else {
            let delivery = Delivery {
                states,
                source,
                factor,
            };
            self.detacher
                .deliver(automaton, delivery, self.powers, row)?;
        }
        self.bytes = self.bytes + row.bytes() - bytes_before;
        Ok(())
    }

    /// Counts the members that end in a row, and leaves in `open` the states that must go further.
    fn finish_members(
        &mut self,
        model: &mut impl Model<Key = K>,
        automaton: &mut Automaton,
        key: &K,
        row: &Row,
        open: &mut Vec<Placed>,
    ) -> Result<()> {
        let powers = self.powers;
        let totals_of = |placed: &Placed| placed.place() * powers..(placed.place() + 1) * powers;
        // Weights with signs can cancel.
        let is_reached = |placed: &Placed| totals_of(placed).any(|at| !row.totals.is_zero(at));
        open.clear();
        open.extend(row.states_from(0).filter(is_reached));
        settle(model, automaton, key, open, |_, placed, members| {
            let sums = self.finished.entry(placed.state).or_insert(NO_MEMBERS);
            for (sum, at) in sums.iter_mut().zip(totals_of(&placed)) {
                *sum = &*sum + &row.totals.get(at).times(members)?;
            }
            Ok(())
        })
    }

    fn outcomes(&mut self, automaton: &mut Automaton) -> Result<Vec<Outcome>> {
        // Weights with signs are added up first, so that a value or an error that no member has
        // cancels out.
        let mut by_value: FxHashMap<Result<Option<Value>>, PowerSums> = FxHashMap::default();
        for (state, sums) in self.finished.drain() {
            budget::poll()?;
            let value = automaton.program.finish(automaton.node(state));
            let totals = by_value.entry(value).or_insert(NO_MEMBERS);
            for (total, sum) in totals.iter_mut().zip(&sums) {
                *total = &*total + sum;
            }
        }
        let mut outcomes = Vec::new();
        for (value, sums) in by_value {
            if sums.iter().all(Number::is_zero) {
                continue;
            }
            let Some(value) = value? else { continue };
            let [members, known_sum, known_squares] = sums;
            outcomes.push(Outcome {
                value,
                members,
                known_sum,
                known_squares,
            });
        }
        Ok(outcomes)
    }
}
