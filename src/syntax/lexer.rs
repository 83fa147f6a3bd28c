//! Text to tokens. Every spelling of a sign becomes one kind, and any text at all has tokens.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till, take_while};
use nom::character::complete::{anychar, char, digit1, one_of};
use nom::combinator::{opt, value};
use nom::multi::many0_count;
use nom::{IResult, Parser};
use unicode_normalization::char::is_combining_mark;

use crate::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Number,
    /// A name or a keyword: which it is depends on where it stands.
    Word,
    Text,
    UnclosedText,
    Comment,
    LineEnd,
    /// A bracket, operator or separator, in its one standard spelling.
    Sign(&'static str),
    Unknown,
}

/// Each sign with its spellings. One that starts with another comes before it.
#[rustfmt::skip]
const SIGNS: &[(&str, &[&str])] = &[
    ("(", &["("]), (")", &[")"]), ("[", &["["]), ("]", &["]"]), ("{", &["{"]), ("}", &["}"]),
    (",", &[","]), (";", &[";"]), (":", &[":"]), ("..", &["...", "..", "…"]), ("->", &["->", "–>", "−>", "→"]),
    ("+", &["+"]), ("-", &["-", "−", "–"]), ("^", &["^", "**"]), ("*", &["*", "×", "·"]), ("/", &["/", "÷"]),
    ("%", &["%"]), ("!=", &["!=", "≠"]), ("!", &["!"]), ("=", &["==", "="]),
    ("<=", &["<=", "≤"]), ("<", &["<"]), (">=", &[">=", "≥"]), (">", &[">"]),
];

/// The words that no one may use as a name.
const RESERVED: &[&str] = &[
    "let", "assert", "where", "given", "for", "in", "of", "on", "into", "up", "to", "with", "by",
    "and", "or", "not", "if", "then", "else", "mod", "limit", "skip", "true", "false",
];

/// The reserved words that cannot end a statement.
const JOINING_WORDS: &[&str] = &["where", "given", "and", "or", "mod", "in"];

/// The operators that are free to be names as well.
pub(super) const UNRESERVED_OPERATORS: &[&str] = &["implies", "divides", "choose"];

impl Token {
    pub(super) fn text(self, source: &str) -> &str {
        source
            .get(self.span.start..self.span.end)
            .unwrap_or_default()
    }

    /// Whether it is this sign or word. The parser asks it dozens of times for each token, so a "no" must be cheap.
    #[inline(always)]
    pub(super) fn is(self, wanted: &str, source: &str) -> bool {
        match self.kind {
            TokenKind::Sign(sign) => {
                sign.as_bytes().first() == wanted.as_bytes().first() && sign == wanted
            }
            TokenKind::Word => {
                let (Span { start, end }, wanted) = (self.span, wanted.as_bytes());
                end - start == wanted.len()
                    && source
                        .as_bytes()
                        .get(start..end)
                        .is_some_and(|word| word.eq_ignore_ascii_case(wanted))
            }
            _ => false,
        }
    }

    #[inline]
    pub(super) fn is_among(self, words: &[&str], source: &str) -> bool {
        self.kind == TokenKind::Word && words.iter().any(|word| self.is(word, source))
    }

    pub(super) fn is_reserved(self, source: &str) -> bool {
        self.is_among(RESERVED, source)
    }

    pub(super) fn ends_operand(self, source: &str) -> bool {
        match self.kind {
            TokenKind::Number | TokenKind::Text | TokenKind::Sign(")" | "]" | "}" | "!") => true,
            TokenKind::Word => {
                !self.is_reserved(source) || self.is_among(&["true", "false"], source)
            }
            _ => false,
        }
    }
}

/// All the tokens of a text, comments and line ends included.
pub(crate) fn tokens(source: &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = source.trim_start_matches(is_space);
    while let Ok((after, kind)) = token(rest) {
        found.push(Token {
            kind,
            span: Span {
                start: source.len() - rest.len(),
                end: source.len() - after.len(),
            },
        });
        rest = after.trim_start_matches(is_space);
    }
    found
}

/// Whether the last statement goes on to another line: a bracket is open, or it ends in a comma or an operator.
pub(crate) fn is_unfinished(source: &str) -> bool {
    let mut written = tokens(source);
    written.retain(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::LineEnd));
    let open = written
        .iter()
        .fold(0_usize, |open, token| match token.kind {
            TokenKind::Sign("(" | "[" | "{") => open + 1,
            TokenKind::Sign(")" | "]" | "}") => open.saturating_sub(1),
            // A string is one line, so no later line could mend it.
            TokenKind::UnclosedText => 0,
            _ => open,
        });
    open > 0 || goes_on(&written, source)
}

/// Whether a line that ends in these tokens is joined to the next.
pub(super) fn goes_on(written: &[Token], source: &str) -> bool {
    match written {
        [
            ..,
            Token {
                kind: TokenKind::Sign(sign),
                ..
            },
        ] => !matches!(*sign, ")" | "]" | "}" | ";" | ":" | "!"),
        [.., before, last] if last.is_among(UNRESERVED_OPERATORS, source) => {
            before.ends_operand(source)
        }
        [.., last] => last.is_among(JOINING_WORDS, source),
        [] => false,
    }
}

fn token(input: &str) -> IResult<&str, TokenKind> {
    let digits = || (digit1, many0_count((char('_'), digit1)));
    let word_rest = take_while(|c: char| {
        c.is_alphanumeric() || c == '_' || (!c.is_ascii() && is_combining_mark(c))
    });
    match input.chars().next() {
        Some('0'..='9') => {
            value(TokenKind::Number, (digits(), opt((char('.'), digits())))).parse(input)
        }
        Some(c) if c.is_alphabetic() || c == '_' => {
            value(TokenKind::Word, (anychar, word_rest)).parse(input)
        }
        Some(c) if is_line_end(c) => {
            value(TokenKind::LineEnd, alt((tag("\r\n"), take(1_usize)))).parse(input)
        }
        Some('#') => value(TokenKind::Comment, take_till(is_line_end)).parse(input),
        Some('"' | '“' | '”') => text(input, "\"“”"),
        Some('\'' | '‘' | '’') => text(input, "'‘’"),
        _ => sign(input).map_or_else(|| value(TokenKind::Unknown, anychar).parse(input), Ok),
    }
}

fn text<'a>(input: &'a str, quotes: &str) -> IResult<&'a str, TokenKind> {
    (
        one_of(quotes),
        take_till(|c| quotes.contains(c) || is_line_end(c)),
        opt(one_of(quotes)),
    )
        .map(|(_, _, close)| {
            if close.is_some() {
                TokenKind::Text
            } else {
                TokenKind::UnclosedText
            }
        })
        .parse(input)
}

fn sign(input: &str) -> Option<(&str, TokenKind)> {
    SIGNS.iter().find_map(|(sign, spellings)| {
        spellings
            .iter()
            .find_map(|spelling| Some((input.strip_prefix(spelling)?, TokenKind::Sign(sign))))
    })
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && !is_line_end(c))
}
