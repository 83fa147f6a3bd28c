//! A limit on the time spent on what a count does not need, so that explaining it costs little more than making it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::counting::budget::{self, Budget};
use crate::counting::fault::{Fault, Result};

const GRACE: Duration = Duration::from_secs(if cfg!(debug_assertions) { 20 } else { 1 });

/// Runs `work`, whose polls start to fail once it has taken a moment longer than `spent`.
pub(crate) fn within<T>(spent: Duration, work: impl FnOnce() -> T) -> Result<T> {
    let (outer, inner, deadline) = (
        Budget::current(),
        Budget::new(budget::caps()),
        Instant::now() + GRACE + spent,
    );
    let outcome = std::thread::scope(|threads| {
        let ((_running, finished), inner) = (mpsc::channel::<()>(), &inner);
        threads.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout)
            {
                if Instant::now() > deadline || outer.poll().is_err() {
                    inner.stop(Fault::limit("there is no more time for the explanation"));
                }
            }
        });
        inner.enter(work)
    });
    budget::poll().map(|()| outcome)
}
