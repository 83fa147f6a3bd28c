//! Whole rows of the Stirling, Eulerian and Mahonian numbers, each built from the row before.

use std::f64::consts::LOG10_2;
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::partitions::allow_part;
use super::size::{
    check_digits, checked, float, log10, log10_factorial, log10_falling, reserve_table,
};
use crate::counting::budget;
use crate::counting::fault::Result;

/// Each triangle remembers this many rows.
pub(super) const SMALL_ROWS: usize = 64;

/// The permutations of n by their number of cycles.
pub(crate) fn stirling1_row(n: usize) -> Result<Vec<BigUint>> {
    CYCLES.checked_row(n, log10_factorial(n as f64 - 1.0))
}

/// The partitions of a set of n by their number of blocks.
pub(crate) fn stirling2_row(n: usize) -> Result<Vec<BigUint>> {
    let near_peak = n / n.max(2).ilog2() as usize;
    BLOCKS.checked_row(n, log10_stirling2(&n.into(), &near_peak.into()))
}

/// The permutations of n by their number of descents.
pub(crate) fn eulerian_row(n: usize) -> Result<Vec<BigUint>> {
    let mut row = DESCENTS.checked_row(n, log10_factorial(n as f64 - 1.0))?;
    row.truncate(n.max(1));
    Ok(row)
}

/// The permutations of n by their number of inversions.
///
/// Item i adds from 0 to i - 1 inversions, which multiplies the row's polynomial by (1 - x^i) /
/// (1 - x). That is two passes for each item, and about n^3 / 3 additions in all.
pub(crate) fn mahonian_row(n: usize) -> Result<Vec<BigUint>> {
    const WHAT: &str = "the table of permutations by inversions";
    let entries = n as f64 * (n as f64 - 1.0) / 2.0 + 1.0;
    let log10_total = log10_factorial(n as f64);
    check_digits(log10_total - entries.log10())?;
    reserve_table(entries, log10_total, WHAT)?;
    let mut row = vec![BigUint::one()];
    for item in 2..=n {
        row.resize(row.len() + item - 1, BigUint::ZERO);
        allow_part(&mut row, 1)?;
        for k in (item..row.len()).rev() {
            let (earlier, later) = row.split_at_mut(k);
            later[0] -= &earlier[k - item];
        }
    }
    row.into_iter().map(checked).collect()
}

/// A lower bound on the logarithm of the partitions of a set of n into k ≤ n blocks. It counts
/// those in which the first k items are apart, or else those with no block of more than two.
pub(super) fn log10_stirling2(n: &BigUint, k: &BigUint) -> f64 {
    let gap = n - k;
    let joins = float(&gap);
    let first_apart = joins * log10(k);
    if gap > *k {
        return first_apart;
    }
    let in_pairs = log10_falling(n, 2.0 * joins) - joins * LOG10_2 - log10_factorial(joins);
    first_apart.max(in_pairs)
}

/// A triangle with 1 at the top, in which T(n, k) = a T(n - 1, k) + b T(n - 1, k - 1).
pub(super) struct Triangle {
    /// Gives (a, b) for n and k, where 1 ≤ n and k ≤ n.
    weights: fn(usize, usize) -> (usize, usize),
    /// The first rows, which are worked out on first use.
    small: OnceLock<Vec<Vec<BigUint>>>,
}

/// Item n goes after one of the others in its cycle, or makes a cycle of its own.
pub(super) static CYCLES: Triangle = Triangle::new(|n, _| (n - 1, 1));
/// Item n joins one of the k blocks, or makes a block of its own.
pub(super) static BLOCKS: Triangle = Triangle::new(|_, k| (k, 1));
/// Item n goes in a descent or at the end, or else makes a new descent.
pub(super) static DESCENTS: Triangle = Triangle::new(|n, k| (k + 1, n - k));
pub(super) static SECOND_ORDER_EULERIAN: Triangle = Triangle::new(|n, k| (k + 1, 2 * n - 1 - k));

impl Triangle {
    const fn new(weights: fn(usize, usize) -> (usize, usize)) -> Triangle {
        Triangle {
            weights,
            small: OnceLock::new(),
        }
    }

    /// The entry, if it is remembered or lies outside the triangle.
    pub fn small_entry(&self, n: &BigUint, k: &BigUint) -> Option<BigUint> {
        if k > n {
            return Some(BigUint::ZERO);
        }
        let row = self.small_row(n.to_usize()?)?;
        row.get(k.to_usize()?).cloned()
    }

    /// Row n as far as the column `last`, whatever the size of its entries. It takes n times `last`
    /// steps.
    pub fn row(&self, n: usize, last: usize) -> Result<Vec<BigUint>> {
        const WHAT: &str = "a row of this triangle of numbers";
        if let Some(row) = self.small_row(n) {
            return Ok(row.iter().take(last + 1).cloned().collect());
        }
        reserve_table(last as f64, log10_factorial(n as f64) / 2.0, WHAT)?;
        let mut row = vec![BigUint::one()];
        for n in 1..=n {
            budget::poll()?;
            self.advance(&mut row, n, last);
        }
        Ok(row)
    }

    /// All of row n, unless an entry has too many digits. `log10_largest` is a lower bound.
    fn checked_row(&self, n: usize, log10_largest: f64) -> Result<Vec<BigUint>> {
        check_digits(log10_largest)?;
        self.row(n, n)?.into_iter().map(checked).collect()
    }

    fn small_row(&self, n: usize) -> Option<&Vec<BigUint>> {
        self.small.get_or_init(|| self.small_rows()).get(n)
    }

    fn small_rows(&self) -> Vec<Vec<BigUint>> {
        let mut rows = vec![vec![BigUint::one()]];
        for n in 1..SMALL_ROWS {
            let mut row = rows[n - 1].clone();
            self.advance(&mut row, n, n);
            rows.push(row);
        }
        rows
    }

    /// Turns row n - 1 into row n, as far as the column `last`. It goes from the right, so that the
    /// entry to the left is still the old one.
    fn advance(&self, row: &mut Vec<BigUint>, n: usize, last: usize) {
        row.resize(n.min(last) + 1, BigUint::ZERO);
        for k in (0..row.len()).rev() {
            let (a, b) = (self.weights)(n, k);
            let (earlier, later) = row.split_at_mut(k);
            let entry = &mut later[0];
            *entry *= a;
            match earlier.last() {
                Some(left) if b == 1 => *entry += left,
                Some(left) => *entry += left * b,
                None => {}
            }
        }
    }
}
