//! Threads that outlive the call that starts them, and the locks that they share.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

pub(crate) const HAS_THREADS: bool = cfg!(feature = "threads");

/// Room for the deepest nesting that the parser lets through. Untouched pages cost nothing.
pub(crate) const WORKER_STACK_BYTES: usize = 32 << 20;

/// Starts a thread that can parse and evaluate. Call it only if [`HAS_THREADS`].
pub(crate) fn spawn_worker(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let worker = thread::Builder::new().stack_size(WORKER_STACK_BYTES);
    worker.spawn(work).map(drop)
}

/// Starts a chore that nobody waits for, and that is skipped if the system has no thread to spare.
/// Without threads it is done at once.
pub(crate) fn in_background(chore: impl FnOnce() + Send + 'static) {
    if HAS_THREADS {
        drop(thread::Builder::new().spawn(chore));
    } else {
        chore();
    }
}

/// Nothing of ours is left half changed by a panic, so a poisoned lock is as good as any.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
