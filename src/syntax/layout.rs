//! Where statements end, and which brackets pair up.

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::lexer::{Token, TokenKind, goes_on};
use crate::diagnostic::Span;

/// The tokens that the parser reads. There are no comments, and a `LineEnd` closes each statement and nothing else.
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
    pub fn new(source: &str, written: &[Token], unclosed: Unclosed) -> Layout {
        let mut layout = Layout {
            tokens: Vec::with_capacity(written.len() + 1),
            closers: FxHashMap::default(),
        };
        let fresh_starts = written
            .windows(3)
            .positions(|three| starts_afresh(three, source));
        for (start, end) in chain!([0], fresh_starts, [written.len()]).tuple_windows() {
            let tokens = statements(source, &written[start..end], unclosed);
            let offset = layout.tokens.len();
            layout.closers.extend(
                pair_brackets(&tokens)
                    .iter()
                    .map(|(open, close)| (open + offset, close + offset)),
            );
            layout.tokens.extend(tokens);
        }
        layout
    }
}

/// A line that opens with `let` or `assert`, other than as an item, is a statement whatever was left unfinished.
fn starts_afresh(tokens: &[Token], source: &str) -> bool {
    matches!(tokens, [line_end, word, next] if line_end.kind == TokenKind::LineEnd
        && word.is_among(&["let", "assert"], source)
        && !matches!(next.kind, TokenKind::Sign("," | ":" | "}") | TokenKind::LineEnd | TokenKind::Comment))
}

fn statements(source: &str, written: &[Token], unclosed: Unclosed) -> Vec<Token> {
    let pairs = pair_brackets(written);
    let never = if unclosed == Unclosed::StaysOpen {
        usize::MAX
    } else {
        0
    };
    let mut tokens = Vec::new();
    let mut open_until = 0;
    for (position, &token) in written.iter().enumerate() {
        if matches!(token.kind, TokenKind::Sign("(" | "[" | "{")) {
            open_until = open_until.max(pairs.get(&position).copied().unwrap_or(never));
        }
        let is_open = position < open_until;
        match token.kind {
            TokenKind::Comment => {}
            TokenKind::LineEnd if is_open || goes_on(&tokens, source) => {}
            TokenKind::LineEnd | TokenKind::Sign(";") if !is_open => end_statement(&mut tokens),
            _ => tokens.push(token),
        }
    }
    end_statement(&mut tokens);
    tokens
}

fn end_statement(tokens: &mut Vec<Token>) {
    if let Some(&Token {
        kind,
        span: Span { end, .. },
    }) = tokens.last()
        && kind != TokenKind::LineEnd
    {
        tokens.push(Token {
            kind: TokenKind::LineEnd,
            span: Span { start: end, end },
        });
    }
}

/// A closing bracket takes the last open one of its shape, and those opened since then stay unclosed.
fn pair_brackets(tokens: &[Token]) -> FxHashMap<usize, usize> {
    let mut pairs = FxHashMap::default();
    let mut open: [Vec<usize>; 3] = Default::default();
    for (position, token) in tokens.iter().enumerate() {
        let TokenKind::Sign(sign) = token.kind else {
            continue;
        };
        let shape_among =
            |brackets: [&str; 3]| brackets.iter().position(|bracket| *bracket == sign);
        if let Some(shape) = shape_among(["(", "[", "{"]) {
            open[shape].push(position);
        } else if let Some(opener) =
            shape_among([")", "]", "}"]).and_then(|shape| open[shape].pop())
        {
            pairs.insert(opener, position);
            for others in &mut open {
                others.truncate(others.partition_point(|&other| other < opener));
            }
        }
    }
    pairs
}
