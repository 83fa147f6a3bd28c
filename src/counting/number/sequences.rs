//! The named sequences of one argument.

use std::f64::consts::{LOG10_2, LOG10_E, PI};

use dashu_int::UBig;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::factorials::{choose, factorial_over};
use super::huge::{bits, both, from_huge, raise};
use super::ratio_sum::ratio_sum;
use super::size::{check_digits, checked, float, log10, log10_binomial, log10_factorial, word};
use super::triangles::{SMALL_ROWS, stirling2_row};
use crate::counting::budget;
use crate::counting::fault::Result;

/// A term of the sequence that starts with `start` and goes on by `next(n, term n - 2, term n - 1)`, if it is small.
fn in_words(
    n: &BigUint,
    start: [u128; 2],
    next: impl Fn(u128, u128, u128) -> Option<u128>,
) -> Option<BigUint> {
    let [term, _] =
        (0..n.to_u8()?).try_fold(start, |[a, b], i| Some([b, next(u128::from(i) + 2, a, b)?]))?;
    Some(term.into())
}

pub(crate) fn catalan(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = in_words(n, [1, 1], |n, _, last| {
        Some(last.checked_mul(4 * n - 2)? / (n + 1))
    }) {
        return checked(small);
    }
    let twice = n * 2u8;
    check_digits(log10_binomial(&twice, float(n)) - log10(&(n + 1u8)))?;
    let n = word(n)?;
    Ok(from_huge(&(choose(&twice, n)? / (n + 1))))
}

/// The sequence 0, 1, 1, 2, 3, 5, …
pub(crate) fn fibonacci(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = in_words(n, [0, 1], |_, a, b| a.checked_add(b)) {
        return checked(small);
    }
    let root = 5f64.sqrt();
    check_digits(float(n) * (1.0 + root).log10() - float(n) * LOG10_2 - root.log10())?;
    // Terms k and k + 1 give terms 2k and 2k + 1.
    let even = |a: &UBig, b: &UBig| a * (b * 2u8 - a);
    let odd = |a: &UBig, b: &UBig| a.sqr() + b.sqr();
    let (mut a, mut b) = (UBig::ZERO, UBig::ONE);
    for bit in (1..n.bits()).rev() {
        budget::poll()?;
        (a, b) = both(bits(&a), || even(&a, &b), || odd(&a, &b));
        if n.bit(bit) {
            (b, a) = (a + &b, b);
        }
    }
    Ok(from_huge(&if n.bit(0) {
        odd(&a, &b)
    } else {
        even(&a, &b)
    }))
}

pub(crate) fn motzkin(n: &BigUint) -> Result<BigUint> {
    let next = |n, a: u128, b: u128| {
        Some(
            a.checked_mul(3 * n - 3)?
                .checked_add(b.checked_mul(2 * n + 1)?)?
                / (n + 2),
        )
    };
    if let Some(small) = in_words(n, [1, 1], next) {
        return checked(small);
    }
    check_digits(
        (float(n) + 1.5) * 3f64.log10() - 1.5 * log10(&(n + 2u8)) - (2.0 * PI.sqrt()).log10(),
    )?;
    // Term k counts the paths with k steps up: C(n, 2k) catalan(k).
    let n = u128::from(word(n)?);
    let ratio = |k: u128| {
        (
            ((n - 2 * k) * (n - 2 * k - 1)).into(),
            ((k + 1) * (k + 2)).into(),
        )
    };
    ratio_sum(&1u8.into(), n as u64 / 2 + 1, |k| ratio(k.into()))
}

pub(crate) fn derangements(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = in_words(n, [1, 0], |n, a, b| a.checked_add(b)?.checked_mul(n - 1)) {
        return checked(small);
    }
    check_digits(log10_factorial(float(n)) - LOG10_E)?;
    // Inclusion and exclusion, in pairs: n!/2! - n!/3!, then n!/4! - n!/5!, and so on.
    let n = word(n)?;
    let first = from_huge(&(factorial_over(n, &[])? / 3u8));
    let pairs = ratio_sum(&first, (n - 1) / 2, |s| {
        (1u8.into(), BigUint::from(2 * s + 2) * (2 * s + 5))
    })?;
    Ok(pairs + (1 - n % 2))
}

/// By Dobinski's formula: the mean of k^n, where k has the weight 1/k!.
pub(crate) fn bell(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = n.to_usize().filter(|&n| n < SMALL_ROWS) {
        return checked(stirling2_row(small)?.into_iter().sum());
    }
    let size = float(n);
    let log10_term = |k: f64| size * k.log10() - log10_factorial(k);
    let peak = (0..20).fold(size, |k, _| size / k.ln()).round();
    check_digits(log10_term(peak) - LOG10_E)?;
    let n = word(n)?;
    let (mut sum, mut weights) = (UBig::ZERO, UBig::ONE);
    // Past n each term is under half the one before, so those left out cannot change the rounding.
    for k in (1..).take_while(|&k| k <= n || log10_term(k as f64) > -3.0) {
        sum = sum * k + raise(&k.into(), n)?;
        weights = weights * k + 1u8;
    }
    checked(from_huge(&((sum + (&weights >> 1)) / weights)))
}
