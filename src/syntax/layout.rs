//! Where statements end, and which brackets pair up.

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::lexer::{BRACKET_SHAPES, Token, TokenKind, ends_open_for, goes_on, last_statement};
use crate::diagnostic::Span;

/// The tokens that the parser reads. There are no comments, and a `LineEnd` closes each statement
/// and stands nowhere else.
pub(super) struct Layout {
    pub tokens: Vec<Token>,
    /// One for each token.
    traits: Vec<Traits>,
    /// For the position of an opening bracket, the position of the one that closes it.
    closers: FxHashMap<usize, usize>,
}

/// What the parser asks of a token so often that it is worked out once.
#[derive(Clone, Copy)]
struct Traits {
    initial: u8,
    is_name: bool,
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
            traits: Vec::new(),
            closers: FxHashMap::default(),
        };
        let fresh_starts = written
            .windows(3)
            .positions(|three| starts_afresh(three, source));
        for (start, end) in chain!([0], fresh_starts, [written.len()]).tuple_windows() {
            layout.append(source, &written[start..end], unclosed);
        }
        let traits_of = |token: &Token| Traits {
            initial: token.initial(source),
            is_name: token.kind == TokenKind::Word && !token.is_reserved(source),
        };
        layout.traits = layout.tokens.iter().map(traits_of).collect();
        layout
    }

    /// Whether the token at a position starts as this sign or word does. The parser tries dozens
    /// at each token, and this rules out nearly all of them.
    #[inline]
    pub fn may_be(&self, position: usize, wanted: &str) -> bool {
        let initial = wanted.as_bytes().first().map(u8::to_ascii_lowercase);
        self.traits.get(position).map(|traits| traits.initial) == initial
    }

    /// Whether the token at a position is a word that is not reserved.
    pub fn is_name(&self, position: usize) -> bool {
        let traits = self.traits.get(position);
        traits.is_some_and(|traits| traits.is_name)
    }

    /// The position of the bracket that closes the one at this position.
    pub fn closer_of(&self, position: usize) -> Option<usize> {
        if !self.tokens.get(position)?.kind.is_opening_bracket() {
            return None;
        }
        self.closers.get(&position).copied()
    }

    /// Adds the tokens without comments, and with a `LineEnd` only where a statement ends.
    fn append(&mut self, source: &str, written: &[Token], unclosed: Unclosed) {
        let mut pairs = pair_brackets(written).into_iter().peekable();
        // Each with the position that its opener has in the layout.
        let mut open_pairs = Vec::new();
        let mut stays_open = false;
        for (position, &token) in written.iter().enumerate() {
            let opens_here = |pair: &Pair| pair.opener == position;
            let closes_here = |(pair, _): &mut (Pair, usize)| pair.closer == position;
            if let Some(pair) = pairs.next_if(opens_here) {
                open_pairs.push((pair, self.tokens.len()));
            } else if let Some((_, opener)) = open_pairs.pop_if(closes_here) {
                self.closers.insert(opener, self.tokens.len());
            } else if token.kind.is_opening_bracket() {
                stays_open = unclosed == Unclosed::StaysOpen;
            }
            let is_open = stays_open || !open_pairs.is_empty();
            let runs_on = || is_joined(&self.tokens, &written[position + 1..], source);
            match token.kind {
                TokenKind::Comment => {}
                TokenKind::LineEnd if is_open || runs_on() => {}
                TokenKind::LineEnd | TokenKind::Sign(";") if !is_open => self.end_statement(),
                _ => self.tokens.push(token),
            }
        }
        self.end_statement();
    }

    /// Puts a `LineEnd` of no width after the last token, unless the statement is empty.
    fn end_statement(&mut self) {
        if let Some(&last) = self.tokens.last()
            && last.kind != TokenKind::LineEnd
        {
            self.tokens.push(Token {
                kind: TokenKind::LineEnd,
                span: Span::empty_at(last.span.end),
            });
        }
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

/// The positions of two brackets that belong together.
struct Pair {
    opener: usize,
    closer: usize,
}

/// The pairs, in the order in which they open. A closing bracket takes the last open one of its
/// shape, and those opened since then stay unclosed, so pairs never cross.
fn pair_brackets(tokens: &[Token]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut open_by_shape: [Vec<usize>; BRACKET_SHAPES] = Default::default();
    for (position, token) in tokens.iter().enumerate() {
        let Some(shape) = token.kind.bracket_shape() else {
            continue;
        };
        if token.kind.is_opening_bracket() {
            open_by_shape[shape].push(position);
        } else if let Some(opener) = open_by_shape[shape].pop() {
            let closer = position;
            pairs.push(Pair { opener, closer });
            for open in &mut open_by_shape {
                open.truncate(open.partition_point(|&other| other < opener));
            }
        }
    }
    pairs.sort_unstable_by_key(|pair| pair.opener);
    pairs
}
