//! Unpredictable bits, for a sample that has no seed.

use std::hash::{BuildHasher, RandomState};

/// 64 fresh bits. They come from the operating system, by way of the standard library's random hash keys.
pub(crate) fn entropy() -> u64 {
    RandomState::new().hash_one(0)
}
