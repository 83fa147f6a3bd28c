//! Numbers to digits and back, in base ten, any base or a mixed one, by divide and conquer.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::DivRem;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::arithmetic::HUGE_BITS;
use super::huge::{bits, both, fold_tree, from_huge, to_huge};
use super::size::{check_digits, checked, log10, reserve_table};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// A number with more digits than this is shared among the threads to be read.
const PARALLEL_DIGITS: usize = 200_000;

/// A piece of so many digits is not halved again.
const PIECE_DIGITS: usize = 3000;

pub(crate) fn to_decimal(n: &BigUint) -> String {
    let most_digits = (n.bits() as f64 * LOG10_2) as usize + 2;
    if most_digits <= 4 * PIECE_DIGITS {
        return if n.bits() < HUGE_BITS {
            n.to_string()
        } else {
            to_huge(n).to_string()
        };
    }
    let halvings = (most_digits / PIECE_DIGITS).ilog2() + 1;
    let piece = most_digits.div_ceil(1 << halvings);
    // The reciprocal for the halves would be used once, so quarters are taken off one by one instead.
    let mut fives = vec![UBig::from(5u8).pow(piece)];
    (2..halvings as usize).for_each(|made| fives.push(fives[made - 2].sqr()));
    let mut digits = vec![b'0'; piece << halvings];
    write_decimal(to_huge(n), piece, &with_reciprocals(fives), &mut digits);
    digits
        .into_iter()
        .skip_while(|digit| *digit == b'0')
        .map(char::from)
        .collect()
}

fn with_reciprocals(mut divisors: Vec<UBig>) -> Vec<ConstDivisor> {
    let Some(largest) = divisors.pop() else {
        return Vec::new();
    };
    let (largest, mut smaller) = both(
        bits(&largest),
        || ConstDivisor::new_with_reciprocal(largest),
        || with_reciprocals(divisors),
    );
    smaller.push(largest);
    smaller
}

/// Writes n at the end of a row of zeros. `fives` has 5^piece, its square, the square of that, and so on.
fn write_decimal(n: UBig, piece: usize, fives: &[ConstDivisor], digits: &mut [u8]) {
    let Some((divisor, smaller)) = fives.split_last() else {
        return digits
            .iter_mut()
            .rev()
            .zip(n.to_string().bytes().rev())
            .for_each(|(place, digit)| *place = digit);
    };
    // Dividing by 10^k is shifting, and dividing by the shorter 5^k.
    let (k, size) = (piece << smaller.len(), bits(&n));
    let (low_bits, shifted) = n.split_bits(k);
    let (high, remainder) = shifted.div_rem(divisor);
    let (first, last) = digits.split_at_mut(digits.len() - k);
    let for_first = if first.len() > k { fives } else { smaller };
    both(
        size,
        || write_decimal(high, piece, for_first, first),
        || write_decimal(remainder << k | low_bits, piece, smaller, last),
    );
}

/// Reads ASCII digits, and nothing else.
pub(crate) fn from_decimal(digits: &str) -> Option<BigUint> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if digits.len() < 1000 {
        digits.parse().ok()
    } else {
        read_decimal(digits).as_ref().map(from_huge)
    }
}

fn read_decimal(digits: &str) -> Option<UBig> {
    if digits.len() < PARALLEL_DIGITS {
        return digits.parse().ok();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    let scaled = || Some((read_decimal(high)? * UBig::from(5u8).pow(low.len())) << low.len());
    let (high, low) = both(3 * digits.len() as u64, scaled, || read_decimal(low));
    Some(high? + low?)
}

/// The digits of n, most significant first. 0 has the one digit 0.
pub(crate) fn digits(n: &BigUint, base: &BigUint) -> Result<Vec<BigUint>> {
    if base.bits() < 2 {
        return Err(Fault::undefined("a base must be at least 2"));
    }
    if let Some((n, base)) = n.to_u64().zip(base.to_u64()) {
        let leading = std::iter::successors(Some(n), |&rest| (rest >= base).then_some(rest / base));
        let mut digits: Vec<BigUint> = leading.map(|rest| (rest % base).into()).collect();
        digits.reverse();
        return Ok(digits);
    }
    reserve_table(log10(n) / log10(base), log10(base), "the list of digits")?;
    let (n, mut square) = (to_huge(n), to_huge(base));
    let mut squares = Vec::new();
    while square <= n {
        budget::poll()?;
        let next = square.sqr();
        squares.push(std::mem::replace(&mut square, next));
    }
    let mut digits = Vec::new();
    push_digits(n, &squares, &mut digits)?;
    Ok(digits)
}

/// Adds the digits of n, which is below the square of the last of base, base^2, base^4, …, but no leading zeros.
fn push_digits(n: UBig, squares: &[UBig], digits: &mut Vec<BigUint>) -> Result<()> {
    budget::poll()?;
    let Some((square, smaller)) = squares.split_last() else {
        digits.push(from_huge(&n));
        return Ok(());
    };
    let (high, low) = n.div_rem(square);
    if !(digits.is_empty() && high.is_zero()) {
        push_digits(high, smaller, digits)?;
    }
    push_digits(low, smaller, digits)
}

/// The digits of `index`, most significant first, each below its radix.
pub(crate) fn to_mixed_radix(index: &BigUint, radices: &[u128]) -> Result<Vec<u128>> {
    let (places, index) = (Places::new(radices)?, to_huge(index));
    if index >= places.product {
        return Err(Fault::undefined("the index is past the last member"));
    }
    let mut digits = vec![0; radices.len()];
    places.split(index, &mut digits)?;
    Ok(digits)
}

/// The number with these digits, most significant first.
pub(crate) fn from_mixed_radix(digits: &[u128], radices: &[u128]) -> Result<BigUint> {
    let places: Vec<(u128, u128)> = digits
        .iter()
        .copied()
        .zip(radices.iter().copied())
        .collect();
    let places = &places[digits
        .iter()
        .take_while(|digit| digit.is_zero())
        .count()
        .min(places.len())..];
    check_digits(
        places
            .iter()
            .skip(1)
            .map(|&(_, radix)| (radix as f64).log10())
            .sum(),
    )?;
    let step = |(value, scale): (UBig, UBig), &(digit, radix): &(u128, u128)| {
        (value * radix + digit, scale * radix)
    };
    let leaf = |places: &[(u128, u128)]| places.iter().fold((UBig::ZERO, UBig::ONE), step);
    let join = |high: (UBig, UBig), low: (UBig, UBig)| (high.0 * &low.1 + low.0, high.1 * low.1);
    checked(from_huge(
        &fold_tree(places, total_bits(radices), &leaf, &join)?.0,
    ))
}

fn total_bits(radices: &[u128]) -> u64 {
    radices
        .iter()
        .map(|radix| u64::from(u128::BITS - radix.leading_zeros()))
        .sum()
}

/// A run of radices with their product, and the same for its two halves.
struct Places {
    product: UBig,
    length: usize,
    parts: Parts,
}

enum Parts {
    Radices(Vec<u128>),
    Halves(Box<[Places; 2]>),
}

impl Places {
    fn new(radices: &[u128]) -> Result<Places> {
        let bits = total_bits(radices);
        budget::reserve(
            bits as f64 / 8.0 * (bits as f64 / 1024.0).log2().max(1.0),
            "the table of place values",
        )?;
        let leaf = |radices: &[u128]| Places {
            product: radices
                .iter()
                .fold(UBig::ONE, |product, &radix| product * radix),
            length: radices.len(),
            parts: Parts::Radices(radices.to_vec()),
        };
        let join = |high: Places, low: Places| Places {
            product: &high.product * &low.product,
            length: high.length + low.length,
            parts: Parts::Halves(Box::new([high, low])),
        };
        fold_tree(radices, bits, &leaf, &join)
    }

    /// Writes the digits of an index below the product.
    fn split(&self, mut index: UBig, digits: &mut [u128]) -> Result<()> {
        budget::poll()?;
        match &self.parts {
            Parts::Radices(radices) => {
                for (digit, &radix) in digits.iter_mut().zip(radices).rev() {
                    (index, *digit) = index.div_rem(radix);
                }
                Ok(())
            }
            Parts::Halves(halves) => {
                let [high, low] = &**halves;
                let (above, below) = index.div_rem(&low.product);
                let (first, last) = digits.split_at_mut(high.length);
                let (high, low) = both(
                    bits(&self.product),
                    || high.split(above, first),
                    || low.split(below, last),
                );
                high.and(low)
            }
        }
    }
}
