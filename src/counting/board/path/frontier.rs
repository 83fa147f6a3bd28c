//! Counts self-avoiding paths in an undirected graph, one vertex at a time.
//!
//! The edges chosen so far form fragments of the path. All that matters of them is how they meet the frontier: the
//! vertices still to come that have a neighbour behind. Each of those has a slot of five bits in the state, which says
//! that it is untouched, or used up, or an end of a fragment, and then what the other end is.
//! Waypoints cut the path into legs, each of which must join its own source and sink.

use itertools::Itertools;
use num_bigint::BigUint;
use smallvec::SmallVec;

use super::order::narrow_order;
use crate::counting::board::ground::Square;
use crate::counting::board::sweep::{Level, Slots};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::polynomial::{self, Polynomial};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Plain,
    /// The leg with this number starts here.
    Source(u32),
    Sink(u32),
}

pub(super) struct Vertex {
    pub square: Square,
    pub role: Role,
    /// Whether a path that starts, or ends, anywhere can do so here.
    pub may_start: bool,
    pub may_end: bool,
    pub joined: SmallVec<[usize; 8]>,
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub legs: u32,
    /// The first leg has no source.
    pub starts_anywhere: bool,
    /// The last leg has no sink.
    pub ends_anywhere: bool,
    /// Every vertex must be used.
    pub covers: bool,
}

const UNTOUCHED: u32 = 0;
const USED: u32 = 1;
const MOST_SLOTS: u32 = 25;

/// If sweeps by files and by ranks cost more than this, it pays to look for a better order.
const DEAR: f64 = 1e7;

/// Set while a start, or an end, is still to be put somewhere.
const START_TO_PLACE: u128 = 1 << 125;
const END_TO_PLACE: u128 = 1 << 126;

/// Where they are wanted, the moves so far take the bits of the last three slots.
const MOVES_BIT: u32 = 5 * (MOST_SLOTS - 3);
const MOVES: u128 = START_TO_PLACE - (1 << MOVES_BIT);

/// The state of the paths that are complete.
const FINISHED: u128 = 1 << 127;

/// The other end is in this slot.
fn mate(slot: u32) -> u32 {
    2 + slot
}

/// The other end is an end of this leg.
fn anchor(leg: u32) -> u32 {
    31 - leg
}

fn get(state: u128, slot: u32) -> u32 {
    (state >> (5 * slot)) as u32 & 31
}

fn set(state: u128, slot: u32, value: u32) -> u128 {
    state & !(31 << (5 * slot)) | u128::from(value) << (5 * slot)
}

/// Settles the edges from one vertex to later ones, after which it leaves the frontier.
struct Step {
    slot: u32,
    later: SmallVec<[u32; 4]>,
    may_start: bool,
    may_end: bool,
    /// The anchors of the sources and sinks that join the frontier now.
    arriving: u128,
    all_anchors_arrived: bool,
    vertices_after: usize,
    /// If all must be used: the slots that are left with fewer than two edges to choose from, and how many.
    cramped: SmallVec<[(u32, u32); 4]>,
}

pub(super) struct Frontier {
    rules: Rules,
    steps: Vec<Step>,
    slots: u32,
    /// A guess at the work.
    cost: f64,
}

impl Frontier {
    /// The cheapest sweep that can be found; `None` if a search would do better.
    pub fn plan(vertices: &[Vertex], rules: Rules) -> Option<Frontier> {
        let orders: [fn(Square) -> Square; 2] = [|(x, y)| (x, y), |(x, y)| (y, x)];
        let plans = orders.into_iter().filter_map(|key| {
            Frontier::in_order(
                vertices,
                (0..vertices.len()).sorted_by_key(|at| key(vertices[*at].square)),
                rules,
            )
        });
        let plan = plans.min_by(|a, b| a.cost.total_cmp(&b.cost));
        let is_dear = vertices.len() <= 128 && plan.as_ref().is_none_or(|plan| plan.cost > DEAR);
        let set_of = |vertex: &Vertex| vertex.joined.iter().fold(0, |set, other| set | 1 << other);
        let found = is_dear.then(|| narrow_order(&vertices.iter().map(set_of).collect_vec()));
        let plans = plan
            .into_iter()
            .chain(found.and_then(|order| Frontier::in_order(vertices, order.into_iter(), rules)));
        let is_narrow =
            |plan: &Frontier| plan.slots <= 10 || 2 * plan.slots as usize <= vertices.len();
        plans
            .filter(is_narrow)
            .min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn in_order(
        vertices: &[Vertex],
        order: impl Iterator<Item = usize>,
        rules: Rules,
    ) -> Option<Frontier> {
        let (mut slots, mut steps, mut cost) = (Slots::default(), Vec::new(), 0.0);
        let (mut slot_of, mut is_behind) =
            (vec![None; vertices.len()], vec![false; vertices.len()]);
        let mut edges_left: Vec<u32> = vertices
            .iter()
            .map(|vertex| vertex.joined.len() as u32)
            .collect();
        let mut anchors_to_come = vertices
            .iter()
            .filter(|vertex| vertex.role != Role::Plain)
            .count();
        let mut frontier: Vec<(usize, u32)> = Vec::new();
        for at in order {
            is_behind[at] = true;
            let later: Vec<usize> = vertices[at]
                .joined
                .iter()
                .copied()
                .filter(|other| !is_behind[*other])
                .collect();
            let mut arriving = 0;
            for &vertex in later.iter().chain([&at]) {
                if slot_of[vertex].is_some() {
                    continue;
                }
                let slot = *slot_of[vertex].insert(slots.take());
                if slots.needed > MOST_SLOTS || mate(slots.needed) + rules.legs > 32 {
                    return None;
                }
                frontier.push((vertex, slot));
                if let Role::Source(leg) | Role::Sink(leg) = vertices[vertex].role {
                    arriving = set(arriving, slot, anchor(leg));
                    anchors_to_come -= 1;
                }
            }
            later.iter().for_each(|other| edges_left[*other] -= 1);
            frontier.retain(|(vertex, _)| *vertex != at);
            let cramped = frontier
                .iter()
                .map(|(vertex, slot)| (*slot, edges_left[*vertex]));
            steps.push(Step {
                slot: slot_of[at]?,
                later: later.iter().filter_map(|other| slot_of[*other]).collect(),
                may_start: vertices[at].may_start,
                may_end: vertices[at].may_end,
                arriving,
                all_anchors_arrived: anchors_to_come == 0,
                vertices_after: vertices.len() - steps.len() - 1,
                cramped: cramped
                    .filter(|(_, edges)| rules.covers && *edges < 2)
                    .collect(),
            });
            slots.release(slot_of[at]?);
            // A vertex with just one neighbour behind cannot be used up yet, so it adds fewer states.
            let growth = |vertex: usize| {
                if edges_left[vertex] as usize + 1 == vertices[vertex].joined.len() {
                    2.5
                } else {
                    4.5
                }
            };
            cost += frontier
                .iter()
                .map(|(vertex, _)| growth(*vertex))
                .product::<f64>();
        }
        Some(Frontier {
            rules,
            steps,
            slots: slots.needed,
            cost,
        })
    }

    /// Whether a count would take so long that nothing should wait for it unasked.
    pub fn is_slow(&self) -> bool {
        self.cost > 50.0 * DEAR
    }

    pub fn count(&self) -> Result<BigUint> {
        Ok(self.sweep::<0>()?.into_iter().sum())
    }

    /// The count for each number of moves, from 0.
    pub fn by_moves(&self) -> Result<Polynomial> {
        let fits = 5 * self.slots <= MOVES_BIT && self.steps.len() as u128 <= MOVES >> MOVES_BIT;
        if fits {
            self.sweep::<MOVES>()
        } else {
            Err(Fault::outgrown())
        }
    }

    /// The moves are counted in the bits of `KEPT`. With none, every path stands at 0.
    fn sweep<const KEPT: u128>(&self) -> Result<Polynomial> {
        let Rules {
            starts_anywhere,
            ends_anywhere,
            covers,
            ..
        } = self.rules;
        let start = (START_TO_PLACE * u128::from(starts_anywhere))
            | (END_TO_PLACE * u128::from(ends_anywhere));
        let (mut level, mut spare) = (Level::of(start), Level::empty());
        for (done, step) in self.steps.iter().enumerate() {
            budget::working_on(
                "sweeping a frontier across the board",
                Some(done as f64 / self.steps.len() as f64),
            );
            level.advance(&mut spare, |state, ways, next| {
                self.successors(step, state & !KEPT, |successor, moves| {
                    next.add(
                        successor | ((state & KEPT) + (moves << MOVES_BIT)) & KEPT,
                        ways,
                    );
                });
            })?;
        }
        // If the ends are alike, each path was found in one direction only, and those of no moves not at all.
        let (directions, squares) = if self.ends_are_alike() {
            (2_u8, self.steps.len())
        } else {
            (1, 0)
        };
        let mut found = vec![BigUint::from(if covers && squares > 1 {
            0
        } else {
            squares
        })];
        for (state, ways) in level
            .totals()
            .filter(|(state, _)| state & !KEPT == FINISHED)
        {
            polynomial::add_shifted(
                &mut found,
                &[ways * directions],
                ((state & KEPT) >> MOVES_BIT) as usize,
            );
        }
        Ok(found)
    }

    fn ends_are_alike(&self) -> bool {
        self.rules.starts_anywhere && self.rules.ends_anywhere && self.rules.legs == 1
    }

    /// Hands `add` each state that can follow, and the moves that it took.
    #[inline]
    fn successors(&self, step: &Step, state: u128, mut add: impl FnMut(u128, u128)) {
        if state == FINISHED {
            return add(state, 0);
        }
        let here = get(state | step.arriving, step.slot);
        let state = set(state | step.arriving, step.slot, UNTOUCHED);
        let mut offer = |state: Option<u128>, moves| {
            state
                .filter(|state| has_edges_enough(step, *state))
                .map(|state| add(state, moves))
        };
        if here == USED || (here == UNTOUCHED && !self.rules.covers) {
            offer(Some(state), 0);
        }
        if here == USED {
            return;
        }
        // The path passes through this vertex between two ends: one already here, or one brought by an edge.
        let mut pass = |state: u128, end: u32, later: &[u32], moves: u128| {
            for &slot in later.iter().filter(|slot| end != mate(**slot)) {
                offer(
                    extend(state, slot)
                        .and_then(|(state, other)| self.join(step, state, end, other)),
                    moves + 1,
                );
            }
            if state & START_TO_PLACE != 0 && step.may_start {
                offer(
                    self.join(step, state ^ START_TO_PLACE, end, anchor(0)),
                    moves,
                );
            }
            // Where either could be placed, the start comes first.
            let waits = state & START_TO_PLACE != 0 && step.may_start && self.ends_are_alike();
            if state & END_TO_PLACE != 0 && step.may_end && !waits {
                offer(
                    self.join(step, state ^ END_TO_PLACE, end, anchor(self.rules.legs - 1)),
                    moves,
                );
            }
        };
        if here != UNTOUCHED {
            return pass(state, here, &step.later, 0);
        }
        for (at, slot) in step.later.iter().enumerate() {
            if let Some((state, end)) = extend(state, *slot) {
                pass(state, end, &step.later[at + 1..], 1);
            }
        }
    }

    /// Makes `a` and `b` the two ends of one fragment.
    #[inline]
    fn join(&self, step: &Step, state: u128, a: u32, b: u32) -> Option<u128> {
        let is_anchor = |end| end >= mate(self.slots);
        let tell = |state, end, other| {
            if is_anchor(end) {
                state
            } else {
                set(state, end - mate(0), other)
            }
        };
        if !(is_anchor(a) && is_anchor(b)) {
            return Some(tell(tell(state, a, b), b, a));
        }
        if a != b {
            return None;
        }
        let values = (0..self.slots).map(|slot| get(state, slot));
        if !step.all_anchors_arrived || state >= START_TO_PLACE || values.clone().any(is_anchor) {
            return Some(state);
        }
        let is_covered =
            values.clone().filter(|value| *value == USED).count() == step.vertices_after;
        (values.clone().all(|value| value <= USED) && (is_covered || !self.rules.covers))
            .then_some(FINISHED)
    }
}

/// Takes an edge to the vertex in `slot`, and tells the end that the path then has on that side.
#[inline]
fn extend(state: u128, slot: u32) -> Option<(u128, u32)> {
    match get(state, slot) {
        UNTOUCHED => Some((state, mate(slot))),
        USED => None,
        end => Some((set(state, slot, USED), end)),
    }
}

/// Whether the vertices that must be used still can be. A start or an end that is yet to be placed saves one edge.
#[inline]
fn has_edges_enough(step: &Step, state: u128) -> bool {
    let lacking = |&(slot, edges): &(u32, u32)| match get(state, slot) {
        UNTOUCHED => 2 - edges,
        USED => 0,
        _ => 1 - edges,
    };
    step.cramped.is_empty()
        || state == FINISHED
        || step.cramped.iter().map(lacking).sum::<u32>() <= (state / START_TO_PLACE).count_ones()
}
