//! The REPL's loop, and the commands that it obeys.

use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;

use rustyline::error::ReadlineError;
use signal_hook::consts::SIGINT;

use super::command::Command;
use super::editor::{self, Assistant};
use super::help;
use super::history::History;
use super::layout::{self, columns, tell};
use super::state::Repl;
use crate::classroom::Presentation;
use crate::console;
use crate::render::{Format, style};
use crate::session::{Session, Source};

/// Runs the REPL. Given a presentation, it ends when that does. It fails only if the terminal or
/// standard output does.
pub(crate) fn run(
    session: &mut Session,
    format: Option<Format>,
    presentation: Option<Presentation>,
) -> io::Result<()> {
    signal_hook::flag::register(SIGINT, session.canceller.flag())?;
    #[cfg(unix)]
    super::termination::restore_terminal_on_signals()?;
    let mut editor = editor::new().map_err(io::Error::other)?;
    let is_presenter = presentation.is_some();
    if !is_presenter {
        tell(&help::banner(layout::palette()))?;
    }
    let mut history = History::open(&mut editor);
    let mut repl = Repl::new(session, format, editor);
    if let Some(presentation) = presentation {
        repl.present(presentation)?;
    }
    while let Some(input) = repl.read_input()? {
        let progress = if input.trim().is_empty() {
            repl.step()?
        } else {
            history.add(&input, &mut repl.editor);
            match Command::read(&input, repl.session.names()) {
                Some(Command::Quit) => break,
                Some(Command::Assistance) if repl.is_asking() => repl.answer_or_run(&input)?,
                Some(command) => repl.obey(command).map(ControlFlow::Continue)?,
                None => repl.answer_or_run(&input)?,
            }
        };
        if progress.is_break() && is_presenter {
            break;
        }
    }
    Ok(())
}

impl Repl<'_> {
    /// Prompts until there is an input. There is none after Ctrl-D.
    fn read_input(&mut self) -> io::Result<Option<String>> {
        loop {
            // A presentation asks for a guess first, which a preview would spoil.
            let shows_preview = self.wants_preview && self.presentation.is_none();
            let assistant = Assistant::new(self.session, self.palette, shows_preview);
            self.editor.set_helper(Some(assistant));
            let prompt = self.prompt();
            match editor::read(&mut self.editor, prompt) {
                Ok(input) => return Ok(Some(input)),
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    console::show_error("that input was not UTF-8");
                }
                Err(error) => return Err(io::Error::other(error)),
            }
        }
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Help(topic) => match help::on(topic, self.palette) {
                Ok(text) => tell(&text)?,
                Err(message) => console::show_error(&message),
            },
            Command::Names => self.list_names()?,
            Command::Save(path) => self.save(&path)?,
            Command::Load(path) => match Source::read(&path) {
                Ok(source) => self.run_script(&source)?,
                Err(unreadable) => console::show_error(&unreadable.to_string()),
            },
            Command::More { all } => self.show_more(all)?,
            Command::Lessons => self.list_lessons()?,
            Command::Lesson(which) => self.start_lesson(which)?,
            Command::Assistance => {
                self.note("no exercise is waiting; the `lessons` end in some")?
            }
            Command::Preview(is_wanted) => self.wants_preview = is_wanted,
            Command::ClearScreen => self.editor.clear_screen().map_err(io::Error::other)?,
            Command::ClearNames => {
                self.session.forget_names();
                self.script.clear();
                self.note("all names are forgotten")?;
            }
            Command::Misused(usage) => console::show_error(&format!("write it as `{usage}`")),
            Command::Quit => {}
        }
        Ok(())
    }

    fn list_names(&self) -> io::Result<()> {
        let names = self.session.names().describe();
        if names.is_empty() {
            return self.note("no names yet; make one with `let n = 5`");
        }
        let rows = names.iter().map(|(name, detail)| (&**name, &**detail));
        tell(&columns(rows, self.palette))
    }

    /// Writes the inputs that succeeded to a file, and asks before it overwrites one.
    fn save(&mut self, path: &Path) -> io::Result<()> {
        let file = match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && !path.is_dir() => {
                if !self.confirm(&format!("{} exists; overwrite it? [y/N] ", path.display())) {
                    return self.note("not saved");
                }
                File::create(path)
            }
            created => created,
        };
        let text: String = self.script.iter().flat_map(|input| [input, "\n"]).collect();
        match file.and_then(|mut file| file.write_all(text.as_bytes())) {
            Ok(()) => self.note(&format!("saved to {}", path.display()))?,
            Err(error) => console::show_error(&format!("cannot write {}: {error}", path.display())),
        }
        Ok(())
    }

    /// Asks a question, and says whether the answer is yes.
    fn confirm(&mut self, question: &str) -> bool {
        self.editor.set_helper(None);
        let Ok(answer) = editor::read(&mut self.editor, &style::harmless(question)) else {
            return false;
        };
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
    }
}
