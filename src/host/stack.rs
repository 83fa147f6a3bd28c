//! Room for deep recursion.

/// The least that the stack grows by, so that it grows seldom.
const SEGMENT_BYTES: usize = 8 << 20;

/// Runs `work` with at least `bytes` of stack, on a fresh segment if this one has less left.
#[inline]
pub(crate) fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(bytes, bytes.max(SEGMENT_BYTES), work)
}
