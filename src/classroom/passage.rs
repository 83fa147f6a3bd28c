//! Divides code into passages: each is a statement, with the comments that lead up to it.

use std::ops::Range;

use itertools::Itertools;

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

/// The passages in a part of `code`. A `#!` line is left out, and so is a comment that gives an answer, `# => 7`.
pub(super) fn passages<'a>(
    code: &'a str,
    part: Range<usize>,
    statements: &'a [Statement],
) -> Vec<Passage<'a>> {
    let mut statements = statements
        .iter()
        .filter(|statement| part.contains(&statement.span.start))
        .peekable();
    let (mut passages, mut coming, mut is_beside_code) = (Vec::new(), Passage::default(), false);
    for token in syntax::tokens(&code[part.clone()]) {
        let (start, end) = (part.start + token.span.start, part.start + token.span.end);
        let written = &code[start..end];
        if let Some(statement) = statements.next_if(|statement| statement.span.start <= start) {
            let query = without_comments(&code[statement.span.start..statement.span.end]);
            passages.push(Passage {
                statement: Some(statement),
                query,
                ..std::mem::take(&mut coming)
            });
        }
        let last = passages.last_mut();
        let is_within = |last: &&mut Passage| {
            is_beside_code || last.statement.is_some_and(|last| end < last.span.end)
        };
        match (token.kind, last.filter(is_within)) {
            (TokenKind::Comment, _)
                if written.starts_with("#!") || written[1..].trim_start().starts_with("=>") => {}
            (TokenKind::Comment, Some(last)) => last.asides.push(written.trim_end()),
            (TokenKind::Comment, None) => coming.comments.push(written.trim_end()),
            (kind, _) => is_beside_code = kind != TokenKind::LineEnd,
        }
    }
    passages.extend(Some(coming).filter(|coming| !coming.comments.is_empty()));
    passages
}

fn without_comments(statement: &str) -> String {
    let (mut bare, mut from) = (String::new(), 0);
    for comment in syntax::tokens(statement)
        .into_iter()
        .filter(|token| token.kind == TokenKind::Comment)
    {
        bare += &statement[from..comment.span.start];
        from = comment.span.end;
    }
    (bare + &statement[from..])
        .split(['\r', '\n'])
        .map(str::trim_end)
        .filter(|line| !line.is_empty())
        .join("\n")
}

/// Whether the answer is a picture or a worked solution.
pub(super) fn is_tall(statement: &Statement) -> bool {
    let StatementKind::Query { query, .. } = &statement.kind else {
        return false;
    };
    matches!(&query.kind, ExprKind::Verb(verb) if matches!(**verb, Verb::Show(_) | Verb::Trace(_) | Verb::Explain(_)))
}
