//! Runs a model and a condition together: forwards for totals, and backwards for the members that extend a prefix.
//! Either can be stopped after some work and taken up again, so the planner can race several models.

mod automaton;
mod row;
mod sweep;
mod table;

use num_bigint::BigUint;

use super::Model;
use crate::counting::automaton::Program;
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Value;
use automaton::{Automaton, Picked, State};
use row::{Factor, Totals};
use sweep::Sweep;
use table::Table;

/// Which powers of a key are added up, beside the members themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moments {
    None,
    Sums,
    Squares,
}

/// The members that end with one value. Where moments are kept, that value is only what the key adds at the very end,
/// and the sums are of the rest of it.
pub(crate) struct Outcome {
    pub value: Value,
    pub members: Number,
    /// The sum, over those members, of the part of the key that was known before the end.
    pub known_sum: Number,
    /// The sum of the squares of that part.
    pub known_squares: Number,
}

/// Each method gives `None` if it has done about `work` steps and is not finished.
pub(crate) trait Machine {
    fn sweep(&mut self, moments: Moments, work: u64) -> Result<Option<Vec<Outcome>>>;

    /// The members that extend `prefix`, with a choice below `bound` if there is one. The inner `None` declines the bound.
    fn count(
        &mut self,
        prefix: &[Choice],
        bound: Option<Choice>,
        work: u64,
    ) -> Result<Option<Option<BigUint>>>;

    /// Roughly the memory in use.
    fn bytes(&self) -> usize;
}

struct Running<M: Model> {
    model: M,
    automaton: Automaton,
    sweep: Option<Sweep<M::Key>>,
    table: Table<M::Key>,
}

pub(super) fn of<M: Model>(model: M, program: Program) -> Box<dyn Machine> {
    Box::new(Running {
        model,
        automaton: Automaton::new(program),
        sweep: None,
        table: Table::new(),
    })
}

impl<M: Model> Machine for Running<M> {
    fn sweep(&mut self, moments: Moments, work: u64) -> Result<Option<Vec<Outcome>>> {
        let sweep = match &mut self.sweep {
            Some(sweep) => sweep,
            none => none.insert(Sweep::start(&mut self.model, &mut self.automaton, moments)?),
        };
        sweep.resume(&mut self.model, &mut self.automaton, work)
    }

    fn count(
        &mut self,
        prefix: &[Choice],
        bound: Option<Choice>,
        work: u64,
    ) -> Result<Option<Option<BigUint>>> {
        let starts = match bound {
            Some(bound) => self
                .model
                .starts_below(&mut self.automaton.program, prefix, bound)?,
            None => Some(self.model.starts(&mut self.automaton.program, prefix)?),
        };
        let Some(starts) = starts else {
            return Ok(Some(None));
        };
        Ok(self
            .table
            .count(&mut self.model, &mut self.automaton, starts, work)?
            .map(Some))
    }

    fn bytes(&self) -> usize {
        self.automaton.bytes()
            + self.table.bytes
            + self.sweep.as_ref().map_or(0, |sweep| sweep.bytes)
    }
}

/// Work is measured in moves of one small total along one edge.
const ROW_WORK: u64 = 20;
const EDGE_WORK: u64 = 10;

fn move_work(totals: &Totals, factor: &Factor) -> u64 {
    1 + (totals.width() * factor.width()) as u64 / 8
}

/// The work that the model and the condition have done so far.
fn effort(model: &impl Model, automaton: &Automaton) -> u64 {
    model.effort() + automaton.program.folds.effort()
}

/// Hands `finish` each state with the members that end in it at this key, and keeps the states that must go further.
fn settle<M: Model>(
    model: &mut M,
    automaton: &mut Automaton,
    key: &M::Key,
    states: &mut Picked,
    mut finish: impl FnMut(&mut Automaton, (u32, State), &Number) -> Result<()>,
) -> Result<()> {
    if let Some(lookahead) = model.lookahead(&automaton.program, key) {
        states
            .iter_mut()
            .for_each(|(_, state)| *state = automaton.decided(*state, &lookahead));
    }
    states.retain(|(_, state)| *state != State::DEAD);
    if states.iter().any(|(_, state)| automaton.is_settled(*state))
        && let Some(completions) = model.completions(key)?
    {
        let settled: Picked = states
            .extract_if(.., |(_, state)| automaton.is_settled(*state))
            .collect();
        settled
            .into_iter()
            .try_for_each(|state| finish(automaton, state, &completions))?;
    }
    match (!states.is_empty())
        .then(|| model.ending(key))
        .transpose()?
    {
        Some(ending) if !ending.is_zero() => states
            .iter()
            .try_for_each(|state| finish(automaton, *state, &ending)),
        _ => Ok(()),
    }
}
