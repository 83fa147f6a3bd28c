//! Squares and dominoes in a condition, however they are written.

use std::sync::Arc;

use itertools::Itertools;

use super::expression::bare;
use super::scope::{At, Result, Scope};
use crate::counting::board::Board;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Collection, ListStyle, Value, read_square};
use crate::counting::{budget, fault};
use crate::diagnostic::Span;
use crate::syntax::tree::{Expr, ExprKind, Sign};

impl Scope {
    fn board_at_hand(&self) -> Option<&Board> {
        self.vocabulary().and_then(|vocabulary| vocabulary.board.as_ref())
    }

    /// Reads texts as squares. Those of `let safe = {b1, c5}` were bound where no board was at hand.
    pub fn with_squares(&self, term: Term, span: Span) -> Result<Term> {
        match (self.board_at_hand(), &term) {
            (Some(board), Term::Const(value)) => read_squares(value, board).map(Term::Const).at(span),
            _ => Ok(term),
        }
    }

    /// Refuses a square that is spelt out as `(9, 1)` and is off the board.
    pub fn check_on_board(&self, expr: &Expr, term: &Term) -> Result<()> {
        match (&bare(expr).kind, self.board_at_hand().zip(term.constant().and_then(Value::to_pair))) {
            (ExprKind::Tuple(parts), Some((board, square)))
                if parts.iter().all(|part| matches!(part.kind, ExprKind::Number(_))) =>
            {
                board.check(square).at(expr.span)
            }
            _ => Ok(()),
        }
    }

    /// `a1-a2`, as a tiling prints it.
    pub fn domino(&self, first: &Term, rest: &[(Sign, Expr)], span: Span) -> Result<Option<Term>> {
        let is_tiling = self.vocabulary().is_some_and(|vocabulary| vocabulary.base == "tilings");
        let ([(Sign::Minus, other)], true) = (rest, is_tiling && first.sort() == Sort::Number.list()) else {
            return Ok(None);
        };
        let other = self.term(other)?;
        let mut halves = [first.clone(), other];
        if halves.iter().any(|half| half.constant().and_then(Value::to_pair).is_none()) {
            return Ok(None);
        }
        halves.sort_by_key(|half| half.constant().and_then(Value::to_pair));
        self.apply(Op::List(ListStyle::Domino), halves, span).map(Some)
    }

    /// The squares of `c3..e5`.
    pub fn rectangle(&self, corner: &Expr, opposite: &Expr, span: Span) -> Result<Option<Arc<Collection>>> {
        let is_square = |expr: &Expr| match &expr.kind {
            ExprKind::Name(name) => !self.is_bound(name) && read_square(name).is_some(),
            kind => matches!(kind, ExprKind::Tuple(_)),
        };
        let Some(board) = self.board_at_hand().filter(|_| is_square(corner) && is_square(opposite)) else {
            return Ok(None);
        };
        let ((x, y), (far_x, far_y)) = (self.square(corner, board)?, self.square(opposite, board)?);
        let area = (x.abs_diff(far_x) + 1) as f64 * (y.abs_diff(far_y) + 1) as f64;
        budget::reserve(area * 500.0, "laying out this rectangle").at(span)?;
        let squares = (x.min(far_x)..=x.max(far_x)).cartesian_product(y.min(far_y)..=y.max(far_y));
        Ok(Some(Arc::new(squares.map(|square| board.square_value(square)).collect())))
    }
}

fn read_squares(value: &Value, board: &Board) -> fault::Result<Value> {
    let read = |item: Value| match &item {
        Value::Text(name) if let Some(square) = read_square(name) => {
            board.check(square).map(|()| board.square_value(square))
        }
        _ => Ok(item),
    };
    match (value, Sort::of(value).inner()) {
        (Value::Collection(items), Sort::Text) => {
            items.items().map(read).collect::<fault::Result<Collection>>().map(Value::from)
        }
        (Value::List(list), Sort::Text) => {
            list.entries.iter().cloned().map(read).collect::<fault::Result<Vec<_>>>().map(Value::list)
        }
        _ => read(value.clone()),
    }
}
