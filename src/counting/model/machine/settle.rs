//! What is done with the states of a row before they take any edge.

use super::automaton::{Automaton, Placed, State};
use crate::counting::fault::Result;
use crate::counting::model::graph::Model;
use crate::counting::number::Number;

/// Hands `finish` each state with the members that end in it at this key, and leaves in `states`
/// those that must go further.
///
/// A state that the lookahead shows to be dead is dropped. One that no entry can change is finished
/// at once with all its completions, if the model has a formula for them.
pub(super) fn settle<M: Model>(
    model: &mut M,
    automaton: &mut Automaton,
    key: &M::Key,
    states: &mut Vec<Placed>,
    mut finish: impl FnMut(&mut Automaton, Placed, &Number) -> Result<()>,
) -> Result<()> {
    if let Some(lookahead) = model.lookahead(&automaton.program, key) {
        for placed in states.iter_mut() {
            placed.state = automaton.decided(placed.state, &lookahead);
        }
    }
    states.retain(|placed| placed.state != State::DEAD);
    let is_settled = |placed: &Placed| automaton.is_settled(placed.state);
    if states.iter().any(is_settled)
        && let Some(completions) = model.completions(key)?
    {
        let settled: Vec<Placed> = states.extract_if(.., |placed| is_settled(placed)).collect();
        for placed in settled {
            finish(automaton, placed, &completions)?;
        }
    }
    if states.is_empty() {
        return Ok(());
    }
    let ending = model.ending(key)?;
    if !ending.is_zero() {
        for placed in states.iter() {
            finish(automaton, *placed, &ending)?;
        }
    }
    Ok(())
}
