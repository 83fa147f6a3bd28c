//! Compositions and partitions of a number.

mod ordered;
mod unordered;
mod usable;

pub(super) use ordered::compositions;
pub(super) use unordered::partitions;
