//! The measure of work by which machines take turns. Its unit is the move of one small total along
//! one edge.

use super::automaton::Automaton;
use super::totals::{Factor, Totals};
use crate::counting::model::graph::Model;

/// Of taking up a row with so many states.
pub(super) fn row_work(states: usize) -> u64 {
    const OVERHEAD: u64 = 20;
    OVERHEAD + states as u64
}

/// Of stepping so many states along an edge.
pub(super) fn edge_work(states: usize) -> u64 {
    const OVERHEAD: u64 = 10;
    const STEPS_PER_UNIT: u64 = 4;
    OVERHEAD + states as u64 / STEPS_PER_UNIT
}

/// Of multiplying one of these totals by a factor, and adding it to another.
pub(super) fn move_work(totals: &Totals, factor: &Factor) -> u64 {
    const WORD_PRODUCTS_PER_UNIT: u64 = 8;
    1 + totals.width() as u64 * factor.width() as u64 / WORD_PRODUCTS_PER_UNIT
}

/// The work that the model and the condition have done so far.
pub(super) fn effort(model: &impl Model, automaton: &Automaton) -> u64 {
    model.effort() + automaton.program.store.effort()
}
