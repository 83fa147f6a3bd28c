//! From orders with bars to orders by their descents.
//!
//! An order of n entries has n + 1 places for bars. Put at least one in each descent, and any number
//! anywhere: one with d descents is then counted by t^d / (1 - t)^(n + 1), where t marks a bar. Such
//! barred orders are just lists of sorted runs, and are easy to count.

use num_bigint::{BigInt, BigUint};

use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::Result;

/// Given how many orders of `size` entries there are with each number of bars, as many terms of the
/// count by descents. It takes `size` subtractions for each.
pub(super) fn by_descents(by_bars: Vec<BigUint>, size: usize) -> Result<Vec<BigUint>> {
    let terms: Vec<BigInt> = by_bars.into_iter().map(BigInt::from).collect();
    let mut series = Polynomial::from(terms);
    for _ in 0..=size {
        budget::poll()?;
        series.multiply_by_one_minus_x_to(1)?;
    }
    series.into_counts()
}
