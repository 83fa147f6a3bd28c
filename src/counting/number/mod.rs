//! Exact numbers, and the classic counting functions on them.
//!
//! A function that returns a `Result` sizes its answer first, and refuses at once if it would pass the limit on digits.
//! Arguments may be as large as they like where the answer is not.

mod arithmetic;
mod counts;
mod divisors;
mod euclid;
mod exact;
mod factorials;
mod fraction;
mod huge;
mod partitions;
pub(crate) mod polynomial;
mod primes;
mod radix;
mod random;
mod ratio_sum;
mod sequences;
mod size;
#[cfg(test)]
mod tests;
mod triangles;

pub(crate) use arithmetic::{divide, isqrt, multiply, power, product};
pub(crate) use counts::Counts;
pub(crate) use divisors::{divisors, totient};
pub(crate) use euclid::gcd;
pub(crate) use exact::Number;
pub(crate) use factorials::{
    binomial, binomial_row, double_factorial, factorial, falling, multinomial,
};
pub(crate) use partitions::{partitions, partitions_into, partitions_row};
pub(crate) use primes::is_prime;
pub(crate) use radix::{digits, from_decimal, from_mixed_radix, to_decimal, to_mixed_radix};
pub(crate) use random::Random;
pub(crate) use ratio_sum::ratio_sum;
pub(crate) use sequences::{bell, catalan, derangements, fibonacci, motzkin};
pub(crate) use size::{check_digits, log10, log10_factorial};
pub(crate) use triangles::{
    eulerian, eulerian_row, mahonian_row, stirling1, stirling1_row, stirling2, stirling2_row,
};
