//! Runs code without showing anything, and keeps what it gave.

use std::io;

use crate::diagnostic::{Problem, Span};
use crate::eval::RandomSource;
use crate::render::Layout;
use crate::render::sheet::{Exhibit, Gatherer};
use crate::session::{Audience, Event, Failure, Session, Source};

#[derive(Default)]
pub(super) struct Results {
    /// One for each statement, in order.
    pub exhibits: Vec<Exhibit>,
    pub warnings: Vec<Problem>,
}

/// Runs a script, whose names the session keeps.
pub(super) fn run(session: &mut Session, source: &Source) -> Result<Results, Failure> {
    session.options.readings = true;
    session.options.screen_rows = None;
    session.options.entries = false;
    let recorder = Recorder {
        gatherer: Gatherer::new(source.clone()),
        warnings: Vec::new(),
    };
    let (outcome, recorder) = session.run(source, recorder);
    outcome?;
    let lost = || Failure::Output(io::Error::other("the results were lost"));
    let Recorder { gatherer, warnings } = recorder.ok_or_else(lost)?;
    let exhibits = gatherer.exhibits();
    Ok(Results { exhibits, warnings })
}

/// What the last statement of a script gives. The session is left as it is.
pub(super) fn try_out(session: &Session, source: &Source) -> Result<Option<Exhibit>, Failure> {
    Ok(run(&mut session.clone(), source)?.exhibits.pop())
}

/// Makes `random` draw from this source.
pub(crate) fn draw_from(randomness: RandomSource, session: &mut Session) {
    let mut names = session.names().clone();
    names.random_source = randomness;
    session.replace_names(names);
}

struct Recorder {
    gatherer: Gatherer,
    warnings: Vec<Problem>,
}

impl Audience for Recorder {
    fn begin(&mut self, statement: Span) {
        self.gatherer.begin(statement);
    }

    fn take(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Warning(warning) => self.warnings.push(warning),
            event => self.gatherer.write(event, &mut io::sink())?,
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.gatherer.is_full()
    }
}
