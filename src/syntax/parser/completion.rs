//! What may stand at the cursor. The word there is swapped for a token that matches nothing, and the parser is run.

use std::sync::Arc;

use itertools::Itertools;

use super::lookahead::leading_keywords;
use super::{Parser, Stance, with_stack_to_copy};
use crate::builtins::Category;
use crate::diagnostic::Span;
use crate::syntax::layout::{Layout, Unclosed};
use crate::syntax::lexer::{Token, TokenKind, tokens};
use crate::syntax::tree::Base;

/// It is empty in a string, a number or a comment, and after an error in the same statement.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Expected {
    /// The keywords, each in its main spelling.
    pub words: Vec<&'static str>,
    /// Whether a name, a call or any other operand may stand there.
    pub operand: bool,
    /// The names bound within the statement, innermost first.
    pub locals: Vec<Arc<str>>,
    /// The family that the condition or `by` around the cursor speaks of.
    pub base: Option<Base>,
}

/// What the parser would accept at the start of the word under the cursor, which is a byte offset.
pub(crate) fn expected_at(
    source: &str,
    cursor: usize,
    is_bound: &dyn Fn(&str) -> bool,
) -> Expected {
    let Some((written, mark)) = mark_cursor(source, cursor.min(source.len())) else {
        return Expected::default();
    };
    let attempt = |unclosed| {
        let mut parser = Parser::new(source, Layout::new(source, &written, unclosed), is_bound);
        parser.cursor = parser.layout.tokens.iter().position(|&token| token == mark);
        parser.script();
        let words = parser
            .tried
            .into_iter()
            .filter(|word| word.starts_with(char::is_alphabetic))
            .unique()
            .collect();
        parser
            .at_cursor
            .map(|expected| Expected { words, ..expected })
    };
    attempt(Unclosed::StaysOpen)
        .or_else(|| attempt(Unclosed::StopsAtLineEnd))
        .unwrap_or_default()
}

/// The tokens with one for the cursor among them, and that one.
fn mark_cursor(source: &str, cursor: usize) -> Option<(Vec<Token>, Token)> {
    let mut written = tokens(source);
    let is_open_ended = |kind| {
        matches!(
            kind,
            TokenKind::Word | TokenKind::Comment | TokenKind::UnclosedText
        )
    };
    let position = written.partition_point(|token| {
        token.span.end < cursor || (token.span.end == cursor && !is_open_ended(token.kind))
    });
    let (span, replaced) = match written.get(position) {
        Some(token) if token.kind == TokenKind::Word && token.span.start <= cursor => {
            (token.span, 1)
        }
        Some(token) if token.span.start < cursor => return None,
        _ => (
            Span {
                start: cursor,
                end: cursor,
            },
            0,
        ),
    };
    let mark = Token {
        kind: TokenKind::Unknown,
        span,
    };
    written.splice(position..position + replaced, [mark]);
    Some((written, mark))
}

impl Parser<'_> {
    /// The first look at the cursor is the innermost, so it sees every name in scope.
    pub(super) fn watch_for_cursor(&mut self) {
        if self.cursor == Some(self.position) && self.at_cursor.is_none() {
            let locals = self.scope.locals().iter().rev().unique().cloned().collect();
            self.at_cursor = Some(Expected {
                locals,
                ..Expected::default()
            });
        }
    }

    pub(super) fn offer_operand(&mut self) {
        self.watch_for_cursor();
        if let Some(expected) = &mut self.at_cursor {
            expected.operand = true;
        }
    }

    pub(super) fn offer_leading_keywords(&mut self) {
        if self.cursor == Some(self.position) {
            let takes_families = !matches!(self.context.stance, Stance::Argument(_));
            let rows =
                leading_keywords().filter(|row| takes_families || row.category == Category::Verb);
            self.tried.extend(
                rows.map(|row| row.name)
                    .filter(|name| !self.scope.has(name)),
            );
        }
    }

    /// Called after each part that speaks of a member, so that the innermost one with the cursor in it is kept.
    pub(super) fn offer_base(&mut self, base: &Base) {
        if let Some(expected) = &mut self.at_cursor {
            expected
                .base
                .get_or_insert_with(|| with_stack_to_copy(|| base.clone()));
        }
    }
}
