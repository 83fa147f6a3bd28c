//! The parser's input: a slice of the tokens, with the state that all the rules share.

use std::iter::{Copied, Enumerate};
use std::slice;

use nom::Needed;

use super::state::{Context, State};
use crate::diagnostic::{Problem, Span};
use crate::syntax::lexer::{Token, TokenKind};

/// The tokens from `position` on. It is also a place in the text: a question such as
/// [`Input::is`] is about its first token, and `input.next().is("(")` looks one further.
///
/// Every rule takes one and gives one back, so it is kept small enough for two registers.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub state: &'a State<'a>,
    pub position: usize,
}

impl<'a> Input<'a> {
    pub fn start_of(state: &'a State<'a>) -> Input<'a> {
        Input { state, position: 0 }
    }

    pub fn at(self, position: usize) -> Input<'a> {
        Input { position, ..self }
    }

    pub fn next(self) -> Input<'a> {
        self.at(self.position.wrapping_add(1))
    }

    /// Before the first token, this is a place outside the text.
    pub fn previous(self) -> Input<'a> {
        self.at(self.position.wrapping_sub(1))
    }

    /// Each place from this one up to `end`, which is left out.
    pub fn until(self, end: Input<'a>) -> impl Iterator<Item = Input<'a>> {
        (self.position..end.position).map(move |position| self.at(position))
    }

    pub fn statement_start(self) -> Input<'a> {
        self.at(self.state.statement_start.get())
    }

    pub fn starts_statement(self) -> bool {
        self.position == self.state.statement_start.get()
    }

    /// The line end that closes this statement.
    pub fn statement_end(self) -> Input<'a> {
        let mut end = self;
        while end.kind() != TokenKind::LineEnd {
            end = end.next();
        }
        end
    }

    /// Outside the text, every token is the end of a statement.
    pub fn token(self) -> Token {
        match self.state.layout.tokens.get(self.position) {
            Some(token) => *token,
            None => Token {
                kind: TokenKind::LineEnd,
                span: Span::empty_at(self.state.source.len()),
            },
        }
    }

    pub fn kind(self) -> TokenKind {
        self.token().kind
    }

    pub fn span(self) -> Span {
        self.token().span
    }

    pub fn text(self) -> &'a str {
        self.quote(self.span())
    }

    /// From this token to the last one before `rest`.
    pub fn span_until(self, rest: Input<'a>) -> Span {
        self.span().to(rest.previous().span())
    }

    pub fn text_until(self, rest: Input<'a>) -> &'a str {
        self.quote(self.span_until(rest))
    }

    /// Any part of the source.
    pub fn quote(self, span: Span) -> &'a str {
        span.text_in(self.state.source)
    }

    /// Whether the token is this sign or word.
    #[inline]
    pub fn is(self, wanted: &str) -> bool {
        self.state.layout.may_be(self.position, wanted) && self.is_spelt(wanted)
    }

    #[inline(never)]
    fn is_spelt(self, wanted: &str) -> bool {
        self.token().is(wanted, self.state.source)
    }

    /// Whether the token is one of these signs or words.
    #[inline]
    pub fn is_any(self, choices: &[&str]) -> bool {
        choices.iter().any(|wanted| self.is(wanted))
    }

    pub fn is_number(self) -> bool {
        self.kind() == TokenKind::Number
    }

    pub fn is_word(self) -> bool {
        self.kind() == TokenKind::Word
    }

    pub fn is_reserved(self) -> bool {
        self.is_word() && !self.is_name()
    }

    /// Whether the token is a word that is free to be a name.
    pub fn is_name(self) -> bool {
        self.state.layout.is_name(self.position)
    }

    pub fn is_cursor(self) -> bool {
        self.state.cursor == Some(self.position)
    }

    pub fn context(self) -> Context {
        self.state.context.get()
    }

    /// Does some reading in a changed context.
    pub fn in_context<T>(self, change: impl Fn(&mut Context), read: impl FnOnce() -> T) -> T {
        let outer = self.context();
        let mut inner = outer;
        change(&mut inner);
        self.state.context.set(inner);
        let result = read();
        self.state.context.set(outer);
        result
    }

    /// Adds a warning or an error to those of the script.
    pub fn report(self, problem: Problem) {
        self.state.problems.borrow_mut().push(problem);
    }

    /// Notes that these words or signs could stand here.
    #[inline]
    pub fn note_tried(self, words: impl IntoIterator<Item = &'static str>) {
        if !self.is_being_tried() {
            self.start_trying();
        }
        self.state.tried.borrow_mut().extend(words);
    }

    /// Forgets what was tried at another place.
    #[inline(never)]
    fn start_trying(self) {
        self.state.tried_at.set(Some(self.position));
        self.state.tried.borrow_mut().clear();
        if self.is_cursor() {
            self.reach_cursor();
        }
    }

    /// The words and signs that could have stood here, in the order in which they were tried.
    pub fn tried(self) -> Vec<&'static str> {
        if !self.is_being_tried() {
            return Vec::new();
        }
        self.state.tried.borrow().clone()
    }

    /// Whether this word or sign could have stood here.
    pub fn could_be(self, word: &str) -> bool {
        self.is_being_tried() && self.state.tried.borrow().contains(&word)
    }

    fn is_being_tried(self) -> bool {
        self.state.tried_at.get() == Some(self.position)
    }

    fn as_slice(self) -> &'a [Token] {
        let tokens = &self.state.layout.tokens;
        tokens.get(self.position..).unwrap_or(&[])
    }
}

impl<'a> nom::Input for Input<'a> {
    type Item = Token;
    type Iter = Copied<slice::Iter<'a, Token>>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.as_slice().len()
    }

    /// An input has no end of its own, so the rules use `spanned` and never nom's `recognize`.
    fn take(&self, _count: usize) -> Self {
        *self
    }

    fn take_from(&self, count: usize) -> Self {
        self.at(self.position + count)
    }

    fn take_split(&self, count: usize) -> (Self, Self) {
        (self.take_from(count), self.take(count))
    }

    fn position<P: Fn(Token) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_elements().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.as_slice().iter().copied()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.iter_elements().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count > self.input_len() {
            return Err(Needed::new(count - self.input_len()));
        }
        Ok(count)
    }
}
