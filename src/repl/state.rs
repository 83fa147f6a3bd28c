//! What the REPL remembers between inputs, and how it runs a script and shows more of its results.

use std::io;

use super::editor::Editor;
use super::layout::{self, tell};
use crate::classroom::Presentation;
use crate::console;
use crate::render::style::{self, Palette, Style};
use crate::render::{Format, Leftover, Page};
use crate::session::{Failure, Session, Source};

/// The rows that a listing leaves for the query, the note on what remains and the next prompt.
const SPARE_ROWS: usize = 4;

pub(super) struct Repl<'a> {
    pub session: &'a mut Session,
    pub editor: Editor,
    pub palette: Palette,
    /// The inputs that succeeded, for `save`.
    pub script: Vec<String>,
    /// The lesson or file that is being stepped through.
    pub presentation: Option<Presentation>,
    /// Whether the answer is shown while a query is typed, outside a presentation.
    pub wants_preview: bool,
    format: Option<Format>,
    /// What `more` would show.
    leftover: Option<Leftover>,
}

/// How a script that was shown has ended.
enum Shown {
    Succeeded(Option<Leftover>),
    Failed,
}

impl Repl<'_> {
    pub fn new(session: &mut Session, format: Option<Format>, editor: Editor) -> Repl<'_> {
        Repl {
            session,
            editor,
            palette: layout::palette(),
            script: Vec::new(),
            presentation: None,
            wants_preview: true,
            format,
            leftover: None,
        }
    }

    /// Runs a script, and shows a screenful of each result.
    pub fn run_script(&mut self, source: &Source) -> io::Result<()> {
        let shown = show(self.session, source, self.format, Some(screenful(0)))?;
        if let Shown::Succeeded(leftover) = shown {
            self.leftover = leftover;
            self.script.push(source.code().trim().to_owned());
        }
        Ok(())
    }

    /// Shows the digits that were abbreviated, or more of the listing that was cut short.
    pub fn show_more(&mut self, all: bool) -> io::Result<()> {
        match &mut self.leftover {
            None => self.note("there is no more to show")?,
            Some(Leftover::Digits(numbers)) => {
                // Written as a query, a number is printed under the usual watch for Ctrl-C.
                let quoted = numbers.iter().map(|number| format!("\"{number}\""));
                let source = Source::new(None, itertools::join(quoted, "\n"));
                show(&mut self.session.clone(), &source, self.format, None)?;
            }
            Some(Leftover::Lines { cut, shown }) => {
                let mut page = screenful(*shown);
                if all {
                    page.lines = usize::MAX;
                }
                let source = Source::new(None, &cut.statement);
                let shown = show(&mut cut.session, &source, self.format, Some(page))?;
                if let Shown::Succeeded(leftover) = shown {
                    self.leftover = leftover;
                }
            }
        }
        Ok(())
    }

    /// Writes a remark of the REPL's own.
    pub fn note(&self, text: &str) -> io::Result<()> {
        tell(&self.palette.paint(Style::Aside, text))
    }
}

/// Runs a script, and shows its results and errors. Fails only if they cannot be written.
fn show(
    session: &mut Session,
    source: &Source,
    format: Option<Format>,
    page: Option<Page>,
) -> io::Result<Shown> {
    // A Ctrl-C that came too late for the last query is not meant for this one.
    session.canceller.reset();
    match console::run(session, source, format, page) {
        Ok(leftover) => return Ok(Shown::Succeeded(leftover)),
        Err(failure) if failure.is_interruption() => console::say("\ninterrupted"),
        Err(Failure::Output(error)) => return Err(error),
        Err(Failure::Errors(errors)) => console::show_errors(errors, source),
    }
    Ok(Shown::Failed)
}

/// As many lines as the screen has room for, after the first `skip`.
fn screenful(skip: usize) -> Page {
    let room = style::screen_rows().saturating_sub(SPARE_ROWS);
    Page {
        skip,
        lines: room.max(SPARE_ROWS),
    }
}
