//! A model that fits, as the planner sees it.

use super::graph::Model;
use super::machine::{Machine, Running};
use crate::counting::automaton::Program;

/// A model and its condition, ready to run, with a guess at how many steps that takes.
pub(crate) struct Candidate {
    pub machine: Box<dyn Machine>,
    pub cost: f64,
}

impl Candidate {
    /// `cost` is the guess for a condition that keeps a single running total.
    pub(super) fn new(model: impl Model, program: Program, cost: f64) -> Candidate {
        Candidate {
            cost: cost * program.burden,
            machine: Box::new(Running::new(model, program)),
        }
    }
}

/// A guess at how many times more states a condition has if its counts of kinds all run at once
/// over so many entries.
pub(super) fn counter_states(program: &Program, entries: f64) -> f64 {
    const ENTRIES_PER_VALUE: f64 = 4.0;
    const MOST_COUNTERS: usize = 30;
    let values = (entries / ENTRIES_PER_VALUE).max(1.0);
    let extra_counters = program.counters.saturating_sub(1).min(MOST_COUNTERS);
    values.powi(extra_counters as i32)
}
