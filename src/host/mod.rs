//! What differs between a process and a browser: the clock, the memory gauge, entropy, threads and
//! the stack. This is the lowest layer, and imports nothing of ours.
//!
//! With the `threads` feature, work is shared among the cores and the stack grows on demand.
//! Without it, everything runs on the calling thread, within a fixed amount of stack. Where there
//! is no operating system to ask, the program that embeds the library installs a [`Host`].

mod clock;
mod parallel;
mod stack;
mod system;
mod thread;

pub(crate) use clock::Instant;
#[cfg(feature = "command")]
pub(crate) use parallel::set_thread_count;
pub(crate) use parallel::{join, try_fold, try_map, try_sum};
pub(crate) use stack::{is_stack_spent, measuring_stack, with_stack};
pub use system::Host;
pub(crate) use system::{entropy, memory_in_use};
pub(crate) use thread::{HAS_THREADS, WORKER_STACK_BYTES, in_background, lock, spawn_worker};
