//! The interactive prompt: reads an input, runs it as a command or a script, and goes on whatever happens.

mod command;
mod editor;
mod help;
mod history;
mod stepping;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use itertools::Itertools;
use rustyline::error::ReadlineError;
use unicode_width::UnicodeWidthStr;

use crate::analysis::cookbook;
use crate::classroom::Presentation;
use crate::render::style::{self, Palette, Style};
use crate::render::text::Line;
use crate::render::{Format, Leftover, Page, console};
use crate::session::{Failure, Session, Source};
use command::Command;
use editor::Editor;
use history::History;

const PROMPT: &str = "ways> ";

/// The rows of a screen that a listing leaves for the query, the note on what remains and the next prompt.
const SPARE_ROWS: usize = 4;

struct Repl<'a> {
    session: &'a mut Session,
    format: Option<Format>,
    editor: Editor,
    palette: Palette,
    /// The inputs that succeeded, for `save`.
    script: Vec<String>,
    leftover: Option<Leftover>,
    presentation: Option<Presentation>,
}

/// Given a presentation, ends when that does. Fails only if the terminal or standard output does.
pub(crate) fn run(
    session: &mut Session,
    format: Option<Format>,
    presentation: Option<Presentation>,
) -> io::Result<()> {
    let mut editor = editor::new().map_err(io::Error::other)?;
    let canceller = session.canceller.clone();
    ctrlc::set_handler(move || canceller.cancel()).map_err(io::Error::other)?;
    let palette = if io::stdout().is_terminal() {
        Palette::of(&io::stdout())
    } else {
        Palette::of(&io::stderr())
    };
    let is_presenter = presentation.is_some();
    if !is_presenter {
        tell(&help::banner(palette))?;
    }
    let mut history = History::open(&mut editor);
    let mut repl = Repl {
        session,
        format,
        editor,
        palette,
        script: Vec::new(),
        leftover: None,
        presentation: None,
    };
    presentation.map_or(Ok(()), |presentation| repl.present(presentation))?;
    loop {
        repl.editor
            .set_helper(Some(editor::Assistant::new(repl.session, palette)));
        let input = match repl.editor.readline(repl.prompt()) {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                console::show_error("that input was not UTF-8");
                continue;
            }
            Err(error) => return Err(io::Error::other(error)),
        };
        if input.trim().is_empty() {
            if repl.step()?.is_break() && is_presenter {
                return Ok(());
            }
            continue;
        }
        history.add(&input, &mut repl.editor);
        match Command::read(&input, repl.session.names()) {
            Some(Command::Quit) => return Ok(()),
            Some(command) => repl.obey(command)?,
            None => repl.run_script(&Source::new(None, input))?,
        }
    }
}

impl Repl<'_> {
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

    fn run_script(&mut self, source: &Source) -> io::Result<()> {
        if let Some(leftover) = show(self.session, source, self.format, screenful(0))? {
            self.leftover = leftover;
            self.script.push(source.code().trim().to_owned());
        }
        Ok(())
    }

    fn show_more(&mut self, all: bool) -> io::Result<()> {
        match &mut self.leftover {
            None => self.note("there is no more to show")?,
            Some(Leftover::Digits(numbers)) => {
                // Written as a query, a number is printed under the same watch for Ctrl-C as any other.
                let quoted: Vec<_> = numbers
                    .iter()
                    .map(|number| format!("\"{number}\""))
                    .collect();
                show(
                    &mut self.session.clone(),
                    &Source::new(None, quoted.join("\n")),
                    self.format,
                    None,
                )?;
            }
            Some(Leftover::Lines { cut, shown }) => {
                let page = if all {
                    Some(Page {
                        skip: *shown,
                        lines: usize::MAX,
                    })
                } else {
                    screenful(*shown)
                };
                if let Some(leftover) = show(
                    &mut cut.session,
                    &Source::new(None, &cut.statement),
                    self.format,
                    page,
                )? {
                    self.leftover = leftover;
                }
            }
        }
        Ok(())
    }

    fn list_names(&self) -> io::Result<()> {
        let names = self.session.names().describe();
        if names.is_empty() {
            return self.note("no names yet; make one with `let n = 5`");
        }
        tell(&columns(
            names
                .iter()
                .map(|(name, detail)| (name.as_str(), detail.as_str())),
            self.palette,
        ))
    }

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

    fn confirm(&mut self, question: &str) -> bool {
        self.editor.set_helper(None);
        let answer = self
            .editor
            .readline(&*style::harmless(question))
            .unwrap_or_default();
        matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
    }

    fn note(&self, text: &str) -> io::Result<()> {
        tell(&self.palette.paint(Style::Aside, text))
    }
}

/// Runs a script and shows its errors. If it succeeds, gives what `more` would show.
fn show(
    session: &mut Session,
    source: &Source,
    format: Option<Format>,
    page: Option<Page>,
) -> io::Result<Option<Option<Leftover>>> {
    // A Ctrl-C that came too late for the last query is not meant for this one.
    session.canceller.reset();
    match console::run(session, source, format, page) {
        Ok(leftover) => return Ok(Some(leftover)),
        Err(failure) if failure.is_interruption() => console::say("\ninterrupted"),
        Err(Failure::Output(error)) => return Err(error),
        Err(Failure::Errors(errors)) => {
            errors
                .into_iter()
                .for_each(|error| console::show_problem(&cookbook::advise(error, source), source));
        }
    }
    Ok(None)
}

fn screenful(skip: usize) -> Option<Page> {
    let (_, rows) = style::screen_size();
    Some(Page {
        skip,
        lines: rows.saturating_sub(SPARE_ROWS).max(SPARE_ROWS),
    })
}

/// Writes the REPL's own words, which never go into a pipe with the results.
fn tell(text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() {
        writeln!(io::stdout(), "{text}")
    } else {
        writeln!(io::stderr(), "{text}")
    }
}

/// Terms with their meanings lined up and folded beside them. A very long term pushes only its own meaning along.
fn columns<'a>(rows: impl Iterator<Item = (&'a str, &'a str)> + Clone, palette: Palette) -> String {
    let width = rows
        .clone()
        .map(|(term, _)| term.width())
        .filter(|width| *width <= 40)
        .max()
        .unwrap_or(0);
    let (screen, _) = style::screen_size();
    let lines = rows.map(|(term, meaning)| {
        let padding = " ".repeat(width.saturating_sub(term.width()));
        let room = screen.saturating_sub(width.max(term.width()) + 4).max(20);
        let folded = Line::of(Style::Plain, meaning).folded(room);
        let meaning = folded
            .iter()
            .map(|line| line.painted(palette))
            .join(&format!("\n{:width$}    ", ""));
        format!(
            "  {}{padding}  {meaning}",
            palette.paint(Style::Heading, term)
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}
