//! Turns what a script gives into bytes: plain for a pipe, JSON for a program, or laid out for a person.
//!
//! A format that streams is a [`Layout`], and one that makes a document is in `sheet`. Pictures are drawn in characters
//! by `text`, and in shapes by `drawing`.

pub(crate) mod console;
mod drawing;
mod explanation;
mod json;
pub(crate) mod number;
mod plain;
mod problem;
mod progress;
pub(crate) mod sheet;
pub(crate) mod style;
mod table;
mod terminal;
pub(crate) mod text;

use std::io::{self, Write};

pub(crate) use terminal::{Leftover, Page};

use crate::diagnostic::{Problem, Span};
use crate::session::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The results alone, one a line
    Plain,
    /// A line of JSON for each statement that prints
    Json,
    /// Each query with its answer, and pictures as text
    Markdown,
    /// A whole article, with pictures in TikZ
    Latex,
    /// One image of all the answers and pictures
    Svg,
}

/// One way of writing results. Warnings and errors go to standard error whatever the layout.
trait Layout: Send {
    fn begin(&mut self, _statement: Span) {}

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

    /// What has been gathered for a document, and not written.
    fn exhibits(&mut self) -> Vec<sheet::Exhibit> {
        Vec::new()
    }
}

/// What `explain` prints to a pipe.
pub(crate) fn worked(explanation: &crate::eval::explain::Explanation) -> String {
    explanation::text(explanation, style::Palette { has_colour: false }, None)
}

/// What `check` prints.
pub(crate) fn verdict(fast: &str, listed: &str, agree: bool) -> String {
    format!(
        "counted {fast}, listed {listed}: they {}",
        if agree { "agree" } else { "differ" }
    )
}
