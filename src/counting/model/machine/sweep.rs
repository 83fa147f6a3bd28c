//! Forwards, level by level, adding up the weights that reach each state. Only the levels ahead are kept.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::mem::take;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::automaton::{Automaton, Picked, State};
use super::row::{Factor, Row, Totals};
use super::{EDGE_WORK, Moments, Outcome, ROW_WORK, effort, move_work};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::model::{Edge, Model};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) struct Sweep<K> {
    ahead: BTreeMap<i128, IndexMap<K, Row, FxBuildHasher>>,
    level: i128,
    current: indexmap::map::IntoIter<K, Row>,
    /// A turn can end in the middle of a row, which may be most of the work.
    underway: Option<Underway<K>>,
    finished: FxHashMap<State, [Number; 3]>,
    /// The totals of each state: its members, and then the sums of the known part of the key and of its square.
    powers: usize,
    is_signed: bool,
    /// Where sums are kept: what each state already knows of the key, to be taken out of it.
    detached: Vec<Option<Detached>>,
    chain: Picked,
    arrived: Picked,
    pub bytes: usize,
}

/// A row, its states that must go further, and the edges that they have yet to take, the next one last.
struct Underway<K> {
    row: Row,
    open: Picked,
    edges: Vec<Edge<K>>,
}

struct Detached {
    rest: State,
    /// The known part, twice that, and its square.
    known: Option<Box<[Factor; 3]>>,
}

impl<K: Clone + Eq + Hash> Sweep<K> {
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
            powers: 1 + moments as usize,
            is_signed: M::IS_SIGNED || moments != Moments::None,
            detached: Vec::new(),
            chain: Picked::new(),
            arrived: Picked::new(),
            bytes: 0,
        };
        let mut one = Totals::zeros(sweep.powers, sweep.is_signed);
        one.add_number(0, &Factor::of(&Number::ONE));
        for start in model.starts(&mut automaton.program, &[])? {
            sweep.arrived = vec![(0, automaton.state(start.node))];
            sweep.arrive(
                automaton,
                model.level(&start.key),
                start.key,
                &one,
                &Factor::of(&start.weight),
            );
        }
        Ok(sweep)
    }

    /// Adds a multiple of the totals that have arrived, each to its state, in the row of `key`.
    fn arrive(
        &mut self,
        automaton: &mut Automaton,
        level: Option<i128>,
        key: K,
        source: &Totals,
        factor: &Factor,
    ) {
        let row = self
            .ahead
            .entry(level.unwrap_or(self.level + 1))
            .or_default()
            .entry(key)
            .or_insert_with(|| {
                self.bytes += Self::ROW_BYTES;
                Row::new(self.is_signed)
            });
        self.bytes -= row.bytes();
        if self.powers == 1 {
            for (from, state) in &self.arrived {
                let at = row.place(*state, 1);
                row.totals.add(at, source, *from as usize, factor);
            }
        } else {
            let (powers, one) = (self.powers, Factor::of(&Number::ONE));
            let mut scaled = Totals::zeros(self.arrived.len() * powers, true);
            for (own, (from, state)) in (0..).step_by(powers).zip(&self.arrived) {
                (0..powers).for_each(|power| {
                    scaled.add(own + power, source, *from as usize * powers + power, factor)
                });
                let Detached { rest, known } = detach(&mut self.detached, automaton, *state);
                let at = row.place(*rest, powers) * powers;
                (0..powers)
                    .for_each(|power| row.totals.add(at + power, &scaled, own + power, &one));
                if let Some([known, twice, square]) = known.as_deref() {
                    row.totals.add(at + 1, &scaled, own, known);
                    if powers == 3 {
                        row.totals.add(at + 2, &scaled, own + 1, twice);
                        row.totals.add(at + 2, &scaled, own, square);
                    }
                }
            }
        }
        self.bytes += row.bytes();
    }

    pub fn resume(
        &mut self,
        model: &mut impl Model<Key = K>,
        automaton: &mut Automaton,
        work: u64,
    ) -> Result<Option<Vec<Outcome>>> {
        let (mut spent, allowed) = (0, work.saturating_add(effort(model, automaton)));
        let (mut open, mut edges) = (Picked::new(), Vec::new());
        while spent + effort(model, automaton) < allowed {
            if let Some(mut underway) = self.underway.take() {
                while let Some(edge) = underway.edges.pop() {
                    budget::poll()?;
                    spent += self.follow(model, automaton, &underway, edge);
                    if spent + effort(model, automaton) >= allowed {
                        self.underway = Some(underway);
                        return Ok(None);
                    }
                }
                (open, edges) = (underway.open, underway.edges);
            }
            let Some((key, row)) = self.current.next() else {
                let Some((level, rows)) = self.ahead.pop_first() else {
                    return self.outcomes(automaton).map(Some);
                };
                (self.level, self.current) = (level, rows.into_iter());
                continue;
            };
            self.bytes -= Self::ROW_BYTES + row.bytes();
            self.settle(model, automaton, &key, &row, &mut open)?;
            if !open.is_empty() {
                model.expand(&mut automaton.program, &key, &mut edges)?;
            }
            spent += ROW_WORK + row.states.len() as u64;
            edges.reverse();
            self.underway = Some(Underway {
                row,
                open: take(&mut open),
                edges: take(&mut edges),
            });
        }
        Ok(None)
    }

    /// Takes a row along one edge, and gives the work that it was.
    fn follow(
        &mut self,
        model: &impl Model<Key = K>,
        automaton: &mut Automaton,
        from: &Underway<K>,
        edge: Edge<K>,
    ) -> u64 {
        automaton.follow(&edge, &from.open, &mut self.chain, &mut self.arrived);
        let mut work = EDGE_WORK + from.open.len() as u64 / 4;
        if let Some(key) = edge.to.filter(|_| !self.arrived.is_empty()) {
            let factor = Factor::of(&edge.weight);
            work +=
                (self.arrived.len() * self.powers) as u64 * move_work(&from.row.totals, &factor);
            self.arrive(automaton, model.level(&key), key, &from.row.totals, &factor);
        }
        work
    }

    /// Counts the members that end here, and leaves in `open` the states that must go further.
    fn settle(
        &mut self,
        model: &mut impl Model<Key = K>,
        automaton: &mut Automaton,
        key: &K,
        row: &Row,
        open: &mut Picked,
    ) -> Result<()> {
        let powers = self.powers;
        let is_reached =
            |at: u32| (0..powers).any(|power| !row.totals.is_zero(at as usize * powers + power));
        open.clear();
        open.extend(
            (0..)
                .zip(row.states.iter().copied())
                .filter(|(at, _)| is_reached(*at)),
        );
        super::settle(model, automaton, key, open, |_, (at, state), members| {
            let sums = self.finished.entry(state).or_insert([Number::ZERO; 3]);
            for (power, sum) in sums.iter_mut().enumerate().take(powers) {
                *sum = &*sum
                    + &row
                        .totals
                        .get(at as usize * powers + power)
                        .times(members)?;
            }
            Ok(())
        })
    }

    fn outcomes(&mut self, automaton: &mut Automaton) -> Result<Vec<Outcome>> {
        // Weights with signs are added up first, so that a value or an error that no member has cancels out.
        let mut by_value: FxHashMap<Result<Option<Value>>, [Number; 3]> = FxHashMap::default();
        for (state, sums) in self.finished.drain() {
            budget::poll()?;
            let value = automaton.program.folds.finish(automaton.node(state));
            let totals = by_value.entry(value).or_insert([Number::ZERO; 3]);
            totals
                .iter_mut()
                .zip(&sums)
                .for_each(|(total, sum)| *total = &*total + sum);
        }
        let mut outcomes = Vec::new();
        for (value, sums) in by_value
            .into_iter()
            .filter(|(_, sums)| !sums.iter().all(Number::is_zero))
        {
            let [members, known_sum, known_squares] = sums;
            if let Some(value) = value? {
                outcomes.push(Outcome {
                    value,
                    members,
                    known_sum,
                    known_squares,
                });
            }
        }
        Ok(outcomes)
    }
}

fn detach<'a>(
    known: &'a mut Vec<Option<Detached>>,
    automaton: &mut Automaton,
    state: State,
) -> &'a Detached {
    if known.len() <= state.index() {
        known.resize_with(state.index() + 1, || None);
    }
    known[state.index()].get_or_insert_with(|| {
        let (part, rest) = automaton.program.folds.detach_known(automaton.node(state));
        let known = (!part.is_zero())
            .then(|| Box::new([&part, &(&part + &part), &(&part * &part)].map(Factor::of)));
        Detached {
            rest: automaton.state(rest),
            known,
        }
    })
}
