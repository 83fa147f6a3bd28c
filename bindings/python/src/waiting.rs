//! Work with the interpreter lock released, which Ctrl-C can stop.
//!
//! Python runs its signal handlers only when asked to. So the thread that waits for a query asks
//! every few milliseconds, and cancels the query if a handler raises.

use std::cell::Cell;

use pyo3::prelude::*;
use ways::{Canceller, Diagnostic};

use crate::errors;

thread_local! {
    /// Whether Python has called [`released`] on this thread. No other needs the lock.
    static IS_CALLER: Cell<bool> = const { Cell::new(false) };
    /// What a signal handler has raised during the work in progress.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Does the work without the lock. If a signal handler raises meanwhile, that is the outcome.
pub(crate) fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    IS_CALLER.set(true);
    let done = py.detach(work);
    match RAISED.take() {
        Some(raised) => Err(raised),
        None => Ok(done),
    }
}

/// As [`released`], for work whose failure is a `ways.Error`.
pub(crate) fn attempted<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T, Diagnostic> + Send,
) -> PyResult<T> {
    released(py, work)?.map_err(|error| errors::exception(py, error))
}

/// What every session does while it waits.
pub(crate) fn heed_signals(canceller: &Canceller) {
    if !IS_CALLER.get() {
        return;
    }
    // There is no attaching once the interpreter has begun to shut down.
    if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
        RAISED.set(Some(raised));
        canceller.cancel();
    }
}
