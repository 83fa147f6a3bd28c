//! The command in class: `--step`, `lesson` and `handout`.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::status::{Outcome, Status, cannot_write, failed, trouble};
use super::{Input, exit_on_ctrl_c, read, run_script};
use crate::classroom::Presentation;
use crate::classroom::handout::{Handout, Reader};
use crate::render::style::{self, Palette};
use crate::render::text::Room;
use crate::render::{Format, console};
use crate::repl;
use crate::session::{Failure, Session, Source};
use crate::syntax;

pub(super) fn present(session: &mut Session, file: &Source, format: Option<Format>) -> Outcome {
    let presentation = Presentation::of(file, session.names())
        .map_err(|errors| failed(Failure::Errors(errors), file))?;
    if io::stdin().is_terminal() {
        return repl::run(session, format, Some(presentation)).map_err(cannot_write);
    }
    exit_on_ctrl_c(session);
    present_from_pipe(session, presentation.without_pauses(), format)
}

/// An empty line is Enter, and any other is a query. As on a terminal, an error does not end the presentation.
fn present_from_pipe(
    session: &mut Session,
    mut presentation: Presentation,
    format: Option<Format>,
) -> Outcome {
    let (mut lines, mut outcome) = (io::stdin().lines(), Ok(()));
    let mut run = |source: &Source| match run_script(session, source, format) {
        Err(Status::QueryFailed) => {
            outcome = Err(Status::QueryFailed);
            Ok(())
        }
        other => other,
    };
    'steps: while let Some(cue) = presentation.next_cue(Room::PAPER, Palette::of(&io::stdout())) {
        match format {
            None => console::print(&(cue + "\n")).map_err(cannot_write)?,
            Some(_) => console::say(&cue),
        }
        let mut typed = String::new();
        loop {
            let Some(line) = lines.next() else {
                break 'steps;
            };
            typed +=
                &(line.map_err(|error| trouble(&format!("cannot read <stdin>: {error}")))? + "\n");
            if typed.trim().is_empty() {
                break;
            } else if !syntax::is_unfinished(&typed) {
                run(&Source::new(None, std::mem::take(&mut typed)))?;
            }
        }
        presentation.take_query().iter().try_for_each(&mut run)?;
    }
    outcome
}

pub(super) fn make_handout(
    session: &mut Session,
    input: &Path,
    output: Option<&Path>,
    reader: Reader,
) -> Outcome {
    exit_on_ctrl_c(session);
    let handout = Handout::of(&read(Input::File(input.to_owned()))?);
    let output = output.map_or_else(|| beside(input, reader), Path::to_owned);
    if fs::canonicalize(input)
        .is_ok_and(|input| fs::canonicalize(&output).is_ok_and(|output| input == output))
    {
        return Err(trouble(&format!(
            "the page would replace {}; name another file with -o",
            input.display()
        )));
    }
    let folder = input.parent().unwrap_or(input);
    let page = handout
        .page(session, reader, folder)
        .map_err(|failure| failed(failure, &handout.source))?;
    if output == Path::new("-") {
        return console::print(&style::harmless(&page)).map_err(cannot_write);
    }
    replace(&output, &page)
        .map_err(|error| trouble(&format!("cannot write {}: {error}", output.display())))?;
    console::say(&style::harmless(&format!("wrote {}", output.display())));
    Ok(())
}

/// The two copies have different names, so that making one never replaces the other.
fn beside(input: &Path, reader: Reader) -> PathBuf {
    if input == Path::new("-") {
        return input.to_owned();
    }
    let mut name = input.file_stem().unwrap_or_default().to_owned();
    name.push(if reader == Reader::Student {
        "-students.html"
    } else {
        ".html"
    });
    input.with_file_name(name)
}

/// An earlier file stays intact until the new one is whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    // A device or a pipe is written to, and never replaced.
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return fs::write(path, text);
    }
    let path = if earlier.is_some() {
        fs::canonicalize(path)?
    } else {
        std::path::absolute(path)?
    };
    let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |path| {
        File::create_new(path)
    })?;
    earlier.map_or(Ok(()), |earlier| {
        draft.as_file().set_permissions(earlier.permissions())
    })?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
