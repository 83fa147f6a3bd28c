//! One budget for cancelling, time and memory, shared by all the threads of a query.
//!
//! Long loops call [`poll`], which reads one flag. A thread that waits for the query watches the
//! clock and the memory, and calls [`Budget::stop`]. Where no thread waits, the budget has a
//! monitor, which the polls themselves call now and then.
//!
//! The current budget belongs to the thread, so a family can outlive the query that made it.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::fault::{Fault, Result};
use crate::host::{self, lock};

/// A monitor reads the clock, which costs as much as some tens of polls.
const POLLS_BETWEEN_CHECKS: u32 = 128;

/// The stack that one level of a recursion may use before it next calls [`deeper`].
const STACK_FOR_A_LEVEL: usize = 512 << 10;

/// The limits of one query, and whether it has been stopped. A clone is the same budget.
#[derive(Clone, Default)]
pub(crate) struct Budget(Arc<Shared>);

#[derive(Default)]
struct Shared {
    caps: Caps,
    stopped: OnceLock<Fault>,
    progress: Mutex<Progress>,
    meter: Option<Meter>,
}

/// What a poll does besides reading the flag.
enum Meter {
    /// Counts down the polls that are left, within an outer budget that still holds.
    Steps { left: AtomicI64, outer: Budget },
    /// Calls this once in [`POLLS_BETWEEN_CHECKS`]. An error stops the budget.
    Monitor(Box<Monitor>),
}

type Monitor = dyn Fn(&Budget) -> Result<()> + Send + Sync;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caps {
    /// The most digits in a number.
    pub digits: u64,
    /// How deep the user's functions may call one another.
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

thread_local! {
    static CURRENT: RefCell<Budget> = RefCell::default();
    /// Each thread counts its own, so that threads do not contend for a counter.
    static POLLS_BEFORE_CHECK: Cell<u32> = const { Cell::new(0) };
}

impl Budget {
    /// A budget that runs until it is stopped from outside.
    pub fn new(caps: Caps) -> Budget {
        Budget::metered(caps, None)
    }

    /// A budget whose polls call `monitor` now and then. Its first error stops the budget.
    pub fn monitored(
        caps: Caps,
        monitor: impl Fn(&Budget) -> Result<()> + Send + Sync + 'static,
    ) -> Budget {
        Budget::metered(caps, Some(Meter::Monitor(Box::new(monitor))))
    }

    fn metered(caps: Caps, meter: Option<Meter>) -> Budget {
        Budget(Arc::new(Shared {
            caps,
            meter,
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
        let result = host::measuring_stack(work);
        CURRENT.set(outer);
        result
    }

    /// Makes every later poll fail with `reason`. The first reason stands.
    pub fn stop(&self, reason: Fault) {
        self.0.stopped.get_or_init(|| reason);
    }

    /// Fails if the budget has been stopped, or if this poll is what stops it.
    #[inline]
    pub fn poll(&self) -> Result<()> {
        self.check_running()?;
        match &self.0.meter {
            None => Ok(()),
            Some(meter) => meter.count_poll(self),
        }
    }

    /// Fails if the budget has been stopped. Unlike a poll, it takes no step and calls no monitor.
    #[inline]
    pub fn check_running(&self) -> Result<()> {
        match self.0.stopped.get() {
            Some(reason) => Err(reason.clone()),
            None => Ok(()),
        }
    }

    /// Counts work that was done without polling, as so many steps of [`within_steps`].
    pub fn charge(&self, steps: i64) {
        if let Some(Meter::Steps { left, outer }) = &self.0.meter {
            left.fetch_sub(steps, Ordering::Relaxed);
            outer.charge(steps);
        }
    }

    pub fn progress(&self) -> Progress {
        lock(&self.0.progress).clone()
    }
}

impl Meter {
    #[cold]
    fn count_poll(&self, budget: &Budget) -> Result<()> {
        match self {
            Meter::Steps { left, outer } => {
                if left.fetch_sub(1, Ordering::Relaxed) <= 0 {
                    return Err(Fault::limit("this would take too many steps"));
                }
                outer.poll()
            }
            Meter::Monitor(monitor) => {
                if let Some(left) = POLLS_BEFORE_CHECK.get().checked_sub(1) {
                    POLLS_BEFORE_CHECK.set(left);
                    return Ok(());
                }
                POLLS_BEFORE_CHECK.set(POLLS_BETWEEN_CHECKS);
                if let Err(reason) = monitor(budget) {
                    budget.stop(reason);
                }
                budget.check_running()
            }
        }
    }
}

/// Fails once the query has been stopped. It costs a nanosecond or two.
#[inline]
pub(crate) fn poll() -> Result<()> {
    CURRENT.with_borrow(Budget::poll)
}

/// Runs `work`, whose polls start to fail after `steps` of them. Unlike a clock, that is the same
/// on every machine. It is an error only if the query itself was stopped meanwhile.
pub(crate) fn within_steps<T>(steps: i64, work: impl FnOnce() -> T) -> Result<T> {
    let meter = Meter::Steps {
        left: AtomicI64::new(steps),
        outer: Budget::current(),
    };
    let outcome = Budget::metered(caps(), Some(meter)).enter(work);
    poll()?;
    Ok(outcome)
}

pub(crate) fn caps() -> Caps {
    CURRENT.with_borrow(|budget| budget.0.caps)
}

/// Records how the work is going. It takes a lock, so call it once a level and not once a state.
pub(crate) fn report(update: impl FnOnce(&mut Progress)) {
    CURRENT.with_borrow(|budget| update(&mut lock(&budget.0.progress)));
}

/// Records what the query is busy with, and what share of that is done.
pub(crate) fn working_on(activity: &'static str, done: Option<f64>) {
    report(|progress| {
        progress.activity = activity;
        progress.done = done;
    });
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
    let mebibytes = caps.memory_bytes >> 20;
    let message = format!("{what} would pass the memory limit of {mebibytes} MiB");
    Fault::limit(message).with_help("try a smaller size, or raise the limit with --max-memory")
}

/// Runs one level of a recursion, on a fresh stretch of stack if this one is nearly used up.
///
/// Where the stack cannot grow, running out of it stops the budget. So a recursion whose depth has
/// no small bound must poll at each level.
#[inline]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    if host::is_stack_spent() {
        stop_for_want_of_stack();
    }
    host::with_stack(STACK_FOR_A_LEVEL, work)
}

#[cold]
fn stop_for_want_of_stack() {
    let fault = Fault::limit("this nests too deep for the stack that is available here")
        .with_help("try a smaller size, or a sum or a table in place of a recursion");
    CURRENT.with_borrow(|budget| budget.stop(fault));
}
