//! An audience, shared between the worker that feeds it, the ticks, and the caller that waits.
//!
//! An audience may block in a write for ever, so a thread that watches a worker never calls one,
//! nor waits long for one.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Once, mpsc};
use std::thread;
use std::time::Duration;

use super::audience::Audience;
use super::event::Event;
use super::watch::interrupted;
use crate::counting::budget::Budget;
use crate::counting::fault::{Cause, Fault, Result};
use crate::diagnostic::{Problem, Span};
use crate::host::{self, lock};

const TICK: Duration = Duration::from_millis(20);

/// How long a stopped run waits for its earlier results to be written, if their reader has stalled.
const PATIENCE_WHEN_INTERRUPTED: Duration = Duration::from_millis(50);
const PATIENCE_AT_A_LIMIT: Duration = Duration::from_millis(500);

pub(super) struct Stage<A> {
    audience: Mutex<Option<A>>,
    /// Where the audience goes once it is closed, so that taking it back never waits on a write.
    closed: Mutex<Option<A>>,
    /// The statement to blame if the run is stopped.
    statement: Mutex<Span>,
    write_error: Mutex<Option<io::Error>>,
    ticker: Once,
}

impl<A: Audience> Stage<A> {
    pub fn new(audience: A) -> Arc<Stage<A>> {
        Arc::new(Stage {
            audience: Mutex::new(Some(audience)),
            closed: Mutex::default(),
            statement: Mutex::default(),
            write_error: Mutex::default(),
            ticker: Once::new(),
        })
    }

    pub fn begin(&self, statement: Span) {
        *lock(&self.statement) = statement;
        if let Some(audience) = &mut *lock(&self.audience) {
            audience.begin(statement);
        }
    }

    /// Hands over an event, and says whether the audience is then full.
    pub fn tell(&self, event: Event, budget: &Budget) -> Result<bool> {
        budget.poll()?;
        self.call(lock(&self.audience), budget, |audience| {
            audience.take(event)?;
            Ok(audience.is_full())
        })
    }

    /// Starts a thread that ticks until the run ends, unless there is one. Without threads, each
    /// call is one tick.
    pub fn keep_ticking(self: &Arc<Self>, budget: &Budget) {
        if host::HAS_THREADS {
            self.ticker.call_once(|| self.start_ticker(budget.clone()));
            return;
        }
        // The lock is taken if this call comes from a poll that the audience itself made.
        if let Ok(audience) = self.audience.try_lock() {
            // A failure has stopped the budget, so the next poll reports it.
            drop(self.tick(audience, budget));
        }
    }

    fn start_ticker(self: &Arc<Self>, budget: Budget) {
        let stage = self.clone();
        host::in_background(move || {
            while stage.tick(lock(&stage.audience), &budget).is_ok() {
                thread::sleep(TICK);
            }
        });
    }

    fn tick(&self, audience: MutexGuard<Option<A>>, budget: &Budget) -> Result<()> {
        let progress = budget.progress();
        self.call(audience, budget, |audience| audience.tick(&progress))
    }

    /// Makes the audience's last call. Only the first `close` does anything.
    pub fn close(&self, errors: &[Problem], budget: &Budget) {
        let mut open = lock(&self.audience);
        let Some(mut audience) = open.take() else {
            return;
        };
        if let Err(error) = audience.close(errors) {
            self.fail_to_write(error, budget);
        }
        *lock(&self.closed) = Some(audience);
    }

    /// Ends a run that was stopped, and gives the error to report.
    pub fn abandon(self: &Arc<Self>, fault: Fault) -> Vec<Problem> {
        let errors = vec![Problem::at(*lock(&self.statement), &fault)];
        let patience = match fault.cause() {
            Cause::Interrupted => PATIENCE_WHEN_INTERRUPTED,
            _ => PATIENCE_AT_A_LIMIT,
        };
        // The run has its error, which a failure to write the last words must not replace.
        let stopped = Budget::default();
        stopped.stop(fault);
        let (closing, is_closed) = mpsc::channel::<()>();
        let stage = self.clone();
        let last_words = errors.clone();
        host::in_background(move || {
            stage.close(&last_words, &stopped);
            drop(closing);
        });
        if host::HAS_THREADS {
            let _ = is_closed.recv_timeout(patience);
        }
        errors
    }

    pub fn take_write_error(&self) -> Option<io::Error> {
        lock(&self.write_error).take()
    }

    /// The audience, if it has been closed.
    pub fn take_audience(&self) -> Option<A> {
        lock(&self.closed).take()
    }

    /// Calls the audience, unless the run is over.
    fn call<T>(
        &self,
        mut audience: MutexGuard<Option<A>>,
        budget: &Budget,
        action: impl FnOnce(&mut A) -> io::Result<T>,
    ) -> Result<T> {
        let audience = audience.as_mut().ok_or_else(interrupted)?;
        budget.check_running()?;
        action(audience).map_err(|error| self.fail_to_write(error, budget))
    }

    /// A failed write stops the run, unless it failed because the run had been stopped.
    fn fail_to_write(&self, error: io::Error, budget: &Budget) -> Fault {
        if let Err(earlier) = budget.check_running() {
            return earlier;
        }
        *lock(&self.write_error) = Some(error);
        budget.stop(interrupted());
        interrupted()
    }
}
