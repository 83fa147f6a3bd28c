//! What may stand at the cursor. The word there is swapped for a token that matches nothing, and
//! the parser is run: what it tries at that token is the answer.

use itertools::Itertools;

use super::expected::Expected;
use super::input::Input;
use super::lookahead::leading_keywords;
use super::nesting::with_stack_to_copy;
use super::rules;
use super::state::{ClauseOwner, State};
use crate::builtins::Category;
use crate::diagnostic::Span;
use crate::syntax::layout::{Layout, Unclosed};
use crate::syntax::lexer::{Token, TokenKind, tokens};
use crate::syntax::tree::Base;

/// What the parser would accept at the start of the word under the cursor, which is a byte offset.
pub(crate) fn expected_at(
    source: &str,
    cursor: usize,
    is_bound: &dyn Fn(&str) -> bool,
) -> Expected {
    let mut written = tokens(source);
    let Some(mark) = mark_cursor(&mut written, cursor.min(source.len())) else {
        return Expected::default();
    };
    let attempt = |unclosed| {
        let layout = Layout::new(source, &written, unclosed);
        read_to_mark(State::new(source, layout, is_bound), mark)
    };
    attempt(Unclosed::StaysOpen)
        .or_else(|| attempt(Unclosed::StopsAtLineEnd))
        .unwrap_or_else(Expected::default)
}

/// What is expected at the token `mark`, unless an error stops the parser short of it.
fn read_to_mark(mut state: State, mark: Token) -> Option<Expected> {
    let position = state
        .layout
        .tokens
        .iter()
        .position(|&token| token == mark)?;
    state.cursor = Some(position);
    let start = Input::start_of(&state);
    rules::script(start);
    let expected = state.at_cursor.take()?;
    let tried = start.at(position).tried().into_iter();
    let words = tried.filter(|word| word.starts_with(char::is_alphabetic));
    Some(Expected {
        words: words.unique().collect(),
        ..expected
    })
}

/// Puts a token for the cursor among the others, in place of any word that it is in. There is none
/// if it is inside a token of another kind.
fn mark_cursor(written: &mut Vec<Token>, cursor: usize) -> Option<Token> {
    let mark_at = |span| Token {
        kind: TokenKind::Unknown,
        span,
    };
    let position = written.partition_point(|token| is_over(*token, cursor));
    match written.get(position) {
        Some(token) if token.kind == TokenKind::Word && token.span.start <= cursor => {
            written[position] = mark_at(token.span);
        }
        Some(token) if token.span.start < cursor => return None,
        _ => written.insert(position, mark_at(Span::empty_at(cursor))),
    }
    Some(written[position])
}

/// Whether a letter typed at the cursor would come after the token, and be no part of it.
fn is_over(token: Token, cursor: usize) -> bool {
    match token.kind {
        TokenKind::Word | TokenKind::Comment | TokenKind::UnclosedText => token.span.end < cursor,
        _ => token.span.end <= cursor,
    }
}

/// How the rules report to completion. None of these does anything until the cursor is reached.
impl Input<'_> {
    /// Notes the names in scope, if this is the cursor. The first rule to get here is the
    /// innermost, so it sees them all.
    #[cold]
    pub(super) fn reach_cursor(self) {
        if self.is_cursor() && !self.has_reached_cursor() {
            let locals = self.state.bound.borrow().visible_locals();
            self.state.at_cursor.replace(Some(Expected {
                locals,
                ..Expected::default()
            }));
        }
    }

    pub(super) fn has_reached_cursor(self) -> bool {
        self.state.at_cursor.borrow().is_some()
    }

    /// Says that any operand may stand here.
    pub(super) fn offer_operand(self) {
        if !self.is_cursor() {
            return;
        }
        self.reach_cursor();
        if let Some(expected) = &mut *self.state.at_cursor.borrow_mut() {
            expected.operand = true;
        }
    }

    /// Says that a verb may start here, and a family too unless this is the argument of another.
    pub(super) fn offer_leading_keywords(self) {
        if !self.is_cursor() {
            return;
        }
        let owner = self.context().clause_owner;
        let takes_families = !matches!(owner, ClauseOwner::OuterFamily { .. });
        let rows =
            leading_keywords().filter(|row| takes_families || row.category == Category::Verb);
        self.note_tried(rows.map(|row| row.name).filter(|name| !self.binds(name)));
    }

    /// Says that the part just read speaks of a member of `base`. The first part to end after the
    /// cursor is the innermost one around it, so that one is kept.
    pub(super) fn offer_base(self, base: &Base) {
        if let Some(expected) = &mut *self.state.at_cursor.borrow_mut()
            && expected.base.is_none()
        {
            expected.base = Some(with_stack_to_copy(|| base.clone()));
        }
    }
}
