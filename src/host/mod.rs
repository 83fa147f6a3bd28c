//! What differs between a process and a browser: the clock, the memory gauge, entropy, threads and the stack.
//!
//! This is the lowest layer, and imports nothing of ours. With the `threads` feature, work is shared among the cores
//! and the stack grows on demand. Without it, everything runs on the calling thread.

mod clock;
mod entropy;
mod memory;
mod parallel;
mod stack;

pub(crate) use clock::Instant;
pub(crate) use entropy::entropy;
pub(crate) use memory::memory_in_use;
pub(crate) use parallel::{join, set_thread_count, try_fold, try_sum};
pub(crate) use stack::with_stack;
