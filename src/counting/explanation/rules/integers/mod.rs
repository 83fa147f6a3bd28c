//! Whole numbers in a range, and the divisors of a number.

mod factoring;
mod multiples;
mod range;
mod remainders;
mod sieving;

pub(super) use factoring::among_divisors;
pub(crate) use factoring::divisors;
pub(super) use multiples::in_range;
