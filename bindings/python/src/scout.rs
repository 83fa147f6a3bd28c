//! A thread that finds a family's members a little ahead of the loop that takes them.
//!
//! Releasing the interpreter lock for each member would cost more than finding it, and far more
//! while other threads want the lock. Finding a whole batch at a time would keep quick members
//! waiting behind a slow one. So the scout puts each on a shelf at once, and stops whenever it has
//! found a batch that has not been collected. Batches double, so a short loop costs little.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, mem, thread};

use ways::{Canceller, Diagnostic, Family, Value};

/// In values, counting those inside lists.
const LARGEST_BATCH: usize = 1 << 14;
/// How long a member may lie on the shelf, or Ctrl-C go unnoticed.
const PATIENCE: Duration = Duration::from_millis(5);
/// As much as the library gives its own workers.
const STACK_BYTES: usize = 32 << 20;

/// Members in order, each as a change to the one before.
#[derive(Default)]
pub(crate) struct Batch {
    pub changes: Vec<Change>,
    /// The entries that the changes add, end to end.
    pub entries: Vec<Value>,
}

/// Keep so many entries at the start, and add so many after them.
pub(crate) struct Change {
    pub kept: usize,
    pub added: usize,
}

/// Why there are no more members.
pub(crate) enum Ending {
    Finished,
    Failed(Diagnostic),
    Panicked,
}

/// Dropping it stops the search.
pub(crate) struct Scout {
    shelf: Arc<Mutex<Batch>>,
    /// One for each batch, with the ending if that was the last.
    reports: Mutex<Receiver<Option<Ending>>>,
    canceller: Canceller,
}

impl Scout {
    pub fn start(family: &Family) -> io::Result<Scout> {
        let canceller = Canceller::default();
        let family = family.with_canceller(canceller.clone());
        let shelf = Arc::<Mutex<Batch>>::default();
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
    pub fn collect(&self) -> (Batch, Option<Ending>) {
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
fn search(family: &Family, shelf: &Mutex<Batch>, reporter: &SyncSender<Option<Ending>>) {
    let mut members = family.iter();
    let mut previous = Vec::new();
    let mut quota = 1;
    let mut shelved = 0;
    let ending = loop {
        match members.next_entries() {
            Some(Ok(member)) => shelved += shelve(member, &mut previous, shelf),
            Some(Err(error)) => break Ending::Failed(error),
            None => break Ending::Finished,
        }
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

/// Puts a member on the shelf as a change to `previous`, which it replaces. Gives the change's size.
fn shelve(member: &[Value], previous: &mut Vec<Value>, shelf: &Mutex<Batch>) -> usize {
    let pairs = previous.iter().zip(member);
    let kept = pairs.take_while(|(old, new)| old == new).count();
    let (_, fresh) = member.split_at(kept);
    previous.truncate(kept);
    previous.extend_from_slice(fresh);
    let added = fresh.len();
    let mut batch = lock(shelf);
    batch.changes.push(Change { kept, added });
    batch.entries.extend_from_slice(fresh);
    size_of_list(fresh)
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
