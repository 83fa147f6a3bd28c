//! Factorials and their quotients, from prime powers and balanced products.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::arithmetic::multiply;
use super::huge::{both, fold_tree, from_huge, pack, to_huge, word_product};
use super::primes::odd_primes_up_to;
use super::size::{
    check_digits, checked, float, log10_binomial, log10_factorial, log10_falling, reserve_table,
    word,
};
use crate::counting::budget;
use crate::counting::fault::Result;

/// Sieving up to n pays for a product of k factors when k is at least this, and at least n over this.
const SIEVE_FACTORS: u64 = 64;

pub(crate) fn factorial(n: &BigUint) -> Result<BigUint> {
    falling(n, n)
}

/// n (n - 2) (n - 4) …, down to 1 or 2.
pub(crate) fn double_factorial(n: &BigUint) -> Result<BigUint> {
    let half = n >> 1u8;
    let log10_even = log10_factorial(float(&half)) + float(&half) * LOG10_2;
    check_digits(if n.is_even() {
        log10_even
    } else {
        log10_factorial(float(n)) - log10_even
    })?;
    let (n, half) = (word(n)?, word(&half)?);
    let twos = half as usize;
    Ok(from_huge(&if n.is_even() {
        factorial_over(half, &[])? << twos
    } else {
        factorial_over(n, &[half])? >> twos
    }))
}

/// n (n - 1) … (n - k + 1), the number of arrangements of k out of n.
pub(crate) fn falling(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if k > n {
        return Ok(BigUint::ZERO);
    }
    if let Some(small) = in_words(n, k, |product, factor, _| product.checked_mul(factor)) {
        return checked(small.into());
    }
    check_digits(log10_falling(n, float(k)))?;
    Ok(from_huge(&falling_product(n, word(k)?)?))
}

pub(crate) fn binomial(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if k > n {
        return Ok(BigUint::ZERO);
    }
    let rest = n - k;
    let k = k.min(&rest);
    if let Some(small) = in_words(n, k, |product, factor, place| {
        Some(product.checked_mul(factor)? / place)
    }) {
        return checked(small.into());
    }
    check_digits(log10_binomial(n, float(k)))?;
    Ok(from_huge(&choose(n, word(k)?)?))
}

/// The factorial of the sum of the parts, over the factorial of each.
pub(crate) fn multinomial(parts: &[BigUint]) -> Result<BigUint> {
    let mut parts: Vec<&BigUint> = parts.iter().collect();
    parts.sort_unstable_by(|a, b| b.cmp(a));
    let Some((&largest, others)) = parts.split_first() else {
        return Ok(BigUint::one());
    };
    // Only the largest part can be astronomical, so it is placed apart from the others.
    let rest: BigUint = others.iter().copied().sum();
    let total = largest + &rest;
    let log10_orders: f64 = others.iter().map(|part| log10_factorial(float(part))).sum();
    check_digits(log10_falling(&total, float(&rest)) - log10_orders)?;
    let others = others
        .iter()
        .map(|part| word(part))
        .collect::<Result<Vec<u64>>>()?;
    Ok(multiply(
        &binomial(&total, &rest)?,
        &from_huge(&factorial_over(word(&rest)?, &others)?),
    ))
}

/// C(n, k) for k in `0..=n`.
pub(crate) fn binomial_row(n: usize) -> Result<Vec<BigUint>> {
    let log10_middle = log10_binomial(&n.into(), (n / 2) as f64);
    check_digits(log10_middle)?;
    reserve_table(n as f64, log10_middle * 0.72, "a row of binomials")?;
    let mut row = vec![BigUint::one()];
    for k in 1..=n {
        budget::poll()?;
        row.push(if n - k < k {
            row[n - k].clone()
        } else {
            &row[k - 1] * (n - k + 1) / k
        });
    }
    row.into_iter().map(checked).collect()
}

/// Folds `step(so_far, n + 1 - place, place)` over the places `1..=k`, unless something outgrows two words.
fn in_words(
    n: &BigUint,
    k: &BigUint,
    step: impl Fn(u128, u128, u128) -> Option<u128>,
) -> Option<u128> {
    let n = n.to_u128()?;
    (0..k.to_u8()?)
        .map(u128::from)
        .try_fold(1, |so_far, taken| step(so_far, n - taken, taken + 1))
}

/// C(n, k) for k ≤ n, whatever its size.
pub(super) fn choose(n: &BigUint, k: u64) -> Result<UBig> {
    match worth_sieving(n, k) {
        Some(n) => factorial_over(n, &[k.max(n - k), k.min(n - k)]),
        None => Ok(falling_product(n, k)? / falling_product(&k.into(), k)?),
    }
}

fn worth_sieving(n: &BigUint, k: u64) -> Option<u64> {
    n.to_u64()
        .filter(|n| k >= SIEVE_FACTORS.max(n / SIEVE_FACTORS))
}

fn falling_product(n: &BigUint, k: u64) -> Result<UBig> {
    if let Some(n) = worth_sieving(n, k) {
        return factorial_over(n, &[n - k]);
    }
    let top = to_huge(n);
    let leaf = |steps: &[u64]| steps.iter().map(|&step| &top - step).product::<UBig>();
    fold_tree(
        &Vec::from_iter(0..k),
        k.saturating_mul(n.bits()),
        &leaf,
        &|a, b| a * b,
    )
}

/// n! over the factorial of each part, whatever its size. The parts descend, and add up to at most n.
pub(super) fn factorial_over(n: u64, parts: &[u64]) -> Result<UBig> {
    let exponent_of = |prime: u64| {
        let below = parts.iter().take_while(|&&part| part >= prime);
        times_in_factorial(prime, n)
            - below
                .map(|&part| times_in_factorial(prime, part))
                .sum::<u64>()
    };
    let mut layers: Vec<Vec<u64>> = Vec::new();
    for prime in odd_primes_up_to(n)? {
        budget::poll()?;
        let exponent = exponent_of(prime);
        layers.resize(
            layers
                .len()
                .max((u64::BITS - exponent.leading_zeros()) as usize),
            Vec::new(),
        );
        let wanted = layers
            .iter_mut()
            .enumerate()
            .take_while(|(bit, _)| exponent >> bit != 0);
        wanted
            .filter(|(bit, _)| exponent >> bit & 1 == 1)
            .for_each(|(_, layer)| pack(layer, prime));
    }
    Ok(layered_product(&layers)? << exponent_of(2) as usize)
}

/// The product of the first layer, the square of the second, the fourth power of the third, and so on.
fn layered_product(layers: &[Vec<u64>]) -> Result<UBig> {
    let Some((first, higher)) = layers.split_first() else {
        return Ok(UBig::ONE);
    };
    let squared = || layered_product(higher).map(|root| root.sqr());
    let (first, squared) = both(64 * first.len() as u64, || word_product(first), squared);
    budget::poll()?;
    Ok(first? * squared?)
}

/// Legendre's formula.
fn times_in_factorial(prime: u64, mut n: u64) -> u64 {
    let mut times = 0;
    while n >= prime {
        n /= prime;
        times += n;
    }
    times
}
