//! The aspects of a set of vertices that ask whether a vertex has a chosen neighbour.

use super::decide::{Aspect, Step};
use crate::counting::fault::Result;
use crate::counting::graph::adjacency::Graph;
use crate::counting::graph::sweep::schedule::{Schedule, marks};
use crate::counting::graph::tally::{Bits, Field};

/// Each vertex ahead has a bit, for whether a neighbour behind is chosen.
struct Shadow {
    own: u128,
    /// The bits of its neighbours that are still to come.
    cast: u128,
}

impl Shadow {
    /// One for each stage.
    fn all(schedule: &Schedule, graph: &Graph, bits: &mut Bits) -> Result<Vec<Shadow>> {
        let marks = marks(&schedule.since_first_neighbour(graph), bits)?;
        let shadow = |(stage, vertex): (usize, &usize)| {
            let neighbours = graph.neighbours(*vertex).iter();
            let later = neighbours.filter(|other| schedule.stages[**other] > stage);
            Shadow {
                own: marks[*vertex],
                cast: later.map(|other| marks[*other]).sum(),
            }
        };
        Ok(schedule.letters.iter().enumerate().map(shadow).collect())
    }

    /// Whether the vertex has a chosen neighbour behind it.
    fn covers(&self, state: u128) -> bool {
        state & self.own != 0
    }

    fn after(&self, is_chosen: bool, state: u128) -> u128 {
        state & !self.own | if is_chosen { self.cast } else { 0 }
    }
}

struct Clash {
    shadow: Shadow,
    clashes: Field,
}

/// Tallies the chosen vertices that have a chosen neighbour behind them in `graph`.
pub(in crate::counting::graph::sweep) fn clashes(
    schedule: &Schedule,
    graph: &Graph,
    clashes: Field,
    bits: &mut Bits,
) -> Result<Box<dyn Aspect>> {
    let shadows = Shadow::all(schedule, graph, bits)?.into_iter();
    let steps: Vec<Clash> = shadows.map(|shadow| Clash { shadow, clashes }).collect();
    Ok(Box::new(steps))
}

impl Step for Clash {
    fn decide(&self, is_chosen: bool, state: u128) -> Option<u128> {
        let is_clash = is_chosen && self.shadow.covers(state);
        let state = self.shadow.after(is_chosen, state);
        self.clashes.add(state, is_clash.into())
    }
}

/// Besides the shadow, each vertex behind has a bit for whether it still needs a chosen neighbour.
struct Domination {
    shadow: Shadow,
    /// It is 0 if no neighbour is still to come.
    own: u128,
    /// The bits of its neighbours behind, and of those whose last neighbour it is.
    earlier: u128,
    leaving: u128,
    undominated: Field,
}

pub(in crate::counting::graph::sweep) fn domination(
    schedule: &Schedule,
    undominated: Field,
    bits: &mut Bits,
) -> Result<Box<dyn Aspect>> {
    let lifetimes = schedule.until_last_neighbour();
    let marks = marks(&lifetimes, bits)?;
    let mut steps = Vec::new();
    for (stage, shadow) in Shadow::all(schedule, &schedule.graph, bits)?
        .into_iter()
        .enumerate()
    {
        let vertex = schedule.letters[stage];
        let neighbours = schedule.graph.neighbours(vertex).iter().copied();
        let earlier = neighbours.filter(|other| schedule.stages[*other] < stage);
        let leaving = earlier
            .clone()
            .filter(|other| lifetimes[*other].end == stage);
        steps.push(Domination {
            shadow,
            own: marks[vertex],
            earlier: earlier.map(|other| marks[other]).sum(),
            leaving: leaving.map(|other| marks[other]).sum(),
            undominated,
        });
    }
    Ok(Box::new(steps))
}

impl Step for Domination {
    fn decide(&self, is_chosen: bool, before: u128) -> Option<u128> {
        let state = self.shadow.after(is_chosen, before);
        if is_chosen {
            return Some(state & !self.earlier);
        }
        let is_in_need = !self.shadow.covers(before);
        let lost = (state & self.leaving).count_ones() + u32::from(is_in_need && self.own == 0);
        let need = if is_in_need { self.own } else { 0 };
        self.undominated
            .add(state & !self.leaving | need, lost.into())
    }
}
