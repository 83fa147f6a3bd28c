//! Divides code into passages: each is a statement, with the comments that lead up to it.

use itertools::Itertools;

use super::sheet::Sheet;
use crate::diagnostic::Span;
use crate::syntax::tree::{ExprKind, Statement, StatementKind, Verb};
use crate::syntax::{self, TokenKind};

#[derive(Default)]
pub(super) struct Passage<'a> {
    /// The comments on the lines above, with their `#`.
    pub comments: Vec<&'a str>,
    /// Comments at the very end lead up to none.
    pub statement: Option<&'a Statement>,
    /// The statement without any comment.
    pub query: String,
    /// The comments within the statement, or after it on its line.
    pub asides: Vec<&'a str>,
}

/// The passages in a part of a sheet's code, without the comments that are never shown.
pub(super) fn passages(sheet: &Sheet, part: Span) -> Vec<Passage<'_>> {
    let code = sheet.source.code();
    let written = part.text_in(code);
    let mut statements = sheet.statements_in(part).iter().peekable();
    let mut passages: Vec<Passage> = Vec::new();
    let mut comments = Vec::new();
    let mut is_beside_code = false;
    for token in syntax::tokens(written) {
        let start = part.start + token.span.start;
        if let Some(statement) = statements.next_if(|statement| statement.span.start <= start) {
            passages.push(Passage {
                comments: std::mem::take(&mut comments),
                statement: Some(statement),
                query: without_comments(statement.span.text_in(code)),
                asides: Vec::new(),
            });
        }
        if token.kind != TokenKind::Comment {
            is_beside_code = token.kind != TokenKind::LineEnd;
            continue;
        }
        let comment = token.span.text_in(written).trim_end();
        match passages.last_mut() {
            _ if is_never_shown(comment) => {}
            Some(last) if is_beside_code || last.goes_on_past(start) => last.asides.push(comment),
            _ => comments.push(comment),
        }
    }
    if !comments.is_empty() {
        passages.push(Passage {
            comments,
            ..Passage::default()
        });
    }
    passages
}

impl Passage<'_> {
    /// The span of its statement, if that prints something.
    pub fn query_span(&self) -> Option<Span> {
        let statement = self.statement?;
        matches!(statement.kind, StatementKind::Query { .. }).then_some(statement.span)
    }

    fn goes_on_past(&self, offset: usize) -> bool {
        self.statement
            .is_some_and(|statement| offset < statement.span.end)
    }
}

/// A `#!` line, an option for Quarto, or a comment that gives an answer, as `# => 7` does.
fn is_never_shown(comment: &str) -> bool {
    let words = comment.trim_start_matches('#');
    words.starts_with(['!', '|']) || words.trim_start().starts_with("=>")
}

fn without_comments(statement: &str) -> String {
    let mut bare = String::new();
    let mut done = 0;
    for token in syntax::tokens(statement) {
        if token.kind == TokenKind::Comment {
            bare += &statement[done..token.span.start];
            done = token.span.end;
        }
    }
    bare += &statement[done..];
    let lines = bare.split(['\r', '\n']).map(str::trim_end);
    lines.filter(|line| !line.is_empty()).join("\n")
}

/// Whether the answer is a picture or a worked solution.
pub(super) fn is_tall(statement: &Statement) -> bool {
    let StatementKind::Query { query, .. } = &statement.kind else {
        return false;
    };
    let ExprKind::Verb(verb) = &query.kind else {
        return false;
    };
    matches!(**verb, Verb::Show(_) | Verb::Trace(_) | Verb::Explain(_))
}
