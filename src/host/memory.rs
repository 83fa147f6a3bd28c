//! The memory gauge.

/// The bytes that the whole program holds, or 0 if the system does not say.
pub(crate) fn memory_in_use() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}
