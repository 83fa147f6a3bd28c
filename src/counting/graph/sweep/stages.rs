//! What a sweep is: a first state, and for each stage the states that can follow one.

use crate::counting::budget;
use crate::counting::fault::{Cause, Fault, Result};
use crate::counting::graph::level::Level;
use crate::counting::graph::tally::Readings;

/// A sweep, or what came of it.
pub(crate) struct Planned<T> {
    /// The most vertices that are on the frontier at once, in the best order that was found.
    pub width: usize,
    /// `None` if a state has no room for that frontier.
    pub outcome: Option<T>,
}

impl<T> Planned<T> {
    /// If the states outgrow the memory, the error says how wide the graph is.
    pub fn run<U>(self, work: impl FnOnce(T) -> Result<U>) -> Result<Planned<U>> {
        let width = self.width;
        match self.outcome.map(work).transpose() {
            Ok(outcome) => Ok(Planned { width, outcome }),
            Err(fault) if fault.cause() == Cause::Limit && fault.message().contains("memory") => {
                Err(too_wide(width)
                    .with_help(format!("{}; raise it with --max-memory", fault.message())))
            }
            Err(fault) => Err(fault),
        }
    }
}

pub(crate) fn too_wide(width: usize) -> Fault {
    let message = format!(
        "this graph is too wide to sweep: its width is {width}, in the best order that was found"
    );
    let help = "the work grows exponentially with the width, which is how many vertices must be \
                kept in mind at once";
    Fault::limit(message).with_help(help)
}

pub(crate) struct Successor {
    pub state: u128,
    /// What was decided: 1 for a letter that is chosen and 0 for one that is not, or a colour.
    pub branch: u32,
    /// How many decisions it stands for.
    pub ways: u128,
}

pub(crate) trait Stages {
    fn stages(&self) -> usize;

    /// `None` if there are plainly no members.
    fn start(&self) -> Option<u128>;

    fn spread(&self, stage: usize, state: u128, take: impl FnMut(Successor));

    /// The value of each tally, in a state after the last stage.
    fn read(&self, state: u128) -> Vec<u64>;

    /// Runs the sweep. Where `fixed` has a branch for a stage, no other is taken there.
    fn readings(&self, fixed: &[Option<u32>]) -> Result<Readings> {
        let Some(start) = self.start() else {
            return Ok(Vec::new());
        };
        let mut level = Level::starting_at(start);
        let mut spare = Level::empty();
        for stage in 0..self.stages() {
            let done = stage as f64 / self.stages() as f64;
            budget::working_on("sweeping a frontier across the graph", Some(done));
            let only = fixed.get(stage).copied().flatten();
            level.advance(&mut spare, |state, ways, next_level| {
                self.spread(stage, state, |next| match next.ways {
                    _ if only.is_some_and(|branch| branch != next.branch) => {}
                    1 => _ = next_level.add(next.state, ways),
                    times => next_level.add_times(next.state, ways, times),
                });
            })?;
        }
        let readings = level.totals().map(|(state, ways)| (self.read(state), ways));
        Ok(readings.collect())
    }
}
