//! `grids`: words that are laid out in rows.

use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::family::Words;
use crate::counting::fault::Fault;
use crate::counting::tree::Pool;
use crate::eval::grid::Grid;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::eval::subject::{Neighbours, Subject, Vocabulary};
use crate::syntax::tree::Expr;

/// The most cells in a grid, and along one of its sides.
const MOST_CELLS: i128 = 1_000_000_000;

impl Scope {
    /// `grids WxH of items`
    pub(super) fn grids(&self, width: &Expr, height: &Expr, source: &Expr) -> Result<Subject> {
        let span = width.span.to(height.span);
        let width = self.size(width)?;
        let height = self.size(height)?;
        let cells = width.saturating_mul(height);
        if cells.max(width).max(height) > MOST_CELLS {
            return Err(Fault::limit("a grid is limited to 10^9 cells")).at(span);
        }
        let grid = Grid {
            width: width as usize,
            height: height as usize,
        };
        let mut items = self.collection(source)?;
        let has_counts = items.notes.counted;
        Arc::make_mut(&mut items).notes.row_length = Some(grid.width.max(1));
        let family = Words(Pool {
            items,
            sizes: cells..=cells,
        });
        let mut subject = Subject::new(Vocabulary {
            neighbours: Neighbours::Grid(grid),
            ..Vocabulary::new(FamilyWord::Grids, family.into())
        });
        if has_counts {
            let help = "to limit an item, write a condition such as `where count(a) = 2`";
            subject.caveat = Some(self.copies_are_no_limit(source).with_help(help));
        }
        Ok(subject)
    }
}
