//! Exact numbers, and the classic counting functions on them.
//!
//! A function that returns a `Result` sizes its answer first, and refuses at once if it would pass
//! the limit on digits. Arguments may be as large as they like where the answer is not.
//!
//! Whatever a file declares `pub(crate)` is part of this module.

mod arithmetic;
mod bell;
mod content;
mod counts;
mod decimal;
mod digits;
mod divisors;
mod euclid;
mod exact;
mod factorials;
mod far_term;
mod fixed_point;
mod fraction;
mod huge;
mod mixed_radix;
mod moduli;
mod montgomery;
mod partitions;
mod primes;
mod rademacher;
mod random;
mod ratio_sum;
mod residues;
mod sequences;
mod size;
mod squares;
mod stirling;
#[cfg(test)]
mod tests;
mod triangles;

pub(crate) use arithmetic::*;
pub(crate) use bell::*;
pub(crate) use counts::*;
pub(crate) use decimal::*;
pub(crate) use digits::*;
pub(crate) use divisors::*;
pub(crate) use euclid::*;
pub(crate) use exact::*;
pub(crate) use factorials::*;
pub(crate) use mixed_radix::*;
pub(crate) use moduli::*;
pub(crate) use montgomery::*;
pub(crate) use partitions::*;
pub(crate) use primes::*;
pub(crate) use random::*;
pub(crate) use ratio_sum::*;
pub(crate) use residues::*;
pub(crate) use sequences::*;
pub(crate) use size::*;
pub(crate) use squares::*;
pub(crate) use stirling::*;
pub(crate) use triangles::*;
