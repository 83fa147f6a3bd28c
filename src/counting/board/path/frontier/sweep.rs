//! Runs a frontier sweep: for each vertex, takes each state to all that can follow it.
//!
//! A vertex that is settled ends up with no edge or with two, where being the start or the end of a
//! leg counts as one. An edge that would close a cycle, or join two different legs, is refused. So
//! once no anchor is left on the frontier, and no loose fragment either, the edges are one path.

use num_bigint::BigUint;

use super::plan::{Cramped, Frontier, Step};
use super::state::{Fragments, MOVES_FIELD, MOVES_SHIFT, Mark, has_room_for_moves};
use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::graph::Level;

/// In place of `MOVES_FIELD`, for a sweep that does not count moves.
const NO_FIELD: u128 = 0;

impl Frontier {
    pub fn count(&self) -> Result<BigUint> {
        Ok(self.sweep::<NO_FIELD>()?.iter().sum())
    }

    /// The count for each number of moves, from 0. It gives up if a state has no room for them.
    pub fn by_moves(&self) -> Result<Polynomial<BigUint>> {
        if !has_room_for_moves(self.slots, self.steps.len()) {
            return Err(Fault::outgrown());
        }
        self.sweep::<MOVES_FIELD>()
    }

    /// The paths by their moves, which are counted in the bits of `FIELD`. With no field every path
    /// stands at 0, and the counting is compiled away.
    fn sweep<const FIELD: u128>(&self) -> Result<Polynomial<BigUint>> {
        let initial = Fragments::initial(self.rules.starts_anywhere, self.rules.ends_anywhere);
        let mut level = Level::starting_at(initial.0);
        let mut spare = Level::empty();
        for (done, step) in self.steps.iter().enumerate() {
            let progress = done as f64 / self.steps.len() as f64;
            budget::working_on("sweeping a frontier across the board", Some(progress));
            level.advance(&mut spare, |state, ways, next_level| {
                self.spread::<FIELD>(step, state, ways, next_level);
            })?;
        }
        // If the ends are alike, each path was found in one direction only.
        let directions: u8 = if self.rules.ends_are_alike() { 2 } else { 1 };
        let mut by_moves = Polynomial::from(vec![self.paths_of_no_moves().into()]);
        for (state, ways) in level.totals() {
            if Fragments(state & !FIELD) == Fragments::COMPLETE {
                // The field has 15 bits.
                let moves = ((state & FIELD) >> MOVES_SHIFT) as usize;
                by_moves.add_term(&(ways * directions), moves);
            }
        }
        Ok(by_moves)
    }

    /// The paths that are a single vertex. A sweep does not find them, since they have no edge.
    fn paths_of_no_moves(&self) -> usize {
        let vertices = self.steps.len();
        let misses_a_vertex = self.rules.covers && vertices > 1;
        if self.rules.ends_are_alike() && !misses_a_vertex {
            vertices
        } else {
            0
        }
    }

    /// Adds the ways to reach a state to each of its successors.
    #[inline]
    fn spread<const FIELD: u128>(&self, step: &Step, state: u128, ways: &[u64], next: &mut Level) {
        let add = |successor: Fragments, new_moves: u128| {
            let moves = (state & FIELD) + (new_moves << MOVES_SHIFT);
            next.add(successor.0 | (moves & FIELD), ways);
        };
        let mut successors = Successors {
            frontier: self,
            step,
            add,
        };
        successors.of(Fragments(state & !FIELD));
    }

    /// Makes `a` and `b` the two ends of one fragment; `None` if no path can come of that.
    #[inline]
    fn join(&self, step: &Step, state: Fragments, a: Mark, b: Mark) -> Option<Fragments> {
        if !(a.is_anchor(self.slots) && b.is_anchor(self.slots)) {
            let state = self.point(state, a, b);
            return Some(self.point(state, b, a));
        }
        if a != b {
            return None;
        }
        self.after_leg(step, state)
    }

    /// Notes at one end of a fragment what the other is. An anchor has no slot to note it in.
    #[inline]
    fn point(&self, state: Fragments, end: Mark, other_end: Mark) -> Fragments {
        if end.is_anchor(self.slots) {
            state
        } else {
            state.with_mark(end.slot_of_mate(), other_end)
        }
    }

    /// The state once a leg is whole. If it was the last, the path is complete, or else `None`
    /// because a fragment or a vertex is left over.
    #[inline]
    fn after_leg(&self, step: &Step, state: Fragments) -> Option<Fragments> {
        let marks = || (0..self.slots).map(|slot| state.mark(slot));
        let has_more_legs = !step.all_anchors_arrived
            || state.has_start_to_place()
            || state.has_end_to_place()
            || marks().any(|mark| mark.is_anchor(self.slots));
        if has_more_legs {
            return Some(state);
        }
        if marks().any(Mark::is_end) {
            return None;
        }
        let used = marks().filter(|mark| *mark == Mark::USED);
        if self.rules.covers && used.count() != step.vertices_after {
            return None;
        }
        Some(Fragments::COMPLETE)
    }
}

/// Finds the states that can follow one in a step, and hands each to `add` with the moves it took.
struct Successors<'a, Add> {
    frontier: &'a Frontier,
    step: &'a Step,
    add: Add,
}

impl<Add: FnMut(Fragments, u128)> Successors<'_, Add> {
    #[inline]
    fn of(&mut self, state: Fragments) {
        if state == Fragments::COMPLETE {
            return (self.add)(state, 0);
        }
        let step = self.step;
        let state = state.with_marks_of(step.arriving);
        let mark = state.mark(step.slot);
        // The vertex leaves the frontier, and its slot is free for another.
        let state = state.with_mark(step.slot, Mark::UNTOUCHED);
        match mark {
            Mark::USED => self.offer(state, 0),
            Mark::UNTOUCHED => self.of_untouched(state),
            far_end => self.lead_on(state, far_end, &step.later, 0),
        }
    }

    /// The path misses the vertex, or comes to it by the first of the later edges that it takes.
    #[inline]
    fn of_untouched(&mut self, state: Fragments) {
        if !self.frontier.rules.covers {
            self.offer(state, 0);
        }
        let later = &self.step.later[..];
        for (at, slot) in later.iter().enumerate() {
            if let Some((state, far_end)) = state.with_edge_to(*slot) {
                self.lead_on(state, far_end, &later[at + 1..], 1);
            }
        }
    }

    /// A fragment has come to the vertex from `far_end`, by `moves` new edges. It leads on to one
    /// of the `later` slots, or the path starts or ends here.
    #[inline]
    fn lead_on(&mut self, state: Fragments, far_end: Mark, later: &[u32], moves: u128) {
        for &slot in later {
            let closes_a_cycle = far_end == Mark::mate(slot);
            if !closes_a_cycle && let Some((state, new_end)) = state.with_edge_to(slot) {
                self.offer_joined(state, far_end, new_end, moves + 1);
            }
        }
        let rules = &self.frontier.rules;
        let can_start = state.has_start_to_place() && self.step.may_start;
        if can_start {
            self.offer_joined(state.with_start_placed(), far_end, Mark::anchor(0), moves);
        }
        // Where either could be placed and they are alike, the start comes first.
        let can_end = state.has_end_to_place() && self.step.may_end;
        if can_end && !(can_start && rules.ends_are_alike()) {
            let last_leg = Mark::anchor(rules.legs - 1);
            self.offer_joined(state.with_end_placed(), far_end, last_leg, moves);
        }
    }

    #[inline]
    fn offer_joined(&mut self, state: Fragments, a: Mark, b: Mark, moves: u128) {
        if let Some(joined) = self.frontier.join(self.step, state, a, b) {
            self.offer(joined, moves);
        }
    }

    #[inline]
    fn offer(&mut self, state: Fragments, moves: u128) {
        if has_edges_enough(self.step, state) {
            (self.add)(state, moves);
        }
    }
}

/// Whether the vertices that must be used still can be. A start or an end that is yet to be placed
/// saves one edge.
#[inline]
fn has_edges_enough(step: &Step, state: Fragments) -> bool {
    if step.cramped.is_empty() || state == Fragments::COMPLETE {
        return true;
    }
    let lacking = step.cramped.iter().map(|it| edges_lacking(it, state));
    lacking.sum::<u32>() <= state.ends_to_place()
}

/// How many more edges a vertex needs than it has left.
#[inline]
fn edges_lacking(vertex: &Cramped, state: Fragments) -> u32 {
    match state.mark(vertex.slot) {
        Mark::UNTOUCHED => 2 - vertex.edges_left,
        Mark::USED => 0,
        _ => 1 - vertex.edges_left,
    }
}
