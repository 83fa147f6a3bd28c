//! Rules for any family: cases, the complement and inclusion-exclusion.

mod cases;
mod complement;
mod overlaps;
mod sieve;

pub(super) use cases::{added, by_size, cases, impossible};
pub(super) use complement::by_parts;
pub(super) use sieve::sieve;
