//! Stirling, Eulerian and Mahonian numbers, singly and by the row.

use std::f64::consts::LOG10_2;
use std::sync::OnceLock;

use dashu_int::{IBig, UBig};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::factorials::{choose, factorial_over};
use super::huge::{fold_tree, from_huge, raise, to_huge};
use super::partitions::allow_part;
use super::size::{
    check_digits, checked, float, log10, log10_factorial, log10_falling, reserve_table, word,
};
use crate::counting::budget;
use crate::counting::fault::Result;

/// Each triangle remembers this many rows.
pub(super) const SMALL_ROWS: usize = 64;

/// A triangle with 1 at the top, in which T(n, k) = a T(n - 1, k) + b T(n - 1, k - 1).
struct Triangle {
    /// Gives (a, b) for n and k, where 1 ≤ n and k ≤ n.
    weights: fn(usize, usize) -> (usize, usize),
    small: OnceLock<Vec<Vec<BigUint>>>,
}

static CYCLES: Triangle = Triangle::new(|n, _| (n - 1, 1));
static BLOCKS: Triangle = Triangle::new(|_, k| (k, 1));
static DESCENTS: Triangle = Triangle::new(|n, k| (k + 1, n - k));
static SECOND_ORDER_EULERIAN: Triangle = Triangle::new(|n, k| (k + 1, 2 * n - 1 - k));

impl Triangle {
    const fn new(weights: fn(usize, usize) -> (usize, usize)) -> Triangle {
        Triangle {
            weights,
            small: OnceLock::new(),
        }
    }

    /// Turns row n - 1 into row n, as far as the column `last`.
    fn advance(&self, row: &mut Vec<BigUint>, n: usize, last: usize) {
        row.resize(n.min(last) + 1, BigUint::ZERO);
        for k in (0..row.len()).rev() {
            let (a, b) = (self.weights)(n, k);
            let (before, from) = row.split_at_mut(k);
            from[0] *= a;
            match before.last() {
                Some(left) if b == 1 => from[0] += left,
                Some(left) => from[0] += left * b,
                None => {}
            }
        }
    }

    fn small_row(&self, n: usize) -> Option<&Vec<BigUint>> {
        let rows = self.small.get_or_init(|| {
            let mut rows = vec![vec![BigUint::one()]];
            for n in 1..SMALL_ROWS {
                rows.push(rows[n - 1].clone());
                self.advance(&mut rows[n], n, n);
            }
            rows
        });
        rows.get(n)
    }

    /// The entry, if it is remembered or lies outside the triangle.
    fn small_entry(&self, n: &BigUint, k: &BigUint) -> Option<BigUint> {
        if k > n {
            Some(BigUint::ZERO)
        } else {
            self.small_row(n.to_usize()?)?.get(k.to_usize()?).cloned()
        }
    }

    /// Row n as far as the column `last`, whatever the size of its entries.
    fn row(&self, n: usize, last: usize) -> Result<Vec<BigUint>> {
        if let Some(row) = self.small_row(n) {
            return Ok(row.iter().take(last + 1).cloned().collect());
        }
        reserve_table(
            last as f64,
            log10_factorial(n as f64) / 2.0,
            "a row of this triangle of numbers",
        )?;
        let mut row = vec![BigUint::one()];
        for n in 1..=n {
            budget::poll()?;
            self.advance(&mut row, n, last);
        }
        Ok(row)
    }

    fn checked_row(&self, n: usize, log10_largest: f64) -> Result<Vec<BigUint>> {
        check_digits(log10_largest)?;
        self.row(n, n)?.into_iter().map(checked).collect()
    }
}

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
pub(crate) fn mahonian_row(n: usize) -> Result<Vec<BigUint>> {
    let (entries, log10_total) = (
        n as f64 * (n as f64 - 1.0) / 2.0 + 1.0,
        log10_factorial(n as f64),
    );
    check_digits(log10_total - entries.log10())?;
    reserve_table(
        entries,
        log10_total,
        "the table of permutations by inversions",
    )?;
    let mut row = vec![BigUint::one()];
    for item in 2..=n {
        // The new item adds from 0 to item - 1 inversions, so each entry becomes the sum of a window.
        row.resize(row.len() + item - 1, BigUint::ZERO);
        allow_part(&mut row, 1)?;
        for k in (item..row.len()).rev() {
            let (before, from) = row.split_at_mut(k);
            from[0] -= &before[k - item];
        }
    }
    row.into_iter().map(checked).collect()
}

/// The permutations of n with k cycles.
pub(crate) fn stirling1(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if let Some(known) = CYCLES
        .small_entry(n, k)
        .or_else(|| k.is_zero().then_some(BigUint::ZERO))
    {
        return checked(known);
    }
    let gap = n - k;
    check_digits(log10_falling(&(n - 1u8), float(&gap)).max(log10_stirling2(n, k)))?;
    if gap <= *k {
        return near_diagonal(n, word(&gap)?, |j| j);
    }
    let (n, k) = (word(n)?, word(k)? as usize);
    checked(match k {
        1 => from_huge(&factorial_over(n - 1, &[])?),
        _ if (k as u64) < n / 256 => few_cycles(n, k)?,
        _ => CYCLES.row(n as usize, k)?.pop().unwrap_or_default(),
    })
}

/// The coefficient of x^(k - 1) in (x + 1) (x + 2) … (x + n - 1), by a balanced product without the higher powers.
fn few_cycles(n: u64, k: usize) -> Result<BigUint> {
    let log10_entry = log10_factorial(n as f64);
    reserve_table(2.0 * k as f64, log10_entry, "a row of Stirling numbers")?;
    let times = |a: Vec<UBig>, b: Vec<UBig>| -> Vec<UBig> {
        let coefficient = |power| {
            (0..=power)
                .filter_map(|i| Some(a.get(i)? * b.get(power - i)?))
                .sum()
        };
        (0..k.min(a.len() + b.len() - 1))
            .take_while(|_| budget::poll().is_ok())
            .map(coefficient)
            .collect()
    };
    let leaf = |roots: &[u64]| {
        roots
            .iter()
            .map(|&root| vec![root.into(), UBig::ONE])
            .fold(vec![UBig::ONE], times)
    };
    let product = fold_tree(
        &Vec::from_iter(1..n),
        (log10_entry / LOG10_2) as u64,
        &leaf,
        &times,
    )?;
    // A stop cuts the last multiplication short.
    budget::poll()?;
    Ok(product.last().map(from_huge).unwrap_or_default())
}

/// The partitions of a set of n into k blocks.
pub(crate) fn stirling2(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if let Some(known) = BLOCKS
        .small_entry(n, k)
        .or_else(|| (k.bits() <= 1).then(|| k.clone()))
    {
        return checked(known);
    }
    check_digits(log10_stirling2(n, k))?;
    let gap = word(&(n - k))?;
    if (gap as f64).powi(3) <= 30.0 * float(n) * float(k) {
        return near_diagonal(n, gap, |j| gap - 1 - j);
    }
    let k = word(k)?;
    checked(from_huge(
        &(alternating_powers(k, k, word(n)?)? / factorial_over(k, &[])?),
    ))
}

/// A lower bound, for k ≤ n: the first k items are apart, or else no block has more than two.
fn log10_stirling2(n: &BigUint, k: &BigUint) -> f64 {
    let gap = n - k;
    let joins = float(&gap);
    let in_pairs = if gap <= *k {
        log10_falling(n, 2.0 * joins) - joins * LOG10_2 - log10_factorial(joins)
    } else {
        0.0
    };
    (joins * log10(k)).max(in_pairs)
}

/// A Stirling number with n - k = `gap`, as the sum of second-order Eulerian numbers times C(n + shift(j), 2 gap).
fn near_diagonal(n: &BigUint, gap: u64, shift: impl Fn(u64) -> u64) -> Result<BigUint> {
    if gap == 0 {
        return Ok(BigUint::one());
    }
    let weights = SECOND_ORDER_EULERIAN.row(gap as usize, gap as usize - 1)?;
    let mut sum = UBig::ZERO;
    for (j, weight) in (0..).zip(&weights) {
        budget::poll()?;
        let top = n + shift(j);
        if top >= BigUint::from(2 * gap) {
            sum += to_huge(weight) * choose(&top, 2 * gap)?;
        }
    }
    checked(from_huge(&sum))
}

/// The permutations of n with k descents.
pub(crate) fn eulerian(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if let Some(known) = DESCENTS
        .small_entry(n, k)
        .or_else(|| (k == n).then_some(BigUint::ZERO))
    {
        return checked(known);
    }
    let ascents = n - k - 1u8;
    let k = k.min(&ascents);
    if k.is_zero() {
        return Ok(BigUint::one());
    }
    // The middle of row 2k + 1 is at least (2k)!, and each later row multiplies it by at least k + 1.
    check_digits(log10_factorial(2.0 * float(k)) + float(&(n - k - k - 1u8)) * log10(&(k + 1u8)))?;
    let n = word(n)?;
    checked(from_huge(&alternating_powers(n + 1, word(k)? + 1, n)?))
}

/// The sum of (-1)^j C(top, j) (base - j)^exponent over j below `base`, where that is a count and base ≤ top.
fn alternating_powers(top: u64, base: u64, exponent: u64) -> Result<UBig> {
    let (mut sum, mut weight) = (IBig::ZERO, IBig::ONE);
    for j in 0..base {
        sum += &weight * raise(&(base - j).into(), exponent)?;
        weight = -weight * (top - j) / (j + 1);
    }
    Ok(sum.into_parts().1)
}
