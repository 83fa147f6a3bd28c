//! The bases on a board: `paths`, `tours`, `place` and `tilings`.

use super::operands::Operands;
use crate::builtins::FamilyWord;
use crate::counting::board::{self, Board, Length, Piece, Square};
use crate::counting::family::Family;
use crate::counting::fault::{self, Fault};
use crate::counting::measure::Sort;
use crate::counting::value::{Value, read_square};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::eval::written::bare;
use crate::syntax::tree::{self, Expr, ExprKind, Extent};

/// The side of the board where none is given.
const CHESSBOARD_SIDE: i128 = 8;

impl Scope {
    /// `paths piece from -> to`, with its clauses.
    pub(super) fn paths(&self, operands: &mut Operands) -> Result<Subject> {
        let piece = operands.piece()?;
        let from = operands.optional()?;
        let to = operands.optional()?;
        let clauses = operands.board()?;
        let board = if clauses.extent.is_none() && is_of_lattice(piece) {
            self.avoiding(&clauses.avoid, Board::plane())?
        } else {
            self.board(clauses)?
        };
        let via = operands.squares()?.iter();
        let via = via
            .map(|square| self.square(square, &board))
            .collect::<Result<_>>()?;
        let piece = self.piece(piece)?;
        let from = self.optional_square(from, &board)?;
        let to = self.optional_square(to, &board)?;
        let length = self.length(operands.length()?)?;
        let family = board::paths(piece, board.clone(), from, to, via, length).at(operands.span)?;
        Ok(on_board(FamilyWord::Paths, family.into(), board))
    }

    /// `tours piece`, with its clauses.
    pub(super) fn tours(&self, operands: &mut Operands) -> Result<Subject> {
        let piece = operands.piece()?;
        let from = operands.optional()?;
        let board = self.board(operands.board()?)?;
        let is_closed = operands.flag()?;
        let from = self.optional_square(from, &board)?;
        let piece = self.piece(piece)?;
        let family = board::tours(piece, board.clone(), from, is_closed).at(operands.span)?;
        Ok(on_board(FamilyWord::Tours, family.into(), board))
    }

    /// `place [number] pieces`, with its clauses.
    pub(super) fn placements(&self, operands: &mut Operands) -> Result<Subject> {
        let number = operands.optional()?;
        let pieces = operands.word()?;
        let board = self.board(operands.board()?)?;
        let number = number
            .map(|number| self.moves_or_pieces(number))
            .transpose()?;
        let family = board::placements(&pieces.text, number, board.clone()).at(operands.span)?;
        Ok(on_board(FamilyWord::Place, family.into(), board))
    }

    /// `tilings tiles`, with its clauses.
    pub(super) fn tilings(&self, operands: &mut Operands) -> Result<Subject> {
        let tiles = self.tiles(operands.any()?, operands.span)?;
        let board = self.board(operands.board()?)?;
        let family = board::tilings(&tiles, board.clone()).at(operands.span)?;
        Ok(on_board(FamilyWord::Tilings, family.into(), board))
    }

    /// A number of moves or of pieces.
    fn moves_or_pieces(&self, expr: &Expr) -> Result<u64> {
        u64::try_from(self.size(expr)?)
            .map_err(|_| Fault::limit("a number of moves or pieces must be below 2^64"))
            .at(expr.span)
    }

    pub(super) fn length(&self, length: &tree::Length) -> Result<Length> {
        Ok(match length {
            tree::Length::Shortest => Length::Shortest,
            tree::Length::Exactly(moves) => Length::Exactly(self.moves_or_pieces(moves)?),
            tree::Length::Within(moves) => Length::Within(self.moves_or_pieces(moves)?),
            tree::Length::Any => Length::Any,
        })
    }

    fn piece(&self, piece: &tree::Piece) -> Result<Piece> {
        match piece {
            tree::Piece::Named(name) => match Piece::named(&name.text) {
                Some(piece) => Ok(piece),
                None => refuse(Problem::error(name.span, "expected a piece")),
            },
            tree::Piece::Leaper(one_way, other_way) => {
                let leaper = Piece::leaper(self.integer(one_way)?, self.integer(other_way)?);
                leaper.at(one_way.span.to(other_way.span))
            }
            tree::Piece::Steps(source) => {
                let items = self.collection(source)?;
                let steps: fault::Result<_> = items.items().map(as_step).collect();
                steps.and_then(Piece::steps).at(source.span)
            }
        }
    }

    /// The board of the `on` and `avoid` clauses. With no `on`, it is a chessboard.
    fn board(&self, clauses: &tree::Board) -> Result<Board> {
        let board = match &clauses.extent {
            Some(Extent::Sized { width, height }) => {
                let board = Board::sized(self.size(width)?, self.size(height)?);
                board.at(width.span.to(height.span))?
            }
            Some(Extent::Plane(_)) => Board::plane(),
            None => Board::sized(CHESSBOARD_SIDE, CHESSBOARD_SIDE).at(Span::default())?,
        };
        self.avoiding(&clauses.avoid, board)
    }

    fn avoiding(&self, avoided: &[Expr], mut board: Board) -> Result<Board> {
        for squares in avoided {
            self.avoid(squares, &mut board)?;
        }
        Ok(board)
    }

    /// Takes off the board a square, a rectangle such as `c3..e5`, or a collection of them.
    fn avoid(&self, expr: &Expr, board: &mut Board) -> Result<()> {
        match &bare(expr).kind {
            ExprKind::Braces(elements) => {
                for element in elements {
                    self.avoid(&element.item, board)?;
                }
            }
            ExprKind::Range(corner, opposite) => {
                let corner = self.square(corner, board)?;
                let opposite = self.square(opposite, board)?;
                board.avoid(corner, opposite).at(expr.span)?;
            }
            _ => {
                for value in self.one_or_several_squares(expr)? {
                    let square = as_square(&value, board, expr.span)?;
                    board.avoid(square, square).at(expr.span)?;
                }
            }
        }
        Ok(())
    }

    fn one_or_several_squares(&self, expr: &Expr) -> Result<Vec<Value>> {
        let value = self.square_or_value(expr)?;
        if matches!(value, Value::Text(_)) || value.to_pair().is_some() {
            return Ok(vec![value]);
        }
        let mut squares = value.to_entries().at(expr.span)?.to_vec();
        if let Value::Collection(items) = &value {
            squares.extend_from_slice(&items.notes.squares_if_on_board);
        }
        Ok(squares)
    }

    /// The value of an expression, in which an unbound name such as `a4` stands for its own text.
    fn square_or_value(&self, expr: &Expr) -> Result<Value> {
        match &bare(expr).kind {
            ExprKind::Name(name) if !self.is_bound(name) && read_square(name).is_some() => {
                Ok(Value::text(name))
            }
            _ => self.value(expr),
        }
    }

    /// An expression that must be a square of the board.
    pub(in crate::eval) fn square(&self, expr: &Expr, board: &Board) -> Result<Square> {
        as_square(&self.square_or_value(expr)?, board, expr.span)
    }

    fn optional_square(&self, expr: Option<&Expr>, board: &Board) -> Result<Option<Square>> {
        expr.map(|square| self.square(square, board)).transpose()
    }
}

/// A family whose entries are squares or, for tilings, lists of them.
fn on_board(word: FamilyWord, family: Family, board: Board) -> Subject {
    let square = Sort::Number.list();
    let entry = match &family {
        Family::Tilings(tilings) if tilings.colours.is_empty() => square.list(),
        Family::Tilings(_) => Sort::Unknown.list(),
        _ => square,
    };
    Subject::new(Vocabulary {
        entry,
        board: Some(board),
        ..Vocabulary::new(word, family)
    })
}

/// Whether the piece walks the whole plane unless it is given a board.
fn is_of_lattice(piece: &tree::Piece) -> bool {
    match piece {
        tree::Piece::Named(name) => &*name.text == "lattice",
        tree::Piece::Steps(_) => true,
        tree::Piece::Leaper(..) => false,
    }
}

fn as_step(step: Value) -> fault::Result<Square> {
    step.to_pair()
        .ok_or_else(|| step.is_not("a step such as (1,0)"))
}

/// A name such as `a4`, or a pair, as a square of the board.
fn as_square(value: &Value, board: &Board, span: Span) -> Result<Square> {
    let square = match value {
        Value::Text(name) => read_square(name),
        _ => value.to_pair(),
    };
    let Some(square) = square else {
        let found = value.brief();
        let message = format!("expected a square such as `a4` or `(1, 4)`, but found `{found}`");
        return refuse(Problem::error(span, message));
    };
    board.check(square).at(span)?;
    Ok(square)
}
