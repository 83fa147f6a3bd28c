//! Work that needs division is done modulo several large primes, and its result is put together by
//! the Chinese remainder theorem.

use num_bigint::BigUint;

use super::primes::is_prime_word;
use crate::counting::budget::{self, Budget};
use crate::counting::fault::{OrInternal, Result};
use crate::host;

const PRIME_BITS: u32 = 50;
/// So many products add up to less than p · 2^64.
pub(super) const LONGEST_DOT: usize = 1 << (64 - PRIME_BITS);

/// So many primes at a time are shared among the cores.
const SHARED_ROUND: usize = 32;

/// The primes below 2^`PRIME_BITS`, downwards, as far as they have been needed.
#[derive(Default)]
pub(crate) struct LargePrimes(Vec<Montgomery>);

impl LargePrimes {
    /// The natural number, of no more than so many bits, that has these residues. `residue_for` may
    /// pass over a few primes that do not suit it.
    pub fn number_from(
        &mut self,
        bits: f64,
        activity: &'static str,
        residue_for: &(dyn Fn(Montgomery) -> Result<Option<u64>> + Sync),
    ) -> Result<BigUint> {
        let budget = Budget::current();
        let wanted = bits + 2.0;
        let mut value = BigUint::ZERO;
        let mut product = BigUint::from(1_u8);
        let mut tried = 0;
        while product.bits() as f64 <= wanted {
            let done = product.bits() as f64;
            budget::working_on(activity, Some(done / wanted));
            let needs_many = wanted - done > (SHARED_ROUND * PRIME_BITS as usize) as f64;
            let round = if needs_many { SHARED_ROUND } else { 1 };
            let moduli = (tried..tried + round).map(|place| self.at(place));
            let moduli: Vec<Montgomery> = moduli.collect();
            tried += round;
            let residues = host::try_map(&moduli, |it| budget.enter(|| residue_for(*it)))?;
            for (modulus, residue) in moduli.into_iter().zip(residues) {
                if let Some(residue) = residue {
                    value += &product * modulus.garner_step(&value, &product, residue)?;
                    product *= modulus.prime;
                }
            }
        }
        Ok(value)
    }

    fn at(&mut self, place: usize) -> Montgomery {
        let mut candidate = self.0.last().map_or((1 << PRIME_BITS) + 1, |it| it.prime);
        while self.0.len() <= place {
            candidate -= 2;
            if is_prime_word(candidate) {
                self.0.push(Montgomery::new(candidate));
            }
        }
        self.0[place]
    }
}

/// Arithmetic modulo a prime in Montgomery's form, where x is kept as x · 2^64, so that a product
/// needs no division.
#[derive(Clone, Copy)]
pub(crate) struct Montgomery {
    prime: u64,
    /// The inverse of the prime modulo 2^64.
    reciprocal: u64,
    /// 2^128 modulo the prime.
    shift: u64,
}

impl Montgomery {
    fn new(prime: u64) -> Montgomery {
        // Each of Newton's steps doubles the number of bits that are right.
        let improve = |x: u64, _| x.wrapping_mul(2_u64.wrapping_sub(prime.wrapping_mul(x)));
        Montgomery {
            prime,
            reciprocal: (0..6).fold(1, improve),
            shift: (u128::MAX % u128::from(prime)) as u64 + 1,
        }
    }

    /// How many times the product of the earlier primes must be added to `value`, to give it this
    /// residue too.
    fn garner_step(self, value: &BigUint, product: &BigUint, residue: u64) -> Result<u64> {
        let missing = self.minus(residue, self.of_big(value)?);
        let times = self.times(missing, self.inverse(self.of_big(product)?));
        Ok(self.reduce(times.into()))
    }

    /// Divides by 2^64 a number below prime · 2^64.
    #[inline]
    fn reduce(self, wide: u128) -> u64 {
        let times = (wide as u64).wrapping_mul(self.reciprocal);
        let multiple = u128::from(times) * u128::from(self.prime);
        self.minus((wide >> 64) as u64, (multiple >> 64) as u64)
    }

    #[inline]
    pub fn of(self, number: u64) -> u64 {
        self.times(number, self.shift)
    }

    pub fn of_signed(self, number: i128) -> u64 {
        self.of(number.rem_euclid(self.prime.into()) as u64)
    }

    fn of_big(self, number: &BigUint) -> Result<u64> {
        let residue = u64::try_from(number % self.prime).ok();
        Ok(self.of(residue.or_internal("a residue is below its modulus")?))
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        self.minus(a, self.prime - b)
    }

    #[inline]
    pub fn minus(self, a: u64, b: u64) -> u64 {
        // A difference that wraps around is the larger, so this needs no branch.
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.prime))
    }

    #[inline]
    pub fn times(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    /// The sum of the products of two rows that end at the same column.
    #[inline]
    pub fn dot(self, a: &[u64], b: &[u64]) -> u64 {
        let shared = a.len().min(b.len());
        let pairs = a[a.len() - shared..].iter().zip(&b[b.len() - shared..]);
        self.reduce(pairs.map(|(a, b)| u128::from(*a) * u128::from(*b)).sum())
    }

    /// By Fermat's little theorem.
    pub fn inverse(self, number: u64) -> u64 {
        let exponent = self.prime - 2;
        (0..PRIME_BITS).rev().fold(self.of(1), |power, bit| {
            let square = self.times(power, power);
            if (exponent >> bit) & 1 == 1 {
                self.times(square, number)
            } else {
                square
            }
        })
    }
}
