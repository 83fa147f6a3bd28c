//! The named sequences of one argument.
//!
//! Each tries its recurrence in machine words first. Past that it sizes its answer, and uses a
//! method that suits long numbers.

use std::f64::consts::{LOG10_2, LOG10_E, PI};

use dashu_int::UBig;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::factorials::{choose, factorial_over};
use super::huge::{bits, both, from_huge};
use super::ratio_sum::ratio_sum;
use super::size::{check_digits, checked, float, log10, log10_binomial, log10_factorial, word};
use crate::counting::budget;
use crate::counting::fault::Result;

/// The sequence 1, 1, 2, 5, 14, …, which is C(2n, n) / (n + 1).
pub(crate) fn catalan(n: &BigUint) -> Result<BigUint> {
    let next = |n: u128, _, last: u128| Some(last.checked_mul(4 * n - 2)? / (n + 1));
    if let Some(small) = small_term(n, [1, 1], next) {
        return checked(small);
    }
    let twice = n * 2u8;
    check_digits(log10_binomial(&twice, float(n)) - log10(&(n + 1u8)))?;
    let n = word(n)?;
    Ok(from_huge(&(choose(&twice, n)? / (n + 1))))
}

/// The sequence 0, 1, 1, 2, 3, 5, …, by fast doubling: three products for each bit of n.
pub(crate) fn fibonacci(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = small_term(n, [0, 1], |_, a, b| a.checked_add(b)) {
        return checked(small);
    }
    // Binet's formula gives the size.
    let root = 5f64.sqrt();
    check_digits(float(n) * (1.0 + root).log10() - float(n) * LOG10_2 - root.log10())?;
    // From a = F(k) and b = F(k + 1), these give F(2k) and F(2k + 1).
    let even = |a: &UBig, b: &UBig| a * (b * 2u8 - a);
    let odd = |a: &UBig, b: &UBig| a.sqr() + b.sqr();
    // Here k is the leading bits of n.
    let mut a = UBig::ZERO;
    let mut b = UBig::ONE;
    for bit in (1..n.bits()).rev() {
        budget::poll()?;
        (a, b) = both(bits(&a), || even(&a, &b), || odd(&a, &b));
        if n.bit(bit) {
            a += &b;
            std::mem::swap(&mut a, &mut b);
        }
    }
    // The last step is the longest, and needs only one of the two.
    let term = if n.bit(0) { odd(&a, &b) } else { even(&a, &b) };
    Ok(from_huge(&term))
}

/// The sequence 1, 1, 2, 4, 9, …: the paths of n steps up, down or level that end on the ground and
/// never go below it.
pub(crate) fn motzkin(n: &BigUint) -> Result<BigUint> {
    if let Some(small) = small_term(n, [1, 1], next_motzkin) {
        return checked(small);
    }
    // It is about 3^(n + 1.5) / (2 sqrt(π) n^1.5).
    let log10_power = (float(n) + 1.5) * 3f64.log10();
    check_digits(log10_power - 1.5 * log10(&(n + 2u8)) - (2.0 * PI.sqrt()).log10())?;
    let n = word(n)?;
    ratio_sum(&1u8.into(), n / 2 + 1, |k| motzkin_ratio(n, k))
}

fn next_motzkin(n: u128, before_last: u128, last: u128) -> Option<u128> {
    let from_before_last = before_last.checked_mul(3 * n - 3)?;
    let from_last = last.checked_mul(2 * n + 1)?;
    Some(from_before_last.checked_add(from_last)? / (n + 2))
}

/// C(n, 2k) catalan(k) of the paths have k steps up. This is the ratio of term k + 1 to term k.
fn motzkin_ratio(n: u64, k: u64) -> (BigUint, BigUint) {
    let level_steps = u128::from(n - 2 * k);
    let k = u128::from(k);
    let above = level_steps * (level_steps - 1);
    let below = (k + 1) * (k + 2);
    (above.into(), below.into())
}

/// The sequence 1, 0, 1, 2, 9, …: the permutations of n with no fixed point.
pub(crate) fn derangements(n: &BigUint) -> Result<BigUint> {
    let next = |n: u128, a: u128, b: u128| a.checked_add(b)?.checked_mul(n - 1);
    if let Some(small) = small_term(n, [1, 0], next) {
        return checked(small);
    }
    check_digits(log10_factorial(float(n)) - LOG10_E)?;
    // Inclusion and exclusion, in pairs: n!/2! - n!/3!, then n!/4! - n!/5!, and so on.
    let n = word(n)?;
    let first_pair = from_huge(&(factorial_over(n, &[])? / 3u8));
    let ratio = |s: u64| (1u8.into(), BigUint::from(2 * s + 2) * (2 * s + 5));
    let pairs = ratio_sum(&first_pair, (n - 1) / 2, ratio)?;
    // For an even n, the last term n!/n! is in no pair.
    Ok(pairs + (1 - n % 2))
}

/// Term n of the sequence that starts with two terms and goes on by
/// `next(n, term n - 2, term n - 1)`, unless something outgrows 128 bits.
fn small_term(
    n: &BigUint,
    [mut term, mut following]: [u128; 2],
    next: impl Fn(u128, u128, u128) -> Option<u128>,
) -> Option<BigUint> {
    for place in 0..n.to_u8()? {
        let third = next(u128::from(place) + 2, term, following)?;
        term = following;
        following = third;
    }
    Some(term.into())
}
