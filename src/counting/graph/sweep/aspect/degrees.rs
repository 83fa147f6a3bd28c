//! Keeps as much of each vertex's degree so far as its future depends on.
//!
//! A vertex is an automaton that reads its own edges. It is minimised from the last edge back: two
//! degrees so far are one state if they lead to the same states with and without the next edge. So
//! a matching keeps one bit for a vertex, and so do even degrees. A degree that can no longer end
//! well is dropped at once.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::decide::Aspect;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::sweep::schedule::{Row, Schedule, Seating};
use crate::counting::graph::tally::{Bits, Field, Fields, Quantity};

/// The states that follow one, without and with an edge.
type Moves = [Option<u32>; 2];

struct Automaton {
    /// For each edge in turn, the moves from each state. The first state is 0.
    layers: Vec<Vec<Moves>>,
    /// For each state after the last edge, what it adds to the tallies.
    outcomes: Vec<Vec<(Field, u64)>>,
}

/// One end of a stage's edge.
struct End {
    automaton: Rc<Automaton>,
    /// How many edges of the vertex came before.
    layer: usize,
    /// A vertex with one edge has none.
    slot: Option<u32>,
}

struct Degrees {
    row: Row,
    ends: Vec<Vec<End>>,
}

/// `None` if no tally is about degrees.
pub(in crate::counting::graph::sweep) fn degrees(
    schedule: &Schedule,
    fields: &Fields,
    bits: &mut Bits,
) -> Result<Option<Box<dyn Aspect>>> {
    let mut named = Vec::new();
    for (quantity, _) in fields.iter() {
        if let Quantity::AtVertex { vertex, .. } = quantity {
            named.push(*vertex);
        }
    }
    if named.is_empty() {
        return Ok(None);
    }
    let stages_at = schedule.stages_of_edges();
    let lifetime = |(vertex, stages): (usize, &Vec<usize>)| -> Range<usize> {
        let is_watched = named.contains(&None) || named.contains(&Some(vertex));
        match stages[..] {
            [first, .., last] if is_watched => first..last + 1,
            _ => 0..0,
        }
    };
    let lifetimes: Vec<_> = stages_at.iter().enumerate().map(lifetime).collect();
    let seating = Seating::of(&lifetimes);
    let mut automata: FxHashMap<(usize, Option<usize>), Rc<Automaton>> = FxHashMap::default();
    let mut ends: Vec<Vec<End>> = schedule.letters.iter().map(|_| Vec::new()).collect();
    for (vertex, stages) in stages_at.iter().enumerate() {
        let kind = (
            stages.len(),
            named.contains(&Some(vertex)).then_some(vertex),
        );
        let automaton = match automata.get(&kind) {
            Some(known) => Rc::clone(known),
            None => Rc::new(Automaton::of(vertex, stages.len(), fields)?),
        };
        for (layer, stage) in stages.iter().enumerate() {
            ends[*stage].push(End {
                automaton: Rc::clone(&automaton),
                layer,
                slot: seating.slots[vertex],
            });
        }
        automata.insert(kind, automaton);
    }
    let layers = automata.values().flat_map(|automaton| &automaton.layers);
    let largest = layers.fold(0, |largest, layer| {
        largest.max(layer.len().saturating_sub(1))
    });
    let row = seating.row(largest as u64, bits)?;
    Ok(Some(Box::new(Degrees { row, ends })))
}

impl Automaton {
    /// It costs a step for each edge and each degree up to the highest that is allowed.
    fn of(vertex: usize, edges: usize, fields: &Fields) -> Result<Automaton> {
        let mut outcomes = IndexSet::new();
        let mut state_of = |degree| {
            let tallies = fields.add_at_vertex(0, vertex, degree)?;
            Some(outcomes.insert_full(tallies).0 as u32)
        };
        let mut states: Vec<Option<u32>> = (0..=edges).map(&mut state_of).collect();
        while states.pop_if(|state| state.is_none()).is_some() {}
        let mut layers = Vec::new();
        for taken in (0..edges).rev() {
            budget::poll()?;
            let mut layer: IndexSet<Moves> = IndexSet::new();
            let earlier_state = |degree: usize| {
                let moves = [states[degree], states.get(degree + 1).copied().flatten()];
                (moves != [None, None]).then(|| layer.insert_full(moves).0 as u32)
            };
            states = (0..states.len().min(taken + 1))
                .map(earlier_state)
                .collect();
            layers.push(layer.into_iter().collect());
        }
        layers.reverse();
        let amounts = |tallies: u128| {
            let amounts = fields.iter().map(|(_, field)| (field, field.read(tallies)));
            amounts.filter(|(_, amount)| *amount > 0).collect()
        };
        Ok(Automaton {
            layers,
            outcomes: outcomes.into_iter().map(amounts).collect(),
        })
    }
}

impl Aspect for Degrees {
    fn decide(&self, stage: usize, is_chosen: bool, mut state: u128) -> Option<u128> {
        for end in &self.ends[stage] {
            let Automaton { layers, outcomes } = &*end.automaton;
            let before = end.slot.map_or(0, |slot| self.row.get(state, slot));
            let mut after = layers[end.layer].get(before as usize)?[usize::from(is_chosen)]?;
            if end.layer + 1 == layers.len() {
                for (field, amount) in &outcomes[after as usize] {
                    state = field.add(state, *amount)?;
                }
                after = 0;
            }
            if let Some(slot) = end.slot {
                state ^= self.row.placed(slot, before ^ after);
            }
        }
        Some(state)
    }
}
