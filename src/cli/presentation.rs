//! `--step` and `lesson`: a script shown one query at a time.

use std::io::{self, IsTerminal};

use super::interrupt::exit_on_ctrl_c;
use super::scripts::run_script;
use super::status::{Outcome, Status, cannot_write, failed, trouble};
use crate::classroom::Presentation;
use crate::render::Format;
use crate::render::style::Palette;
use crate::render::text::Room;
use crate::session::{Failure, Session, Source};
use crate::{console, repl, syntax};

/// Presents a file in the REPL, or from piped input if there is no terminal.
pub(super) fn present(session: &mut Session, file: &Source, format: Option<Format>) -> Outcome {
    let presentation = Presentation::of(file, session.names())
        .map_err(|errors| failed(Failure::Errors(errors), file))?;
    if io::stdin().is_terminal() {
        return repl::run(session, format, Some(presentation)).map_err(cannot_write);
    }
    exit_on_ctrl_c(session);
    present_from_pipe(session, presentation.without_pauses(), format)
}

/// An empty line is Enter, and any other is a query. As on a terminal, an error does not end the
/// presentation.
fn present_from_pipe(
    session: &mut Session,
    mut presentation: Presentation,
    format: Option<Format>,
) -> Outcome {
    let mut lines = io::stdin().lines();
    let mut outcome = Ok(());
    let mut run = |source: &Source| match run_script(session, source, format) {
        Err(Status::QueryFailed) => {
            outcome = Err(Status::QueryFailed);
            Ok(())
        }
        other => other,
    };
    while let Some(cue) = presentation.next_cue(Room::PAPER, Palette::of(&io::stdout())) {
        match format {
            None => console::print(&(cue + "\n")).map_err(cannot_write)?,
            Some(_) => console::say(&cue),
        }
        if !run_typed_queries(&mut lines, &mut run)? {
            break;
        }
        if let Some(query) = presentation.take_query() {
            run(&query)?;
        }
    }
    outcome
}

/// Runs the queries that come before the next empty line. Says false if the input ends first.
fn run_typed_queries(
    lines: impl Iterator<Item = io::Result<String>>,
    mut run: impl FnMut(&Source) -> Outcome,
) -> Outcome<bool> {
    let mut typed = String::new();
    for line in lines {
        typed += &line.map_err(|error| trouble(&format!("cannot read <stdin>: {error}")))?;
        typed.push('\n');
        if typed.trim().is_empty() {
            return Ok(true);
        }
        if !syntax::is_unfinished(&typed) {
            run(&Source::new(None, std::mem::take(&mut typed)))?;
        }
    }
    Ok(false)
}
