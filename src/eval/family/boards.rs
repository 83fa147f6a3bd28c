//! The bases on a board: `paths`, `tours`, `place` and `tilings`.

use crate::counting::board::{self, Board, Length, Piece, Square};
use crate::counting::family::Family;
use crate::counting::fault::Fault;
use crate::counting::measure::Sort;
use crate::counting::value::{Value, read_square};
use crate::diagnostic::{Problem, Span};
use crate::eval::expression::bare;
use crate::eval::scope::{At, Result, Scope, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::syntax::tree::{self, Base, End, Expr, ExprKind, Extent};

impl Scope {
    pub(super) fn on_board(&self, base: &Base, span: Span) -> Result<Subject> {
        let (name, board, family) = match base {
            Base::Paths {
                piece,
                from,
                to,
                board,
                via,
                length,
            } => {
                let is_lattice = matches!(piece, tree::Piece::Steps(_))
                    || matches!(piece, tree::Piece::Named(name) if &*name.text == "lattice");
                let board = self.board(board, is_lattice)?;
                let end = |end: &End| {
                    if let End::Square(square) = end {
                        self.square(square, &board).map(Some)
                    } else {
                        Ok(None)
                    }
                };
                let via = via
                    .iter()
                    .map(|square| self.square(square, &board))
                    .collect::<Result<_>>()?;
                (
                    "paths",
                    board.clone(),
                    board::paths(
                        self.piece(piece)?,
                        board.clone(),
                        end(from)?,
                        end(to)?,
                        via,
                        self.length(length)?,
                    )
                    .map(Family::from),
                )
            }
            Base::Tours {
                piece,
                from,
                board,
                closed,
            } => {
                let board = self.board(board, false)?;
                let from = from
                    .as_ref()
                    .map(|square| self.square(square, &board))
                    .transpose()?;
                (
                    "tours",
                    board.clone(),
                    board::tours(self.piece(piece)?, board, from, *closed).map(Family::from),
                )
            }
            Base::Place {
                number,
                pieces,
                board,
            } => {
                let board = self.board(board, false)?;
                (
                    "place",
                    board.clone(),
                    board::placements(
                        &pieces.text,
                        number
                            .as_ref()
                            .map(|number| self.moves(number))
                            .transpose()?,
                        board,
                    )
                    .map(Family::from),
                )
            }
            Base::Tilings { board } => self.board(board, false).map(|board| {
                (
                    "tilings",
                    board.clone(),
                    board::tilings(board).map(Family::from),
                )
            })?,
            _ => return refuse(Problem::error(span, "expected a family on a board")),
        };
        let entry = if name == "tilings" {
            Sort::Number.list().list()
        } else {
            Sort::Number.list()
        };
        Ok(Subject::new(Vocabulary {
            entry,
            board: Some(board),
            ..Vocabulary::of(name, family.at(span)?)
        }))
    }

    fn moves(&self, expr: &Expr) -> Result<u64> {
        u64::try_from(self.size(expr)?)
            .map_err(|_| Fault::limit("a number of moves or pieces is limited to 19 digits"))
            .at(expr.span)
    }

    fn length(&self, length: &tree::Length) -> Result<Length> {
        Ok(match length {
            tree::Length::Shortest => Length::Shortest,
            tree::Length::Exactly(moves) => Length::Exactly(self.moves(moves)?),
            tree::Length::Within(moves) => Length::Within(self.moves(moves)?),
            tree::Length::Any => Length::Any,
        })
    }

    fn piece(&self, piece: &tree::Piece) -> Result<Piece> {
        match piece {
            tree::Piece::Named(name) => Piece::named(&name.text)
                .ok_or_else(|| Problem::error(name.span, "expected a piece").into()),
            tree::Piece::Leaper(a, b) => {
                Piece::leaper(self.integer(a)?, self.integer(b)?).at(a.span.to(b.span))
            }
            tree::Piece::Steps(expr) => {
                let steps = self
                    .collection(expr)?
                    .items()
                    .map(|step| {
                        step.to_pair()
                            .ok_or_else(|| step.is_not("a step such as (1,0)"))
                    })
                    .collect::<std::result::Result<_, _>>();
                steps.and_then(Piece::steps).at(expr.span)
            }
        }
    }

    fn board(&self, clauses: &tree::Board, is_plane_by_default: bool) -> Result<Board> {
        let mut board = match &clauses.extent {
            Some(Extent::Sized { width, height }) => {
                Board::sized(self.size(width)?, self.size(height)?)
                    .at(width.span.to(height.span))?
            }
            None if !is_plane_by_default => Board::sized(8, 8).at(Span::default())?,
            _ => Board::plane(),
        };
        clauses
            .avoid
            .iter()
            .try_for_each(|squares| self.avoid(squares, &mut board))?;
        Ok(board)
    }

    fn avoid(&self, expr: &Expr, board: &mut Board) -> Result<()> {
        match &bare(expr).kind {
            ExprKind::Braces(elements) => elements
                .iter()
                .try_for_each(|element| self.avoid(&element.item, board)),
            ExprKind::Range(corner, opposite) => board
                .avoid(self.square(corner, board)?, self.square(opposite, board)?)
                .at(expr.span),
            _ => {
                let squares = match self.square_or_value(expr)? {
                    one @ Value::Text(_) => vec![one],
                    one if one.to_pair().is_some() => vec![one],
                    several => several.to_entries().at(expr.span)?.to_vec(),
                };
                squares.iter().try_for_each(|square| {
                    self.as_square(square, board, expr.span)
                        .and_then(|square| board.avoid(square, square).at(expr.span))
                })
            }
        }
    }

    fn square_or_value(&self, expr: &Expr) -> Result<Value> {
        match &bare(expr).kind {
            ExprKind::Name(name) if !self.is_bound(name) && read_square(name).is_some() => {
                Ok(Value::Text(name.clone()))
            }
            _ => self.value(expr),
        }
    }

    pub(in crate::eval) fn square(&self, expr: &Expr, board: &Board) -> Result<Square> {
        self.as_square(&self.square_or_value(expr)?, board, expr.span)
    }

    fn as_square(&self, value: &Value, board: &Board, span: Span) -> Result<Square> {
        let square = if let Value::Text(name) = value {
            read_square(name)
        } else {
            value.to_pair()
        };
        let square = square.ok_or_else(|| {
            Problem::error(
                span,
                format!(
                    "expected a square such as `a4` or `(1, 4)`, but found `{}`",
                    value.brief()
                ),
            )
        })?;
        board.check(square).at(span).map(|()| square)
    }
}
