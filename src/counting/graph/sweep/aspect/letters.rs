//! The aspects that go by the letters alone: amounts to add, letters that must agree, and edges
//! that form triangles.

use std::ops::Range;

use super::decide::{Aspect, Step};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::sets::Sets;
use crate::counting::graph::sweep::schedule::{Schedule, marks};
use crate::counting::graph::tally::{Bits, Field, Fields, Quantity};

/// What is added to some tallies if the letter is left, and if it is chosen.
#[derive(Clone, Default)]
struct Sums([Vec<(Field, u64)>; 2]);

pub(in crate::counting::graph::sweep) fn sums(
    schedule: &Schedule,
    fields: &Fields,
) -> Box<dyn Aspect> {
    let mut steps = vec![Sums::default(); schedule.letters.len()];
    for (quantity, field) in fields.iter() {
        if let Quantity::Size = quantity {
            steps.iter_mut().for_each(|step| step.0[1].push((field, 1)));
        } else if let Quantity::Letters(amounts) = quantity {
            for it in amounts {
                let step = &mut steps[schedule.stages[it.letter]];
                step.0[usize::from(it.if_chosen)].push((field, it.amount));
            }
        }
    }
    Box::new(steps)
}

impl Step for Sums {
    fn decide(&self, is_chosen: bool, state: u128) -> Option<u128> {
        let mut amounts = self.0[usize::from(is_chosen)].iter();
        amounts.try_fold(state, |state, (field, amount)| field.add(state, *amount))
    }
}

/// Each cycle of a permutation has a bit, for how its last letter so far was decided.
struct Tie {
    mark: u128,
    is_first: bool,
    is_last: bool,
    mismatches: Field,
}

pub(in crate::counting::graph::sweep) fn ties(
    schedule: &Schedule,
    images: &[usize],
    mismatches: Field,
    bits: &mut Bits,
) -> Result<Box<dyn Aspect>> {
    let mut cycles = Sets::new(images.len());
    for (letter, image) in images.iter().enumerate() {
        cycles.join(schedule.stages[letter], schedule.stages[*image]);
    }
    let cycle_at = cycles.numbered();
    let mut lifetimes: Vec<Range<usize>> = Vec::new();
    for (stage, cycle) in cycle_at.iter().enumerate() {
        match lifetimes.get_mut(*cycle) {
            Some(lifetime) => lifetime.end = stage,
            None => lifetimes.push(stage..stage),
        }
    }
    let marks = marks(&lifetimes, bits)?;
    let step = |(stage, cycle): (usize, usize)| Tie {
        mark: marks[cycle],
        is_first: lifetimes[cycle].start == stage,
        is_last: lifetimes[cycle].end == stage,
        mismatches,
    };
    let steps: Vec<Tie> = cycle_at.into_iter().enumerate().map(step).collect();
    Ok(Box::new(steps))
}

impl Step for Tie {
    fn decide(&self, is_chosen: bool, state: u128) -> Option<u128> {
        let differs = !self.is_first && is_chosen != (state & self.mark != 0);
        let kept = if is_chosen && !self.is_last {
            self.mark
        } else {
            0
        };
        self.mismatches
            .add(state & !self.mark | kept, differs.into())
    }
}

/// An edge has a bit until the last of its triangles is settled.
struct Triangles {
    /// For each triangle that this edge completes, the bits of the other two.
    completed: Vec<u128>,
    leaving: u128,
    own: u128,
    count: Field,
}

pub(in crate::counting::graph::sweep) fn triangles(
    schedule: &Schedule,
    count: Field,
    bits: &mut Bits,
) -> Result<Box<dyn Aspect>> {
    let in_stages = |edges: [usize; 3]| {
        let mut stages = edges.map(|edge| schedule.stages[edge]);
        stages.sort_unstable();
        stages
    };
    let mut lifetimes: Vec<_> = (0..schedule.letters.len()).map(|at| at..at).collect();
    for [first, second, last] in schedule.graph.triangles().map(in_stages) {
        budget::poll()?;
        for stage in [first, second] {
            lifetimes[stage].end = last.max(lifetimes[stage].end);
        }
    }
    let marks = marks(&lifetimes, bits)?;
    let step = |own: &u128| Triangles {
        completed: Vec::new(),
        leaving: 0,
        own: *own,
        count,
    };
    let mut steps: Vec<Triangles> = marks.iter().map(step).collect();
    for (lifetime, mark) in lifetimes.iter().zip(&marks) {
        steps[lifetime.end].leaving |= mark;
    }
    for [first, second, last] in schedule.graph.triangles().map(in_stages) {
        steps[last].completed.push(marks[first] | marks[second]);
    }
    Ok(Box::new(steps))
}

impl Step for Triangles {
    fn decide(&self, is_chosen: bool, state: u128) -> Option<u128> {
        let cleared = state & !self.leaving;
        if !is_chosen {
            return Some(cleared);
        }
        let whole = self
            .completed
            .iter()
            .filter(|sides| state & **sides == **sides);
        self.count.add(cleared | self.own, whole.count() as u64)
    }
}
