//! `--step` and `lesson`: a script or a sheet shown one query at a time.

use std::io::{self, IsTerminal};

use num_bigint::BigInt;

use super::opened::rejected;
use crate::classroom::{Presentation, Reply};
use crate::cli::conversation::read_input;
use crate::cli::interrupt::exit_on_ctrl_c;
use crate::cli::scripts::run_script;
use crate::cli::status::{Outcome, Status, cannot_write};
use crate::render::Format;
use crate::render::style::Palette;
use crate::render::text::Room;
use crate::session::{Session, Source};
use crate::{console, repl};

/// Presents a file in the REPL, or from piped input if there is no terminal.
pub(in crate::cli) fn present(
    session: &mut Session,
    file: &Source,
    seed: Option<&BigInt>,
    format: Option<Format>,
) -> Outcome {
    let presentation = Presentation::of(file, session, seed).map_err(rejected)?;
    if io::stdin().is_terminal() {
        return repl::run(session, format, Some(presentation)).map_err(cannot_write);
    }
    exit_on_ctrl_c(session);
    let piped = Piped {
        session,
        presentation: presentation.without_pauses(),
        format,
        palette: Palette::of(&io::stdout()),
        has_failed: false,
    };
    piped.run_to_end()
}

/// A presentation whose keys come from a pipe. An empty line is Enter, and any other is an answer
/// or a query. As on a terminal, an error does not end it.
struct Piped<'a> {
    session: &'a mut Session,
    presentation: Presentation,
    format: Option<Format>,
    palette: Palette,
    has_failed: bool,
}

impl Piped<'_> {
    fn run_to_end(mut self) -> Outcome {
        let mut is_going = self.show_next_cue()?;
        while is_going && let Some(input) = read_input()? {
            if self.obey(&input)? {
                is_going = self.show_next_cue()?;
            }
        }
        if self.has_failed {
            return Err(Status::QueryFailed);
        }
        Ok(())
    }

    /// Says false if the presentation is over.
    fn show_next_cue(&mut self) -> Outcome<bool> {
        let presentation = &mut self.presentation;
        let Some(cue) = presentation.next_cue(self.session, Room::PAPER, self.palette) else {
            return Ok(false);
        };
        self.show(&cue.text)?;
        self.has_failed |= !cue.errors.is_empty();
        console::show_errors(cue.errors, self.presentation.source());
        Ok(true)
    }

    /// Says whether the input ends this step.
    fn obey(&mut self, input: &str) -> Outcome<bool> {
        let presentation = &mut self.presentation;
        let reply = match input.trim() {
            "" => Reply::GivenUp,
            _ => presentation.reply(input, self.session, Room::PAPER, self.palette),
        };
        match &reply {
            Reply::Unrelated => self.run(&Source::new(None, input))?,
            Reply::Waiting(words) | Reply::Settled(words) => self.show(words)?,
            Reply::GivenUp => self.reveal()?,
        }
        Ok(matches!(reply, Reply::Settled(_) | Reply::GivenUp))
    }

    fn reveal(&mut self) -> Outcome {
        let Some(reveal) = self.presentation.reveal(Room::PAPER, self.palette) else {
            return Ok(());
        };
        if let Some(query) = &reveal.query {
            self.show(query)?;
        }
        self.run(&reveal.script)
    }

    fn run(&mut self, script: &Source) -> Outcome {
        match run_script(self.session, script, self.format) {
            Err(Status::QueryFailed) => self.has_failed = true,
            other => other?,
        }
        Ok(())
    }

    /// With a format, standard output is for the results alone.
    fn show(&self, text: &str) -> Outcome {
        match self.format {
            None => console::print(&format!("{text}\n")).map_err(cannot_write)?,
            Some(_) => console::say(text),
        }
        Ok(())
    }
}
