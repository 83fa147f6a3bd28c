//! Runs a model and a condition together: forwards for totals, and backwards for the members that extend a prefix.
//! Either can be stopped after some work and taken up again, so the planner can race several models.

mod sweep;
mod table;
mod weight;

use num_bigint::BigUint;

use super::{Edge, Model, Origin};
use crate::counting::family::Choice;
use crate::counting::fault::Result;
use crate::counting::fold::{Node, Program};
use crate::counting::number::Number;
use crate::counting::value::Value;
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
    pub sums: [Number; 3],
}

/// Each method gives `None` if it has done about `work` steps and is not finished.
pub(crate) trait Machine {
    fn sweep(&mut self, moments: Moments, work: u64) -> Result<Option<Vec<Outcome>>>;

    /// The members that extend `prefix`, with a choice below `bound` if there is one. The inner `None` declines the bound.
    fn count(&mut self, prefix: &[Choice], bound: Option<Choice>, work: u64) -> Result<Option<Option<BigUint>>>;

    /// Roughly the memory in use.
    fn bytes(&self) -> usize;
}

struct Running<M: Model> {
    model: M,
    program: Program,
    sweep: Option<Sweep<M::Key>>,
    table: Table<M::Key>,
}

pub(super) fn of<M: Model>(model: M, program: Program) -> Box<dyn Machine> {
    Box::new(Running { model, program, sweep: None, table: Table::new() })
}

impl<M: Model> Machine for Running<M> {
    fn sweep(&mut self, moments: Moments, work: u64) -> Result<Option<Vec<Outcome>>> {
        let sweep = match &mut self.sweep {
            Some(sweep) => sweep,
            none => none.insert(Sweep::start(&mut self.model, &mut self.program, moments)?),
        };
        sweep.resume(&mut self.model, &mut self.program, work)
    }

    fn count(&mut self, prefix: &[Choice], bound: Option<Choice>, work: u64) -> Result<Option<Option<BigUint>>> {
        let starts = match bound {
            Some(bound) => self.model.starts_below(&mut self.program, prefix, bound)?,
            None => Some(self.model.starts(&mut self.program, prefix)?),
        };
        let Some(starts) = starts else { return Ok(Some(None)) };
        Ok(self.table.count(&mut self.model, &mut self.program, starts, work)?.map(Some))
    }

    fn bytes(&self) -> usize {
        self.program.folds.bytes() + self.table.bytes + self.sweep.as_ref().map_or(0, |sweep| sweep.bytes)
    }
}

impl<K> Edge<K> {
    /// The state of the condition after this edge's entry. `last` is that after the edge before.
    #[inline]
    fn carry(&self, program: &mut Program, node: Node, last: Node) -> Node {
        let node = match self.from {
            Origin::All => node,
            Origin::Chain => last,
            heed if (heed == Origin::Heedful) == program.folds.heeds_next(node) => node,
            _ => program.dead,
        };
        self.entry.map_or(node, |entry| program.folds.step(node, entry))
    }
}
