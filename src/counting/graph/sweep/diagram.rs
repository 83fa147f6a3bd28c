//! Records a sweep as a decision diagram, so that it can be counted again with some decisions fixed.

use num_bigint::BigUint;

use super::stages::Stages;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::graph::layers::{Layers, Step};
use crate::counting::graph::level::Level;

/// A larger diagram is given up, and each count is then a sweep of its own.
const MOST_BYTES: f64 = 2.5e8;

pub(crate) struct Diagram {
    layers: Layers<u32>,
    /// For each state of the last level, the value of each tally.
    pub ends: Vec<Vec<u64>>,
    /// For each stage, the branch that must be taken, if one must.
    fixed: Vec<Option<u32>>,
}

impl Diagram {
    /// Records a sweep in which each branch is one decision.
    pub fn of(sweep: &impl Stages) -> Result<Diagram> {
        let mut level = sweep.start().map_or_else(Level::empty, Level::starting_at);
        let mut spare = Level::empty();
        let mut steps = Vec::new();
        let mut widths = vec![level.len()];
        let most_bytes = MOST_BYTES.min(budget::caps().memory_bytes as f64 / 4.0);
        let mut bytes = 0.0;
        for stage in 0..sweep.stages() {
            let mut of_stage = Vec::new();
            let mut from = 0;
            let mut words = 0;
            level.advance(&mut spare, |state, ways, next_level| {
                sweep.spread(stage, state, |next| {
                    let to = next_level.add(next.state, ways);
                    let branch = next.branch;
                    of_stage.push(Step { from, to, branch });
                });
                from += 1;
                words += ways.len();
            })?;
            of_stage.shrink_to_fit();
            bytes += (size_of_val(of_stage.as_slice()) + 2 * words * size_of::<u64>()) as f64;
            if bytes > most_bytes {
                return Err(Fault::outgrown());
            }
            steps.push(of_stage);
            widths.push(level.len());
        }
        Ok(Diagram {
            fixed: vec![None; steps.len()],
            ends: level.totals().map(|(state, _)| sweep.read(state)).collect(),
            layers: Layers::new(steps, widths, "the diagram of this graph's sweep"),
        })
    }

    /// Says for each of the `ends` whether the paths to it are counted.
    pub fn accept(&mut self, accepted: &[bool]) {
        self.layers.accept(accepted);
    }

    /// How many paths lead to each of the `ends`, with nothing fixed.
    pub fn ways_to_ends(&mut self) -> Result<Vec<BigUint>> {
        let stages = self.fixed.len();
        self.fix(&vec![None; stages]);
        let ways = self.layers.ways_to_reach(stages, |_, _| true)?;
        Ok((0..self.ends.len()).map(|end| ways.get(end)).collect())
    }

    /// How many paths to an accepted end take the branch that is given for each stage, if any is.
    pub fn count(&mut self, fixed: &[Option<u32>]) -> Result<BigUint> {
        self.fix(fixed);
        let is_open = |stage: usize, branch| self.fixed[stage].is_none_or(|only| only == branch);
        self.layers.count(is_open)
    }

    /// Drops the counts that pass a stage where something else was fixed.
    fn fix(&mut self, fixed: &[Option<u32>]) {
        for (stage, (old, new)) in self.fixed.iter_mut().zip(fixed).enumerate() {
            if old != new {
                *old = *new;
                self.layers.spoil(stage);
            }
        }
    }
}
