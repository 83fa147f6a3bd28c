//! The audience that writes to the standard streams, and keeps the two in order.

use std::io::{self, BufWriter, IsTerminal, Write};

use super::messages::{show_problem, show_warning};
use super::progress::Meter;
use crate::counting::budget::{self, Progress};
use crate::diagnostic::{Problem, Span};
use crate::render::Layout;
use crate::session::{Audience, Event, Source};

/// Small results are gathered up to this size. A larger piece is written without being copied.
const BUFFER_BYTES: usize = 8 << 10;

pub(super) struct Streams<L> {
    source: Source,
    layout: L,
    out: BufWriter<Stdout>,
    meter: Meter,
    /// Whether the user has been told that the statement in progress would take years.
    has_shown_forecast: bool,
}

impl<L> Streams<L> {
    pub fn new(source: &Source, layout: L) -> Streams<L> {
        let on_terminal = io::stdout().is_terminal();
        Streams {
            source: source.clone(),
            layout,
            out: BufWriter::with_capacity(BUFFER_BYTES, Stdout { on_terminal }),
            meter: Meter::new(),
            has_shown_forecast: false,
        }
    }

    pub fn into_layout(self) -> L {
        self.layout
    }

    /// Keeps a message after the results that came before it.
    fn make_way(&mut self) -> io::Result<()> {
        self.meter.hide();
        self.out.flush()
    }
}

impl<L: Layout> Audience for Streams<L> {
    fn begin(&mut self, statement: Span) {
        self.layout.begin(statement);
    }

    fn take(&mut self, event: Event) -> io::Result<()> {
        if let Event::Warning(warning) = &event {
            self.make_way()?;
            show_problem(warning, &self.source);
        } else if self.out.get_ref().on_terminal {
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
        if let Some(forecast) = &progress.forecast
            && !self.has_shown_forecast
        {
            self.make_way()?;
            show_warning(forecast);
        }
        self.has_shown_forecast = progress.forecast.is_some();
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
