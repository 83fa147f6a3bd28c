//! When each letter is decided, and where in a state each thing is kept meanwhile.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::counting::fault::Result;
use crate::counting::graph::adjacency::Graph;
use crate::counting::graph::level::Slots;
use crate::counting::graph::tally::{Bits, bits_for};

pub(super) struct Schedule {
    pub graph: Arc<Graph>,
    /// The letter of each stage.
    pub letters: Vec<usize>,
    /// The stage of each letter.
    pub stages: Vec<usize>,
}

impl Schedule {
    /// The vertices, in this order.
    pub fn of_vertices(graph: Arc<Graph>, letters: Vec<usize>) -> Schedule {
        Schedule {
            graph,
            stages: inverse(&letters),
            letters,
        }
    }

    /// For each vertex in turn, its edges to the vertices after it.
    pub fn of_edges(graph: Arc<Graph>, vertices: &[usize]) -> Schedule {
        let places = inverse(vertices);
        let ends = |letter: &usize| {
            let (a, b) = graph.edges()[*letter];
            (places[a].min(places[b]), places[a].max(places[b]))
        };
        let letters = (0..graph.edges().len()).sorted_by_key(ends).collect();
        Schedule::of_vertices(graph, letters)
    }

    /// For each vertex, the stages of its edges, ascending.
    pub fn stages_of_edges(&self) -> Vec<Vec<usize>> {
        let mut stages = vec![Vec::new(); self.graph.order()];
        for (stage, letter) in self.letters.iter().enumerate() {
            let (a, b) = self.graph.edges()[*letter];
            stages[a].push(stage);
            stages[b].push(stage);
        }
        stages
    }

    /// For each vertex, the stages from its own up to that of its last neighbour.
    pub fn until_last_neighbour(&self) -> Vec<Range<usize>> {
        let stretch = |(vertex, own): (usize, &usize)| {
            let neighbours = self.graph.neighbours(vertex).iter();
            *own..neighbours.fold(*own, |last, other| last.max(self.stages[*other]))
        };
        self.stages.iter().enumerate().map(stretch).collect()
    }

    /// For each vertex, the stages from that of its first neighbour in `graph` up to its own.
    pub fn since_first_neighbour(&self, graph: &Graph) -> Vec<Range<usize>> {
        let stretch = |(vertex, own): (usize, &usize)| {
            let neighbours = graph.neighbours(vertex).iter();
            neighbours.fold(*own, |first, other| first.min(self.stages[*other]))..*own
        };
        self.stages.iter().enumerate().map(stretch).collect()
    }
}

/// For each number, its place in a permutation.
fn inverse(permutation: &[usize]) -> Vec<usize> {
    let mut places = vec![0; permutation.len()];
    for (place, number) in permutation.iter().enumerate() {
        places[*number] = place;
    }
    places
}

/// Slots for things that are each kept from one stage until another. One that is last read at a
/// stage may share with one that is first written there.
pub(super) struct Seating {
    /// For each thing, its slot, unless it is never kept.
    pub slots: Vec<Option<u32>>,
    pub needed: u32,
}

impl Seating {
    pub fn of(lifetimes: &[Range<usize>]) -> Seating {
        let kept = || lifetimes.iter().positions(|lifetime| !lifetime.is_empty());
        let leavers = kept().sorted_by_key(|thing| lifetimes[*thing].end);
        let mut leavers = leavers.peekable();
        let mut slots: Vec<Option<u32>> = vec![None; lifetimes.len()];
        let mut free = Slots::default();
        for thing in kept().sorted_by_key(|thing| lifetimes[*thing].start) {
            let has_left = |other: &usize| lifetimes[*other].end <= lifetimes[thing].start;
            while let Some(slot) = leavers.next_if(has_left).and_then(|other| slots[other]) {
                free.release(slot);
            }
            slots[thing] = Some(free.take());
        }
        Seating {
            slots,
            needed: free.needed,
        }
    }

    /// A cell in each slot, for the numbers up to `largest`.
    pub fn row(&self, largest: u64, bits: &mut Bits) -> Result<Row> {
        let width = bits_for(largest).max(1);
        Ok(Row {
            shift: bits.take(width as usize * self.needed as usize)?,
            width,
            cells: self.needed,
        })
    }
}

/// One bit for each thing, as a mask. It is 0 for one that is never kept.
pub(super) fn marks(lifetimes: &[Range<usize>], bits: &mut Bits) -> Result<Vec<u128>> {
    let seating = Seating::of(lifetimes);
    let row = seating.row(1, bits)?;
    let mark = |slot: &Option<u32>| slot.map_or(0, |slot| row.placed(slot, 1));
    Ok(seating.slots.iter().map(mark).collect())
}

/// Cells of one width, side by side in a state.
#[derive(Clone, Copy)]
pub(super) struct Row {
    shift: u32,
    pub width: u32,
    pub cells: u32,
}

impl Row {
    #[inline]
    pub fn get(self, state: u128, slot: u32) -> u32 {
        (state >> (self.shift + slot * self.width)) as u32 & self.largest()
    }

    #[inline]
    pub fn set(self, state: u128, slot: u32, value: u32) -> u128 {
        state & !self.placed(slot, self.largest()) | self.placed(slot, value)
    }

    /// The state that has this value in one cell, and nothing else.
    #[inline]
    pub fn placed(self, slot: u32, value: u32) -> u128 {
        u128::from(value) << (self.shift + slot * self.width)
    }

    /// The state that has this value in every cell.
    pub fn filled(self, value: u32) -> u128 {
        (0..self.cells).map(|slot| self.placed(slot, value)).sum()
    }

    #[inline]
    pub fn largest(self) -> u32 {
        u32::MAX >> (u32::BITS - self.width)
    }
}
