//! A decision diagram: every step of a profile sweep, kept so that it can be counted again when
//! some branches are forbidden.
//!
//! A solution is a path through the levels. So at any one level, the count is the sum over its
//! states of the ways to reach a state times the ways to finish from it. The first are kept from
//! the start up to some level, and the second from the end down to one. A change at a stage spoils
//! only the counts that pass it, so changes that move along the board cost one stage each, and not
//! a sweep.

use num_bigint::BigUint;

use super::allowed::Allowed;
use super::profile::{Observer, Profile, Sizes};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Counts;

const TABLE: &str = "the table of profiles that finds a member by its place";

/// Stage i leads from level i to level i + 1.
pub(super) struct Diagram {
    pub sizes: Sizes,
    /// For each stage.
    edges: Vec<Vec<Edge>>,
    /// How many states each level has.
    widths: Vec<usize>,
    /// For the first levels, the ways to reach each state.
    from_start: Vec<Counts>,
    /// For the last levels, last first, the ways to finish from each state.
    to_end: Vec<Counts>,
    bytes: f64,
    /// The stage that changed last. The next change is likely to be near it.
    last_change: usize,
}

/// A branch between two states, which are named by their places in their levels.
struct Edge {
    from: u32,
    to: u32,
    branch: Allowed,
}

impl Diagram {
    pub fn new(profile: &Profile, sizes: Sizes) -> Result<Diagram> {
        let mut recorder = Recorder {
            edges: Vec::new(),
            current_stage: Vec::new(),
            widths: vec![1],
            bytes: 0.0,
        };
        profile.sweep(sizes, &mut recorder)?;
        let last_width = recorder.widths[recorder.edges.len()];
        Ok(Diagram {
            sizes,
            edges: recorder.edges,
            widths: recorder.widths,
            from_start: vec![ones(1)],
            to_end: vec![ones(last_width)],
            bytes: recorder.bytes,
            last_change: 0,
        })
    }

    /// Notes that what is allowed at a stage has changed, and drops the counts that pass it.
    pub fn spoil(&mut self, stage: usize) {
        let levels_before = self.from_start.len().min(stage + 1);
        let levels_after = self.to_end.len().min(self.edges.len() - stage);
        let spoilt = self.from_start.drain(levels_before..);
        for counts in spoilt.chain(self.to_end.drain(levels_after..)) {
            self.bytes -= counts.bytes();
        }
        self.last_change = stage;
    }

    /// How many solutions take only branches that are allowed at their stages.
    pub fn count(&mut self, allowed: &[Allowed]) -> Result<BigUint> {
        let last_reached = self.from_start.len() - 1;
        let first_finished = self.widths.len() - self.to_end.len();
        let meeting = self.last_change.max(last_reached).min(first_finished);
        for (stage, allowed) in (last_reached..meeting).zip(&allowed[last_reached..]) {
            self.count_forward(stage, *allowed)?;
        }
        for stage in (meeting..first_finished).rev() {
            self.count_backward(stage, allowed[stage])?;
        }
        let before = &self.from_start[meeting];
        let after = self.ways_to_finish(meeting);
        let is_live = |state: &usize| !before.is_zero(*state) && !after.is_zero(*state);
        let live = (0..self.widths[meeting]).filter(is_live);
        Ok(live.map(|state| before.get(state) * after.get(state)).sum())
    }

    fn ways_to_finish(&self, level: usize) -> &Counts {
        &self.to_end[self.edges.len() - level]
    }

    /// Finds the ways to reach the level after this stage.
    fn count_forward(&mut self, stage: usize, allowed: Allowed) -> Result<()> {
        let known = &self.from_start[stage];
        let mut ways = self.zeros(stage + 1, known)?;
        for edge in self.open_edges(stage, allowed) {
            ways.add(edge.to as usize, known.words(edge.from as usize));
        }
        self.bytes += ways.bytes();
        self.from_start.push(ways);
        Ok(())
    }

    /// Finds the ways to finish from the level before this stage.
    fn count_backward(&mut self, stage: usize, allowed: Allowed) -> Result<()> {
        let known = self.ways_to_finish(stage + 1);
        let mut ways = self.zeros(stage, known)?;
        for edge in self.open_edges(stage, allowed) {
            ways.add(edge.from as usize, known.words(edge.to as usize));
        }
        self.bytes += ways.bytes();
        self.to_end.push(ways);
        Ok(())
    }

    fn open_edges(&self, stage: usize, allowed: Allowed) -> impl Iterator<Item = &Edge> {
        let edges = self.edges[stage].iter();
        edges.filter(move |edge| edge.branch.meets(allowed))
    }

    /// A zero for each state of a level, wide enough for the counts of `source`.
    fn zeros(&self, level: usize, source: &Counts) -> Result<Counts> {
        budget::poll()?;
        budget::reserve(self.bytes, TABLE)?;
        let mut zeros = Counts::zeros(0);
        zeros.reset(self.widths[level], source);
        Ok(zeros)
    }
}

fn ones(states: usize) -> Counts {
    let mut ones = Counts::zeros(states);
    for state in 0..states {
        ones.add(state, &[1]);
    }
    ones
}

/// Writes down the edges of a sweep.
struct Recorder {
    edges: Vec<Vec<Edge>>,
    current_stage: Vec<Edge>,
    widths: Vec<usize>,
    bytes: f64,
}

impl Observer for Recorder {
    fn edge(&mut self, item: Option<usize>, from: u32, to: u32) {
        let branch = item.map_or(Allowed::NO_ITEM, Allowed::item);
        self.current_stage.push(Edge { from, to, branch });
    }

    fn level_done(&mut self, states: usize) -> Result<()> {
        self.bytes += size_of_val(self.current_stage.as_slice()) as f64;
        // The copy has no spare capacity, and the buffer serves the next stage.
        self.edges.push(self.current_stage.drain(..).collect());
        self.widths.push(states);
        budget::reserve(self.bytes, TABLE)
    }
}
