//! Runs scripts under limits, and keeps the user's names from one to the next.
//!
//! A script runs with a copy of the names, which replaces them only if the whole script succeeds.
//! With threads it runs on a worker, and the calling thread only waits and watches, so it can
//! return at once whatever the worker is stuck in. Without threads it runs on the calling thread,
//! and its own polls do the watching.

mod audience;
mod event;
mod run;
mod script;
mod source;
mod stage;
mod state;
mod watch;

pub(crate) use audience::Audience;
pub(crate) use event::{Cut, Event, Printed};
pub(crate) use run::Failure;
pub(crate) use script::parse;
pub(crate) use source::{LARGEST_FILE, Source};
pub(crate) use state::Session;
pub use watch::Canceller;
pub(crate) use watch::Stints;

#[cfg(test)]
pub(crate) use crate::host::{WORKER_STACK_BYTES as STACK_BYTES, memory_in_use};
