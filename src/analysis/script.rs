//! A text that has been parsed once, for all the questions that an editor asks about it.

use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

use super::meaning::Meanings;
use super::{quote, resolver};
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;
use crate::session::Source;
use crate::syntax::tree::{Name, Statement, StatementKind};
use crate::syntax::{self, Token, TokenKind};

/// In tokens. A bracket that has been open for longer is taken to be a slip, so that it costs no quadratic time.
const LONGEST_STATEMENT: usize = 300;

pub(crate) struct Script {
    pub(super) source: Source,
    /// What was bound before the text starts.
    pub(super) names: Names,
    pub(super) parts: Vec<Part>,
    /// The syntax errors and warnings.
    pub(super) problems: Vec<Problem>,
    meanings: OnceLock<Meanings>,
}

pub(super) enum Part {
    Sound(Statement),
    /// All that lies between two sound statements, if it has a syntax error.
    Broken {
        span: Span,
        defined: Vec<Name>,
    },
}

impl Part {
    pub fn span(&self) -> Span {
        match self {
            Part::Sound(Statement { span, .. }) | Part::Broken { span, .. } => *span,
        }
    }

    /// The names that it binds with `let`.
    pub fn defined(&self) -> &[Name] {
        match self {
            Part::Sound(Statement {
                kind: StatementKind::Let { name, .. } | StatementKind::Function { name, .. },
                ..
            }) => std::slice::from_ref(name),
            Part::Sound(_) => &[],
            Part::Broken { defined, .. } => defined,
        }
    }
}

impl Script {
    pub fn new(text: &str, names: &Names) -> Script {
        let parsed = syntax::parse(text, &|name| names.is_bound(name));
        let mut errors = parsed
            .problems
            .iter()
            .filter(|problem| !problem.is_warning)
            .peekable();
        let (mut parts, mut done) = (Vec::with_capacity(parsed.statements.len()), 0);
        for statement in parsed.statements.into_iter().map(Some).chain([None]) {
            let next = statement
                .as_ref()
                .map_or(usize::MAX, |statement| statement.span.start);
            if std::iter::from_fn(|| errors.next_if(|error| error.span.start < next)).count() > 0 {
                parts.push(broken(
                    text,
                    Span {
                        start: done,
                        end: next.min(text.len()),
                    },
                ));
            }
            done = statement
                .as_ref()
                .map_or(done, |statement| statement.span.end);
            parts.extend(statement.map(Part::Sound));
        }
        let source = Source::new(None, text);
        Script {
            source,
            names: names.clone(),
            parts,
            problems: parsed.problems,
            meanings: OnceLock::new(),
        }
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    pub fn quote(&self, span: Span) -> &str {
        quote(self.text(), span)
    }

    pub(super) fn meanings(&self) -> &Meanings {
        self.meanings.get_or_init(|| resolver::resolve(self))
    }

    /// The statement that touches the offset, if it has no syntax error.
    pub fn statement_at(&self, offset: usize) -> Option<Span> {
        let after = &self.parts[self.parts.partition_point(|part| part.span().end < offset)..];
        let mut near = after.iter().take_while(|part| part.span().start <= offset);
        near.find(|part| matches!(part, Part::Sound(_)))
            .map(Part::span)
    }

    /// The parts that are over before the cursor's statement, and a stretch of text that holds the whole of it.
    pub(super) fn around(&self, cursor: usize) -> (&[Part], Span) {
        let is_over = |part: &Part| {
            let after = self.quote(Span {
                start: part.span().end,
                end: cursor,
            });
            matches!(part, Part::Sound(_))
                && syntax::tokens(after)
                    .iter()
                    .any(|token| matches!(token.kind, TokenKind::LineEnd | TokenKind::Sign(";")))
        };
        let (before, after) = self
            .parts
            .split_at(self.parts.partition_point(|part| part.span().end <= cursor));
        let earlier = &before[..before.iter().rposition(is_over).map_or(0, |last| last + 1)];
        let next = after
            .iter()
            .find(|part| matches!(part, Part::Sound(_)) && part.span().start > cursor);
        let start = earlier.last().map_or(0, |part| part.span().end);
        (
            earlier,
            Span {
                start,
                end: next.map_or(self.text().len(), |part| part.span().end),
            },
        )
    }

    /// The tokens of a stretch of the text, with their places in the whole of it.
    pub(super) fn tokens_in(&self, span: Span) -> Vec<Token> {
        tokens_in(self.text(), span)
    }
}

fn tokens_in(text: &str, stretch: Span) -> Vec<Token> {
    let mut tokens = syntax::tokens(quote(text, stretch));
    for Token { span, .. } in &mut tokens {
        *span = Span {
            start: span.start + stretch.start,
            end: span.end + stretch.start,
        };
    }
    tokens
}

/// The tokens since the last line end or `;` that ends a statement.
pub(super) fn last_statement<'t>(text: &str, tokens: &'t [Token]) -> &'t [Token] {
    let mut start = 0;
    for (at, token) in tokens.iter().enumerate() {
        if matches!(token.kind, TokenKind::LineEnd | TokenKind::Sign(";"))
            && (at - start > LONGEST_STATEMENT
                || !syntax::is_unfinished(quote(text, tokens[start].span.to(token.span))))
        {
            start = at + 1;
        }
    }
    &tokens[start..]
}

fn broken(text: &str, span: Span) -> Part {
    let tokens = tokens_in(text, span);
    let after_let = tokens.windows(2).filter(|pair| {
        quote(text, pair[0].span).eq_ignore_ascii_case("let") && pair[1].kind == TokenKind::Word
    });
    Part::Broken {
        span,
        defined: after_let.map(|pair| name_at(text, pair[1].span)).collect(),
    }
}

pub(super) fn name_at(text: &str, span: Span) -> Name {
    Name {
        text: quote(text, span).nfc().collect::<String>().into(),
        span,
    }
}
