//! How a rule fails, and the types that rules are written with.

use nom::error::{ContextError, ErrorKind, ParseError};
use nom::{IResult, Parser};

use super::input::Input;
use crate::counting::fault::Fault;
use crate::diagnostic::Problem;

/// What a rule gives: the rest of the input and a `T`, or why it stopped.
pub(super) type Parse<'a, T> = IResult<Input<'a>, T, Stop>;

/// Any nom parser that reads a `T` from the tokens.
pub(super) trait Rule<'a, T>: Parser<Input<'a>, Output = T, Error = Stop> {}

impl<'a, T, P: Parser<Input<'a>, Output = T, Error = Stop>> Rule<'a, T> for P {}

pub(super) enum Stop {
    /// The rule does not apply here, and has taken nothing. Another may be tried.
    NoMatch,
    /// The text is wrong.
    Problem(Problem),
}

/// The result of a rule that does not apply.
pub(super) fn no_match<'a, T>() -> Parse<'a, T> {
    Err(nom::Err::Error(Stop::NoMatch))
}

/// The diagnostic of a rule that started at `start`, and that either succeeds or says what is
/// wrong.
pub(super) fn problem_of(error: nom::Err<Stop>, start: Input) -> Problem {
    if let nom::Err::Failure(Stop::Problem(problem)) = error {
        return problem;
    }
    let fault = Fault::internal("a required rule of the grammar says what it expected");
    Problem::at(start.span(), &fault)
}

/// A problem is final: no other rule is tried after it.
impl From<Problem> for nom::Err<Stop> {
    fn from(problem: Problem) -> nom::Err<Stop> {
        nom::Err::Failure(Stop::Problem(problem))
    }
}

impl ParseError<Input<'_>> for Stop {
    fn from_error_kind(_: Input, _: ErrorKind) -> Stop {
        Stop::NoMatch
    }

    fn append(_: Input, _: ErrorKind, stop: Stop) -> Stop {
        stop
    }
}

/// nom's `context` turns a mismatch into the error "expected `wanted`, found …".
impl ContextError<Input<'_>> for Stop {
    fn add_context(input: Input, wanted: &'static str, stop: Stop) -> Stop {
        match stop {
            Stop::NoMatch => Stop::Problem(input.unexpected(wanted)),
            Stop::Problem(_) => stop,
        }
    }
}
