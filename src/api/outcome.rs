//! What a run gives back: its results, its errors and its warnings.

use std::fmt;

use crate::counting::fault::Fault;
use crate::diagnostic::{Problem, Span};
use crate::session::Source;

/// What a run gave: text by default, or typed values.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Outcome<T = Output> {
    /// One for each statement that printed and ran to its end.
    pub outputs: Vec<T>,
    /// The warnings, and then any errors.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Outcome<T> {
    /// Whether every statement ran. There may still be warnings.
    pub fn is_ok(&self) -> bool {
        self.diagnostics
            .iter()
            .all(|diagnostic| diagnostic.is_warning)
    }
}

/// The result of one statement. Every value is a string, as the command prints it to a pipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A single value, such as `7` or `1/6`, or the lines of a picture.
    Value(String),
    /// A listing.
    Members(Vec<String>),
    /// A table, from `for` or `by`.
    Rows(Vec<Vec<String>>),
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A warning does not stop the script.
    pub is_warning: bool,
    /// What is wrong.
    pub message: String,
    /// What to try instead.
    pub help: Option<String>,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Diagnostic {
    pub(crate) fn new(problem: &Problem, source: &Source) -> Diagnostic {
        let place = source.place(problem.span.start);
        Diagnostic {
            is_warning: problem.is_warning,
            message: problem.message.clone(),
            help: problem.help.clone(),
            line: place.line,
            column: place.column,
        }
    }

    /// An error that belongs to no part of the text. It is placed at the start.
    pub(super) fn of_fault(fault: Fault) -> Diagnostic {
        let problem = Problem::at(Span::default(), &fault);
        Diagnostic::new(&problem, &Source::new(None, ""))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Diagnostic {}
