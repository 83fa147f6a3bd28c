//! `orders G`: the orders of a digraph's vertices that put each arc's tail before its head. They are
//! the linear extensions of a partial order.
//!
//! A choice is the number of a vertex, and a state has a bit for each vertex that has been placed.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::graph::DownSets;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree, state_after};
use crate::counting::value::{Collection, NamedGraph, Value};

const WORD_BITS: usize = i128::BITS as usize;

pub(crate) struct Extensions {
    pub named: NamedGraph,
    predecessors: Vec<Vec<usize>>,
    /// Then there are no orders.
    has_cycle: bool,
}

impl Extensions {
    pub fn new(named: NamedGraph) -> Extensions {
        Extensions {
            predecessors: named.graph.reversed().successors(),
            has_cycle: named.graph.has_directed_cycle(),
            named,
        }
    }

    fn order(&self) -> usize {
        self.predecessors.len()
    }
}

fn is_placed(state: &State, vertex: usize) -> bool {
    (state[vertex / WORD_BITS] >> (vertex % WORD_BITS)) & 1 == 1
}

impl Tree for Extensions {
    fn root(&self) -> State {
        smallvec![0; self.order().div_ceil(WORD_BITS)]
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        if self.has_cycle {
            return Ok(None);
        }
        let is_ready = |vertex: usize| {
            let mut before = self.predecessors[vertex].iter();
            !is_placed(state, vertex) && before.all(|other| is_placed(state, *other))
        };
        Ok((from.max(0)..self.order() as Choice).find(|vertex| is_ready(*vertex as usize)))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let vertex = choice as usize;
        state[vertex / WORD_BITS] |= 1 << (vertex % WORD_BITS);
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let placed: usize = state.iter().map(|word| word.count_ones() as usize).sum();
        placed == self.order()
    }
}

impl Members for Extensions {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.named.vertices.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let vertices = &self.named.vertices;
        Ok(entries
            .iter()
            .map(|entry| vertices.letter_of(entry))
            .collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.named.vertices.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        Facts {
            size: Some(self.order()),
            longest: Some(self.order()),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        let graph = &self.named.graph;
        Ok(format!(
            "orders of the vertices of {graph}, each arc's tail before its head"
        ))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(self.named.vertices.clone())
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(ExtensionCounter {
            down_sets: DownSets::of(&self.named.graph),
            family: self,
        })))
    }
}

struct ExtensionCounter {
    family: Arc<Extensions>,
    down_sets: DownSets,
}

impl Counter for ExtensionCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if self.family.has_cycle {
            return Ok(BigUint::ZERO);
        }
        let state = state_after(&*self.family, prefix)?;
        let left = (0..self.family.order()).filter(|vertex| !is_placed(&state, *vertex));
        self.down_sets.orders(&left.collect_vec())
    }
}
