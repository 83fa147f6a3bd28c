//! Reads and runs the scripts that the command is given.

use std::io;
use std::path::Path;

use super::arguments::Input;
use super::interrupt::exit_on_ctrl_c;
use super::status::{Outcome, Status, cannot_write, failed, trouble};
use crate::classroom::{Sheet, is_markdown};
use crate::console;
use crate::render::Format;
use crate::render::sheet::{self, Exhibit};
use crate::session::{Session, Source};

/// Reads every input, and then runs them in turn until one fails.
pub(super) fn run_all(
    session: &mut Session,
    inputs: Vec<Input>,
    format: Option<Format>,
) -> Outcome {
    exit_on_ctrl_c(session);
    let sources = inputs.into_iter().map(read).collect::<Outcome<Vec<_>>>()?;
    sources.iter().try_for_each(refuse_sheet)?;
    if let Some(document) = sheet::writer(format) {
        return write_document(session, &sources, document);
    }
    for source in &sources {
        run_script(session, source, format)?;
    }
    Ok(())
}

/// Run as a script, a sheet would give an error for each line of its prose.
fn refuse_sheet(file: &Source) -> Outcome {
    let Some(name) = file.name().filter(|name| is_markdown(name)) else {
        return Ok(());
    };
    if Sheet::code_in(file.text()).stretches.is_empty() {
        return Ok(());
    }
    console::show_error(&format!(
        "{name} is a sheet, and not a script; \
         make a page of it with `ways handout`, or present it with `ways --step`"
    ));
    Err(Status::QueryFailed)
}

/// Puts all the scripts into one document, as far as they ran.
fn write_document(
    session: &mut Session,
    sources: &[Source],
    document: fn(&[Exhibit]) -> String,
) -> Outcome {
    let mut exhibits = Vec::new();
    let mut outcome = Ok(());
    for source in sources {
        let (ran, more) = console::gather(session, source);
        exhibits.extend(more);
        if let Err(failure) = ran {
            outcome = Err(failed(failure, source));
            break;
        }
    }
    if outcome.is_err() && exhibits.is_empty() {
        return outcome;
    }
    let printed = console::print(&document(&exhibits)).map_err(cannot_write);
    outcome.and(printed)
}

pub(super) fn read(input: Input) -> Outcome<Source> {
    let source = match input {
        Input::Queries(text) => Ok(Source::new(None, text)),
        Input::File(path) if path == Path::new("-") => {
            Source::decode("<stdin>".to_owned(), Ok(io::stdin()))
        }
        Input::File(path) => Source::read(&path),
    };
    source.map_err(|unreadable| trouble(&unreadable.to_string()))
}

/// Runs one script, and shows its results and its errors.
pub(super) fn run_script(
    session: &mut Session,
    source: &Source,
    format: Option<Format>,
) -> Outcome {
    match console::run(session, source, format, None) {
        Ok(_) => Ok(()),
        Err(failure) => Err(failed(failure, source)),
    }
}
