//! Entries that are compared with each other, or that have their place by being sorted.

mod comparisons;
mod selection;

pub(super) use comparisons::of_entries;
pub(super) use selection::in_selection;
