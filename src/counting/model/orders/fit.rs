//! The questions that the models of orders can take.

use crate::counting::automaton::{Field, Program};
use crate::counting::family::Family;
use crate::counting::model::task::Task;
use crate::counting::tree::Pool;

/// There must be fewer items than this, so that their numbers fit in 32 bits and can be listed.
const ITEM_LIMIT: i128 = 1 << 20;

/// `perm k of S`, where S has no copies.
pub(super) struct Orders<'a> {
    task: Task<'a>,
    pub pool: &'a Pool,
    /// How many entries a member has.
    pub size: usize,
    /// Every item is used.
    pub are_permutations: bool,
}

impl<'a> Orders<'a> {
    pub fn of(task: Task<'a>) -> Option<Orders<'a>> {
        let Family::Arrangements(family) = &task.question.family else {
            return None;
        };
        let items = &family.pool.items;
        if !family.strides.is_empty() || items.has_copies() || items.letters() >= ITEM_LIMIT {
            return None;
        }
        Some(Orders {
            task,
            pool: &family.pool,
            size: family.pool.size()?,
            are_permutations: family.is_permutations(),
        })
    }

    /// The same, if every item is used.
    pub fn permutations(task: Task<'a>) -> Option<Orders<'a>> {
        Orders::of(task).filter(|orders| orders.are_permutations)
    }

    /// The condition, if it reads any of these fields. If not, another model does better.
    pub fn compile_reading(&self, fields: &[Field]) -> Option<Program> {
        self.task
            .compile(fields)
            .filter(|program| program.reads_any(fields))
    }
}
