//! Which numbers are prime.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::arithmetic::{divide, isqrt, multiply};
use crate::counting::budget;
use crate::counting::fault::Result;

/// No composite below [`PROVEN_BELOW`] passes the strong test to all these bases (Sorenson and Webster, 2017).
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVEN_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

/// The odd primes in order, by a sieve with one bit for each odd number.
pub(super) fn odd_primes_up_to(last: u64) -> Result<impl Iterator<Item = u64>> {
    budget::reserve(last as f64 / 16.0, "the sieve of primes")?;
    let odds = last.div_ceil(2) as usize;
    let mut standing = vec![u64::MAX; odds.div_ceil(64)];
    for odd in (3..=last.isqrt() as usize).step_by(2) {
        if standing[odd / 128] >> (odd / 2 % 64) & 1 == 1 {
            budget::poll()?;
            (odd * odd / 2..odds)
                .step_by(odd)
                .for_each(|place| standing[place / 64] &= !(1 << (place % 64)));
        }
    }
    let places = (0..)
        .step_by(64)
        .zip(standing)
        .flat_map(|(start, mut bits): (u64, u64)| {
            std::iter::from_fn(move || {
                let lowest = bits.trailing_zeros();
                bits &= bits.checked_sub(1)?;
                Some(start + u64::from(lowest))
            })
        });
    Ok(places
        .skip(1)
        .map(|place| 2 * place + 1)
        .take_while(move |&prime| prime <= last))
}

/// Proven below 3.3 * 10^24. Above that it is the Baillie-PSW test, which no known composite passes.
pub(crate) fn is_prime(n: &BigUint) -> Result<bool> {
    if let Some(small) = n.to_u64() {
        return Ok(is_prime_word(small));
    }
    if BASES.iter().any(|&base| (n % base).is_zero()) {
        return Ok(false);
    }
    if *n >= PROVEN_BELOW.into() {
        return Ok(passes_strong_test(n, 2)? && passes_lucas_test(n)?);
    }
    BASES.iter().try_fold(true, |so_far, &base| {
        Ok(so_far && passes_strong_test(n, base)?)
    })
}

pub(super) fn is_prime_word(n: u64) -> bool {
    if let Some(&base) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == base;
    }
    // The first composites to pass no base, two bases and four bases.
    let needed = match n {
        ..1849 => return n > 1,
        1849..1_373_653 => 2,
        1_373_653..3_215_031_751 => 4,
        _ => BASES.len(),
    };
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let twos = (n - 1).trailing_zeros();
    BASES[..needed].iter().all(|&base| {
        let step = |x, bit: u32| {
            if (n - 1) >> bit & 1 == 1 {
                times(times(x, x), base)
            } else {
                times(x, x)
            }
        };
        let start = (twos..=n.ilog2()).rev().fold(1, step);
        let squares = std::iter::successors(Some(start), |&x| Some(times(x, x)));
        start == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

fn times_modulo(a: &BigUint, b: &BigUint, n: &BigUint) -> Result<BigUint> {
    budget::poll()?;
    Ok(divide(&multiply(a, b), n).1)
}

/// The Miller-Rabin test of an odd n.
fn passes_strong_test(n: &BigUint, base: u64) -> Result<bool> {
    let minus_one = n - 1u8;
    let twos = minus_one.trailing_zeros().unwrap_or(0);
    let mut x = BigUint::one();
    for bit in (1..minus_one.bits()).rev() {
        x = times_modulo(&x, &x, n)?;
        if minus_one.bit(bit) {
            x = x * base % n;
        }
        if (bit == twos && x.is_one()) || (bit <= twos && x == minus_one) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The extra strong Lucas test of a large odd n, with Q = 1 and the least P for which P^2 - 4 has Jacobi symbol -1.
fn passes_lucas_test(n: &BigUint) -> Result<bool> {
    if isqrt(n).pow(2) == *n {
        return Ok(false);
    }
    let Some(p) = (3..u64::from(u32::MAX)).find(|p| jacobi(p * p - 4, n) == -1) else {
        return Ok(false);
    };
    let plus_one = n + 1u8;
    let twos = plus_one.trailing_zeros().unwrap_or(0);
    let product_less =
        |a: &BigUint, b: &BigUint, less: u64| times_modulo(a, b, n).map(|x| (x + n - less) % n);
    // V(k) and V(k + 1), where k is the leading bits of n + 1.
    let (mut v, mut next) = (BigUint::from(2u8), BigUint::from(p));
    for bit in (1..plus_one.bits()).rev() {
        let between = product_less(&v, &next, p)?;
        (v, next) = if plus_one.bit(bit) {
            (between, product_less(&next, &next, 2)?)
        } else {
            (product_less(&v, &v, 2)?, between)
        };
        let u_is_zero = || &v * p % n == &next * 2u8 % n;
        if (bit == twos && (v == 2u8.into() || v == n - 2u8) && u_is_zero())
            || (1 < bit && bit <= twos && v.is_zero())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The Jacobi symbol (a/n), for an odd n.
fn jacobi(a: u64, n: &BigUint) -> i8 {
    let (mut a, mut n, mut sign) = (BigUint::from(a), n.clone(), 1);
    while let Some(twos) = a.trailing_zeros() {
        a >>= twos;
        if (twos.is_odd() && n.bit(1) != n.bit(2)) != (a.bit(1) && n.bit(1)) {
            sign = -sign;
        }
        (a, n) = (n % &a, a);
    }
    if n.is_one() { sign } else { 0 }
}
