//! The ways in which evaluation stops short of a value.

use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::Term;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};

pub(super) type Result<T> = std::result::Result<T, Stop>;

/// Why an expression gave no value. All but the first may be caught further out.
pub(super) enum Stop {
    Problem(Problem),
    /// A value was needed that does not exist. In a condition that only makes the nearest test
    /// false.
    Missing(Problem),
    /// A constant was needed, but the value depends on a member of the family at this level of
    /// nesting.
    NeedsMember(usize),
    /// A dry run left the value out.
    Skipped,
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Stop {
        Stop::Problem(problem)
    }
}

impl Stop {
    /// The error to report if nothing caught this. `span` serves where it has no place of its own.
    pub fn into_problem(self, span: Span) -> Problem {
        match self {
            Stop::Problem(problem) | Stop::Missing(problem) => problem,
            Stop::NeedsMember(_) => Problem::error(
                span,
                "this depends on a member, but a fixed value is needed here",
            ),
            Stop::Skipped => Problem::at(span, &Fault::limit("this was not worked out")),
        }
    }

    /// The same, for the core, which knows no places.
    pub fn into_fault(self) -> Fault {
        let problem = self.into_problem(Span::default());
        let fault = Fault::new(problem.cause, problem.message.clone());
        match &problem.help {
            Some(help) => fault.with_help(help),
            None => fault,
        }
    }
}

/// Gives a fault of the core its place in the source.
pub(super) trait At<T> {
    fn at(self, span: Span) -> Result<T>;
}

impl<T> At<T> for fault::Result<T> {
    fn at(self, span: Span) -> Result<T> {
        self.map_err(|fault| Problem::at(span, &fault).into())
    }
}

/// Stops with this error.
pub(super) fn refuse<T>(problem: Problem) -> Result<T> {
    Err(problem.into())
}

/// The outcome of code that the core called. To the core, what does not exist is a value.
pub(super) fn for_the_core(outcome: Result<Value>) -> fault::Result<Value> {
    match outcome {
        Err(Stop::Missing(_)) => Ok(Value::Missing),
        other => other.map_err(Stop::into_fault),
    }
}

/// Turns an error such as a division by zero into a term that fails only for the members that take
/// this branch. A mistake in the query itself is still reported at once.
pub(super) fn defer_error(branch: Result<Term>) -> Result<Term> {
    match branch {
        Err(Stop::Problem(problem) | Stop::Missing(problem))
            if problem.cause == Cause::Undefined =>
        {
            Ok(Term::Fail(Stop::Problem(problem).into_fault()))
        }
        other => other,
    }
}
