//! Walks of exactly, or at most, so many moves through a chart.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use super::chart::{Chart, ROOT, Trail, node_of};
use super::trip::{Length, Trip};
use crate::counting::board::ground::Sieve;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Counts;
use crate::counting::tree::{Choice, Counter, State, Tree};

/// Walks that can go round in circles are counted move by move, and no further than this.
const MOST_MOVES: u64 = 1_000_000;

/// Counts for every number of moves are kept while they take less than this.
const KEPT_BYTES: f64 = 2e8;

const NEVER: u32 = u32::MAX;

/// A state is a node and the number of edges left. The root's edge counts as one.
pub(super) struct Walks {
    chart: Chart,
    edges: u64,
    exact: bool,
    /// The fewest edges from each node to an end: of an even number, and of an odd number.
    fewest: Vec<[u32; 2]>,
    /// The most, or `NEVER` if there is no most.
    most: Vec<u32>,
}

impl Walks {
    pub fn new(trip: &Trip, sieve: &Sieve, moves: u64) -> Result<Walks> {
        let chart = Chart::explore(trip, sieve, |visit, landings| {
            let left = i128::from(moves) - visit.moves as i128 - 1;
            match (left, trip.to) {
                (..0, _) => {}
                (0, Some(to)) => {
                    landings.extend(trip.moves().connects(visit.square, to).then_some(to))
                }
                _ => trip.moves().from(visit.square, landings)?,
            }
            let fewest =
                |landing| trip.fewest_moves(landing, trip.reached_on(landing, visit.reached));
            landings.retain(|landing| fewest(*landing).is_some_and(|fewest| fewest <= left));
            Ok(())
        })?
        .trimmed();
        let (fewest, most) = (fewest_edges(&chart), most_edges(&chart));
        let (exact, mut edges) = (
            matches!(trip.length, Length::Exactly(_)),
            moves.saturating_add(1),
        );
        if !exact && most[ROOT] != NEVER {
            edges = edges.min(most[ROOT].into());
        }
        Ok(Walks {
            chart,
            edges,
            exact,
            fewest,
            most,
        })
    }

    /// Never false if a walk can end after `left` more edges, and seldom true if none can.
    fn can_finish(&self, node: usize, left: u64) -> bool {
        let within = |fewest: u32| fewest != NEVER && u64::from(fewest) <= left;
        if self.exact {
            within(self.fewest[node][(left % 2) as usize])
                && (self.most[node] == NEVER || left <= self.most[node].into())
        } else {
            self.fewest[node].into_iter().any(within)
        }
    }

    fn ends(&self, node: usize, left: u64) -> bool {
        self.chart.ends[node] && (left == 0 || !self.exact)
    }

    fn left_in(&self, state: &State) -> u64 {
        state.get(1).map_or(self.edges, |left| *left as u64)
    }

    /// The ways to finish with `left` edges from each node that can be reached in time, given those with one fewer.
    fn count_back(&self, left: u64, fewer: &Counts, ways: &mut Counts) -> Result<()> {
        let in_time = self
            .chart
            .within
            .get((self.edges - left) as usize)
            .copied()
            .unwrap_or(self.chart.len());
        ways.reset(in_time, fewer);
        budget::reserve(2.0 * ways.bytes(), "the table of walks from each square")?;
        for node in (0..in_time).filter(|node| self.can_finish(*node, left)) {
            budget::poll()?;
            if self.ends(node, left) {
                ways.add(node, &[1]);
            }
            if left > 0 {
                self.chart
                    .edges
                    .of(node)
                    .for_each(|next| ways.add(node, fewer.words(next)));
            }
        }
        Ok(())
    }

    /// Counts back through `lefts`, from the counts for one edge fewer than the first.
    fn sweep(
        &self,
        lefts: std::ops::RangeInclusive<u64>,
        mut ways: Counts,
        mut visit: impl FnMut(u64, &Counts) -> Result<()>,
    ) -> Result<Counts> {
        let mut fewer = Counts::zeros(0);
        for left in lefts {
            budget::working_on(
                "counting walks move by move",
                Some(left as f64 / self.edges as f64),
            );
            std::mem::swap(&mut ways, &mut fewer);
            self.count_back(left, &fewer, &mut ways)?;
            visit(left, &ways)?;
        }
        Ok(ways)
    }

    pub fn counter(self: Arc<Self>) -> Box<dyn Counter> {
        let stride = self.edges.isqrt().max(1);
        Box::new(WalkCounter {
            walks: self,
            trail: Trail::default(),
            kept: BTreeMap::new(),
            stride,
            stretch: None,
        })
    }
}

fn fewest_edges(chart: &Chart) -> Vec<[u32; 2]> {
    let back = chart.edges.reversed();
    let mut fewest = vec![[NEVER; 2]; chart.len()];
    let mut waiting: VecDeque<(usize, u32)> = chart.end_nodes().map(|node| (node, 0)).collect();
    waiting.iter().for_each(|(node, _)| fewest[*node][0] = 0);
    while let Some((node, edges)) = waiting.pop_front() {
        for before in back.of(node) {
            let known = &mut fewest[before][(edges as usize + 1) % 2];
            if *known == NEVER {
                *known = edges + 1;
                waiting.push_back((before, edges + 1));
            }
        }
    }
    fewest
}

fn most_edges(chart: &Chart) -> Vec<u32> {
    let mut most = vec![NEVER; chart.len()];
    for node in chart.edges.ends_first() {
        most[node as usize] = chart
            .edges
            .of(node as usize)
            .map(|next| most[next] + 1)
            .fold(0, u32::max);
    }
    most
}

impl Tree for Walks {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(left) = self.left_in(state).checked_sub(1) else {
            return Ok(None);
        };
        let next = self
            .chart
            .onward(node_of(state), from)
            .find(|next| self.can_finish(*next, left));
        Ok(next.map(|next| self.chart.codes[next]))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        if let Some(next) = self.chart.follow(node_of(state), choice) {
            *state = smallvec![next as i128, i128::from(self.left_in(state)) - 1];
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        self.ends(node_of(state), self.left_in(state))
    }
}

/// A descent needs the counts in the opposite order to that in which they are found. If they do not all fit, it keeps
/// one in every `stride`, and works out the stretch between two of them again when it gets there.
struct WalkCounter {
    walks: Arc<Walks>,
    trail: Trail,
    /// By the number of edges left.
    kept: BTreeMap<u64, Counts>,
    stride: u64,
    /// The counts that follow one of those kept.
    stretch: Option<(u64, Vec<Counts>)>,
}

impl WalkCounter {
    fn ways(&mut self, node: usize, left: u64) -> Result<BigUint> {
        let (walks, stride) = (&self.walks, self.stride);
        let mut bytes = 0.0;
        let mut hold = |ways: &Counts, is_needed: bool| {
            let is_held = is_needed || bytes < KEPT_BYTES;
            bytes += if is_held { ways.bytes() } else { 0.0 };
            budget::reserve(bytes, "the tables of walks from each square")
                .map(|()| is_held.then(|| ways.clone()))
        };
        if self.kept.is_empty() {
            let mut kept = BTreeMap::new();
            walks.sweep(0..=walks.edges, Counts::zeros(0), |left, ways| {
                hold(ways, left % stride == 0)
                    .map(|held| kept.extend(held.map(|ways| (left, ways))))
            })?;
            self.kept = kept;
        }
        let Some((&base, start)) = self.kept.range(..=left).next_back() else {
            return Ok(BigUint::ZERO);
        };
        if base == left {
            return Ok(start.get(node));
        }
        let stretch = match self.stretch.take().filter(|(held, _)| *held == base) {
            Some((_, stretch)) => stretch,
            None => {
                let (lefts, mut stretch) =
                    (base + 1..=walks.edges.min(base + stride - 1), Vec::new());
                walks.sweep(lefts, start.clone(), |_, ways| {
                    hold(ways, true).map(|held| stretch.extend(held))
                })?;
                stretch
            }
        };
        Ok(self.stretch.insert((base, stretch)).1[(left - base - 1) as usize].get(node))
    }
}

impl Counter for WalkCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let walks = &self.walks;
        let node = self
            .trail
            .follow(prefix, |node, choice| walks.chart.follow(node, choice));
        let place = node.zip(walks.edges.checked_sub(prefix.len() as u64));
        let Some((node, left)) = place.filter(|(node, left)| walks.can_finish(*node, *left)) else {
            return Ok(BigUint::ZERO);
        };
        if walks.edges > MOST_MOVES + 1 && walks.most[ROOT] == NEVER {
            return Err(Fault::limit(
                "counting these walks would pass the limit of 1,000,000 moves",
            )
            .with_help("try fewer moves"));
        }
        if prefix.is_empty() && self.kept.is_empty() {
            return Ok(walks
                .sweep(0..=left, Counts::zeros(0), |_, _| Ok(()))?
                .get(ROOT));
        }
        self.ways(node, left)
    }
}
