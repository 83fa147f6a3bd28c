//! Runs scripts, and keeps the user's names from one to the next.
//!
//! A script runs on a worker thread, with a copy of the names. The calling thread only waits and watches, so it can
//! return at once whatever the worker is stuck in. The copy replaces the names only if the whole script succeeds.

mod audience;
mod event;
mod script;
mod source;
mod watch;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use audience::Audience;
pub(crate) use event::{Cut, Event, Printed};
pub(crate) use script::parse;
pub(crate) use source::Source;
pub use watch::Canceller;
pub(crate) use watch::in_background;
#[cfg(test)]
pub(crate) use {crate::host::memory_in_use, watch::STACK_BYTES};

use crate::counting::budget::Caps;
use crate::counting::fault::Cause;
use crate::diagnostic::Problem;
use crate::eval::Names;
use crate::eval::report::Options;
use audience::Stage;
use watch::Watch;

#[derive(Clone, Default)]
pub(crate) struct Session {
    names: Arc<Names>,
    pub caps: Caps,
    pub options: Options,
    pub canceller: Canceller,
    /// Called again and again while a run is waited for, so that a quick run is spared what only a slow one needs.
    pub while_waiting: Option<fn(&Canceller)>,
}

/// Why a script did not reach its end.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Every syntax error, or the one error that stopped a statement.
    Errors(Vec<Problem>),
    /// The results could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn is_interruption(&self) -> bool {
        matches!(self, Failure::Errors(errors) if errors.iter().any(|error| error.cause == Cause::Interrupted))
    }
}

impl Session {
    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn forget_names(&mut self) {
        self.replace_names(Names::default());
    }

    /// Runs a script for an audience, which is handed back unless it is stuck in a write.
    pub fn run<A: Audience>(
        &mut self,
        source: &Source,
        audience: A,
    ) -> (Result<(), Failure>, Option<A>) {
        let watch = Watch::new(self.caps, self.canceller.clone());
        let stage = Stage::new(audience, watch.budget().clone());
        let work = {
            let (session, source, stage) = (self.clone(), source.clone(), stage.clone());
            move || script::perform(&session, source.code(), &stage)
        };
        let meanwhile = || {
            self.while_waiting.inspect(|chore| chore(&self.canceller));
            stage.keep_ticking();
        };
        let outcome = watch
            .supervise(work, meanwhile)
            .unwrap_or_else(|fault| Err(stage.abandon(&fault)));
        self.canceller.reset();
        let outcome = match stage.take_write_error() {
            Some(error) => Err(Failure::Output(error)),
            None => outcome
                .map(|names| self.replace_names(names))
                .map_err(Failure::Errors),
        };
        (outcome, stage.take_audience())
    }

    /// A copy for a passing look at a query: it gives up after `time`, and refuses numbers so long that its worker
    /// would linger after that.
    pub fn hurried(&self, time: Duration) -> Session {
        let caps = Caps {
            digits: self.caps.digits.min(20_000),
            time: Some(time),
            ..self.caps
        };
        Session {
            caps,
            canceller: Canceller::default(),
            ..self.clone()
        }
    }

    fn with_names(&self, names: Names) -> Session {
        Session {
            names: Arc::new(names),
            ..self.clone()
        }
    }

    fn replace_names(&mut self, names: Names) {
        let old = std::mem::replace(&mut self.names, Arc::new(names));
        // Freeing a large table takes seconds.
        if !old.is_empty() {
            watch::in_background(move || drop(old));
        }
    }
}
