//! The operands of a base, taken one at a time. The parser's rule fixes their order and kinds, so
//! asking for another kind is an internal error.

use crate::counting::fault::OrInternal;
use crate::diagnostic::Span;
use crate::eval::stop::{At, Result};
use crate::syntax::tree::{Binding, Board, Expr, Length, Name, Operand, Piece, Relation};

pub(super) struct Operands<'a> {
    remaining: std::slice::Iter<'a, Operand>,
    /// The span of the whole base.
    pub span: Span,
}

impl<'a> Operands<'a> {
    pub fn new(operands: &'a [Operand], span: Span) -> Operands<'a> {
        let remaining = operands.iter();
        Operands { remaining, span }
    }

    pub fn has_more(&self) -> bool {
        self.remaining.len() > 0
    }

    /// An argument that is always there.
    pub fn expr(&mut self) -> Result<&'a Expr> {
        self.take(Operand::argument)
    }

    /// An argument or a square that may be left out.
    pub fn optional(&mut self) -> Result<Option<&'a Expr>> {
        self.take(|operand| match operand {
            Operand::Absent => Some(None),
            Operand::Square(square) => Some(Some(square)),
            _ => operand.argument().map(Some),
        })
    }

    /// An operand that may be of several kinds.
    pub fn any(&mut self) -> Result<&'a Operand> {
        self.take(Some)
    }

    /// The graph that stands in place of a piece, if one does.
    pub fn graph(&mut self) -> Option<&'a Expr> {
        let graph = self.remaining.as_slice().first()?.argument()?;
        self.remaining.next();
        Some(graph)
    }

    pub fn flag(&mut self) -> Result<bool> {
        self.take(|operand| match operand {
            Operand::Flag(is_set) => Some(*is_set),
            _ => None,
        })
    }

    pub fn word(&mut self) -> Result<&'a Name> {
        self.take(|operand| match operand {
            Operand::Word(word) => Some(word),
            _ => None,
        })
    }

    pub fn relation(&mut self) -> Result<Relation> {
        self.take(|operand| match operand {
            Operand::Relation(relation) => Some(*relation),
            _ => None,
        })
    }

    pub fn bindings(&mut self) -> Result<&'a [Binding]> {
        self.take(|operand| match operand {
            Operand::Bindings(bindings) => Some(bindings.as_slice()),
            _ => None,
        })
    }

    pub fn squares(&mut self) -> Result<&'a [Expr]> {
        self.take(|operand| match operand {
            Operand::Squares(squares) => Some(squares.as_slice()),
            _ => None,
        })
    }

    pub fn piece(&mut self) -> Result<&'a Piece> {
        self.take(|operand| match operand {
            Operand::Piece(piece) => Some(piece),
            _ => None,
        })
    }

    pub fn board(&mut self) -> Result<&'a Board> {
        self.take(|operand| match operand {
            Operand::Board(board) => Some(board),
            _ => None,
        })
    }

    pub fn length(&mut self) -> Result<&'a Length> {
        self.take(|operand| match operand {
            Operand::Length(length) => Some(length),
            _ => None,
        })
    }

    /// The next operand, which `as_kind` must accept.
    fn take<T>(&mut self, as_kind: impl FnOnce(&'a Operand) -> Option<T>) -> Result<T> {
        let operand = self.remaining.next().and_then(as_kind);
        operand
            .or_internal("a family's builder takes the operands that its rule gives")
            .at(self.span)
    }
}
