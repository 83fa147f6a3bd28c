//! The caller's side of a run: start the script, wait for it, and keep its names if it succeeds.

use std::io;

use super::audience::Audience;
use super::script;
use super::source::Source;
use super::stage::Stage;
use super::state::Session;
use crate::counting::budget::Budget;
use crate::counting::fault::Cause;
use crate::diagnostic::Problem;

impl Session {
    /// Runs a script for an audience, which is handed back unless it is stuck in a write.
    pub fn run<A: Audience>(
        &mut self,
        source: &Source,
        audience: A,
    ) -> (Result<(), Failure>, Option<A>) {
        let stage = Stage::new(audience);
        let work = {
            let session = self.clone();
            let source = source.clone();
            let stage = stage.clone();
            move || script::perform(&session, source.code(), &stage)
        };
        let meanwhile = {
            let stage = stage.clone();
            move |budget: &Budget| stage.keep_ticking(budget)
        };
        let performed = match self.watch().supervise(work, meanwhile) {
            Ok(performed) => performed,
            Err(stopped) => Err(stage.abandon(stopped)),
        };
        self.canceller.reset();
        let outcome = match (stage.take_write_error(), performed) {
            (Some(error), _) => Err(Failure::Output(error)),
            (None, Err(errors)) => Err(Failure::Errors(errors)),
            (None, Ok(names)) => {
                self.replace_names(names);
                Ok(())
            }
        };
        (outcome, stage.take_audience())
    }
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
        let Failure::Errors(errors) = self else {
            return false;
        };
        errors.iter().any(|error| error.cause == Cause::Interrupted)
    }
}
