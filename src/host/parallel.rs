//! Work shared among the cores, or done in order if there are no threads. The pool of threads
//! starts when it is first needed.

use std::iter::Sum;

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Does two jobs, side by side if a core is free.
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "threads")]
    if has_pool() {
        return rayon::join(first, second);
    }
    (first(), second())
}

/// Adds up `term(item)` over the items, or gives an error that one of them met.
pub(crate) fn try_sum<Item: Sync, T: Send + Sum, E: Send>(
    items: &[Item],
    term: impl Fn(&Item) -> Result<T, E> + Send + Sync,
) -> Result<T, E> {
    #[cfg(feature = "threads")]
    if has_pool() {
        return items.par_iter().map(term).sum();
    }
    items.iter().map(term).sum()
}

/// `change(item)` for each item in order, or an error that one of them met.
pub(crate) fn try_map<Item: Sync, T: Send, E: Send>(
    items: &[Item],
    change: impl Fn(&Item) -> Result<T, E> + Send + Sync,
) -> Result<Vec<T>, E> {
    #[cfg(feature = "threads")]
    if items.len() > 1 {
        return items.par_iter().map(change).collect();
    }
    items.iter().map(change).collect()
}

/// Cuts the items into runs, and folds each run from `start()`. The results are in order.
pub(crate) fn try_fold<Item: Sync, T: Send, E: Send>(
    items: &[Item],
    start: impl Fn() -> T + Send + Sync,
    step: impl Fn(T, &Item) -> Result<T, E> + Send + Sync,
) -> Result<Vec<T>, E> {
    #[cfg(feature = "threads")]
    if has_pool() {
        return items.par_iter().try_fold(start, step).collect();
    }
    Ok(vec![items.iter().try_fold(start(), step)?])
}

/// A child of `fork`, as Python makes them, has its parent's pool but none of its threads. It would
/// wait for them for ever.
#[cfg(feature = "threads")]
fn has_pool() -> bool {
    static OWNER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
    let process = std::process::id();
    *OWNER.get_or_init(|| process) == process
}

/// Starts the pool with so many threads, in place of one for each core.
#[cfg(feature = "command")]
pub(crate) fn set_thread_count(threads: usize) -> Result<(), impl std::error::Error> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
}
