//! Counts walks through a chart by the transfer-matrix method, back from the end.
//!
//! Row k has the ways to finish from each node with k edges left. It follows from row k - 1 by one
//! addition for each edge, so a count costs the walk's length times the chart's edges.
//!
//! A descent needs the rows in the opposite order to that in which they are found. If they do not
//! all fit, it keeps one in every √length as a checkpoint, and works out the stretch after a
//! checkpoint again when it gets there. That doubles the time, for 2√length rows of memory.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigUint;

use super::chart::ROOT;
use super::trail::Trail;
use super::walks::{Position, Walks};
use crate::counting::budget;
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::Counts;
use crate::counting::tree::{Choice, Counter};

/// Walks that can go round in circles are counted move by move, and no further than this.
const MOST_MOVES: u64 = 1_000_000;

/// Every row is kept as a checkpoint while they take less than this.
const BYTES_FREELY_KEPT: f64 = 2e8;

pub(super) struct WalkCounter {
    walks: Arc<Walks>,
    trail: Trail,
    /// Rows, by the number of edges left. It is empty until a prefix is asked about.
    checkpoints: BTreeMap<u64, Counts>,
    /// Every multiple of this has a checkpoint.
    stride: u64,
    stretch: Option<Stretch>,
}

/// The rows between one checkpoint and the next.
struct Stretch {
    checkpoint: u64,
    rows: Vec<Counts>,
}

impl Counter for WalkCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let Some(position) = self.position_after(prefix) else {
            return Ok(BigUint::ZERO);
        };
        let walks = &self.walks;
        if walks.length > MOST_MOVES + 1 && walks.has_cycle() {
            let message = "counting these walks would pass the limit of 1,000,000 moves";
            return Err(Fault::limit(message).with_help("try fewer moves"));
        }
        if prefix.is_empty() && self.checkpoints.is_empty() {
            let last_row = sweep(walks, 0..=walks.length, Counts::zeros(0), |_, _| Ok(()))?;
            return Ok(last_row.get(ROOT));
        }
        self.ways_from(position)
    }
}

impl WalkCounter {
    pub fn new(walks: Arc<Walks>) -> WalkCounter {
        WalkCounter {
            stride: walks.length.isqrt().max(1),
            walks,
            trail: Trail::default(),
            checkpoints: BTreeMap::new(),
            stretch: None,
        }
    }

    /// Where a prefix ends, unless it is plain that no walk extends it.
    fn position_after(&mut self, prefix: &[Choice]) -> Option<Position> {
        let node = self.trail.follow(&self.walks.chart, prefix)?;
        let left = self.walks.length.checked_sub(prefix.len() as u64)?;
        let position = Position { node, left };
        self.walks.can_finish(position).then_some(position)
    }

    /// The ways to finish, from a checkpoint or from the stretch after one.
    fn ways_from(&mut self, Position { node, left }: Position) -> Result<BigUint> {
        let mut memory = RowMemory::default();
        if self.checkpoints.is_empty() {
            self.checkpoints = self.find_checkpoints(&mut memory)?;
        }
        let below = self.checkpoints.range(..=left).next_back();
        let (&checkpoint, row) = below.or_internal("the first row of walks is kept")?;
        if checkpoint == left {
            return Ok(row.get(node));
        }
        let reusable = self.stretch.take().filter(|it| it.checkpoint == checkpoint);
        let stretch = match reusable {
            Some(stretch) => stretch,
            None => self.find_stretch(checkpoint, row, &mut memory)?,
        };
        // This is below the stride, which is the square root of a `u64`.
        let place = (left - checkpoint - 1) as usize;
        Ok(self.stretch.insert(stretch).rows[place].get(node))
    }

    fn find_checkpoints(&self, memory: &mut RowMemory) -> Result<BTreeMap<u64, Counts>> {
        let mut checkpoints = BTreeMap::new();
        let all_rows = 0..=self.walks.length;
        sweep(&self.walks, all_rows, Counts::zeros(0), |left, row| {
            if left % self.stride == 0 || memory.bytes < BYTES_FREELY_KEPT {
                checkpoints.insert(left, memory.copy(row)?);
            }
            Ok(())
        })?;
        Ok(checkpoints)
    }

    fn find_stretch(
        &self,
        checkpoint: u64,
        start: &Counts,
        memory: &mut RowMemory,
    ) -> Result<Stretch> {
        let last = self.walks.length.min(checkpoint + self.stride - 1);
        let wanted = checkpoint + 1..=last;
        let mut rows = Vec::new();
        sweep(&self.walks, wanted, start.clone(), |_, row| {
            rows.push(memory.copy(row)?);
            Ok(())
        })?;
        Ok(Stretch { checkpoint, rows })
    }
}

/// What the rows that are kept take.
#[derive(Default)]
struct RowMemory {
    bytes: f64,
}

impl RowMemory {
    /// A copy of a row to keep, if there is room for it.
    fn copy(&mut self, row: &Counts) -> Result<Counts> {
        self.bytes += row.bytes();
        budget::reserve(self.bytes, "the tables of walks from each square")?;
        Ok(row.clone())
    }
}

/// Finds the `wanted` rows from the `row` before them, shows each to `visit`, and gives the last.
fn sweep(
    walks: &Walks,
    wanted: RangeInclusive<u64>,
    mut row: Counts,
    mut visit: impl FnMut(u64, &Counts) -> Result<()>,
) -> Result<Counts> {
    let mut previous = Counts::zeros(0);
    for left in wanted {
        let progress = left as f64 / walks.length as f64;
        budget::working_on("counting walks move by move", Some(progress));
        std::mem::swap(&mut row, &mut previous);
        fill_row(walks, left, &previous, &mut row)?;
        visit(left, &row)?;
    }
    Ok(row)
}

/// Makes `row` the row for `left` edges. It has only the nodes that a walk can reach by then.
fn fill_row(walks: &Walks, left: u64, previous: &Counts, row: &mut Counts) -> Result<()> {
    let chart = &walks.chart;
    let edges_taken = usize::try_from(walks.length - left).ok();
    let layer_end = edges_taken.and_then(|edges| chart.within.get(edges));
    let reachable = layer_end.copied().unwrap_or(chart.len());
    row.reset(reachable, previous);
    budget::reserve(2.0 * row.bytes(), "the table of walks from each square")?;
    for node in 0..reachable {
        let position = Position { node, left };
        if !walks.can_finish(position) {
            continue;
        }
        budget::poll()?;
        if walks.may_end(position) {
            row.add(node, &[1]);
        }
        if left > 0 {
            for next in chart.edges.of(node) {
                row.add(node, previous.words(next));
            }
        }
    }
    Ok(())
}
