//! The source of the time, the memory in use and random bits: the operating system, or the
//! functions that the embedding program has installed.

use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;
use std::time::Duration;

/// What the library asks of its surroundings.
///
/// A process needs none of this. In a browser there is no operating system to ask, so start from
/// [`Host::default`], set the fields, and [`install`](Host::install) it before the first run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Host {
    /// The time since any fixed moment. In a browser the default stands still, so that no time
    /// limit passes.
    pub clock: fn() -> Duration,
    /// The bytes that the whole program holds. In a browser the default is the size of the
    /// module's memory, which never shrinks; a counting allocator does better.
    pub memory_in_use: fn() -> u64,
    /// Unpredictable bits, for a sample that has no seed. In a browser the default gives the same
    /// sequence on every visit.
    pub entropy: fn() -> u64,
    /// Without the `threads` feature, how much of the caller's stack a run may use before its
    /// recursion is an error: 512 KiB by default. Leave as much again to spare.
    pub stack_bytes: usize,
}

static HOST: OnceLock<Host> = OnceLock::new();

impl Default for Host {
    fn default() -> Host {
        Host {
            clock: platform::clock,
            memory_in_use: platform::memory_in_use,
            entropy: random_hash,
            stack_bytes: 512 << 10,
        }
    }
}

impl Host {
    /// Makes this the host of every session, for good. It is refused, and handed back, if a host
    /// has been installed or a session has run already.
    pub fn install(self) -> Result<(), Host> {
        HOST.set(self)
    }

    pub(super) fn current() -> &'static Host {
        HOST.get_or_init(Host::default)
    }
}

/// The bytes that the whole program holds.
pub(crate) fn memory_in_use() -> u64 {
    (Host::current().memory_in_use)()
}

/// 64 fresh unpredictable bits.
pub(crate) fn entropy() -> u64 {
    (Host::current().entropy)()
}

/// The standard library takes its hash keys from the operating system, if there is one.
fn random_hash() -> u64 {
    RandomState::new().hash_one(0)
}

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::sync::LazyLock;
    use std::time::{Duration, Instant};

    pub fn clock() -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        FIRST_READING.elapsed()
    }

    /// A system that does not say counts as using none, so no memory limit passes there.
    pub fn memory_in_use() -> u64 {
        memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use std::time::Duration;

    const PAGE_BYTES: u64 = 64 << 10;

    pub fn clock() -> Duration {
        Duration::ZERO
    }

    pub fn memory_in_use() -> u64 {
        std::arch::wasm32::memory_size(0) as u64 * PAGE_BYTES
    }
}
