//! `partitions`, part by part from the largest: how many of this size, then how many of the next.
//!
//! A partition is just one such series of numbers, so it is one path. A state is what is left of
//! the total and the size at hand, which makes about n² states and n² log n edges for a total of n.
//! With weights it also serves compositions, boxes and groups, when the condition minds only which
//! sizes there are.

mod model;
mod plan;

pub(crate) use model::Parts;
