//! The sieve formula, from choices of hits to exact numbers of hits.
//!
//! Choose k cells that can be hit together, and order what is then left freely: that counts a
//! permutation with j hits C(j, k) times. So these are the coefficients of p(x + 1), where p(x)
//! counts by hits, and a Taylor shift gives p in n^2 subtractions.

use num_bigint::{BigInt, BigUint};

use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};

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
