//! The sieve formula, from choices of hits to exact numbers of hits.
//!
//! Choose k cells that can be hit together, and order what is then left freely: that counts a
//! permutation with j hits C(j, k) times. So these are the coefficients of p(x + 1), where p(x)
//! counts by hits, and a Taylor shift gives p in n^2 subtractions.

use num_bigint::{BigInt, BigUint};

use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number;

/// The orders of `free` items by their hits, given for each k the ways to choose k cells that can be
/// hit together. Each cell that is hit uses up an item.
pub(in crate::counting::plan::shortcut) fn orders_by_hits(
    choices: &[BigUint],
    free: usize,
) -> Result<Vec<BigUint>> {
    let mut counts = Vec::new();
    let mut orders = number::factorial(&free.into())?;
    for (chosen, ways) in choices.iter().enumerate() {
        counts.push(BigInt::from(ways * &orders));
        orders /= free.saturating_sub(chosen).max(1);
    }
    exactly(counts)
}

/// Turns the coefficients of p(x + 1) into those of p(x), by repeated synthetic division.
pub(in crate::counting::plan::shortcut) fn exactly(
    mut coefficients: Vec<BigInt>,
) -> Result<Vec<BigUint>> {
    for done in 0..coefficients.len() {
        budget::poll()?;
        for power in (done..coefficients.len() - 1).rev() {
            let (low, high) = coefficients.split_at_mut(power + 1);
            low[power] -= &high[0];
        }
    }
    let counts: Option<_> = coefficients.iter().map(BigInt::to_biguint).collect();
    counts.or_internal("a count is never negative")
}
