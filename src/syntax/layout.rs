//! Where statements end, and which brackets pair up.

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::lexer::{BRACKETS, Token, TokenKind, ends_open_for, goes_on, last_statement};
use crate::diagnostic::Span;

/// The tokens that the parser reads. There are no comments, and a `LineEnd` closes each statement
/// and stands nowhere else.
pub(super) struct Layout {
    pub tokens: Vec<Token>,
    /// For the position of an opening bracket, the position of the one that closes it.
    pub closers: FxHashMap<usize, usize>,
}

/// What a bracket that is never closed does to the lines after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unclosed {
    /// They are statements of their own, so that their errors are found too.
    StopsAtLineEnd,
    /// They are inside it, as they are for someone who is still typing.
    StaysOpen,
}

impl Layout {
    /// Lays out the tokens as `written`. No bracket reaches past a line that starts afresh, so the
    /// stretches between such lines are taken one by one.
    pub fn new(source: &str, written: &[Token], unclosed: Unclosed) -> Layout {
        let mut layout = Layout {
            tokens: Vec::with_capacity(written.len() + 1),
            closers: FxHashMap::default(),
        };
        let fresh_starts = written
            .windows(3)
            .positions(|three| starts_afresh(three, source));
        for (start, end) in chain!([0], fresh_starts, [written.len()]).tuple_windows() {
            layout.append(statements(source, &written[start..end], unclosed));
        }
        layout
    }

    fn append(&mut self, tokens: Vec<Token>) {
        let offset = self.tokens.len();
        let pairs = pair_brackets(&tokens).into_iter();
        self.closers
            .extend(pairs.map(|(opener, closer)| (opener + offset, closer + offset)));
        self.tokens.extend(tokens);
    }
}

/// A line that opens with `let` or `assert`, other than as an item, is a statement whatever was
/// left unfinished.
fn starts_afresh(tokens: &[Token], source: &str) -> bool {
    let [line_end, word, next] = tokens else {
        return false;
    };
    let is_item = matches!(
        next.kind,
        TokenKind::Sign("," | ":" | "}") | TokenKind::LineEnd | TokenKind::Comment
    );
    line_end.kind == TokenKind::LineEnd && word.is_among(&["let", "assert"], source) && !is_item
}

/// The tokens without comments, and with a `LineEnd` only where a statement ends.
fn statements(source: &str, written: &[Token], unclosed: Unclosed) -> Vec<Token> {
    let closers = pair_brackets(written);
    let reach_of_unclosed = match unclosed {
        Unclosed::StaysOpen => usize::MAX,
        Unclosed::StopsAtLineEnd => 0,
    };
    let mut tokens = Vec::new();
    let mut open_until = 0;
    for (position, &token) in written.iter().enumerate() {
        if token.kind.is_opening_bracket() {
            let closer = closers.get(&position).copied();
            open_until = open_until.max(closer.unwrap_or(reach_of_unclosed));
        }
        let is_open = position < open_until;
        match token.kind {
            TokenKind::Comment => {}
            TokenKind::LineEnd
                if is_open || is_joined(&tokens, &written[position + 1..], source) => {}
            TokenKind::LineEnd | TokenKind::Sign(";") if !is_open => end_statement(&mut tokens),
            _ => tokens.push(token),
        }
    }
    end_statement(&mut tokens);
    tokens
}

/// Whether the line that ends the tokens `before` runs on into those `after`.
///
/// `for n in 3..` may be whole, or may be a range that is broken in two. It is the range if the next
/// line is set further in, or is bare arithmetic, unless the statement asks for a formula.
fn is_joined(before: &[Token], after: &[Token], source: &str) -> bool {
    if !ends_open_for(before, source) {
        return goes_on(before, source);
    }
    let is_in_line =
        |token: &&Token| !matches!(token.kind, TokenKind::LineEnd | TokenKind::Comment);
    let next_line = after.iter().take_while(is_in_line).collect_vec();
    let statement = last_statement(before);
    let (Some(first), Some(next)) = (statement.first(), next_line.first()) else {
        return false;
    };
    let asks_for_form =
        |token: &Token| token.is_among(&["formula", "recurrence", "series"], source);
    if statement.iter().take(2).any(asks_for_form) {
        return false;
    }
    indentation(next, source) > indentation(first, source) || is_arithmetic(&next_line)
}

/// The blanks at the start of a token's line.
fn indentation(token: &Token, source: &str) -> usize {
    let before = Span::new(0, token.span.start).text_in(source);
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    line.chars()
        .take_while(|blank| blank.is_whitespace())
        .count()
}

/// Whether no word before the first comma has an operand right after it, as a call or a query has.
fn is_arithmetic(line: &[&Token]) -> bool {
    let kinds = line.iter().map(|token| token.kind);
    let kinds = kinds.take_while(|kind| *kind != TokenKind::Sign(","));
    kinds.tuple_windows().all(|(left, right)| {
        let is_operator = matches!(right, TokenKind::Sign(_)) && !right.is_opening_bracket();
        left != TokenKind::Word || is_operator
    })
}

/// Puts a `LineEnd` of no width after the last token, unless the statement is empty.
fn end_statement(tokens: &mut Vec<Token>) {
    if let Some(&last) = tokens.last()
        && last.kind != TokenKind::LineEnd
    {
        tokens.push(Token {
            kind: TokenKind::LineEnd,
            span: Span::empty_at(last.span.end),
        });
    }
}

/// The position of each opening bracket's partner. A closing bracket takes the last open one of its
/// shape, and those opened since then stay unclosed.
fn pair_brackets(tokens: &[Token]) -> FxHashMap<usize, usize> {
    let mut closers = FxHashMap::default();
    let mut open_by_shape = BRACKETS.map(|_| Vec::new());
    for (position, token) in tokens.iter().enumerate() {
        let TokenKind::Sign(sign) = token.kind else {
            continue;
        };
        if let Some(shape) = BRACKETS.iter().position(|(opening, _)| *opening == sign) {
            open_by_shape[shape].push(position);
        } else if let Some(shape) = BRACKETS.iter().position(|(_, closing)| *closing == sign)
            && let Some(opener) = open_by_shape[shape].pop()
        {
            closers.insert(opener, position);
            for open in &mut open_by_shape {
                open.truncate(open.partition_point(|&other| other < opener));
            }
        }
    }
    closers
}
