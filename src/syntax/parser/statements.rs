//! Scripts and statements, and how reading goes on after an error.

use super::scope::normalized;
use super::{Parse, Parser};
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Binding, Expr, Statement, StatementKind};

impl Parser<'_> {
    pub(super) fn script(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        while self.position < self.layout.tokens.len() && self.at_cursor.is_none() {
            self.statement_start = self.position;
            self.tried.clear();
            match self.statement() {
                Ok(statement) => statements.push(statement),
                Err(problem) => self.problems.push(problem),
            }
            self.position = self.statement_end() + 1;
        }
        statements
    }

    pub(super) fn statement_end(&self) -> usize {
        (self.position..)
            .find(|&position| self.token(position).kind == TokenKind::LineEnd)
            .unwrap_or(self.position)
    }

    fn statement(&mut self) -> Parse<Statement> {
        let kind = if self.eat("let") {
            self.definition()?
        } else if self.eat("assert") {
            let (claim, table) = self.query_and_table()?;
            StatementKind::Assert { claim, table }
        } else {
            let (query, table) = self.query_and_table()?;
            StatementKind::Query { query, table }
        };
        if self.current().kind != TokenKind::LineEnd {
            return Err(self.unexpected("the end of the statement"));
        }
        Ok(Statement {
            kind,
            span: self.span_from(self.statement_start),
        })
    }

    /// The name is bound even if the rest is wrong, so that one slip makes one error.
    fn definition(&mut self) -> Parse<StatementKind> {
        let name = self.new_name()?;
        if !self.at("(") {
            let value = self.expect("=").and_then(|()| self.expression());
            self.scope.define(&name.text);
            return Ok(StatementKind::Let {
                name,
                value: value?,
            });
        }
        self.scope.define(&name.text);
        let parameters = self.listed(")", Self::new_name)?;
        super::bindings::refuse_repeats(&parameters)?;
        self.expect("=")?;
        let body = self.scoped(|parser| {
            parameters
                .iter()
                .for_each(|parameter| parser.scope.declare(&parameter.text));
            parser.expression()
        })?;
        Ok(StatementKind::Function {
            name,
            parameters,
            body,
        })
    }

    fn query_and_table(&mut self) -> Parse<(Expr, Vec<Binding>)> {
        let query = self.scoped(|parser| {
            parser.declare_table_names();
            parser.expression()
        })?;
        let table = self.after("for", |parser| {
            parser.scoped(|parser| parser.bindings(Self::range))
        })?;
        Ok((query, table.unwrap_or_default()))
    }

    /// The names after `for` are needed before they are read.
    fn declare_table_names(&mut self) {
        let mut names = Vec::new();
        let mut in_pattern = false;
        for position in self
            .level_from(self.position)
            .skip_while(|&position| !self.is(position, "for"))
        {
            if self.is(position, "for") || self.is(position, ",") {
                in_pattern = true;
            } else if self.is(position, "in") {
                in_pattern = false;
            } else if in_pattern {
                names.extend((position..self.past(position)).filter(|&inner| self.is_name(inner)));
            }
        }
        for position in names {
            self.scope.declare(&normalized(self.text(position)));
        }
    }
}
