//! Who takes a script's results: a terminal, a document, an editor or a program.

use std::io;

use super::event::Event;
use crate::counting::budget::Progress;
use crate::diagnostic::{Problem, Span};

/// An error from any method stops the run.
pub(crate) trait Audience: Send + 'static {
    /// Whether results come as [`Event::Raw`], and are never spelled out as text.
    const TAKES_RAW_REPORTS: bool = false;

    /// Says which statement the next events belong to.
    fn begin(&mut self, _statement: Span) {}

    fn take(&mut self, event: Event) -> io::Result<()>;

    /// Whether the listing or table in progress should be cut short.
    fn is_full(&self) -> bool {
        false
    }

    /// Called many times a second during a long run, so that what is held back can be shown.
    fn tick(&mut self, _progress: &Progress) -> io::Result<()> {
        Ok(())
    }

    /// The last call. There are no errors if the script succeeded.
    fn close(&mut self, _errors: &[Problem]) -> io::Result<()> {
        Ok(())
    }
}
