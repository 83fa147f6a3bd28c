//! What every way of writing results has in common.

use std::io::{self, Write};

use crate::diagnostic::{Problem, Span};
use crate::session::Event;

/// One way of writing results. It is told of warnings and errors, but need not show them: its
/// caller does that.
pub(crate) trait Layout: Send + 'static {
    /// Says which statement the next events belong to.
    fn begin(&mut self, _statement: Span) {}

    fn write(&mut self, event: Event, out: &mut dyn Write) -> io::Result<()>;

    /// Writes what has been held back for too long.
    fn tick(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// The last call. There are no errors if the script succeeded.
    fn close(&mut self, _errors: &[Problem], _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Whether the listing or table in progress should be cut short.
    fn is_full(&self) -> bool {
        false
    }
}
