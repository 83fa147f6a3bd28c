//! Room for deep recursion. With threads the stack grows on demand. Without them it is fixed, so
//! its use is measured, and a recursion can be stopped before it overflows.

use std::cell::Cell;

use super::system::Host;
use super::thread::HAS_THREADS;

thread_local! {
    /// Where the stack stood when the outermost [`measuring_stack`] began.
    static BASE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work` with at least `bytes` of stack, on a fresh segment if this one has less left.
#[cfg(feature = "threads")]
#[inline]
pub(crate) fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    /// The least that the stack grows by, so that it grows seldom.
    const SEGMENT_BYTES: usize = 8 << 20;
    stacker::maybe_grow(bytes, bytes.max(SEGMENT_BYTES), work)
}

/// Runs `work` on the stack that there is.
#[cfg(not(feature = "threads"))]
#[inline]
pub(crate) fn with_stack<T>(_bytes: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs `work`, within which [`is_stack_spent`] measures from here.
#[inline]
pub(crate) fn measuring_stack<T>(work: impl FnOnce() -> T) -> T {
    if HAS_THREADS || BASE.get().is_some() {
        return work();
    }
    BASE.set(Some(stack_position()));
    let result = work();
    BASE.set(None);
    result
}

/// Whether the work being measured has used its share of a stack that cannot grow.
#[inline]
pub(crate) fn is_stack_spent() -> bool {
    if HAS_THREADS {
        return false;
    }
    let Some(base) = BASE.get() else {
        return false;
    };
    base.abs_diff(stack_position()) > Host::current().stack_bytes
}

/// The address of a local variable.
#[inline(always)]
fn stack_position() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
