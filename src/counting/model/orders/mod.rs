//! Models of orders of different items that know one thing about each entry, such as whether it falls, without
//! knowing which items are left.

mod cycles;
mod homes;
mod named;
mod ranks;
mod threads;

pub(crate) use {cycles::Cycles, homes::Homes, named::NamedCycles, ranks::Ranks};

use super::Task;
use crate::counting::automaton::{Field, Program};
use crate::counting::family::Arrangements;
use crate::counting::tree::Pool;

/// For `perm k of S` without copies: its items, k, and the condition if that reads any of these fields.
fn reading<'a>(
    task: Task<'a>,
    fields: impl FnOnce(&Arrangements) -> &'static [Field],
) -> Option<(&'a Pool, usize, Program)> {
    let family = task.question.family.downcast::<Arrangements>()?;
    let is_plain = family.strides.is_empty()
        && !family.pool.items.has_copies()
        && family.pool.items.letters() < 1 << 20;
    let (size, fields) = (family.pool.size().filter(|_| is_plain)?, fields(family));
    Some((
        &family.pool,
        size,
        task.compile(fields, false)
            .filter(|program| fields.iter().any(|field| program.reads(*field)))?,
    ))
}
