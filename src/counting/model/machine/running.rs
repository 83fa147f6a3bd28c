//! A model at work on a condition, behind an interface that does not say which model it is.

use num_bigint::BigUint;

use super::automaton::Automaton;
use super::moments::{Moments, Outcome};
use super::sweep::Sweep;
use super::table::Table;
use crate::counting::automaton::Program;
use crate::counting::fault::Result;
use crate::counting::model::graph::Model;
use crate::counting::tree::Choice;

/// Each method gives `None` if it has done about `work` steps and is not finished. Called again, it
/// goes on from there.
pub(crate) trait Machine {
    /// All the members, by the value that they end with.
    fn sweep(&mut self, moments: Moments, work: u64) -> Result<Option<Vec<Outcome>>>;

    /// The members that extend `prefix`, with a choice below `bound` if there is one. The inner
    /// `None` declines the bound.
    fn count(
        &mut self,
        prefix: &[Choice],
        bound: Option<Choice>,
        work: u64,
    ) -> Result<Option<Option<BigUint>>>;

    /// Roughly the memory in use.
    fn bytes(&self) -> usize;
}

pub(in crate::counting::model) struct Running<M: Model> {
    model: M,
    automaton: Automaton,
    sweep: Option<Sweep<M::Key>>,
    table: Table<M::Key>,
}

impl<M: Model> Running<M> {
    pub fn new(model: M, program: Program) -> Running<M> {
        Running {
            model,
            automaton: Automaton::new(program),
            sweep: None,
            table: Table::new(),
        }
    }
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
        let program = &mut self.automaton.program;
        let starts = match bound {
            Some(bound) => self.model.starts_below(program, prefix, bound)?,
            None => Some(self.model.starts(program, prefix)?),
        };
        let Some(starts) = starts else {
            return Ok(Some(None));
        };
        let count = self
            .table
            .count(&mut self.model, &mut self.automaton, starts, work)?;
        Ok(count.map(Some))
    }

    fn bytes(&self) -> usize {
        let sweep_bytes = self.sweep.as_ref().map_or(0, |sweep| sweep.bytes);
        self.automaton.bytes() + self.table.bytes + sweep_bytes
    }
}
