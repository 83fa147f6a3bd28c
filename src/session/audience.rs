//! Who takes a script's results, and how the threads of a run share them.
//!
//! An audience may block in a write for ever, so the watching thread never calls one, nor waits long for one.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::event::Event;
use super::watch;
use crate::counting::budget::{Budget, Progress};
use crate::counting::fault::{Cause, Fault, Result};
use crate::diagnostic::{Problem, Span};

const TICK: Duration = Duration::from_millis(20);

/// How long a stopped run waits for its earlier results to be written, if their reader has stalled.
const PATIENCE_WHEN_INTERRUPTED: Duration = Duration::from_millis(50);
const PATIENCE_AT_A_LIMIT: Duration = Duration::from_millis(500);

pub(crate) trait Audience: Send + 'static {
    /// Says which statement the next events belong to.
    fn begin(&mut self, _statement: Span) {}

    fn take(&mut self, event: Event) -> io::Result<()>;

    /// Whether the listing or table in progress should be cut short.
    fn is_full(&self) -> bool {
        false
    }

    /// Called many times a second during a long run, so that what is held back can be shown.
    fn tick(&mut self, _progress: &Progress) -> io::Result<()> {
        Ok(())
    }

    /// The last call. There are no errors if the script succeeded.
    fn close(&mut self, _errors: &[Problem]) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Stage<A> {
    audience: Mutex<Option<A>>,
    /// Where the audience goes once it has been closed, so that taking it back never waits on a write.
    closed: Mutex<Option<A>>,
    budget: Budget,
    statement: Mutex<Span>,
    write_error: Mutex<Option<io::Error>>,
    ticker: Once,
}

impl<A: Audience> Stage<A> {
    pub fn new(audience: A, budget: Budget) -> Arc<Stage<A>> {
        Arc::new(Stage {
            audience: Mutex::new(Some(audience)),
            closed: Mutex::default(),
            budget,
            statement: Mutex::default(),
            write_error: Mutex::default(),
            ticker: Once::new(),
        })
    }

    /// Notes which statement to blame if the run is stopped.
    pub fn begin(&self, statement: Span) {
        *lock(&self.statement) = statement;
        lock(&self.audience)
            .iter_mut()
            .for_each(|audience| audience.begin(statement));
    }

    /// Hands over an event, and says whether the audience is now full.
    pub fn tell(&self, event: Event) -> Result<bool> {
        self.call(|audience| audience.take(event).map(|()| audience.is_full()))
    }

    /// Starts the ticks, which go on until the run ends.
    pub fn keep_ticking(self: &Arc<Self>) {
        self.ticker.call_once(|| {
            let stage = self.clone();
            watch::in_background(move || {
                while stage
                    .call(|audience| audience.tick(&stage.budget.progress()))
                    .is_ok()
                {
                    thread::sleep(TICK);
                }
            });
        });
    }

    pub fn close(&self, errors: &[Problem]) {
        let mut open = lock(&self.audience);
        let Some(mut audience) = open.take() else {
            return;
        };
        if let Err(error) = audience.close(errors) {
            self.record(error);
        }
        *lock(&self.closed) = Some(audience);
    }

    /// Ends a run whose worker has been left behind, and gives the error to report.
    pub fn abandon(self: &Arc<Self>, fault: &Fault) -> Vec<Problem> {
        let errors = vec![Problem::at(*lock(&self.statement), fault)];
        let (stage, last_words, (sender, closed)) = (self.clone(), errors.clone(), mpsc::channel());
        watch::in_background(move || {
            stage.close(&last_words);
            sender.send(()).unwrap_or_default();
        });
        let patience = if fault.cause() == Cause::Interrupted {
            PATIENCE_WHEN_INTERRUPTED
        } else {
            PATIENCE_AT_A_LIMIT
        };
        closed.recv_timeout(patience).unwrap_or_default();
        errors
    }

    pub fn take_write_error(&self) -> Option<io::Error> {
        lock(&self.write_error).take()
    }

    pub fn take_audience(&self) -> Option<A> {
        lock(&self.closed).take()
    }

    fn call<T>(&self, action: impl FnOnce(&mut A) -> io::Result<T>) -> Result<T> {
        let Some(audience) = &mut *lock(&self.audience) else {
            return Err(watch::interrupted());
        };
        self.budget.poll()?;
        action(audience).map_err(|error| self.record(error))
    }

    /// A failed write stops the run, unless it failed because the run had been stopped.
    fn record(&self, error: io::Error) -> Fault {
        self.budget.poll().err().unwrap_or_else(|| {
            *lock(&self.write_error) = Some(error);
            self.budget.stop(watch::interrupted());
            watch::interrupted()
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
