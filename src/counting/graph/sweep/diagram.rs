//! Every step of a sweep, kept so that it can be counted again with some decisions fixed.
//!
//! A member is a path through the levels. So at any one level, the count is the sum over its states
//! of the ways to reach a state times the ways to finish from it. Both are kept, and a change at a
//! stage spoils only those that pass it. Changes that move along the sweep cost one stage each.

use num_bigint::BigUint;

use super::stages::Stages;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::graph::level::Level;
use crate::counting::number::Counts;

/// A larger diagram is given up, and each count is then a sweep of its own.
const MOST_BYTES: f64 = 2.5e8;

pub(crate) struct Diagram {
    /// Stage i leads from level i to level i + 1.
    arcs: Vec<Vec<Arc>>,
    /// How many states each level has.
    widths: Vec<usize>,
    /// For each state of the last level, the value of each tally.
    pub ends: Vec<Vec<u64>>,
    fixed: Vec<Option<u32>>,
    /// For the first levels, the ways to reach each state.
    from_start: Vec<Counts>,
    /// For the last levels, last first, the ways to finish from each state.
    to_end: Vec<Counts>,
    /// The next change is likely to be near this stage.
    last_change: usize,
}

/// A branch between two states, which are named by their places in their levels.
struct Arc {
    from: u32,
    to: u32,
    branch: u32,
}

impl Diagram {
    /// Records a sweep in which each branch is one decision. No end is accepted yet.
    pub fn of(sweep: &impl Stages) -> Result<Diagram> {
        let mut level = sweep.start().map_or_else(Level::empty, Level::starting_at);
        let mut spare = Level::empty();
        let mut arcs = Vec::new();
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
                    of_stage.push(Arc { from, to, branch });
                });
                from += 1;
                words += ways.len();
            })?;
            of_stage.shrink_to_fit();
            bytes += (size_of_val(of_stage.as_slice()) + 2 * words * size_of::<u64>()) as f64;
            if bytes > most_bytes {
                return Err(Fault::outgrown());
            }
            arcs.push(of_stage);
            widths.push(level.len());
        }
        Ok(Diagram {
            fixed: vec![None; arcs.len()],
            from_start: vec![ones_at(&vec![true; widths[0]])],
            to_end: vec![Counts::zeros(level.len())],
            ends: level.totals().map(|(state, _)| sweep.read(state)).collect(),
            arcs,
            widths,
            last_change: 0,
        })
    }

    /// Says for each of the `ends` whether the paths to it are counted.
    pub fn accept(&mut self, accepted: &[bool]) {
        self.to_end = vec![ones_at(accepted)];
    }

    /// How many paths lead to each of the `ends`, with nothing fixed.
    pub fn ways_to_ends(&mut self) -> Result<Vec<BigUint>> {
        let stages = self.arcs.len();
        self.fix(&vec![None; stages]);
        self.count_forward_to(stages)?;
        let ways = &self.from_start[stages];
        Ok((0..self.ends.len()).map(|end| ways.get(end)).collect())
    }

    /// How many paths to an accepted end take the branch that is given for each stage, if any is.
    pub fn count(&mut self, fixed: &[Option<u32>]) -> Result<BigUint> {
        self.fix(fixed);
        let last_reached = self.from_start.len() - 1;
        let first_finished = self.widths.len() - self.to_end.len();
        let meeting = self.last_change.max(last_reached).min(first_finished);
        self.count_forward_to(meeting)?;
        self.count_backward_to(meeting)?;
        let before = &self.from_start[meeting];
        let after = &self.to_end[self.arcs.len() - meeting];
        let is_live = |state: &usize| !before.is_zero(*state) && !after.is_zero(*state);
        let live = (0..self.widths[meeting]).filter(is_live);
        Ok(live.map(|state| before.get(state) * after.get(state)).sum())
    }

    /// Drops the counts that pass a stage where something else was fixed.
    fn fix(&mut self, fixed: &[Option<u32>]) {
        for (stage, (old, new)) in self.fixed.iter_mut().zip(fixed).enumerate() {
            if old != new {
                *old = *new;
                self.from_start.truncate(stage + 1);
                self.to_end.truncate(self.arcs.len() - stage);
                self.last_change = stage;
            }
        }
    }

    fn count_forward_to(&mut self, level: usize) -> Result<()> {
        for stage in self.from_start.len() - 1..level {
            let known = &self.from_start[stage];
            let ways = self.across(stage, known, stage + 1, |arc| (arc.from, arc.to))?;
            self.from_start.push(ways);
        }
        Ok(())
    }

    fn count_backward_to(&mut self, level: usize) -> Result<()> {
        for stage in (level..self.widths.len() - self.to_end.len()).rev() {
            let known = &self.to_end[self.arcs.len() - stage - 1];
            let ways = self.across(stage, known, stage, |arc| (arc.to, arc.from))?;
            self.to_end.push(ways);
        }
        Ok(())
    }

    /// Carries counts over a stage to the level on its other side. `ends` gives the state that an
    /// arc takes them from, and the one that it takes them to.
    fn across(
        &self,
        stage: usize,
        known: &Counts,
        level: usize,
        ends: impl Fn(&Arc) -> (u32, u32),
    ) -> Result<Counts> {
        budget::poll()?;
        let mut ways = Counts::zeros(0);
        ways.reset(self.widths[level], known);
        for arc in &self.arcs[stage] {
            if self.fixed[stage].is_none_or(|branch| branch == arc.branch) {
                let (source, target) = ends(arc);
                ways.add(target as usize, known.words(source as usize));
            }
        }
        Ok(ways)
    }
}

fn ones_at(marks: &[bool]) -> Counts {
    let mut ones = Counts::zeros(0);
    for is_marked in marks {
        ones.push(&[u64::from(*is_marked)]);
    }
    ones
}
