//! Turns what a script gives into bytes: plain for a pipe, JSON for a program, or laid out for a person.
//!
//! Each output format is a [`Layout`]. A new one takes a file, a variant of [`Format`] and an arm in `console`.

pub(crate) mod console;
mod explanation;
mod json;
pub(crate) mod number;
mod plain;
mod problem;
mod progress;
pub(crate) mod style;
mod table;
mod terminal;

use std::io::{self, Write};

pub(crate) use terminal::{Leftover, Page};

use crate::diagnostic::Problem;
use crate::session::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The results alone, one a line
    Plain,
    /// A line of JSON for each statement that prints
    Json,
}

/// One way of writing results. Warnings and errors go to standard error whatever the layout.
trait Layout: Send {
    fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()>;

    /// Writes what has been held back for too long.
    fn tick(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn close(&mut self, _errors: &[Problem], _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Whether the listing or table in progress should be cut short.
    fn is_full(&self) -> bool {
        false
    }

    /// What was left out of the last result that was not shown whole.
    fn leftover(&mut self) -> Option<Leftover> {
        None
    }
}

/// What `explain` prints to a pipe.
pub(crate) fn worked(explanation: &crate::eval::explain::Explanation) -> String {
    explanation::text(explanation, style::Palette { has_colour: false }, None)
}

/// What `check` prints.
pub(crate) fn verdict(fast: &str, listed: &str, agree: bool) -> String {
    format!("counted {fast}, listed {listed}: they {}", if agree { "agree" } else { "differ" })
}
