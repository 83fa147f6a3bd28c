//! Squares and dominoes in a condition, however they are written.

use std::sync::Arc;

use itertools::Itertools;

use super::expression::bare;
use super::scope::{At, Result, Scope};
use crate::counting::board::Board;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Builder, Collection, Kind, ListStyle, Run, Value, read_square};
use crate::counting::{budget, fault};
use crate::diagnostic::Span;
use crate::syntax::tree::{Expr, ExprKind, Sign};

impl Scope {
    /// Reads texts as squares, on a board or `beside` a square. Those of `let safe = {b1, c5}` were bound with neither.
    pub fn with_squares(&self, term: Term, beside: Option<&Value>, span: Span) -> Result<Term> {
        match (self.board_at_hand(), &term) {
            (board, Term::Const(value))
                if board.is_some() || beside.is_some_and(Value::has_squares) =>
            {
                Ok(read_squares(value, board)
                    .at(span)?
                    .map_or(term, Term::Const))
            }
            _ => Ok(term),
        }
    }

    /// Refuses a square that is spelt out as `(9, 1)` and is off the board.
    pub fn check_on_board(&self, expr: &Expr, term: &Term) -> Result<()> {
        match (
            &bare(expr).kind,
            self.board_at_hand()
                .zip(term.constant().and_then(Value::to_pair)),
        ) {
            (ExprKind::Tuple(parts), Some((board, square)))
                if parts
                    .iter()
                    .all(|part| matches!(part.kind, ExprKind::Number(_))) =>
            {
                board.check(square).at(expr.span)
            }
            _ => Ok(()),
        }
    }

    /// `a1-a2`, as a tiling prints it.
    pub fn domino(&self, first: &Term, rest: &[(Sign, Expr)], span: Span) -> Result<Option<Term>> {
        let is_tiling = self
            .vocabulary()
            .is_some_and(|vocabulary| vocabulary.base == "tilings");
        let ([(Sign::Minus, other)], true) =
            (rest, is_tiling && first.sort() == Sort::Number.list())
        else {
            return Ok(None);
        };
        let other = self.term(other)?;
        let mut halves = [first.clone(), other];
        if halves
            .iter()
            .any(|half| half.constant().and_then(Value::to_pair).is_none())
        {
            return Ok(None);
        }
        halves.sort_by_key(|half| half.constant().and_then(Value::to_pair));
        self.apply(Op::List(ListStyle::Domino), halves, span)
            .map(Some)
    }

    /// The squares of `c3..e5`.
    pub fn rectangle(
        &self,
        corner: &Expr,
        opposite: &Expr,
        span: Span,
    ) -> Result<Option<Arc<Collection>>> {
        let is_square = |expr: &Expr| match &expr.kind {
            ExprKind::Name(name) => !self.is_bound(name) && read_square(name).is_some(),
            kind => matches!(kind, ExprKind::Tuple(_)),
        };
        let Some(board) = self
            .board_at_hand()
            .filter(|_| is_square(corner) && is_square(opposite))
        else {
            return Ok(None);
        };
        let ((x, y), (far_x, far_y)) = (self.square(corner, board)?, self.square(opposite, board)?);
        let area = (x.abs_diff(far_x) + 1) as f64 * (y.abs_diff(far_y) + 1) as f64;
        budget::reserve(area * 500.0, "laying out this rectangle").at(span)?;
        let squares = (x.min(far_x)..=x.max(far_x)).cartesian_product(y.min(far_y)..=y.max(far_y));
        Ok(Some(Arc::new(
            squares.map(|square| board.square_value(square)).collect(),
        )))
    }
}

/// The value with each text in it that names a square read as one, or none if there is no such text.
fn read_squares(value: &Value, board: Option<&Board>) -> fault::Result<Option<Value>> {
    let read_each = |parts: &mut dyn Iterator<Item = &Value>| -> fault::Result<Option<Vec<Value>>> {
        let parts = parts
            .map(|part| Ok((part, read_squares(part, board)?)))
            .collect::<fault::Result<Vec<_>>>()?;
        let has_changed = parts.iter().any(|(_, read)| read.is_some());
        Ok(has_changed.then(|| {
            parts
                .into_iter()
                .map(|(part, read)| read.unwrap_or_else(|| part.clone()))
                .collect()
        }))
    };
    Ok(match value {
        Value::Text(name) => match (read_square(name), board) {
            (Some(square), Some(board)) => board
                .check(square)
                .map(|()| Some(board.square_value(square)))?,
            (square, _) => {
                square.map(|(x, y)| Value::styled(ListStyle::Square, [x, y].map(Value::number)))
            }
        },
        Value::List(list) => {
            read_each(&mut list.entries.iter())?.map(|entries| Value::styled(list.style, entries))
        }
        Value::Kind(Kind::Union(kinds)) => {
            read_each(&mut kinds.iter())?.map(|kinds| Value::Kind(Kind::Union(kinds.into())))
        }
        Value::Collection(items) => {
            read_each(&mut items.runs().iter().map(|run| &run.first))?.map(|firsts| {
                let mut builder = Builder::default();
                items.runs().iter().zip(firsts).for_each(|(run, first)| {
                    builder.add_run(Run {
                        first,
                        ..run.clone()
                    })
                });
                builder.finish().into()
            })
        }
        _ => None,
    })
}
