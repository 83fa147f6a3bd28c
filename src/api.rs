//! The public face of the crate: a session that runs text, its results, its diagnostics and its limits.

use std::time::Duration;
use std::{fmt, io};

use crate::counting::budget::Caps;
use crate::diagnostic::Problem;
use crate::render;
use crate::session::{self, Audience, Canceller, Event, Failure, Source};

/// Runs text, and keeps the names that it binds for later runs.
#[derive(Default)]
pub struct Session(session::Session);

impl Session {
    /// A session with no names and the default limits.
    pub fn new() -> Session {
        Session::default()
    }

    /// Sets the limits of each later run.
    pub fn set_limits(&mut self, limits: Limits) {
        let Limits {
            digits,
            depth,
            memory_bytes,
            time,
        } = limits;
        self.0.caps = Caps {
            digits,
            depth,
            memory_bytes,
            time,
        };
    }

    /// A handle with which another thread can stop this session's runs.
    pub fn canceller(&self) -> Canceller {
        self.0.canceller.clone()
    }

    /// Runs a script. If it has a syntax error nothing runs; any other error stops it at that statement. A script that
    /// fails leaves the session's names as they were.
    pub fn run(&mut self, text: &str) -> Outcome {
        let source = Source::new(None, text);
        let (result, collector) = self.0.run(&source, Collector::default());
        let Collector {
            outputs,
            mut problems,
            ..
        } = collector.unwrap_or_default();
        if let Err(Failure::Errors(errors)) = result {
            problems.extend(errors);
        }
        Outcome {
            outputs,
            diagnostics: problems
                .iter()
                .map(|problem| Diagnostic::new(problem, &source))
                .collect(),
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Session").finish_non_exhaustive()
    }
}

/// What one run may use. Start from [`Limits::default`], and change the fields that matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most digits that a number may have: 100 million by default.
    pub digits: u64,
    /// How deep calls may nest: 200,000 by default.
    pub depth: usize,
    /// How far the memory of the whole process may grow during a run: 2 GiB by default.
    pub memory_bytes: u64,
    /// How long a run may take: for ever by default.
    pub time: Option<Duration>,
}

impl Default for Limits {
    fn default() -> Limits {
        let Caps {
            digits,
            depth,
            memory_bytes,
            time,
        } = Caps::default();
        Limits {
            digits,
            depth,
            memory_bytes,
            time,
        }
    }
}

/// What a run gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Outcome {
    /// One for each statement that printed and ran to its end.
    pub outputs: Vec<Output>,
    /// The warnings, and then any errors.
    pub diagnostics: Vec<Diagnostic>,
}

impl Outcome {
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
    fn new(problem: &Problem, source: &Source) -> Diagnostic {
        let place = source.place(problem.span.start);
        let (message, help) = (problem.message.clone(), problem.help.clone());
        Diagnostic {
            is_warning: problem.is_warning,
            message,
            help,
            line: place.line,
            column: place.column,
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Diagnostic {}

#[derive(Default)]
struct Collector {
    outputs: Vec<Output>,
    unfinished: Option<Output>,
    problems: Vec<Problem>,
}

impl Audience for Collector {
    fn take(&mut self, event: Event) -> io::Result<()> {
        match (event, &mut self.unfinished) {
            (Event::Value { value, .. }, _) => self.outputs.push(Output::Value(value.text)),
            (Event::Check { fast, listed }, _) => {
                self.outputs.push(Output::Value(render::verdict(
                    &fast.text,
                    &listed.text,
                    fast == listed,
                )));
            }
            (Event::Explanation(explanation), _) => {
                self.outputs.push(Output::Value(
                    render::worked(&explanation).trim_end().to_owned(),
                ));
            }
            (Event::Picture(picture), _) => self
                .outputs
                .push(Output::Value(render::text::on_paper(&picture))),
            (Event::Listing, unfinished) => *unfinished = Some(Output::Members(Vec::new())),
            (Event::Table { .. }, unfinished) => *unfinished = Some(Output::Rows(Vec::new())),
            (Event::Members(lines), Some(Output::Members(members))) => {
                members.extend(
                    String::from_utf8_lossy(&lines)
                        .split_terminator('\n')
                        .map(str::to_owned),
                );
            }
            (Event::Row(cells), Some(Output::Rows(rows))) => {
                rows.push(cells.into_iter().map(|cell| cell.text).collect())
            }
            (Event::End, unfinished) => self.outputs.extend(unfinished.take()),
            (Event::Warning(warning), _) => self.problems.push(warning),
            (Event::Members(_) | Event::Row(_) | Event::Cut(_), _) => {}
        }
        Ok(())
    }

    fn close(&mut self, _errors: &[Problem]) -> io::Result<()> {
        // A listing that was broken off can be huge, and the caller should not have to wait while it is freed.
        if let Some(unfinished) = self.unfinished.take() {
            session::in_background(move || drop(unfinished));
        }
        Ok(())
    }
}
