//! A decision diagram: every step of a sweep, kept so that it can be counted again with some
//! branches closed.
//!
//! A member is a path through the levels. So at any one level, the count is the sum over its states
//! of the ways to reach a state times the ways to finish from it. The first are kept from the start
//! up to some level, and the second from the end down to one. A change at a stage spoils only the
//! counts that pass it, so changes that move along the sweep cost one stage each.

use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Counts;

pub(crate) struct Layers<Branch> {
    /// Stage i leads from level i to level i + 1.
    steps: Vec<Vec<Step<Branch>>>,
    /// How many states each level has.
    widths: Vec<usize>,
    /// For the first levels, the ways to reach each state.
    from_start: Vec<Counts>,
    /// For the last levels, last first, the ways to finish from each state.
    to_end: Vec<Counts>,
    /// The next change is likely to be near this stage.
    last_change: usize,
    /// The memory of the steps, and of the counts that have been worked out.
    bytes: f64,
    /// What it is called if it passes the limit on memory.
    name: &'static str,
}

/// A branch between two states, which are named by their places in their levels.
pub(crate) struct Step<Branch> {
    pub from: u32,
    pub to: u32,
    pub branch: Branch,
}

impl<Branch: Copy> Layers<Branch> {
    /// A path may end at any state of the last level, until `accept` says otherwise.
    pub fn new(steps: Vec<Vec<Step<Branch>>>, widths: Vec<usize>, name: &'static str) -> Self {
        let bytes_of_stage = |stage: &Vec<Step<Branch>>| size_of_val(stage.as_slice()) as f64;
        Layers {
            from_start: vec![ones_at(&vec![true; widths[0]])],
            to_end: vec![ones_at(&vec![true; widths[steps.len()]])],
            bytes: steps.iter().map(bytes_of_stage).sum(),
            last_change: 0,
            steps,
            widths,
            name,
        }
    }

    /// Says for each state of the last level whether the paths to it are counted.
    pub fn accept(&mut self, accepted: &[bool]) {
        self.keep_levels(self.from_start.len(), 1);
        self.to_end = vec![ones_at(accepted)];
    }

    /// Notes that other branches are now open at a stage, and drops the counts that pass it.
    pub fn spoil(&mut self, stage: usize) {
        self.keep_levels(stage + 1, self.steps.len() - stage);
        self.last_change = stage;
    }

    /// How many paths to an accepted end take only branches that are open at their stages.
    pub fn count(&mut self, is_open: impl Fn(usize, Branch) -> bool) -> Result<BigUint> {
        let last_reached = self.from_start.len() - 1;
        let first_finished = self.widths.len() - self.to_end.len();
        let meeting = self.last_change.max(last_reached).min(first_finished);
        self.ways_to_reach(meeting, &is_open)?;
        for stage in (meeting..first_finished).rev() {
            let known = self.ways_to_finish(stage + 1);
            let ways = self.across(stage, known, stage, &is_open, |step| (step.to, step.from))?;
            self.bytes += ways.bytes();
            self.to_end.push(ways);
        }
        let before = &self.from_start[meeting];
        let after = self.ways_to_finish(meeting);
        let is_live = |state: &usize| !before.is_zero(*state) && !after.is_zero(*state);
        let live = (0..self.widths[meeting]).filter(is_live);
        Ok(live.map(|state| before.get(state) * after.get(state)).sum())
    }

    /// How many paths of open branches lead to each state of a level.
    pub fn ways_to_reach(
        &mut self,
        level: usize,
        is_open: impl Fn(usize, Branch) -> bool,
    ) -> Result<&Counts> {
        for stage in self.from_start.len() - 1..level {
            let known = &self.from_start[stage];
            let ways = self.across(stage, known, stage + 1, &is_open, |step| {
                (step.from, step.to)
            })?;
            self.bytes += ways.bytes();
            self.from_start.push(ways);
        }
        Ok(&self.from_start[level])
    }

    fn ways_to_finish(&self, level: usize) -> &Counts {
        &self.to_end[self.steps.len() - level]
    }

    /// Carries counts over a stage to the level on its other side. `ends` gives the state that a
    /// step takes them from, and the one that it takes them to.
    fn across(
        &self,
        stage: usize,
        known: &Counts,
        level: usize,
        is_open: impl Fn(usize, Branch) -> bool,
        ends: impl Fn(&Step<Branch>) -> (u32, u32),
    ) -> Result<Counts> {
        budget::poll()?;
        budget::reserve(self.bytes, self.name)?;
        let mut ways = Counts::zeros(0);
        ways.reset(self.widths[level], known);
        for step in &self.steps[stage] {
            if is_open(stage, step.branch) {
                let (source, target) = ends(step);
                ways.add(target as usize, known.words(source as usize));
            }
        }
        Ok(ways)
    }

    /// Keeps the counts of at most so many levels at each end.
    fn keep_levels(&mut self, from_start: usize, to_end: usize) {
        for (levels, kept) in [
            (&mut self.from_start, from_start),
            (&mut self.to_end, to_end),
        ] {
            for counts in levels.drain(kept.min(levels.len())..) {
                self.bytes -= counts.bytes();
            }
        }
    }
}

fn ones_at(marks: &[bool]) -> Counts {
    let mut ones = Counts::zeros(0);
    for is_marked in marks {
        ones.push(&[u64::from(*is_marked)]);
    }
    ones
}
