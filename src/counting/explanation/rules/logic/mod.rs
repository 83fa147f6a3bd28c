//! Rules for any family: cases, the complement and inclusion-exclusion.

mod cases;
mod complement;
mod overlaps;
mod pairing;
mod sieve;

pub(super) use cases::{added, by_size, cases, impossible};
pub(super) use complement::{by_absence, by_any_complement, by_parts, by_sieving};
pub(super) use pairing::by_swapping;
pub(super) use sieve::{IN_ALL, OddOverlaps, sieve};

pub(crate) use complement::COUNT_ALL;
