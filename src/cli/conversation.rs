//! `--interactive`: piped input that is answered as it arrives.

use std::io::{self, BufRead, Read};

use super::interrupt::exit_on_ctrl_c;
use super::scripts::run_script;
use super::status::{Outcome, Status, trouble};
use crate::render::Format;
use crate::session::{LARGEST_FILE, Session, Source};
use crate::syntax;

const NAME: &str = "<stdin>";

/// Runs each input in turn. An error in one does not end the conversation, but sets its status.
pub(super) fn hold(session: &mut Session, format: Option<Format>) -> Outcome {
    exit_on_ctrl_c(session);
    let mut outcome = Ok(());
    while let Some(input) = read_input()? {
        let source = Source::new(Some(NAME.to_owned()), input);
        match run_script(session, &source, format) {
            Err(Status::QueryFailed) => outcome = Err(Status::QueryFailed),
            other => other?,
        }
    }
    outcome
}

/// The next line, and those that it goes on to. As in the REPL, an empty line ends an input.
pub(super) fn read_input() -> Outcome<Option<String>> {
    let mut input = String::new();
    loop {
        let line = read_line()?;
        input += line.text();
        if line.text().trim().is_empty() || !syntax::is_unfinished(&input) {
            return Ok(Some(input).filter(|input| !input.is_empty()));
        }
    }
}

/// With its line end, so it is empty only when the input has ended.
fn read_line() -> Outcome<Source> {
    let mut bytes = Vec::new();
    let mut stream = io::stdin().lock().take(LARGEST_FILE + 1);
    let read = stream.read_until(b'\n', &mut bytes);
    let line = Source::decode(NAME.to_owned(), read.map(|_| bytes.as_slice()));
    line.map_err(|unreadable| trouble(&unreadable.to_string()))
}
