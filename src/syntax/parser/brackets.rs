//! What stands in round brackets, square brackets and braces.

use super::{Context, Parse, Parser, Stance};
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Element, ExprKind, Likeness};

impl Parser<'_> {
    /// Reads from the opening bracket, which is the next token, to `closer`.
    pub(super) fn bracketed<T>(
        &mut self,
        closer: &'static str,
        inside: impl FnOnce(&mut Self) -> Parse<T>,
    ) -> Parse<T> {
        let context = Context {
            stance: Stance::Free,
            in_brackets: true,
            form: None,
            ..self.context
        };
        self.nested(|parser| {
            parser.advance();
            parser.within(context, |parser| {
                let content = inside(parser)?;
                if parser.tried.contains(&",") && !parser.at(closer) {
                    return Err(parser.unexpected(&format!("`,` or `{closer}`")));
                }
                parser.expect(closer).map(|()| content)
            })
        })
    }

    /// Any number of parts in brackets, with commas between them.
    pub(super) fn listed<T>(
        &mut self,
        closer: &'static str,
        part: fn(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        self.bracketed(closer, |parser| {
            if parser.at(closer) {
                Ok(Vec::new())
            } else {
                parser.separated(part)
            }
        })
    }

    /// One part or more, with commas between them.
    pub(super) fn separated<T>(&mut self, part: fn(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        self.separated_while(|_| true, part)
    }

    /// The same, but a comma is left to the brackets around unless it `is_ours`.
    pub(super) fn separated_while<T>(
        &mut self,
        is_ours: impl Fn(&Self) -> bool,
        mut part: impl FnMut(&mut Self) -> Parse<T>,
    ) -> Parse<Vec<T>> {
        let mut parts = vec![part(self)?];
        while self.at(",") && (!self.context.in_brackets || is_ours(self)) {
            self.advance();
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    pub(super) fn group_or_tuple(&mut self) -> Parse<ExprKind> {
        let parts = self.bracketed(")", |parser| parser.separated(Self::expression))?;
        Ok(<[_; 1]>::try_from(parts)
            .map_or_else(ExprKind::Tuple, |[only]| ExprKind::Group(only.into())))
    }

    pub(super) fn list(&mut self) -> Parse<ExprKind> {
        if self.starts_binding(self.position + 1) {
            let (bindings, body) = self.bracketed("]", Self::bindings_and_body)?;
            return Ok(ExprKind::Comprehension(bindings, body));
        }
        self.listed("]", Self::expression).map(ExprKind::List)
    }

    pub(super) fn braces(&mut self) -> Parse<ExprKind> {
        let first = self.position + 1;
        if self.is(self.past(first), "in") && self.starts_binding(first) {
            return self.bracketed("}", Self::filter);
        }
        self.listed("}", Self::element).map(ExprKind::Braces)
    }

    fn element(&mut self) -> Parse<Element> {
        let start = self.position;
        let stands_alone = matches!(self.token(start + 1).kind, TokenKind::Sign("," | ":" | "}"));
        let item = if self.current().kind == TokenKind::Word && stands_alone {
            let name = self.word();
            self.finish(start, ExprKind::Name(name.text))
        } else {
            self.expression()?
        };
        let copies = self.after(":", |parser| {
            let copies = parser.expression()?;
            let likeness = parser.eat_one_of(&[
                ("identical", Likeness::Identical),
                ("distinct", Likeness::Distinct),
            ]);
            Ok((copies, likeness.unwrap_or(Likeness::Unsaid)))
        })?;
        Ok(Element { item, copies })
    }
}
