//! Keeps which vertices of the frontier are joined so far.
//!
//! A component is named by its *anchor*: the vertex of it that leaves the frontier last. So a
//! partition has just one spelling, a name never changes but by a merger, and a component is
//! finished when its anchor leaves. A cell holds the anchor's slot plus 1, or 0 if it is empty. To
//! find odd cycles it has one more bit, for whether the vertex is an odd way from its anchor.

use std::ops::Range;

use smallvec::SmallVec;

use super::decide::Aspect;
use crate::counting::fault::Result;
use crate::counting::graph::sweep::schedule::{Row, Schedule, Seating};
use crate::counting::graph::tally::{Bits, Decision, Field, Fields, Quantity, bits_for};

struct Components {
    row: Row,
    /// How many bits of a cell name the anchor.
    name_bits: u32,
    /// In every cell, the highest bit of the name, and its other bits.
    high_bits: u128,
    low_bits: u128,
    /// Whether the vertices are there whatever is chosen, as they are when edges are chosen.
    keeps_all: bool,
    steps: Vec<Step>,
    count: Option<Field>,
    cycles: Option<Field>,
    odd_cycles: Option<Field>,
}

/// It speaks of vertices by their slots.
#[derive(Clone, Default)]
struct Step {
    entering: SmallVec<[u32; 2]>,
    /// The pairs that are joined if the letter is chosen.
    joins: SmallVec<[(u32, u32); 2]>,
    leaving: SmallVec<[u32; 2]>,
    /// For each slot, the stage after which its vertex leaves.
    departures: Vec<usize>,
}

/// `None` if no tally is about components or cycles.
pub(in crate::counting::graph::sweep) fn components(
    schedule: &Schedule,
    decision: Decision,
    fields: &Fields,
    bits: &mut Bits,
) -> Result<Option<Box<dyn Aspect>>> {
    let count = fields.of(&Quantity::Components);
    let cycles = fields.of(&Quantity::SomeCycle);
    let odd_cycles = fields.of(&Quantity::SomeOddCycle);
    if count.or(cycles).or(odd_cycles).is_none() {
        return Ok(None);
    }
    let keeps_all = decision == Decision::Edges;
    let lifetimes = lifetimes(schedule, keeps_all);
    let seating = Seating::of(&lifetimes);
    let name_bits = bits_for(seating.needed.into()).max(1);
    let cell_bits = name_bits + u32::from(odd_cycles.is_some());
    let row = seating.row((1 << cell_bits) - 1, bits)?;
    let high_bit = 1 << (name_bits - 1);
    Ok(Some(Box::new(Components {
        row,
        name_bits,
        high_bits: row.filled(high_bit),
        low_bits: row.filled(high_bit - 1),
        keeps_all,
        steps: steps(schedule, keeps_all, &lifetimes, &seating),
        count,
        cycles,
        odd_cycles,
    })))
}

/// For each vertex, the stages from the first that meets it to the last.
fn lifetimes(schedule: &Schedule, is_of_edges: bool) -> Vec<Range<usize>> {
    if !is_of_edges {
        let stretches = schedule.until_last_neighbour().into_iter();
        return stretches.map(|it| it.start..it.end + 1).collect();
    }
    let lifetime = |stages: Vec<usize>| match stages.first().zip(stages.last()) {
        Some((first, last)) => *first..last + 1,
        None => 0..0,
    };
    schedule
        .stages_of_edges()
        .into_iter()
        .map(lifetime)
        .collect()
}

fn steps(
    schedule: &Schedule,
    is_of_edges: bool,
    lifetimes: &[Range<usize>],
    seating: &Seating,
) -> Vec<Step> {
    let mut steps = vec![Step::default(); schedule.letters.len()];
    let mut arrivals = vec![Vec::new(); steps.len()];
    for (lifetime, slot) in lifetimes.iter().zip(&seating.slots) {
        if let Some(slot) = *slot {
            steps[lifetime.start].entering.push(slot);
            steps[lifetime.end - 1].leaving.push(slot);
            arrivals[lifetime.start].push((slot, lifetime.end));
        }
    }
    for (edge, &(a, b)) in schedule.graph.edges().iter().enumerate() {
        let stage = if is_of_edges {
            schedule.stages[edge]
        } else {
            schedule.stages[a].max(schedule.stages[b])
        };
        steps[stage]
            .joins
            .extend(seating.slots[a].zip(seating.slots[b]));
    }
    let mut departures = vec![0; seating.needed as usize];
    for (step, arrivals) in steps.iter_mut().zip(arrivals) {
        for (slot, departure) in arrivals {
            departures[slot as usize] = departure;
        }
        step.departures = departures.clone();
    }
    steps
}

impl Aspect for Components {
    fn decide(&self, stage: usize, is_chosen: bool, mut state: u128) -> Option<u128> {
        let step = &self.steps[stage];
        if is_chosen || self.keeps_all {
            for &slot in &step.entering {
                state |= self.row.placed(slot, slot + 1);
            }
        }
        if is_chosen {
            for &(a, b) in &step.joins {
                state = self.join(step, state, a, b)?;
            }
        }
        for &slot in &step.leaving {
            let cell = self.row.get(state, slot);
            state ^= self.row.placed(slot, cell);
            if cell == slot + 1 {
                state = add_one(self.count, state)?;
            }
        }
        let has_open_component = state & (self.high_bits | self.low_bits) != 0;
        if has_open_component && self.count.is_some_and(|count| count.is_full(state)) {
            return None;
        }
        Some(state)
    }
}

impl Components {
    #[inline]
    fn join(&self, step: &Step, state: u128, a: u32, b: u32) -> Option<u128> {
        let cells = [a, b].map(|slot| self.row.get(state, slot));
        let [a, b] = cells.map(|cell| cell & ((1 << self.name_bits) - 1));
        let are_on_one_side = (cells[0] ^ cells[1]) >> self.name_bits == 0;
        if a == 0 || b == 0 {
            return Some(state);
        }
        if a == b {
            let odd_cycles = self.odd_cycles.filter(|_| are_on_one_side);
            return add_one(odd_cycles, add_one(self.cycles, state)?);
        }
        let departure = |name: u32| (step.departures[name as usize - 1], name);
        let absorbed = if departure(a) < departure(b) { a } else { b };
        let must_flip = self.odd_cycles.is_some() && are_on_one_side;
        let change = (a ^ b) | (u32::from(must_flip) << self.name_bits);
        Some(state ^ (self.cells_named(state, absorbed) * u128::from(change)))
    }

    /// The lowest bit of each cell that holds this name, found for all cells at once. Adding
    /// `low_bits` carries into the high bit of just those cells whose low bits are not all 0.
    #[inline]
    fn cells_named(&self, state: u128, name: u32) -> u128 {
        let to_lowest = self.name_bits - 1;
        let differences = state ^ ((self.high_bits >> to_lowest) * u128::from(name));
        let differs = ((differences & self.low_bits) + self.low_bits) | differences;
        (!differs & self.high_bits) >> to_lowest
    }
}

#[inline]
fn add_one(field: Option<Field>, state: u128) -> Option<u128> {
    field.map_or(Some(state), |field| field.add(state, 1))
}
