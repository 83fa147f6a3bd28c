//! The families on boards, with their pieces, sizes and clauses.

use super::unexpected::slip_for;
use super::{Parse, Parser};
use crate::builtins::{self, Category};
use crate::diagnostic::{Problem, Span};
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Base, Board, End, Expr, ExprKind, Extent, Length, Name, Piece};

impl Parser<'_> {
    pub(super) fn paths(&mut self) -> Parse<Base> {
        let piece = self.piece()?;
        if !self.is_bound(self.position) || self.starts_operand(self.position + 1) {
            self.eat("from");
        }
        let from = self.end()?;
        self.arrow()?;
        let to = self.end()?;
        let (mut board, mut via, mut length) = (Board::default(), Vec::new(), Length::Shortest);
        loop {
            if via.is_empty() && self.eat("via") {
                via = self.separated_while(
                    |parser| parser.may_be_square(parser.position + 1),
                    Self::square,
                )?;
            } else if length == Length::Shortest
                && let Some(given) = self.length()?
            {
                length = given;
            } else if !self.board_clause(&mut board)? {
                self.refuse_second(&["on", "via", "within", "any"])?;
                return Ok(Base::Paths {
                    piece,
                    from,
                    to,
                    board,
                    via,
                    length,
                });
            }
        }
    }

    pub(super) fn tours(&mut self) -> Parse<Base> {
        let piece = self.piece()?;
        let (mut board, mut from, mut closed) = (Board::default(), None, false);
        loop {
            if from.is_none() && self.eat("from") {
                from = Some(self.square()?);
            } else if !closed && self.eat("closed") {
                closed = true;
            } else if !self.board_clause(&mut board)? {
                self.refuse_second(&["on", "from", "closed"])?;
                return Ok(Base::Tours {
                    piece,
                    from,
                    board,
                    closed,
                });
            }
        }
    }

    pub(super) fn place(&mut self) -> Parse<Base> {
        let pieces = || {
            builtins::of_category(Category::Placed)
                .filter(|row| row.fits("place"))
                .map(|row| row.name)
        };
        let could_be_pieces = |position| {
            let word = self.text(position);
            slip_for(word, pieces())
                .is_some_and(|name| self.is(position, name) || !self.is_bound(position))
        };
        let goes_on = matches!(
            self.token(self.position + 1).kind,
            TokenKind::Sign("+" | "-" | "*" | "/" | "^" | "[" | "(")
        );
        let has_number = !could_be_pieces(self.position)
            || could_be_pieces(self.position + 1)
            || (goes_on && self.is_bound(self.position));
        self.tried.extend(pieces());
        let number = has_number.then(|| self.argument()).transpose()?;
        let pieces = self.named(Category::Placed, "place", "pieces such as `queens`")?;
        Ok(Base::Place {
            number,
            pieces,
            board: self.board()?,
        })
    }

    pub(super) fn tilings(&mut self) -> Parse<Base> {
        self.named(Category::Placed, "tilings", "`dominoes`")?;
        Ok(Base::Tilings {
            board: self.board()?,
        })
    }

    fn named(&mut self, category: Category, family: &str, wanted: &str) -> Parse<Name> {
        let row = self
            .eat_builtin(category, family)
            .ok_or_else(|| self.unexpected(wanted))?;
        Ok(Name {
            text: row.name.into(),
            span: self.previous().span,
        })
    }

    fn piece(&mut self) -> Parse<Piece> {
        let name = self.named(Category::Piece, "paths", "a piece such as `king`")?;
        match &*name.text {
            "leaper" if self.at("(") => self.bracketed(")", |parser| {
                let first = parser.expression()?;
                parser.expect(",")?;
                Ok(Piece::Leaper(first, parser.expression()?))
            }),
            "leaper" => Err(self.unexpected("a jump such as `(1, 3)`")),
            "steps" => self.postfixed().map(Piece::Steps),
            _ => Ok(Piece::Named(name)),
        }
    }

    fn end(&mut self) -> Parse<End> {
        if !self.is_bound(self.position) && self.eat("anywhere") {
            return Ok(End::Anywhere(self.previous().span));
        }
        self.square().map(End::Square)
    }

    fn square(&mut self) -> Parse<Expr> {
        if !self.starts_operand(self.position) {
            return Err(self.unexpected("a square such as `a4` or `(1, 4)`"));
        }
        self.argument()
    }

    fn may_be_square(&self, position: usize) -> bool {
        self.is(position, "(")
            || (self.is_name(position) && self.leading_keyword(position).is_none())
    }

    fn length(&mut self) -> Parse<Option<Length>> {
        Ok(Some(if self.eat("in") {
            Length::Exactly(self.moves()?)
        } else if self.eat("within") {
            Length::Within(self.moves()?)
        } else if self.eat("any") {
            self.expect("length")?;
            Length::Any
        } else {
            return Ok(None);
        }))
    }

    fn moves(&mut self) -> Parse<Expr> {
        let moves = self.argument()?;
        if self.eat_either("moves", "move") {
            Ok(moves)
        } else {
            Err(self.unexpected("`moves`"))
        }
    }

    fn board(&mut self) -> Parse<Board> {
        let mut board = Board::default();
        while self.board_clause(&mut board)? {}
        self.refuse_second(&["on"]).map(|()| board)
    }

    /// Reads an `on` or an `avoid`, and says whether there was one. A second `avoid` is taken but not offered.
    fn board_clause(&mut self, board: &mut Board) -> Parse<bool> {
        if board.extent.is_none() && self.eat("on") {
            board.extent = Some(self.extent()?);
        } else if (board.avoid.is_empty() || self.is(self.position, "avoid")) && self.eat("avoid") {
            board
                .avoid
                .extend(self.separated_while(|_| false, Self::square)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn refuse_second(&self, clauses: &[&str]) -> Parse<()> {
        if !self.current().is_among(clauses, self.source) {
            return Ok(());
        }
        let message = format!(
            "expected each kind of clause once, found another in `{}`",
            self.text(self.position)
        );
        Err(Problem::error(self.current().span, message))
    }

    fn extent(&mut self) -> Parse<Extent> {
        let suits_plane = self
            .context
            .form
            .is_none_or(|family| family.name == "paths");
        let may_be_plane = suits_plane || self.is(self.position, "plane");
        if may_be_plane && !self.is_times(self.position + 1) && self.eat("plane") {
            return Ok(Extent::Plane(self.previous().span));
        }
        self.board_size()
            .map(|(width, height)| Extent::Sized { width, height })
    }

    /// `8x8`, `8 x 8`, `8×8` or `(n)x(n+1)`
    pub(super) fn board_size(&mut self) -> Parse<(Expr, Expr)> {
        let here = self.position;
        let is_side = self.current().kind == TokenKind::Number
            || self.is(here, "(")
            || self.is_bound(here)
            || (self.is_name(here) && self.is_times(here + 1));
        if !is_side {
            self.offer_operand();
            return Err(self.unexpected("a size such as `8x8` or `(n)x(n)`"));
        }
        let width = self.dimension()?;
        if !self.is_times(self.position) {
            return Err(self.unexpected("`x` and a height, as in `8x8` or `(n)x(n)`"));
        }
        Ok((width, self.dimension_after("x")?))
    }

    fn is_times(&self, position: usize) -> bool {
        self.is(position, "x")
            || self.digits_after(position, "x").is_some()
            || (self.is(position, "*") && !self.is(position.wrapping_sub(1), "plane"))
    }

    /// One side of `8x8` or `3d6`: a number, a name, or anything in brackets.
    pub(super) fn dimension(&mut self) -> Parse<Expr> {
        let start = self.position;
        self.offer_operand();
        let kind = match self.current().kind {
            TokenKind::Number => return self.number(),
            TokenKind::Sign("(") => self.group_or_tuple()?,
            _ if self.is_name(start) => ExprKind::Name(self.word().text),
            _ => return Err(self.unexpected("a number")),
        };
        Ok(self.finish(start, kind))
    }

    /// Takes the letter between two sides, and the second side, which may be in the same word.
    pub(super) fn dimension_after(&mut self, letter: &str) -> Parse<Expr> {
        let digits = self.digits_after(self.position, letter);
        self.advance();
        match digits {
            Some(span) => self.number_at(span),
            None => self.dimension(),
        }
    }

    /// Where the digits are, if the token is this letter and then digits.
    pub(super) fn digits_after(&self, position: usize, letter: &str) -> Option<Span> {
        let span = self.token(position).span;
        let (head, digits) = self.text(position).split_at_checked(letter.len())?;
        let is_digits =
            |run: &str| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
        (self.is_name(position)
            && head.eq_ignore_ascii_case(letter)
            && digits.split('_').all(is_digits))
        .then_some(Span {
            start: span.start + letter.len(),
            ..span
        })
    }
}
