//! Factorials and their quotients, from prime powers and balanced products.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::arithmetic::multiply;
use super::huge::{both, fold_tree, from_huge, pack, times_two_to, to_huge, word_product};
use super::primes::odd_primes_up_to;
use super::size::{
    check_digits, checked, float, log10_binomial, log10_factorial, log10_falling, reserve_table,
    to_length, word,
};
use crate::counting::budget;
use crate::counting::fault::Result;

/// Sieving up to n pays for a product of k factors when k is at least this, and at least n over
/// this.
const SIEVE_FACTORS: u64 = 64;

pub(crate) fn factorial(n: &BigUint) -> Result<BigUint> {
    falling(n, n)
}

/// n (n - 2) (n - 4) …, down to 1 or 2.
pub(crate) fn double_factorial(n: &BigUint) -> Result<BigUint> {
    let half = n >> 1u8;
    // The even factors make half! 2^half, and the odd ones are the rest of n!.
    let log10_even = log10_factorial(float(&half)) + float(&half) * LOG10_2;
    if n.is_even() {
        check_digits(log10_even)?;
        let half = word(&half)?;
        let product = times_two_to(factorial_over(half, &[])?, half.into())?;
        return Ok(from_huge(&product));
    }
    check_digits(log10_factorial(float(n)) - log10_even)?;
    let n = word(n)?;
    let half = n / 2;
    let product = factorial_over(n, &[half])? >> to_length(half, "this number")?;
    Ok(from_huge(&product))
}

/// n (n - 1) … (n - k + 1), the number of arrangements of k out of n.
pub(crate) fn falling(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if k > n {
        return Ok(BigUint::ZERO);
    }
    let step = |product: u128, factor, _| product.checked_mul(factor);
    if let Some(small) = small_product(n, k, step) {
        return checked(small.into());
    }
    check_digits(log10_falling(n, float(k)))?;
    Ok(from_huge(&falling_product(n, word(k)?)?))
}

/// C(n, k), which is 0 if k is above n.
pub(crate) fn binomial(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if k > n {
        return Ok(BigUint::ZERO);
    }
    let rest = n - k;
    let k = k.min(&rest);
    // Each step gives the next binomial coefficient, so the division is exact.
    let step = |product: u128, factor, place| Some(product.checked_mul(factor)? / place);
    if let Some(small) = small_product(n, k, step) {
        return checked(small.into());
    }
    check_digits(log10_binomial(n, float(k)))?;
    Ok(from_huge(&choose(n, word(k)?)?))
}

/// The ways to take k of n items, with repeats.
pub(crate) fn multichoose(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if *k == BigUint::ZERO {
        return Ok(BigUint::one());
    }
    binomial(&(n + k - 1_u8), k)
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
    let places_for_others = binomial(&total, &rest)?;
    let orders_of_others = from_huge(&factorial_over(word(&rest)?, &others)?);
    Ok(multiply(&places_for_others, &orders_of_others))
}

/// C(n, k) for k in `0..=n`. Each comes from the one before, until the row mirrors itself.
pub(crate) fn binomial_row(n: usize) -> Result<Vec<BigUint>> {
    // The mean logarithm in a long row is 1 / (2 ln 2) of the middle one.
    const MEAN_SHARE: f64 = 0.72;
    let log10_middle = log10_binomial(&n.into(), (n / 2) as f64);
    check_digits(log10_middle)?;
    reserve_table(n as f64, log10_middle * MEAN_SHARE, "a row of binomials")?;
    let mut row = vec![BigUint::one()];
    for k in 1..=n {
        budget::poll()?;
        let entry = if n - k < k {
            row[n - k].clone()
        } else {
            &row[k - 1] * (n - k + 1) / k
        };
        row.push(entry);
    }
    row.into_iter().map(checked).collect()
}

/// Starts from 1, and takes `step(so_far, n + 1 - place, place)` for each place from 1 to k, unless
/// something outgrows 128 bits.
fn small_product(
    n: &BigUint,
    k: &BigUint,
    step: impl Fn(u128, u128, u128) -> Option<u128>,
) -> Option<u128> {
    let n = n.to_u128()?;
    let mut so_far = 1;
    for taken in 0..u128::from(k.to_u8()?) {
        so_far = step(so_far, n - taken, taken + 1)?;
    }
    Some(so_far)
}

/// C(n, k) for k ≤ n, whatever its size.
pub(super) fn choose(n: &BigUint, k: u64) -> Result<UBig> {
    match worth_sieving(n, k) {
        Some(n) => factorial_over(n, &[k.max(n - k), k.min(n - k)]),
        None => Ok(falling_product(n, k)? / falling_product(&k.into(), k)?),
    }
}

/// n as a word, if a product of k factors from n down is best made from the primes up to n.
fn worth_sieving(n: &BigUint, k: u64) -> Option<u64> {
    n.to_u64()
        .filter(|n| k >= SIEVE_FACTORS.max(n / SIEVE_FACTORS))
}

/// n (n - 1) … (n - k + 1) for k ≤ n, whatever its size.
fn falling_product(n: &BigUint, k: u64) -> Result<UBig> {
    if let Some(n) = worth_sieving(n, k) {
        return factorial_over(n, &[n - k]);
    }
    let top = to_huge(n);
    let leaf = |steps: &[u64]| steps.iter().map(|&step| &top - step).product::<UBig>();
    let size = k.saturating_mul(n.bits());
    fold_tree(&Vec::from_iter(0..k), size, &leaf, &|a, b| a * b)
}

/// n! over the factorial of each part, whatever its size. The parts descend, and add up to at most
/// n.
///
/// It is built from its prime factors, so nothing is divided. Layer i holds the odd primes whose
/// exponent has bit i set, and most of the work is then the squaring of a few long numbers.
pub(super) fn factorial_over(n: u64, parts: &[u64]) -> Result<UBig> {
    let mut layers: Vec<Vec<u64>> = Vec::new();
    for prime in odd_primes_up_to(n)? {
        budget::poll()?;
        add_to_layers(&mut layers, prime, exponent_in_quotient(prime, n, parts));
    }
    let twos = exponent_in_quotient(2, n, parts);
    times_two_to(layered_product(&layers)?, twos.into())
}

/// How often a prime divides n! over the factorials of the descending parts.
fn exponent_in_quotient(prime: u64, n: u64, parts: &[u64]) -> u64 {
    let multiples = parts.iter().take_while(|&&part| part >= prime);
    let below: u64 = multiples.map(|&part| times_in_factorial(prime, part)).sum();
    times_in_factorial(prime, n) - below
}

/// Puts a prime in the layer of each set bit of its exponent.
fn add_to_layers(layers: &mut Vec<Vec<u64>>, prime: u64, exponent: u64) {
    let length = (u64::BITS - exponent.leading_zeros()) as usize;
    if layers.len() < length {
        layers.resize(length, Vec::new());
    }
    for (bit, layer) in layers[..length].iter_mut().enumerate() {
        if (exponent >> bit) & 1 == 1 {
            pack(layer, prime);
        }
    }
}

/// The product of the first layer, the square of the second, the fourth power of the third, and so
/// on.
fn layered_product(layers: &[Vec<u64>]) -> Result<UBig> {
    let Some((first, higher)) = layers.split_first() else {
        return Ok(UBig::ONE);
    };
    let squared = || layered_product(higher).map(|root| root.sqr());
    let (first, squared) = both(64 * first.len() as u64, || word_product(first), squared);
    budget::poll()?;
    Ok(first? * squared?)
}

/// How often a prime divides n!, by Legendre's formula: n / p + n / p^2 + …, each rounded down.
fn times_in_factorial(prime: u64, mut n: u64) -> u64 {
    let mut times = 0;
    while n >= prime {
        n /= prime;
        times += n;
    }
    times
}
