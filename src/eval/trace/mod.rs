//! `trace F`: the depth-first search, recorded step by step.
//!
//! A plain walk makes the choices. Beside it, each part of the condition has a pruned walk of its
//! own, so that a cut can name the part that made it.

mod action;
mod judge;
mod marks;
mod tracer;

use super::picture::Picture;
use super::scope::Scope;
use super::stop::{At, Result};
use crate::syntax::tree::Expr;
use tracer::{MOST_LINES, Tracer};

/// How many lines a trace has off a screen, unless the family has a `limit`.
const PAGE: usize = 40;
/// Even on a small screen, there is room for the whole search for the orders of three items.
const FEWEST_LINES: usize = 22;
/// The rows of a screen that are left for the query, the caption, the headings, the notes and the
/// next prompt.
const SPARE_ROWS: usize = 7;

impl Scope {
    /// The search for a family's members: a screenful of it, or as far as its `limit`.
    pub(super) fn trace(&self, family: &Expr, screen_rows: Option<usize>) -> Result<Picture> {
        let subject = self.subject(family)?;
        let query = self.counted(&subject, family.span);
        let room = match screen_rows {
            _ if query.window.limit.is_some() => MOST_LINES,
            Some(rows) => rows
                .saturating_sub(SPARE_ROWS)
                .clamp(FEWEST_LINES, MOST_LINES),
            None => PAGE,
        };
        Tracer::new(&subject, &query).record(room).at(family.span)
    }
}
