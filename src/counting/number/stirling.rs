//! Single Stirling and Eulerian numbers, by formulas that do not need the whole triangle.

use std::f64::consts::LOG10_2;

use dashu_int::{IBig, UBig};
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::factorials::{choose, factorial_over};
use super::huge::{fold_tree, from_huge, raise, to_huge};
use super::size::{
    check_digits, checked, float, log10, log10_factorial, log10_falling, reserve_table, to_length,
    word,
};
use super::triangles::{BLOCKS, CYCLES, DESCENTS, SECOND_ORDER_EULERIAN, log10_stirling2};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};

const ROW: &str = "a row of Stirling numbers";

/// A product tree beats the recurrence where there are more items than this for each cycle.
const ITEMS_IN_LONG_CYCLES: u64 = 256;

/// The formula near the diagonal beats the sum of powers while (n - k)^3 is at most this many times
/// n k.
const NEAR_DIAGONAL: f64 = 30.0;

/// The permutations of n with k cycles.
pub(crate) fn stirling1(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if let Some(known) = CYCLES.small_entry(n, k) {
        return checked(known);
    }
    if k.is_zero() {
        return checked(BigUint::ZERO);
    }
    let gap = n - k;
    check_digits(log10_falling(&(n - 1u8), float(&gap)).max(log10_stirling2(n, k)))?;
    if gap <= *k {
        return near_diagonal(n, word(&gap)?, |j| j);
    }
    let n = word(n)?;
    let k = word(k)?;
    if k == 1 {
        return checked(from_huge(&factorial_over(n - 1, &[])?));
    }
    if k < n / ITEMS_IN_LONG_CYCLES {
        return checked(few_cycles(n, to_length(k, ROW)?)?);
    }
    let mut row = CYCLES.row(to_length(n, ROW)?, to_length(k, ROW)?)?;
    checked(row.pop().or_internal("a row has an entry")?)
}

/// The coefficient of x^(k - 1) in (x + 1) (x + 2) … (x + n - 1), by a product tree without the
/// higher powers. Each product of polynomials in it costs k^2 / 2 products of numbers.
fn few_cycles(n: u64, k: usize) -> Result<BigUint> {
    let log10_entry = log10_factorial(n as f64);
    reserve_table(2.0 * k as f64, log10_entry, ROW)?;
    let times = |a: Vec<UBig>, b: Vec<UBig>| first_terms_of_product(&a, &b, k);
    let leaf = |constants: &[u64]| {
        let factors = constants.iter().map(|&c| vec![c.into(), UBig::ONE]);
        factors.fold(vec![UBig::ONE], times)
    };
    let size = (log10_entry / LOG10_2) as u64;
    let product = fold_tree(&Vec::from_iter(1..n), size, &leaf, &times)?;
    // A stop cuts the last multiplication short.
    budget::poll()?;
    let wanted = product.get(k - 1).or_internal("the product has k terms")?;
    Ok(from_huge(wanted))
}

/// So many of the first coefficients of a product of polynomials, or fewer if the query is stopped.
fn first_terms_of_product(a: &[UBig], b: &[UBig], terms: usize) -> Vec<UBig> {
    let length = terms.min((a.len() + b.len()).saturating_sub(1));
    let mut product = Vec::with_capacity(length);
    for power in 0..length {
        if budget::poll().is_err() {
            break;
        }
        let products = (0..=power).filter_map(|i| Some(a.get(i)? * b.get(power - i)?));
        product.push(products.sum());
    }
    product
}

/// The partitions of a set of n into k blocks.
pub(crate) fn stirling2(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if let Some(known) = BLOCKS.small_entry(n, k) {
        return checked(known);
    }
    if k.is_zero() || k.is_one() {
        return checked(k.clone());
    }
    check_digits(log10_stirling2(n, k))?;
    let gap = word(&(n - k))?;
    if (gap as f64).powi(3) <= NEAR_DIAGONAL * float(n) * float(k) {
        return near_diagonal(n, gap, |j| gap - 1 - j);
    }
    // Inclusion and exclusion counts the functions onto k labels, and each partition is k! of them.
    let k = word(k)?;
    let onto = alternating_powers(k, k, word(n)?)?;
    checked(from_huge(&(onto / factorial_over(k, &[])?)))
}

/// A Stirling number with n - k = `gap`, as the sum over j of the second-order Eulerian number
/// (gap, j) times C(n + shift(j), 2 gap). It takes about gap^2 steps, however large n is.
fn near_diagonal(n: &BigUint, gap: u64, shift: impl Fn(u64) -> u64) -> Result<BigUint> {
    if gap == 0 {
        return Ok(BigUint::one());
    }
    let length = to_length(gap, ROW)?;
    let weights = SECOND_ORDER_EULERIAN.row(length, length - 1)?;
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

/// The permutations of n with k descents, by the alternating sum that inverts Worpitzky's identity.
pub(crate) fn eulerian(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if let Some(known) = DESCENTS.small_entry(n, k) {
        return checked(known);
    }
    if k == n {
        return checked(BigUint::ZERO);
    }
    // Reversal trades descents for ascents, and the sum is shorter for the fewer.
    let ascents = n - k - 1u8;
    let k = k.min(&ascents);
    if k.is_zero() {
        return Ok(BigUint::one());
    }
    // The middle of row 2k + 1 is at least (2k)!, and each later row multiplies it by at least k +
    // 1.
    let later_rows = float(&(n - k - k - 1u8));
    check_digits(log10_factorial(2.0 * float(k)) + later_rows * log10(&(k + 1u8)))?;
    let n = word(n)?;
    checked(from_huge(&alternating_powers(n + 1, word(k)? + 1, n)?))
}

/// The sum of (-1)^j C(top, j) (base - j)^exponent over j below `base`, where that is a count and
/// base ≤ top. It costs `base` powers.
fn alternating_powers(top: u64, base: u64, exponent: u64) -> Result<UBig> {
    let mut sum = IBig::ZERO;
    let mut signed_binomial = IBig::ONE;
    for j in 0..base {
        sum += &signed_binomial * raise(&(base - j).into(), exponent)?;
        signed_binomial = -signed_binomial * (top - j) / (j + 1);
    }
    let count = UBig::try_from(sum).ok();
    count.or_internal("a count is never negative")
}
