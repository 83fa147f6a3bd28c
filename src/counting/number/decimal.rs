//! Numbers to decimal text and back, by divide and conquer.
//!
//! A long number is cut in two at a power of ten, and each part is converted by itself. Each level
//! of cuts costs about one multiplication of the whole, where going digit by digit would be
//! quadratic.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::DivRem;
use num_bigint::BigUint;

use super::arithmetic::HUGE_BITS;
use super::huge::{bits, both, from_huge, to_huge};

/// From this many digits, `dashu-int` reads a number sooner than `num-bigint` does.
const HUGE_DIGITS: usize = 1000;

/// A number with more digits than this is shared among the threads to be read.
const PARALLEL_DIGITS: usize = 200_000;

/// A piece of so many digits is not halved again.
const PIECE_DIGITS: usize = 3000;

pub(crate) fn to_decimal(n: &BigUint) -> String {
    if n.bits() < HUGE_BITS {
        return n.to_string();
    }
    let most_digits = (n.bits() as f64 * LOG10_2) as usize + 2;
    if most_digits <= 4 * PIECE_DIGITS {
        return to_huge(n).to_string();
    }
    let halvings = (most_digits / PIECE_DIGITS).ilog2() + 1;
    let piece = most_digits.div_ceil(1 << halvings);
    // The reciprocal for the halves would be used once, so quarters are taken off one by one
    // instead.
    let mut fives = vec![UBig::from(5u8).pow(piece)];
    for last in 0..halvings as usize - 2 {
        fives.push(fives[last].sqr());
    }
    let mut digits = vec![b'0'; piece << halvings];
    write_decimal(to_huge(n), piece, &with_reciprocals(fives), &mut digits);
    digits
        .into_iter()
        .skip_while(|digit| *digit == b'0')
        .map(char::from)
        .collect()
}

/// Prepares ascending divisors for many divisions each. The largest takes about as long as all the
/// others, so the two are done side by side.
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

/// Writes n at the end of a row of zeros. `fives` has 5^piece, its square, the square of that, and
/// so on.
fn write_decimal(n: UBig, piece: usize, fives: &[ConstDivisor], digits: &mut [u8]) {
    let Some((five_to_k, smaller)) = fives.split_last() else {
        for (place, digit) in digits.iter_mut().rev().zip(n.to_string().bytes().rev()) {
            *place = digit;
        }
        return;
    };
    let size = bits(&n);
    // Dividing by 10^k is shifting, and dividing by the shorter 5^k.
    let k = piece << smaller.len();
    let (low_bits, shifted) = n.split_bits(k);
    let (high, remainder) = shifted.div_rem(five_to_k);
    let (high_digits, low_digits) = digits.split_at_mut(digits.len() - k);
    let high_fives = if high_digits.len() > k {
        fives
    } else {
        smaller
    };
    both(
        size,
        || write_decimal(high, piece, high_fives, high_digits),
        || write_decimal((remainder << k) | low_bits, piece, smaller, low_digits),
    );
}

/// Reads one or more ASCII digits, and nothing else.
pub(crate) fn from_decimal(digits: &str) -> Option<BigUint> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if digits.len() < HUGE_DIGITS {
        return digits.parse().ok();
    }
    Some(from_huge(&read_decimal(digits)?))
}

/// Reads the two halves of a long text side by side.
fn read_decimal(digits: &str) -> Option<UBig> {
    const BITS_OF_A_DIGIT: u64 = 3;
    if digits.len() < PARALLEL_DIGITS {
        return digits.parse().ok();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    // Multiplying by 10^k is multiplying by the shorter 5^k, and shifting.
    let k = low.len();
    let read_high = || Some((read_decimal(high)? * UBig::from(5u8).pow(k)) << k);
    let size = BITS_OF_A_DIGIT * digits.len() as u64;
    let (high, low) = both(size, read_high, || read_decimal(low));
    Some(high? + low?)
}
