//! Work shared among the cores. The pool of threads starts when it is first needed.

use std::iter::Sum;

use rayon::prelude::*;

/// Does two jobs, side by side if a core is free.
pub(crate) fn join<A: Send, B: Send>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    rayon::join(first, second)
}

/// Adds up `term(item)` over the items, or gives an error that one of them met.
pub(crate) fn try_sum<Item: Sync, T: Send + Sum, E: Send>(
    items: &[Item],
    term: impl Fn(&Item) -> Result<T, E> + Send + Sync,
) -> Result<T, E> {
    items.par_iter().map(term).sum()
}

/// Cuts the items into runs, and folds each run from `start()`. The results are in the order of the runs.
pub(crate) fn try_fold<Item: Sync, T: Send, E: Send>(
    items: &[Item],
    start: impl Fn() -> T + Send + Sync,
    step: impl Fn(T, &Item) -> Result<T, E> + Send + Sync,
) -> Result<Vec<T>, E> {
    items.par_iter().try_fold(start, step).collect()
}

/// Starts the pool with so many threads, in place of one for each core.
pub(crate) fn set_thread_count(threads: usize) -> Result<(), impl std::error::Error> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
}
