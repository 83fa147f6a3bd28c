//! Every step of a profile sweep, kept so that it can be counted again under other rules.
//!
//! Counts are kept from the start up to some level, and from the end down to one. A new rule spoils only those that
//! pass its stage, so rules that move along the board cost one stage each, and not a sweep.

use std::cell::RefCell;

use num_bigint::BigUint;

use super::profile::{Profile, Sizes};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Counts;

const TABLE: &str = "the table of profiles that finds a member by its place";

/// What a stage may do. Bit i stands for its ith item, and `SKIP` for taking none.
pub(super) type Allowed = u8;

pub(super) const SKIP: Allowed = 1 << 7;

struct Edge {
    from: u32,
    to: u32,
    branch: Allowed,
}

pub(super) struct Diagram {
    pub sizes: Sizes,
    edges: Vec<Vec<Edge>>,
    /// How many states each level has.
    widths: Vec<usize>,
    /// For the first levels, the ways to reach each state.
    from_start: Vec<Counts>,
    /// For the last levels, last first, the ways to finish from each state.
    to_end: Vec<Counts>,
    bytes: f64,
    last_change: usize,
}

impl Diagram {
    pub fn new(profile: &Profile, sizes: Sizes) -> Result<Diagram> {
        let (mut edges, mut widths, mut bytes, stage) =
            (Vec::new(), vec![1], 0.0, RefCell::new(Vec::new()));
        let branch = |item: Option<usize>| item.map_or(SKIP, |item| 1 << item);
        let edge = |item, from, to| {
            stage.borrow_mut().push(Edge {
                from,
                to,
                branch: branch(item),
            })
        };
        profile.sweep(sizes, edge, |width| {
            bytes += (stage.borrow().len() * size_of::<Edge>()) as f64;
            edges.push(stage.borrow_mut().drain(..).collect());
            widths.push(width);
            budget::reserve(bytes, TABLE)
        })?;
        let ones = |len: usize| {
            let mut ones = Counts::zeros(len);
            (0..len).for_each(|at| ones.add(at, &[1]));
            vec![ones]
        };
        let (from_start, to_end) = (ones(1), ones(widths[edges.len()]));
        Ok(Diagram {
            sizes,
            edges,
            widths,
            from_start,
            to_end,
            bytes,
            last_change: 0,
        })
    }

    /// Notes that what is allowed at a stage has changed.
    pub fn spoil(&mut self, stage: usize) {
        let kept = (
            self.from_start.len().min(stage + 1),
            self.to_end.len().min(self.edges.len() - stage),
        );
        let spoilt = self
            .from_start
            .drain(kept.0..)
            .chain(self.to_end.drain(kept.1..));
        self.bytes -= spoilt.map(|counts| counts.bytes()).sum::<f64>();
        self.last_change = stage;
    }

    pub fn count(&mut self, allowed: &[Allowed]) -> Result<BigUint> {
        let stages = self.edges.len();
        let (reached, finished) = (self.from_start.len() - 1, stages + 1 - self.to_end.len());
        let meeting = self.last_change.max(reached).min(finished);
        for stage in reached..meeting {
            let next = self.cross(stage, allowed, &self.from_start[stage], stage + 1, |edge| {
                (edge.from, edge.to)
            })?;
            self.bytes += next.bytes();
            self.from_start.push(next);
        }
        for stage in (meeting..finished).rev() {
            let next = self.cross(
                stage,
                allowed,
                &self.to_end[stages - stage - 1],
                stage,
                |edge| (edge.to, edge.from),
            )?;
            self.bytes += next.bytes();
            self.to_end.push(next);
        }
        let (before, after) = (&self.from_start[meeting], &self.to_end[stages - meeting]);
        let live = (0..self.widths[meeting])
            .filter(|state| !before.is_zero(*state) && !after.is_zero(*state));
        Ok(live.map(|state| before.get(state) * after.get(state)).sum())
    }

    /// Carries counts across a stage, in either direction, to `level`.
    fn cross(
        &self,
        stage: usize,
        allowed: &[Allowed],
        known: &Counts,
        level: usize,
        ends: impl Fn(&Edge) -> (u32, u32),
    ) -> Result<Counts> {
        budget::poll()?;
        budget::reserve(self.bytes, TABLE)?;
        let mut next = Counts::zeros(0);
        next.reset(self.widths[level], known);
        for (source, target) in self.edges[stage]
            .iter()
            .filter(|edge| edge.branch & allowed[stage] != 0)
            .map(ends)
        {
            next.add(target as usize, known.words(source as usize));
        }
        Ok(next)
    }
}
