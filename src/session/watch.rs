//! Puts work on its own thread, and watches the cancel flag, the clock and the memory while it runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::counting::budget::{self, Budget, Caps};
use crate::counting::fault::{Cause, Fault, Result};
use crate::host::memory_in_use;

const GLANCE: Duration = Duration::from_millis(5);

/// Room for the deepest nesting that the parser lets through. Pages that are never touched cost nothing.
pub(crate) const STACK_BYTES: usize = 32 << 20;

/// Stops a session's work from another thread.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// Makes the run in progress return within a tenth of a second. If there is none, the next run is stopped.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

pub(super) struct Watch {
    budget: Budget,
    caps: Caps,
    canceller: Canceller,
    started: Instant,
    memory_at_start: u64,
}

impl Watch {
    pub fn new(caps: Caps, canceller: Canceller) -> Watch {
        Watch {
            budget: Budget::new(caps),
            caps,
            canceller,
            started: Instant::now(),
            memory_at_start: memory_in_use(),
        }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Waits for `work`, or for a reason to stop it. A stopped worker is left behind, and ends at its next poll.
    pub fn supervise<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        mut meanwhile: impl FnMut(),
    ) -> Result<T> {
        self.check_cancelled()?;
        let (sender, result) = mpsc::channel();
        let budget = self.budget.clone();
        let worker = thread::Builder::new().stack_size(STACK_BYTES);
        worker
            .spawn(move || drop(sender.send(budget.enter(work))))
            .map_err(|error| Fault::limit(format!("cannot start a thread: {error}")))?;
        loop {
            match result.recv_timeout(GLANCE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Fault::mistake("internal error")
                        .with_help("this is a bug in `ways`; please report it"));
                }
                Err(RecvTimeoutError::Timeout) => self
                    .check()
                    .inspect_err(|fault| self.budget.stop(fault.clone()))?,
            }
            meanwhile();
        }
    }

    fn check(&self) -> Result<()> {
        self.budget.poll()?;
        self.check_cancelled()?;
        if let Some(time) = self
            .caps
            .time
            .filter(|time| self.started.elapsed() >= *time)
        {
            return Err(Fault::limit(format!(
                "the time limit of {} s has passed",
                time.as_secs_f64()
            ))
            .with_help("try a smaller size, or raise the limit with --timeout"));
        }
        if memory_in_use().saturating_sub(self.memory_at_start) > self.caps.memory_bytes {
            let activity =
                Some(self.budget.progress().activity).filter(|activity| !activity.is_empty());
            return Err(budget::out_of_memory(
                activity.unwrap_or("holding the values of this query"),
                self.caps,
            ));
        }
        Ok(())
    }

    fn check_cancelled(&self) -> Result<()> {
        if self.canceller.0.load(Ordering::Relaxed) {
            Err(interrupted())
        } else {
            Ok(())
        }
    }
}

pub(super) fn interrupted() -> Fault {
    Fault::new(Cause::Interrupted, "interrupted")
}

/// Starts a chore that nobody waits for, and that may be skipped if the system has no thread to spare.
pub(crate) fn in_background(chore: impl FnOnce() + Send + 'static) {
    drop(thread::Builder::new().spawn(chore));
}
