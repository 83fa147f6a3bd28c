//! Taking the square factors out of a number, as far as that is quick.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::arithmetic::{divide, isqrt, multiply, power};
use super::divisors::word_factors;
use super::primes::odd_primes_up_to;
use crate::counting::budget;
use crate::counting::fault::Result;

/// A number longer than a machine word is tried for prime factors up to here.
const LARGEST_TRIAL: u64 = 1 << 14;

/// The square root of a number, as `outside * sqrt(inside)`.
///
/// `inside` is 1 or no square. It is squarefree if it fits a machine word. A longer one may hide
/// the square of a large prime, since to find that is about as hard as to factorise it.
pub(crate) struct Root {
    pub outside: BigUint,
    pub inside: BigUint,
}

impl Root {
    /// The root of n ≥ 1, after trial division by the small primes.
    pub fn of(n: &BigUint) -> Result<Root> {
        if n.to_u64().is_some() {
            return Ok(Root::at_sight(n.clone()));
        }
        let mut rest = n.clone();
        let mut outside = BigUint::one();
        let mut inside = BigUint::one();
        for prime in std::iter::once(2).chain(odd_primes_up_to(LARGEST_TRIAL)?) {
            budget::poll()?;
            let prime = BigUint::from(prime);
            let exponent = divide_out(&mut rest, &prime);
            outside *= power(&prime, &(exponent / 2).into())?;
            if exponent % 2 == 1 {
                inside *= prime;
            }
        }
        let of_rest = Root::at_sight(rest);
        Ok(Root {
            outside: multiply(&outside, &of_rest.outside),
            inside: multiply(&inside, &of_rest.inside),
        })
    }

    /// The root of n ≥ 1, which is simplified only if n is a square or fits a machine word.
    pub fn at_sight(n: BigUint) -> Root {
        let outside = match n.to_u64() {
            Some(word) => largest_root_within(word).into(),
            None => exact_root(&n).unwrap_or_else(BigUint::one),
        };
        let (inside, _) = divide(&n, &multiply(&outside, &outside));
        Root { outside, inside }
    }
}

/// The square root of n, if it is an integer.
pub(crate) fn exact_root(n: &BigUint) -> Option<BigUint> {
    Some(isqrt(n)).filter(|root| multiply(root, root) == *n)
}

/// The largest number whose square divides n.
fn largest_root_within(n: u64) -> u64 {
    let powers = word_factors(n).into_iter().counts();
    let halved = |(prime, exponent): (u64, usize)| prime.pow(exponent as u32 / 2);
    powers.into_iter().map(halved).product()
}

/// Divides n ≥ 1 by a factor as often as that goes, and says how often. It takes out the factor's
/// square first, so the number of divisions is only logarithmic.
fn divide_out(n: &mut BigUint, factor: &BigUint) -> u64 {
    if !divide_once(n, factor) {
        return 0;
    }
    let squares = divide_out(n, &multiply(factor, factor));
    1 + 2 * squares + u64::from(divide_once(n, factor))
}

/// Divides n by a factor if that leaves no remainder, and says whether it did.
fn divide_once(n: &mut BigUint, factor: &BigUint) -> bool {
    let (quotient, remainder) = divide(n, factor);
    if remainder.is_zero() {
        *n = quotient;
    }
    remainder.is_zero()
}
