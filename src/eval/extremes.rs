//! `highest` and `lowest`. They are slices of a sorted list, so that the route for order statistics
//! serves them and every other spelling alike.

use super::scope::Scope;
use super::stop::Result;
use crate::counting::measure::{Op, Reduce, Term};
use crate::counting::value::ListStyle;
use crate::diagnostic::Span;
use crate::syntax::tree::Expr;

/// The end of a sorted list that entries are taken from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Lowest,
    Highest,
}

impl Scope {
    /// So many entries of a list from the extreme inward, or all if it has fewer.
    pub fn extremes(&self, end: End, how_many: &Expr, list: Term, span: Span) -> Result<Term> {
        let mut last = self.number(how_many)?;
        match last.constant() {
            Some(size) => drop(self.size_of(size, how_many.span)?),
            // A slice would count a negative number from the other end.
            None => {
                let both =
                    self.apply(Op::List(ListStyle::Brackets), [last, Term::number(0)], span)?;
                last = self.apply(Reduce::Max, [both], span)?;
            }
        }
        let mut ordered = self.apply(Reduce::Sorted, [list], span)?;
        if end == End::Highest {
            ordered = self.apply(Reduce::Reverse, [ordered], span)?;
        }
        self.apply(Op::Slice, [ordered, Term::number(1), last], span)
    }
}
