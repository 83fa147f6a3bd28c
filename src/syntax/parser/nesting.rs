//! The limit on nesting, and the combinators that go one level down. Every recursion of the rules
//! passes through [`nested`], so the limit bounds the depth of the tree and of every walk over it.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::peek;
use nom::sequence::{preceded, terminated};

use super::combinators::{expect, separated, within, word};
use super::input::Input;
use super::state::{ClauseOwner, Context};
use super::stop::{Parse, Rule};
use crate::counting::budget;
use crate::counting::fault::Fault;
use crate::diagnostic::Problem;
use crate::host;

const MAX_NESTING: usize = 200;

/// Enough stack to clone a tree that is nested to the limit.
const STACK_BYTES_TO_COPY: usize = 4 << 20;

/// A rule one level down. It counts as a level even if it does not apply, so check that first.
pub(super) fn nested<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Input<'a>| input.one_level_down(|| rule.parse(input))
}

impl<'a> Input<'a> {
    /// What [`nested`] does, for work that can be done only once and so is not a nom parser.
    pub(super) fn one_level_down<T>(self, read: impl FnOnce() -> Parse<'a, T>) -> Parse<'a, T> {
        let depth = self.state.depth.get();
        reach(depth + 1, self)?;
        self.state.depth.set(depth + 1);
        let result = budget::deeper(read);
        self.state.depth.set(depth);
        result
    }
}

/// `opener rule`, where the opener starts a new level.
pub(super) fn opened_by<'a, T>(opener: &'static str, rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    preceded(peek(word(opener)), nested(preceded(word(opener), rule)))
}

/// `opener inside closer`. What is inside starts afresh: no family or verb around it has a say.
pub(super) fn bracketed<'a, T>(
    opener: &'static str,
    inside: impl Rule<'a, T>,
    closer: &'static str,
) -> impl Rule<'a, T> {
    let start_afresh = |context: &mut Context| {
        context.clause_owner = ClauseOwner::AnyOperand;
        context.in_brackets = true;
        context.form = None;
    };
    let closed = terminated(inside, closing(closer));
    opened_by(opener, within(start_afresh, closed))
}

/// `opener [ entry { "," entry } ] closer`
pub(super) fn listed<'a, T>(
    opener: &'static str,
    entry: impl Rule<'a, T>,
    closer: &'static str,
) -> impl Rule<'a, Vec<T>> {
    let none = peek(word(closer)).map(|()| Vec::new());
    let entries = alt((none, separated(word(","), entry)));
    bracketed(opener, entries, closer)
}

/// The closing bracket. If it is missing, the error names the comma too where that would do.
fn closing<'a>(closer: &'static str) -> impl Rule<'a, ()> {
    move |input: Input<'a>| {
        if !input.is(closer) && input.could_be(",") {
            input.note_tried([closer]);
            return Err(input.unexpected(&format!("`,` or `{closer}`")).into());
        }
        expect(closer).parse(input)
    }
}

/// An operand with its postfix operators. It keeps track of how deep it reaches, for [`push_down`].
pub(super) fn measuring_depth<'a, T>(mut operand: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Input<'a>| {
        let deepest = &input.state.deepest;
        let deepest_before = deepest.replace(input.state.depth.get());
        let result = operand.parse(input);
        deepest.set(deepest.get().max(deepest_before));
        result
    }
}

/// Takes nothing, but counts the level that a postfix operator puts above its whole operand.
pub(super) fn push_down(input: Input<'_>) -> Parse<'_, ()> {
    reach(input.state.deepest.get() + 1, input)?;
    Ok((input, ()))
}

/// Notes that the tree reaches this depth here, or refuses it.
fn reach(depth: usize, input: Input) -> Result<(), Problem> {
    if depth > MAX_NESTING {
        let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
        return Err(too_deep(message, input));
    }
    // Only a host whose stack cannot grow, such as a browser, may run out sooner.
    if host::is_stack_spent() {
        let message = "this is nested deeper than the stack allows here".to_owned();
        return Err(too_deep(message, input));
    }
    let deepest = &input.state.deepest;
    deepest.set(deepest.get().max(depth));
    Ok(())
}

fn too_deep(message: String, input: Input) -> Problem {
    let fault = Fault::limit(message).with_help("name the inner parts with `let`");
    Problem::at(input.span(), &fault)
}

/// Runs work that copies trees. `Clone` recurses without asking for stack, so it needs enough for
/// the deepest tree at once.
pub(super) fn with_stack_to_copy<T>(work: impl FnOnce() -> T) -> T {
    host::with_stack(STACK_BYTES_TO_COPY, work)
}
