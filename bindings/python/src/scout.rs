//! A thread that finds a family's members a little ahead of the loop that takes them.
//!
//! Releasing the interpreter lock for each member would cost more than finding it, and far more
//! while other threads want the lock. Finding a whole batch at a time would keep quick members
//! waiting behind a slow one. So the scout puts each run on a shelf at once, and stops whenever it
//! has found a batch that has not been collected. Batches double, so a short loop costs little.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use ways::embed::{Run, Runs};
use ways::{Canceller, Diagnostic, Family, Value};

/// In members, and the values in the heads of their runs.
const LARGEST_BATCH: usize = 1 << 15;
/// How long a member may lie on the shelf, or Ctrl-C go unnoticed.
const PATIENCE: Duration = Duration::from_millis(5);
/// As much as the library gives its own workers.
const STACK_BYTES: usize = 32 << 20;

/// Why there are no more members.
pub(crate) enum Ending {
    Finished,
    Failed(Diagnostic),
    Panicked,
}

/// Dropping it stops the search.
pub(crate) struct Scout {
    shelf: Arc<Mutex<Vec<Run>>>,
    /// One for each batch, with the ending if that was the last.
    reports: Mutex<Receiver<Option<Ending>>>,
    canceller: Canceller,
}

impl Scout {
    pub fn start(family: &Family) -> io::Result<Scout> {
        let canceller = Canceller::default();
        let family = family.with_canceller(canceller.clone());
        let shelf = Arc::<Mutex<Vec<Run>>>::default();
        let (reporter, reports) = mpsc::sync_channel(0);
        let stocked = shelf.clone();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn(move || search(&family, &stocked, &reporter))?;
        Ok(Scout {
            shelf,
            reports: Mutex::new(reports),
            canceller,
        })
    }

    /// Waits a moment for a whole batch, and gives what there is by then, which may be nothing.
    pub fn collect(&self) -> (Vec<Run>, Option<Ending>) {
        let ending = match lock(&self.reports).recv_timeout(PATIENCE) {
            Ok(ending) => ending,
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Ending::Panicked),
        };
        (mem::take(&mut *lock(&self.shelf)), ending)
    }
}

impl Drop for Scout {
    fn drop(&mut self) {
        self.canceller.cancel();
    }
}

/// The work of the scout's thread.
fn search(family: &Family, shelf: &Mutex<Vec<Run>>, reporter: &SyncSender<Option<Ending>>) {
    let mut runs = Runs::new(family.iter());
    let mut quota = 1;
    let mut shelved = 0;
    let ending = loop {
        let run = match runs.next() {
            Some(Ok(run)) => run,
            Some(Err(error)) => break Ending::Failed(error),
            None => break Ending::Finished,
        };
        shelved += size_of_list(&run.head) + run.members();
        lock(shelf).push(run);
        if shelved >= quota {
            if reporter.send(None).is_err() {
                return;
            }
            shelved = 0;
            quota = LARGEST_BATCH.min(2 * quota);
        }
    };
    // If nobody listens, nobody needs to know.
    let _ = reporter.send(Some(ending));
}

/// One for the list, and one for each value in it at any depth.
fn size_of_list(entries: &[Value]) -> usize {
    let size = |entry: &Value| match entry {
        Value::List(inner) => size_of_list(inner),
        _ => 1,
    };
    1 + entries.iter().map(size).sum::<usize>()
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
