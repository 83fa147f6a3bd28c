//! One budget for cancelling, time and memory, shared by all the threads of a query.
//!
//! Long loops call [`poll`], which reads one flag. Whoever waits for the query watches the clock and the memory, and
//! calls [`Budget::stop`]. The budget belongs to the thread, so a family can outlive the query that made it.

use std::cell::RefCell;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::fault::{Fault, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caps {
    pub digits: u64,
    pub depth: usize,
    pub memory_bytes: u64,
    pub time: Option<Duration>,
}

impl Default for Caps {
    fn default() -> Caps {
        Caps {
            digits: 100_000_000,
            depth: 200_000,
            memory_bytes: 2 << 30,
            time: None,
        }
    }
}

/// What a query is busy with, for progress bars and for the error when memory runs out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// Such as "sweeping the states of the condition".
    pub activity: &'static str,
    /// From 0 to 1, where the size is known.
    pub done: Option<f64>,
    /// Set when the work is expected to take years, with the reason.
    pub forecast: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Budget(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    caps: Caps,
    stopped: OnceLock<Fault>,
    progress: Mutex<Progress>,
    steps: Option<Steps>,
}

/// A number of polls that some work may make, within an outer budget that still holds.
#[derive(Debug)]
struct Steps {
    left: AtomicI64,
    outer: Budget,
}

thread_local! {
    static CURRENT: RefCell<Budget> = RefCell::default();
}

impl Budget {
    pub fn new(caps: Caps) -> Budget {
        Budget(Arc::new(Shared {
            caps,
            ..Shared::default()
        }))
    }

    /// This thread's budget. Take it before handing work to other threads, and `enter` it there.
    pub fn current() -> Budget {
        CURRENT.with_borrow(Budget::clone)
    }

    /// Runs `work` on this thread under this budget.
    pub fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(self.clone());
        let result = work();
        CURRENT.set(outer);
        result
    }

    /// Makes every later poll fail with `reason`. The first reason stands.
    pub fn stop(&self, reason: Fault) {
        self.0.stopped.get_or_init(|| reason);
    }

    pub fn poll(&self) -> Result<()> {
        if let Some(reason) = self.0.stopped.get() {
            return Err(reason.clone());
        }
        self.0.steps.as_ref().map_or(Ok(()), Steps::take_one)
    }

    pub fn progress(&self) -> Progress {
        self.0
            .progress
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

impl Steps {
    #[cold]
    fn take_one(&self) -> Result<()> {
        if self.left.fetch_sub(1, Ordering::Relaxed) <= 0 {
            return Err(Fault::limit("this would take too many steps"));
        }
        self.outer.poll()
    }
}

/// Runs `work`, whose polls start to fail after `steps` of them. Unlike a clock, that is the same on every machine.
/// It is an error only if the query itself was stopped meanwhile.
pub(crate) fn within_steps<T>(steps: i64, work: impl FnOnce() -> T) -> Result<T> {
    let steps = Steps {
        left: AtomicI64::new(steps),
        outer: Budget::current(),
    };
    let inner = Shared {
        caps: caps(),
        steps: Some(steps),
        ..Shared::default()
    };
    let outcome = Budget(Arc::new(inner)).enter(work);
    poll()?;
    Ok(outcome)
}

/// Fails once the query has been stopped. It costs a nanosecond or two.
#[inline]
pub(crate) fn poll() -> Result<()> {
    CURRENT.with_borrow(Budget::poll)
}

pub(crate) fn caps() -> Caps {
    CURRENT.with_borrow(|budget| budget.0.caps)
}

/// Records how the work is going. It takes a lock, so call it once a level and not once a state.
pub(crate) fn report(update: impl FnOnce(&mut Progress)) {
    CURRENT.with_borrow(|budget| {
        update(
            &mut budget
                .0
                .progress
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    });
}

pub(crate) fn working_on(activity: &'static str, done: Option<f64>) {
    report(|progress| (progress.activity, progress.done) = (activity, done));
}

/// Refuses at once to build `what` if its size alone passes the memory limit.
pub(crate) fn reserve(bytes: f64, what: &str) -> Result<()> {
    if bytes <= caps().memory_bytes as f64 {
        Ok(())
    } else {
        Err(out_of_memory(what, caps()))
    }
}

pub(crate) fn out_of_memory(what: &str, caps: Caps) -> Fault {
    Fault::limit(format!(
        "{what} would pass the memory limit of {} MiB",
        caps.memory_bytes >> 20
    ))
    .with_help("try a smaller size, or raise the limit with --max-memory")
}

/// Runs one level of a recursion, on a fresh stretch of stack if this one is nearly used up.
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    crate::host::with_stack(512 << 10, work)
}
