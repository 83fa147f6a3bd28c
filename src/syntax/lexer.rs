//! Text to tokens. Every spelling of a sign becomes one kind, and any text at all has tokens.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till, take_while};
use nom::character::complete::{anychar, char, digit1, one_of};
use nom::combinator::{opt, success, value};
use nom::multi::many0_count;
use nom::sequence::preceded;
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

/// An exponent in raised digits, as in `2¹⁰`. After a name, as in `n²`, it is part of the word.
pub(super) const RAISED: TokenKind = TokenKind::Sign("²");

/// The raised forms of the digits from 0, and then of the minus sign.
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

/// Round, square and curly.
pub(super) const BRACKET_SHAPES: usize = 3;

/// The words that no one may use as a name.
const RESERVED: &[&str] = &[
    "let", "assert", "where", "given", "for", "in", "of", "on", "into", "up", "to", "with", "by",
    "and", "or", "not", "if", "then", "else", "mod", "limit", "skip", "true", "false",
];

/// The reserved words that cannot end a statement.
const JOINING_WORDS: &[&str] = &["where", "given", "and", "or", "mod", "in"];

/// The operators that are free to be names as well.
pub(super) const UNRESERVED_OPERATORS: &[&str] = &["implies", "divides", "choose"];

impl TokenKind {
    pub fn is_opening_bracket(self) -> bool {
        matches!(self, TokenKind::Sign("(" | "[" | "{"))
    }

    pub fn is_closing_bracket(self) -> bool {
        matches!(self, TokenKind::Sign(")" | "]" | "}"))
    }

    /// Whether it is the partner of the opening bracket.
    pub fn closes(self, opening: TokenKind) -> bool {
        opening.is_opening_bracket()
            && self.is_closing_bracket()
            && self.bracket_shape() == opening.bracket_shape()
    }

    /// The number that a bracket shares with its partner, which is below [`BRACKET_SHAPES`].
    pub(super) fn bracket_shape(self) -> Option<usize> {
        match self {
            TokenKind::Sign("(" | ")") => Some(0),
            TokenKind::Sign("[" | "]") => Some(1),
            TokenKind::Sign("{" | "}") => Some(2),
            _ => None,
        }
    }

    /// Whether it ends a statement that is complete.
    pub fn is_terminator(self) -> bool {
        matches!(self, TokenKind::LineEnd | TokenKind::Sign(";"))
    }
}

impl Token {
    pub fn text(self, source: &str) -> &str {
        self.span.text_in(source)
    }

    /// Whether it is this sign, or this word in any letter case.
    #[inline(always)]
    pub fn is(self, wanted: &str, source: &str) -> bool {
        match self.kind {
            TokenKind::Sign(sign) => sign.bytes().eq(wanted.bytes()),
            TokenKind::Word if self.span.end - self.span.start == wanted.len() => {
                let word = source.as_bytes().get(self.span.start..self.span.end);
                word.is_some_and(|word| word.eq_ignore_ascii_case(wanted.as_bytes()))
            }
            _ => false,
        }
    }

    /// The first byte of a sign's standard spelling, or of any other token in lower case.
    pub(super) fn initial(self, source: &str) -> u8 {
        let first = match self.kind {
            TokenKind::Sign(sign) => sign.as_bytes().first(),
            _ => source.as_bytes().get(self.span.start),
        };
        first.map_or(0, u8::to_ascii_lowercase)
    }

    #[inline]
    pub(super) fn is_among(self, words: &[&str], source: &str) -> bool {
        self.kind == TokenKind::Word && words.iter().any(|word| self.is(word, source))
    }

    pub(super) fn is_reserved(self, source: &str) -> bool {
        self.is_among(RESERVED, source)
    }

    /// Whether it can be the last token of an operand.
    fn ends_operand(self, source: &str) -> bool {
        match self.kind {
            TokenKind::Number | TokenKind::Text | RAISED => true,
            TokenKind::Sign(")" | "]" | "}" | "!") => true,
            TokenKind::Word => {
                !self.is_reserved(source) || self.is_among(&["true", "false"], source)
            }
            _ => false,
        }
    }
}

/// All the tokens of a text, comments and line ends included.
pub(crate) fn tokens(source: &str) -> Vec<Token> {
    tokens_in(source, Span::new(0, source.len()))
}

/// The tokens of a stretch of a text, with their places in the whole of it.
pub(crate) fn tokens_in(source: &str, stretch: Span) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = stretch.text_in(source).trim_start_matches(is_space);
    while let Ok((mut after, mut kind)) = token(rest) {
        if kind == TokenKind::UnclosedText
            && opens_graph(&found, source)
            && let Some(beyond) = after_lines_of_edges(rest)
        {
            after = beyond;
            kind = TokenKind::Text;
        }
        let span = Span::new(stretch.end - rest.len(), stretch.end - after.len());
        found.push(Token { kind, span });
        rest = after.trim_start_matches(is_space);
    }
    found
}

/// Whether the last tokens are `graph(` or `digraph(`.
fn opens_graph(found: &[Token], source: &str) -> bool {
    matches!(found, [.., word, bracket]
        if word.is_among(&["graph", "digraph"], source) && bracket.is("(", source))
}

/// What follows a string of a graph's edges, which alone may run over lines, if a bracket ends it.
fn after_lines_of_edges(input: &str) -> Option<&str> {
    let quotes = ['"', '“', '”'];
    let (_, after) = input.strip_prefix(quotes)?.split_once(quotes)?;
    after.trim_start().starts_with(')').then_some(after)
}

/// Whether the last statement goes on to another line: a bracket is open, or it ends in a comma or
/// an operator.
pub(crate) fn is_unfinished(source: &str) -> bool {
    let mut written = tokens(source);
    written.retain(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::LineEnd));
    has_open_bracket(&written) || (goes_on(&written, source) && !ends_open_for(&written, source))
}

fn has_open_bracket(written: &[Token]) -> bool {
    let mut open = 0_usize;
    for token in written {
        match token.kind {
            kind if kind.is_opening_bracket() => open += 1,
            kind if kind.is_closing_bracket() => open = open.saturating_sub(1),
            // A string is one line, so no later line could mend it.
            TokenKind::UnclosedText => open = 0,
            _ => {}
        }
    }
    open > 0
}

/// Whether a line that ends in these tokens is joined to the next.
pub(super) fn goes_on(written: &[Token], source: &str) -> bool {
    let Some((last, earlier)) = written.split_last() else {
        return false;
    };
    if let TokenKind::Sign(sign) = last.kind {
        return !matches!(sign, ")" | "]" | "}" | ";" | ":" | "!") && last.kind != RAISED;
    }
    if last.is_among(UNRESERVED_OPERATORS, source) {
        return earlier.last().is_some_and(|left| left.ends_operand(source));
    }
    last.is_among(JOINING_WORDS, source)
}

/// Whether these tokens end like `for n in 3..`, which is whole as it stands.
pub(super) fn ends_open_for(written: &[Token], source: &str) -> bool {
    let is_for = |token: &Token| token.is_among(&["for"], source);
    let ends_in_dots = written.last().is_some_and(|last| last.is("..", source));
    ends_in_dots && last_statement(written).iter().any(is_for)
}

pub(super) fn last_statement(written: &[Token]) -> &[Token] {
    let is_end = |token: &Token| matches!(token.kind, TokenKind::LineEnd | TokenKind::Sign(";"));
    let start = written.iter().rposition(is_end).map_or(0, |end| end + 1);
    &written[start..]
}

/// The next token, chosen by its first character. It fails only at the end of the text.
fn token(input: &str) -> IResult<&str, TokenKind> {
    match input.chars().next() {
        Some('0'..='9') => number(input),
        Some(first) if is_raised(first) => value(RAISED, take_while(is_raised)).parse(input),
        Some(first) if first.is_alphabetic() || first == '_' => word(input),
        Some(first) if is_line_end(first) => line_end(input),
        Some('#') => value(TokenKind::Comment, take_till(is_line_end)).parse(input),
        Some('"' | '“' | '”') => text(input, "\"“”"),
        Some('\'' | '‘' | '’') => text(input, "'‘’"),
        _ => alt((sign, value(TokenKind::Unknown, anychar))).parse(input),
    }
}

/// Digits, perhaps grouped by `_`, and perhaps a point and more of them.
fn number(input: &str) -> IResult<&str, TokenKind> {
    let digits = || (digit1, many0_count((char('_'), digit1)));
    value(TokenKind::Number, (digits(), opt((char('.'), digits())))).parse(input)
}

fn word(input: &str) -> IResult<&str, TokenKind> {
    value(TokenKind::Word, (anychar, take_while(continues_word))).parse(input)
}

fn line_end(input: &str) -> IResult<&str, TokenKind> {
    value(TokenKind::LineEnd, alt((tag("\r\n"), take(1_usize)))).parse(input)
}

/// A string that any of these quotes may open or close, up to the end of the line at most.
fn text<'a>(input: &'a str, quotes: &str) -> IResult<&'a str, TokenKind> {
    let inside = take_till(|character| quotes.contains(character) || is_line_end(character));
    let closed = value(TokenKind::Text, one_of(quotes));
    let ending = alt((closed, success(TokenKind::UnclosedText)));
    preceded((one_of(quotes), inside), ending).parse(input)
}

/// The longest spelling of a sign that the input starts with.
fn sign(input: &str) -> IResult<&str, TokenKind> {
    let of_three = value("..", tag("..."));
    let of_two = (anychar, anychar).map_opt(sign_of_two);
    let of_one = anychar.map_opt(sign_of_one);
    alt((of_three, of_two, of_one))
        .map(TokenKind::Sign)
        .parse(input)
}

fn sign_of_two(characters: (char, char)) -> Option<&'static str> {
    let sign = match characters {
        ('.', '.') => "..",
        ('-' | '–' | '−', '>') => "->",
        ('*', '*') => "^",
        ('!', '=') => "!=",
        ('=', '=') => "=",
        ('<', '=') => "<=",
        ('>', '=') => ">=",
        _ => return None,
    };
    Some(sign)
}

fn sign_of_one(character: char) -> Option<&'static str> {
    let sign = match character {
        '(' => "(",
        ')' => ")",
        '[' => "[",
        ']' => "]",
        '{' => "{",
        '}' => "}",
        ',' => ",",
        ';' => ";",
        ':' => ":",
        '…' => "..",
        '→' => "->",
        '+' => "+",
        '-' | '−' | '–' => "-",
        '^' => "^",
        '*' | '×' | '·' | '⋅' | '∙' | '∗' => "*",
        '/' | '÷' => "/",
        '%' => "%",
        '!' => "!",
        '=' => "=",
        '≠' => "!=",
        '<' => "<",
        '≤' => "<=",
        '>' => ">",
        '≥' => ">=",
        _ => return None,
    };
    Some(sign)
}

fn is_raised(character: char) -> bool {
    !character.is_ascii() && RAISED_DIGITS.contains(character)
}

/// A word without the raised digits at its end.
pub(crate) fn without_exponent(word: &str) -> &str {
    word.trim_end_matches(is_raised)
}

/// Raised digits as plain ones.
pub(super) fn lowered(exponent: &str) -> String {
    let pairs = || RAISED_DIGITS.chars().zip("0123456789-".chars());
    let plain = |digit| pairs().find_map(|(raised, plain)| (raised == digit).then_some(plain));
    exponent.chars().filter_map(plain).collect()
}

fn continues_word(character: char) -> bool {
    let is_accent = || !character.is_ascii() && is_combining_mark(character);
    character.is_alphanumeric() || character == '_' || is_accent() || is_raised(character)
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// A byte order mark counts as a space.
fn is_space(character: char) -> bool {
    character == '\u{feff}' || (character.is_whitespace() && !is_line_end(character))
}
