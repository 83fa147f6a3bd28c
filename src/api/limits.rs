//! The limits of a run, as a program sets them.

use std::time::Duration;

use crate::counting::budget::Caps;

/// What one run may use. Start from [`Limits::default`], and change the fields that matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most digits that a number may have: 100 million by default.
    pub digits: u64,
    /// How deep calls may nest: 200,000 by default.
    pub depth: usize,
    /// How far the memory of the whole process may grow during a run: 2 GiB by default.
    pub memory_bytes: u64,
    /// How long a run may take: for ever by default.
    pub time: Option<Duration>,
}

impl Limits {
    pub(super) fn caps(self) -> Caps {
        Caps {
            digits: self.digits,
            depth: self.depth,
            memory_bytes: self.memory_bytes,
            time: self.time,
        }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        let caps = Caps::default();
        Limits {
            digits: caps.digits,
            depth: caps.depth,
            memory_bytes: caps.memory_bytes,
            time: caps.time,
        }
    }
}
