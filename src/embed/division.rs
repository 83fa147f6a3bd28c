//! Divides an input into the entries of the page's log: each is a statement with its comments.

use serde::Serialize;

use super::marks::Code;
use crate::eval::Names;
use crate::session;
use crate::syntax::{self, TokenKind};

#[derive(Serialize)]
pub(super) struct Division {
    entries: Vec<Code>,
}

/// An input with a syntax error stays whole, so that nothing in it runs.
pub(super) fn divide(text: &str, names: &Names) -> Division {
    let statements = session::parse(text, names).map_or(Vec::new(), |(statements, _)| statements);
    let mut ends = statements.iter().map(|one| one.span.end).peekable();
    let mut pieces = Vec::new();
    let mut start = 0;
    for token in syntax::tokens(text) {
        let is_last = ends.len() <= 1;
        if is_last || !token.kind.is_terminator() {
            continue;
        }
        if ends.next_if(|end| *end <= token.span.start).is_some() {
            pieces.push(&text[start..token.span.start]);
            start = token.span.end;
        }
    }
    pieces.push(&text[start..]);
    let entries = pieces.into_iter().map(without_leading_separators);
    Division {
        entries: entries.map(|piece| Code::of(piece, names)).collect(),
    }
}

fn without_leading_separators(piece: &str) -> &str {
    let is_separator = |kind: TokenKind| kind.is_terminator();
    let mut tokens = syntax::tokens(piece).into_iter();
    let first = tokens.find(|token| !is_separator(token.kind));
    first.map_or("", |first| piece[first.span.start..].trim_end())
}
