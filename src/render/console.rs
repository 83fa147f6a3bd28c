//! Runs a script with its results on standard output, and its messages and progress on standard error.

use std::io::{self, BufWriter, IsTerminal, Write};

use annotate_snippets::Level;

use super::json::Json;
use super::plain::Plain;
use super::progress::Meter;
use super::sheet::{self, Exhibit, Gatherer};
use super::style::{self, Palette};
use super::terminal::Terminal;
use super::{Format, Layout, Leftover, Page, problem};
use crate::counting::budget::{self, Progress};
use crate::diagnostic::{Problem, Span};
use crate::session::{Audience, Event, Failure, Session, Source};

/// Small results are gathered up to this size. A larger piece of a listing is written without being copied.
const BUFFER_BYTES: usize = 8 << 10;

/// Errors are returned and not yet shown. With no format, the results suit whatever standard output is.
pub(crate) fn run(
    session: &mut Session,
    source: &Source,
    format: Option<Format>,
    page: Option<Page>,
) -> Result<Option<Leftover>, Failure> {
    if let Some(document) = sheet::writer(format) {
        let (outcome, exhibits) = gather(session, source);
        return print(&document(&exhibits))
            .map_err(Failure::Output)
            .and(outcome)
            .map(|()| None);
    }
    let on_terminal = io::stdout().is_terminal();
    session.options.readings = on_terminal && format.is_none();
    session.options.screen_rows = session.options.readings.then(|| style::screen_size().1);
    let layout: Box<dyn Layout> = match format {
        None if on_terminal => Box::new(Terminal::new(Palette::of(&io::stdout()), page)),
        Some(Format::Json) => Box::new(Json::new(source.clone())),
        _ => Box::new(Plain { on_terminal }),
    };
    let (outcome, console) = session.run(source, Console::new(source, layout));
    outcome.map(|()| console.and_then(|mut console| console.layout.leftover()))
}

/// Runs a script for a document. Even if it fails, gives the statements that ran to their end.
pub(crate) fn gather(
    session: &mut Session,
    source: &Source,
) -> (Result<(), Failure>, Vec<Exhibit>) {
    (session.options.readings, session.options.screen_rows) = (true, None);
    let (outcome, console) = session.run(
        source,
        Console::new(source, Box::new(Gatherer::new(source.clone()))),
    );
    (
        outcome,
        console
            .map(|mut console| console.layout.exhibits())
            .unwrap_or_default(),
    )
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub(crate) fn print(text: &str) -> io::Result<()> {
    io::stdout()
        .write_all(text.as_bytes())
        .and_then(|()| io::stdout().flush())
}

pub(crate) fn show_problem(problem: &Problem, source: &Source) {
    say(&problem::describe(
        problem,
        source,
        Palette::of(&io::stderr()),
    ));
}

pub(crate) fn show_error(message: &str) {
    say(&problem::describe_placeless(
        Level::ERROR,
        message,
        Palette::of(&io::stderr()),
    ));
}

pub(crate) fn show_warning(message: &str) {
    let room = if io::stderr().is_terminal() {
        style::screen_size().0.saturating_sub("warning: ".len())
    } else {
        usize::MAX
    };
    say(&problem::describe_placeless(
        Level::WARNING,
        &problem::folded(message, room),
        Palette::of(&io::stderr()),
    ));
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn say(message: &str) {
    io::stderr()
        .write_all(format!("{message}\n").as_bytes())
        .unwrap_or_default();
}

struct Console {
    source: Source,
    layout: Box<dyn Layout>,
    out: BufWriter<Stdout>,
    meter: Meter,
    forecast: Option<String>,
}

impl Console {
    fn new(source: &Source, layout: Box<dyn Layout>) -> Console {
        let out = BufWriter::with_capacity(
            BUFFER_BYTES,
            Stdout {
                on_terminal: io::stdout().is_terminal(),
            },
        );
        Console {
            source: source.clone(),
            layout,
            out,
            meter: Meter::new(),
            forecast: None,
        }
    }

    /// Keeps a message after the results that came before it.
    fn make_way(&mut self) -> io::Result<()> {
        self.meter.hide();
        self.out.flush()
    }
}

impl Audience for Console {
    fn begin(&mut self, statement: Span) {
        self.layout.begin(statement);
    }

    fn take(&mut self, event: Event) -> io::Result<()> {
        if let Event::Warning(warning) = &event {
            return self
                .make_way()
                .map(|()| show_problem(warning, &self.source));
        }
        if self.out.get_ref().on_terminal {
            self.meter.hide();
        }
        self.layout.write(event, &mut self.out)
    }

    fn is_full(&self) -> bool {
        self.layout.is_full()
    }

    fn tick(&mut self, progress: &Progress) -> io::Result<()> {
        self.layout.tick(&mut self.out)?;
        self.out.flush()?;
        if let (None, Some(forecast)) = (&self.forecast, &progress.forecast) {
            self.make_way()?;
            show_warning(forecast);
        }
        self.forecast.clone_from(&progress.forecast);
        self.meter.update(progress);
        Ok(())
    }

    fn close(&mut self, errors: &[Problem]) -> io::Result<()> {
        self.meter.hide();
        self.layout.close(errors, &mut self.out)?;
        self.out.flush()
    }
}

/// A terminal is slow, so it is fed in small pieces, and no longer once the run has been stopped.
struct Stdout {
    on_terminal: bool,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.on_terminal {
            return io::stdout().write(bytes);
        }
        budget::poll().map_err(|fault| io::Error::other(fault.message()))?;
        io::stdout().write(&bytes[..bytes.len().min(BUFFER_BYTES)])
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
