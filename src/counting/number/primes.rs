//! Which numbers are prime.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::arithmetic::{divide, isqrt, multiply};
use super::size::to_length;
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};

/// No composite below [`PROVEN_BELOW`] passes the strong test to all these bases (Sorenson and
/// Webster, 2017).
const BASES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVEN_BELOW: u128 = 3_317_044_064_679_887_385_961_981;

/// Proven below 3.3 * 10^24. Above that it is the Baillie-PSW test, which no known composite
/// passes. Each test costs a product or two modulo n for each bit of n.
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
    for base in BASES {
        if !passes_strong_test(n, base)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The same for a machine word, with only as many bases as its size needs.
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
    let passes = |&base: &u64| word_passes_strong_test(n, base);
    BASES[..needed].iter().all(passes)
}

/// The odd primes in order, by the sieve of Eratosthenes with one bit for each odd number.
pub(super) fn odd_primes_up_to(last: u64) -> Result<impl Iterator<Item = u64>> {
    const WHAT: &str = "the sieve of primes";
    budget::reserve(last as f64 / 16.0, WHAT)?;
    let end = to_length(last, WHAT)?;
    // Place p stands for the number 2p + 1.
    let places = end.div_ceil(2);
    let mut standing = vec![u64::MAX; places.div_ceil(64)];
    for odd in (3..=end.isqrt()).step_by(2) {
        let own_place = odd / 2;
        if (standing[own_place / 64] >> (own_place % 64)) & 1 == 0 {
            continue;
        }
        budget::poll()?;
        for place in (odd * odd / 2..places).step_by(odd) {
            standing[place / 64] &= !(1 << (place % 64));
        }
    }
    let standing_places = (0_u64..)
        .step_by(64)
        .zip(standing)
        .flat_map(|(start, word)| set_bits(word).map(move |bit| start + bit));
    // The first is the number 1.
    let primes = standing_places.skip(1).map(|place| 2 * place + 1);
    Ok(primes.take_while(move |&prime| prime <= last))
}

/// The places of a word's set bits, from the lowest.
fn set_bits(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = word.trailing_zeros();
        word &= word.checked_sub(1)?;
        Some(u64::from(lowest))
    })
}

/// The Miller-Rabin test of an odd n. Write n - 1 as d 2^twos with d odd. Modulo a prime, 1 has no
/// square roots but ±1, so either base^d is 1 or squaring it comes to -1.
fn passes_strong_test(n: &BigUint, base: u64) -> Result<bool> {
    let minus_one = n - 1u8;
    let twos = minus_one.trailing_zeros().or_internal("n is above 1")?;
    // The base to the power of the leading bits of n - 1.
    let mut power = BigUint::one();
    for bit in (1..minus_one.bits()).rev() {
        power = times_modulo(&power, &power, n)?;
        if minus_one.bit(bit) {
            power = power * base % n;
        }
        if (bit == twos && power.is_one()) || (bit <= twos && power == minus_one) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The same test, in machine words.
fn word_passes_strong_test(n: u64, base: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(n)) as u64;
    let minus_one = n - 1;
    let twos = minus_one.trailing_zeros();
    let mut power = 1;
    for bit in (1..=n.ilog2()).rev() {
        power = times(power, power);
        if (minus_one >> bit) & 1 == 1 {
            power = times(power, base);
        }
        if (bit == twos && power == 1) || (bit <= twos && power == minus_one) {
            return true;
        }
    }
    false
}

/// The extra strong Lucas test of a large odd n, with Q = 1 and the least P for which P^2 - 4 has
/// Jacobi symbol -1.
///
/// Write n + 1 as d 2^twos with d odd. Modulo a prime, either U(d) is 0 and V(d) is ±2, or V(d 2^r)
/// is 0 for some r below twos - 1.
fn passes_lucas_test(n: &BigUint) -> Result<bool> {
    // A square has no such P.
    if isqrt(n).pow(2) == *n {
        return Ok(false);
    }
    let Some(p) = (3..u64::from(u32::MAX)).find(|p| jacobi(p * p - 4, n) == -1) else {
        return Ok(false);
    };
    let plus_one = n + 1u8;
    let twos = plus_one.trailing_zeros().or_internal("n + 1 is not 0")?;
    let product_less = |a: &BigUint, b: &BigUint, less: u64| -> Result<BigUint> {
        Ok((times_modulo(a, b, n)? + n - less) % n)
    };
    // V(k) and V(k + 1), where k is the leading bits of n + 1.
    let mut v = BigUint::from(2u8);
    let mut next = BigUint::from(p);
    for bit in (1..plus_one.bits()).rev() {
        // V(2k + 1) = V(k) V(k + 1) - P, and V(2k) = V(k)^2 - 2.
        let between = product_less(&v, &next, p)?;
        if plus_one.bit(bit) {
            v = between;
            next = product_less(&next, &next, 2)?;
        } else {
            v = product_less(&v, &v, 2)?;
            next = between;
        }
        if bit == twos {
            let v_is_two = v == 2u8.into() || v == n - 2u8;
            let u_is_zero = &v * p % n == &next * 2u8 % n;
            if v_is_two && u_is_zero {
                return Ok(true);
            }
        }
        if (2..=twos).contains(&bit) && v.is_zero() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn times_modulo(a: &BigUint, b: &BigUint, n: &BigUint) -> Result<BigUint> {
    budget::poll()?;
    let (_, remainder) = divide(&multiply(a, b), n);
    Ok(remainder)
}

/// The Jacobi symbol (a/n), for an odd n, by quadratic reciprocity.
fn jacobi(a: u64, n: &BigUint) -> i8 {
    let mut a = BigUint::from(a);
    let mut n = n.clone();
    let mut sign = 1;
    while let Some(twos) = a.trailing_zeros() {
        a >>= twos;
        let is_3_or_5_mod_8 = n.bit(1) != n.bit(2);
        if twos.is_odd() && is_3_or_5_mod_8 {
            sign = -sign;
        }
        let are_both_3_mod_4 = a.bit(1) && n.bit(1);
        if are_both_3_mod_4 {
            sign = -sign;
        }
        (a, n) = (n % &a, a);
    }
    if n.is_one() { sign } else { 0 }
}
