//! The smallest operands: numbers, cards, strings, names and calls.

use num_bigint::BigUint;

use super::scope::normalized;
use super::{Parse, Parser};
use crate::builtins::{self, Category};
use crate::counting::number::{self, Number};
use crate::diagnostic::{Problem, Span};
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Expr, ExprKind, Name};

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Parse<Expr> {
        let start = self.position;
        self.offer_operand();
        if let Some(truth) = self.eat_one_of(&[("true", true), ("false", false)]) {
            return Ok(self.finish(start, ExprKind::Bool(truth)));
        }
        let kind = match self.current().kind {
            TokenKind::Number if self.at_card() => self.card(),
            TokenKind::Number => {
                self.refuse_ten_of_a_suit()?;
                self.refuse_foreign_notation()?;
                return self.number();
            }
            TokenKind::Text => self.string(),
            TokenKind::Word if self.is_name(start) && self.is_call(start) => self.call()?,
            TokenKind::Word if self.is_name(start) => ExprKind::Name(self.word().text),
            TokenKind::Word if self.is_reserved_item(start) => ExprKind::Name(self.word().text),
            TokenKind::Sign("(") => self.group_or_tuple()?,
            TokenKind::Sign("[") => self.list()?,
            TokenKind::Sign("{") => self.braces()?,
            TokenKind::Sign("!") if self.starts_operand(start + 1) => {
                return Err(self.leading_exclamation_mark());
            }
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.finish(start, kind))
    }

    pub(super) fn number(&mut self) -> Parse<Expr> {
        self.refuse_grouped_digits()?;
        let span = self.advance();
        self.number_at(span)
    }

    /// The number that a stretch of the source spells, which may be the tail of a word such as `x8`.
    pub(super) fn number_at(&self, span: Span) -> Parse<Expr> {
        let written = self.quote(span).replace('_', "");
        let (whole, places) = written.split_once('.').unwrap_or((&written, ""));
        let digits = number::from_decimal(&format!("{whole}{places}"));
        let mut value =
            Number::from(digits.ok_or_else(|| Problem::error(span, "expected a number"))?);
        if !places.is_empty() {
            let scale = Number::from(BigUint::from(10_u8)).pow(&BigUint::from(places.len()).into());
            value = scale
                .and_then(|scale| value.over(&scale))
                .map_err(|fault| Problem::at(span, &fault))?;
        }
        Ok(Expr {
            kind: ExprKind::Number(value),
            span,
        })
    }

    /// Whether a reserved word is an item that the family spells out, as in `words 3 of {on, off} where first = on`.
    fn is_reserved_item(&self, position: usize) -> bool {
        self.context.in_condition && self.scope.has(self.text(position))
    }

    fn at_card(&self) -> bool {
        let suit = self.position + 1;
        matches!(self.text(self.position).as_bytes(), [b'2'..=b'9'])
            && matches!(self.text(suit), "C" | "D" | "H" | "S")
            && self.is_name(suit)
            && self.touches(suit)
            && !self.is_call(suit)
            && !self.is_bound(suit)
    }

    fn card(&mut self) -> ExprKind {
        let span = self.advance().to(self.advance());
        ExprKind::Card(self.quote(span).into())
    }

    fn string(&mut self) -> ExprKind {
        let mut letters = self.text(self.position).chars();
        self.advance();
        letters.next();
        letters.next_back();
        // Slides put in no-break spaces, and nobody can see that they make a different item.
        ExprKind::Text(normalized(
            &letters.as_str().replace(['\u{a0}', '\u{202f}'], " "),
        ))
    }

    /// Takes the next token as a name, whatever it is.
    pub(super) fn word(&mut self) -> Name {
        Name {
            text: normalized(self.text(self.position)),
            span: self.advance(),
        }
    }

    /// A name that is about to be bound.
    pub(super) fn new_name(&mut self) -> Parse<Name> {
        self.watch_for_cursor();
        if self.is_name(self.position) {
            return Ok(self.word());
        }
        let problem = self.unexpected("a name");
        if self.current().is_reserved(self.source) {
            return Err(problem.with_help(format!(
                "`{}` is reserved, so choose another name",
                self.text(self.position)
            )));
        }
        Err(problem)
    }

    fn call(&mut self) -> Parse<ExprKind> {
        let start = self.position;
        let name = self.word();
        if self.starts_binding(self.position + 1) {
            if builtins::find_in(Category::Binder, &name.text).is_some() {
                let (bindings, body) = self.bracketed(")", Self::bindings_and_body)?;
                return Ok(ExprKind::Binder(name, bindings, body));
            }
            if self.holds(self.position, ":") {
                return Err(super::unexpected::not_a_binder(&name));
            }
        }
        let arguments = self.listed(")", Self::expression)?;
        self.refuse_calculator_key(start)?;
        Ok(ExprKind::Call(name, arguments))
    }
}
