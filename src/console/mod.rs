//! Runs a script on the standard streams: results go to standard output, and messages and progress
//! to standard error. The command and the REPL share it.

mod messages;
mod progress;
mod streams;

use std::io::{self, IsTerminal, Write};

pub(crate) use messages::{say, show_error, show_errors, show_problem, show_warning};

use crate::render::sheet::{self, Exhibit, Gatherer};
use crate::render::style::{self, Palette};
use crate::render::{Format, Json, Layout, Leftover, Page, Plain, Terminal};
use crate::session::{Failure, Session, Source};
use streams::Streams;

/// Runs a script, and gives what `more` would show. Errors are returned and not yet shown. With no
/// format, the results suit whatever standard output is.
pub(crate) fn run(
    session: &mut Session,
    source: &Source,
    format: Option<Format>,
    page: Option<Page>,
) -> Result<Option<Leftover>, Failure> {
    if let Some(document) = sheet::writer(format) {
        let (outcome, exhibits) = gather(session, source);
        print(&document(&exhibits)).map_err(Failure::Output)?;
        return outcome.map(|()| None);
    }
    let on_terminal = io::stdout().is_terminal();
    let is_for_a_person = on_terminal && format.is_none();
    let is_json = format == Some(Format::Json);
    session.options.readings = is_for_a_person;
    session.options.screen_rows = is_for_a_person.then(style::screen_rows);
    session.options.entries = is_json;
    if is_for_a_person {
        let terminal = Terminal::new(Palette::of(&io::stdout()), page);
        let (outcome, terminal) = run_with(terminal, session, source);
        return outcome.map(|()| terminal.and_then(Terminal::into_leftover));
    }
    let outcome = if is_json {
        run_with(Json::new(source.clone()), session, source).0
    } else {
        let palette = match format {
            None => Palette::of(&io::stdout()),
            Some(_) => Palette::COLOURLESS,
        };
        let plain = Plain {
            on_terminal,
            palette,
        };
        run_with(plain, session, source).0
    };
    outcome.map(|()| None)
}

/// Runs a script for a document. Even if it fails, gives the statements that ran to their end.
pub(crate) fn gather(
    session: &mut Session,
    source: &Source,
) -> (Result<(), Failure>, Vec<Exhibit>) {
    session.options.readings = true;
    session.options.screen_rows = None;
    session.options.entries = false;
    let (outcome, gatherer) = run_with(Gatherer::new(source.clone()), session, source);
    (outcome, gatherer.map_or_else(Vec::new, Gatherer::exhibits))
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub(crate) fn print(text: &str) -> io::Result<()> {
    let mut out = io::stdout();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Runs a script in a layout, which is handed back unless it is stuck in a write.
fn run_with<L: Layout>(
    layout: L,
    session: &mut Session,
    source: &Source,
) -> (Result<(), Failure>, Option<L>) {
    let (outcome, streams) = session.run(source, Streams::new(source, layout));
    (outcome, streams.map(Streams::into_layout))
}
