//! Watches the cancel flag, the clock and the memory while some work runs, and stops its budget.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::counting::budget::{self, Budget, Caps};
use crate::counting::fault::{Cause, Fault, Result};
use crate::host::{self, Instant};

const TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

/// Stops a session's work from another thread.
#[derive(Clone, Debug, Default)]
pub struct Canceller(Arc<AtomicBool>);

impl Canceller {
    /// Makes the run in progress return within a tenth of a second. If there is none, the next run
    /// is stopped.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// The flag that cancels, for a signal handler to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }

    fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) {
            return Err(interrupted());
        }
        Ok(())
    }
}

/// What a session's owner wants done at each check of a slow run. It may cancel the run.
pub(super) type WaitHook = dyn Fn(&Canceller) + Send + Sync;

/// The limits of one piece of work, and the readings that they are measured from.
pub(crate) struct Watch {
    caps: Caps,
    canceller: Canceller,
    hook: Option<Arc<WaitHook>>,
    started: Instant,
    last_checked: Instant,
    /// `None` stands for what the next check reads.
    memory_at_start: Option<u64>,
}

impl Watch {
    pub(super) fn new(caps: Caps, canceller: Canceller, hook: Option<Arc<WaitHook>>) -> Watch {
        let now = Instant::now();
        Watch {
            caps,
            canceller,
            hook,
            started: now,
            last_checked: now,
            memory_at_start: Some(host::memory_in_use()),
        }
    }

    /// Gives the result of `work`, or the reason that it was stopped. `meanwhile` is called with
    /// the work's budget after each check.
    pub(super) fn supervise<T: Send + 'static>(
        self,
        work: impl FnOnce() -> T + Send + 'static,
        meanwhile: impl Fn(&Budget) + Send + Sync + 'static,
    ) -> Result<T> {
        self.canceller.check()?;
        if host::HAS_THREADS {
            self.wait_for_worker(work, meanwhile)
        } else {
            self.run_here(work, meanwhile)
        }
    }

    /// Runs `work` on a thread of its own. A stopped worker is left to end at its next poll.
    fn wait_for_worker<T: Send + 'static>(
        mut self,
        work: impl FnOnce() -> T + Send + 'static,
        meanwhile: impl Fn(&Budget),
    ) -> Result<T> {
        let budget = Budget::new(self.caps);
        let workers_budget = budget.clone();
        let (sender, result) = mpsc::channel();
        host::spawn_worker(move || drop(sender.send(workers_budget.enter(work))))
            .map_err(|error| Fault::limit(format!("cannot start a thread: {error}")))?;
        loop {
            match result.recv_timeout(TIME_BETWEEN_CHECKS) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Disconnected) => return Err(worker_panicked()),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(fault) = self.check(&budget) {
                budget.stop(fault.clone());
                return Err(fault);
            }
            meanwhile(&budget);
        }
    }

    /// Runs `work` on this thread, and makes the checks from its polls.
    fn run_here<T>(
        self,
        work: impl FnOnce() -> T,
        meanwhile: impl Fn(&Budget) + Send + Sync + 'static,
    ) -> Result<T> {
        let budget = self.into_budget(move |watch, budget| {
            if watch.check_if_due(budget)? {
                meanwhile(budget);
            }
            Ok(())
        });
        let result = budget.enter(work);
        budget.check_running()?;
        Ok(result)
    }

    /// A budget whose polls call `monitor` with this watch.
    fn into_budget(
        self,
        monitor: impl Fn(&mut Watch, &Budget) -> Result<()> + Send + Sync + 'static,
    ) -> Budget {
        let caps = self.caps;
        let watch = Mutex::new(self);
        Budget::monitored(caps, move |budget| match watch.try_lock() {
            Ok(mut watch) => monitor(&mut watch, budget),
            // Another thread is checking, or this poll comes from within a check.
            Err(_) => Ok(()),
        })
    }

    /// Says whether it was time for a check.
    fn check_if_due(&mut self, budget: &Budget) -> Result<bool> {
        self.canceller.check()?;
        if self.last_checked.elapsed() < TIME_BETWEEN_CHECKS {
            return Ok(false);
        }
        self.check(budget)?;
        self.last_checked = Instant::now();
        Ok(true)
    }

    /// Fails with the reason to stop the work, if there is one.
    fn check(&mut self, budget: &Budget) -> Result<()> {
        budget.check_running()?;
        if let Some(hook) = &self.hook {
            hook(&self.canceller);
        }
        self.canceller.check()?;
        if let Some(time) = self.caps.time
            && self.started.elapsed() >= time
        {
            return Err(out_of_time(time));
        }
        let memory = host::memory_in_use();
        let growth = memory.saturating_sub(*self.memory_at_start.get_or_insert(memory));
        if growth > self.caps.memory_bytes {
            let activity = match budget.progress().activity {
                "" => "holding the values of this query",
                activity => activity,
            };
            return Err(budget::out_of_memory(activity, self.caps));
        }
        Ok(())
    }
}

/// Watches many short calls on the caller's own thread, such as the steps of an iterator. Each has
/// the limits of a whole run, and costs nanoseconds where a worker would cost microseconds.
pub(crate) struct Stints {
    budget: Budget,
    canceller: Canceller,
    /// Whether a call has begun since the watch last looked, so that it must measure afresh.
    has_begun_anew: Arc<AtomicBool>,
}

impl Stints {
    pub fn new(watch: Watch) -> Stints {
        let canceller = watch.canceller.clone();
        let has_begun_anew = Arc::new(AtomicBool::new(true));
        let flag = has_begun_anew.clone();
        let budget = watch.into_budget(move |watch, budget| {
            if flag.swap(false, Ordering::Relaxed) {
                watch.started = Instant::now();
                watch.memory_at_start = None;
            }
            watch.check_if_due(budget).map(drop)
        });
        Stints {
            budget,
            canceller,
            has_begun_anew,
        }
    }

    /// Makes one call. Once a call has been stopped, so is every later one.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.has_begun_anew.store(true, Ordering::Relaxed);
        let outcome = self.canceller.check().and_then(|()| {
            let result = self.budget.enter(work);
            self.budget.check_running()?;
            result
        });
        if outcome.is_err() {
            self.canceller.reset();
        }
        outcome
    }
}

pub(super) fn interrupted() -> Fault {
    Fault::new(Cause::Interrupted, "interrupted")
}

fn out_of_time(limit: Duration) -> Fault {
    let seconds = limit.as_secs_f64();
    Fault::limit(format!("the time limit of {seconds} s has passed"))
        .with_help("try a smaller size, or raise the limit with --timeout")
}

fn worker_panicked() -> Fault {
    Fault::mistake("internal error").with_help("this is a bug in `ways`; please report it")
}
