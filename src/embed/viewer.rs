//! The audience for a screen: it keeps one window of each listing or table, and tells of slow work.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::counting::budget::Progress;
use crate::diagnostic::{Problem, Span};
use crate::host::Instant;
use crate::render::sheet::{Gatherer, Part, html, screen};
use crate::render::style::Palette;
use crate::render::{Layout, Plain, number};
use crate::session::{Audience, Event, Failure, Session, Source};

const TIME_BETWEEN_NEWS: Duration = Duration::from_millis(100);

/// Which lines of a listing or table to keep.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Window {
    pub skip: usize,
    pub lines: usize,
}

/// How a slow run is going.
#[derive(Serialize)]
pub(super) struct News {
    activity: &'static str,
    done: Option<f64>,
    forecast: Option<String>,
    /// The lines so far, if there are new ones.
    html: Option<String>,
}

pub(super) type Listener = Box<dyn Fn(&News) + Send>;

/// What one statement gave.
#[derive(Default)]
pub(super) struct View {
    pub parts: Vec<Part>,
    /// As the command prints it to a pipe.
    pub text: Vec<u8>,
    /// How many lines of a listing or table are in the window.
    pub lines: usize,
    pub is_cut: bool,
    /// How many lines a listing that was cut has in all, for reading, if that was quick to count.
    pub total: Option<String>,
    /// Whether it is the count of a family.
    pub is_count: bool,
}

/// What a script gave.
#[derive(Default)]
pub(super) struct Seen {
    /// One for each statement that ran to its end, and for a table or listing that an error ended.
    pub views: Vec<View>,
    /// The warnings, and then any errors.
    pub problems: Vec<Problem>,
}

pub(super) struct Viewer {
    source: Source,
    window: Window,
    listener: Option<Listener>,
    last_news: Instant,
    lines_in_last_news: usize,
    gatherer: Gatherer,
    /// How many lines the statement has given, in the window or not.
    lines_met: usize,
    current: View,
    seen: Seen,
}

impl View {
    /// The result, and under it how much of it that is, if it is not all.
    pub fn html_with_extent(&self) -> String {
        let shown = screen::result(&self.parts);
        if !self.is_cut {
            return shown;
        }
        let of_all = match &self.total {
            Some(total) => format!(" of {total}"),
            None => String::new(),
        };
        let remark = format!("Only the first {}{of_all} are shown.", self.lines);
        shown + &html::answer(&[Part::Remark(remark)])
    }
}

impl Seen {
    pub fn has_failed(&self) -> bool {
        self.problems.iter().any(|problem| !problem.is_warning)
    }
}

impl Viewer {
    pub fn new(source: &Source, window: Window, listener: Option<Listener>) -> Viewer {
        Viewer {
            source: source.clone(),
            window,
            listener,
            last_news: Instant::now(),
            lines_in_last_news: 0,
            gatherer: Gatherer::new(source.clone()),
            lines_met: 0,
            current: View::default(),
            seen: Seen::default(),
        }
    }

    /// Runs the script. The session keeps the names, and its own options.
    pub fn watch(self, session: &mut Session) -> Seen {
        let options = session.options.clone();
        session.options.readings = true;
        session.options.entries = false;
        let source = self.source.clone();
        let (outcome, viewer) = session.run(&source, self);
        session.options = options;
        // A viewer is not handed back if the run was stopped while it was busy.
        let mut seen = viewer.map_or_else(Seen::default, |viewer| viewer.seen);
        if let Err(Failure::Errors(errors)) = outcome {
            seen.problems.extend(errors);
        }
        seen
    }

    /// Counts a line, and says whether it is in the window.
    fn admit_line(&mut self) -> bool {
        self.lines_met += 1;
        let is_in_window = self.lines_met > self.window.skip && !self.is_full();
        self.current.lines += usize::from(is_in_window);
        is_in_window
    }

    fn keep(&mut self, event: Event) -> io::Result<()> {
        let mut plain = Plain {
            on_terminal: false,
            palette: Palette::COLOURLESS,
        };
        plain.write(event.clone(), &mut self.current.text)?;
        self.gatherer.write(event, &mut io::sink())
    }

    fn end_statement(&mut self) -> io::Result<()> {
        self.gatherer.write(Event::End, &mut io::sink())?;
        let fresh = Gatherer::new(self.source.clone());
        let exhibits = std::mem::replace(&mut self.gatherer, fresh).exhibits();
        let mut view = std::mem::take(&mut self.current);
        view.parts = exhibits.into_iter().flat_map(|one| one.parts).collect();
        self.seen.views.push(view);
        self.lines_met = 0;
        Ok(())
    }
}

impl Audience for Viewer {
    fn begin(&mut self, statement: Span) {
        self.gatherer.begin(statement);
    }

    fn take(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Warning(warning) => self.seen.problems.push(warning),
            Event::Members(members) => {
                let lines = members.split_inclusive(|byte| *byte == b'\n');
                let admitted = lines.filter(|_| self.admit_line());
                let admitted = admitted.flatten().copied().collect();
                self.keep(Event::Members(admitted))?;
            }
            Event::Row(_) => {
                if self.admit_line() {
                    self.keep(event)?;
                }
            }
            Event::End => self.end_statement()?,
            Event::Cut(cut) => {
                self.current.is_cut = true;
                self.current.total = cut.lines.map(|total| for_reading(&total.to_string()));
                self.end_statement()?;
            }
            Event::Value { value, reading } => {
                self.current.is_count = reading.is_some();
                let decimal = value.approximation.as_ref();
                let reading = reading.or(decimal.map(|decimal| format!("≈ {decimal}")));
                self.keep(Event::Value { value, reading })?;
            }
            event => self.keep(event)?,
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.lines_met > self.window.skip.saturating_add(self.window.lines)
    }

    fn tick(&mut self, progress: &Progress) -> io::Result<()> {
        let Some(listener) = &self.listener else {
            return Ok(());
        };
        if self.last_news.elapsed() < TIME_BETWEEN_NEWS {
            return Ok(());
        }
        let has_new_lines = self.current.lines > self.lines_in_last_news;
        listener(&News {
            activity: progress.activity,
            done: progress.done,
            forecast: progress.forecast.clone(),
            html: has_new_lines.then(|| screen::result(self.gatherer.unfinished())),
        });
        self.last_news = Instant::now();
        self.lines_in_last_news = self.current.lines;
        Ok(())
    }

    fn close(&mut self, _errors: &[Problem]) -> io::Result<()> {
        // The rows before an error are right, and show where it lies. A notebook has no place to
        // say so, and listens to no news.
        if self.listener.is_some() && self.current.lines > 0 {
            return self.end_statement();
        }
        Ok(())
    }
}

fn for_reading(digits: &str) -> String {
    number::roughly(digits).replace('_', "\u{202f}")
}
