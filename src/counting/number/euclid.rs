//! The greatest common divisor, in less than quadratic time: the half-gcd method.
//!
//! The first steps of Euclid's algorithm depend only on the leading bits, so they are found on
//! short numbers and applied at once, as a matrix. Its determinant is ±1, so even a wrong guess
//! keeps the divisor as it was. The cost is that of a multiplication, times the logarithm of the
//! length.

use dashu_int::ops::{DivRem, Gcd};
use dashu_int::{IBig, UBig};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::huge::{bits, from_huge, to_huge};

/// Below this size the quadratic method of `dashu-int` is quicker.
const HALVING_BITS: u64 = 400_000;

/// Steps found on leading bits stop this far short of halving them, where the other bits would
/// begin to matter.
const SPARE_BITS: u64 = 8;

pub(crate) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    match (a.to_u64(), b.to_u64()) {
        (Some(a), Some(b)) => num_integer::gcd(a, b).into(),
        (Some(1), _) | (_, Some(1)) => BigUint::one(),
        _ => from_huge(&huge_gcd(to_huge(a.max(b)), to_huge(a.min(b)))),
    }
}

/// Takes a third off the length at a time, while the numbers are long.
fn huge_gcd(mut larger: UBig, mut smaller: UBig) -> UBig {
    while bits(&smaller) > HALVING_BITS {
        let remainder = larger % &smaller;
        let target = bits(&smaller) * 2 / 3;
        let rows = reduce(smaller, remainder, target);
        larger = rows.larger.value;
        smaller = rows.smaller.value;
    }
    larger.gcd(smaller)
}

/// A value that is `of_a * a + of_b * b`, for the two numbers that a reduction started with.
struct Row<Value = UBig, Multiple = IBig> {
    value: Value,
    of_a: Multiple,
    of_b: Multiple,
}

/// The two latest remainders of Euclid's algorithm.
struct Rows {
    larger: Row,
    smaller: Row,
}

impl<Value, Multiple: From<i8>> Row<Value, Multiple> {
    fn new(value: Value, of_a: i8, of_b: i8) -> Self {
        Row {
            value,
            of_a: of_a.into(),
            of_b: of_b.into(),
        }
    }
}

/// Runs Euclid's algorithm on a ≥ b until the smaller number has at most `target` bits.
fn reduce(a: UBig, b: UBig, target: u64) -> Rows {
    if let Ok(a) = i128::try_from(&a)
        && let Ok(b) = i128::try_from(&b)
    {
        return reduce_words(a, b, target);
    }
    let longest_guess = bits(&a).saturating_sub(target) + 4 * SPARE_BITS;
    let mut rows = Rows {
        larger: Row::new(a, 1, 0),
        smaller: Row::new(b, 0, 1),
    };
    while bits(&rows.smaller.value) > target {
        let length = bits(&rows.larger.value);
        // The steps that take off some bits depend on twice as many leading bits.
        let needed = 2 * (length - target + SPARE_BITS);
        let guess = rows.guess_from_leading_bits(needed.min(longest_guess).min(length * 2 / 3));
        rows = if guess.larger.value < rows.larger.value {
            guess
        } else {
            rows.divide_once()
        };
    }
    rows
}

/// The same, in machine words.
fn reduce_words(a: i128, b: i128, target: u64) -> Rows {
    let mut larger: Row<i128, i128> = Row::new(a, 1, 0);
    let mut smaller: Row<i128, i128> = Row::new(b, 0, 1);
    while smaller.value >> target.min(127) > 0 {
        let quotient = larger.value / smaller.value;
        larger.value -= quotient * smaller.value;
        larger.of_a -= quotient * smaller.of_a;
        larger.of_b -= quotient * smaller.of_b;
        std::mem::swap(&mut larger, &mut smaller);
    }
    Rows {
        larger: widen(larger),
        smaller: widen(smaller),
    }
}

fn widen(row: Row<i128, i128>) -> Row {
    Row {
        value: row.value.unsigned_abs().into(),
        of_a: row.of_a.into(),
        of_b: row.of_b.into(),
    }
}

impl Rows {
    /// Finds the steps that halve so many leading bits, and takes them on the whole numbers.
    fn guess_from_leading_bits(&self, kept: u64) -> Rows {
        let dropped = (bits(&self.larger.value) - kept) as usize;
        let a = &self.larger.value >> dropped;
        let b = &self.smaller.value >> dropped;
        let steps = reduce(a, b, kept / 2 + SPARE_BITS);
        let mut larger = self.combine(&steps.larger);
        let mut smaller = self.combine(&steps.smaller);
        if larger.value < smaller.value {
            std::mem::swap(&mut larger, &mut smaller);
        }
        Rows { larger, smaller }
    }

    /// The sum of the multiples of these two rows that `recipe` names, negated if it is negative.
    fn combine(&self, recipe: &Row) -> Row {
        let Rows { larger, smaller } = self;
        let x = &recipe.of_a;
        let y = &recipe.of_b;
        let (sign, value) = (x * &larger.value + y * &smaller.value).into_parts();
        Row {
            value,
            of_a: (x * &larger.of_a + y * &smaller.of_a) * sign,
            of_b: (x * &larger.of_b + y * &smaller.of_b) * sign,
        }
    }

    /// One plain step of Euclid's algorithm.
    fn divide_once(self) -> Rows {
        let Rows { larger, smaller } = self;
        let (quotient, value) = larger.value.div_rem(&smaller.value);
        let remainder = Row {
            value,
            of_a: larger.of_a - &quotient * &smaller.of_a,
            of_b: larger.of_b - &quotient * &smaller.of_b,
        };
        Rows {
            larger: smaller,
            smaller: remainder,
        }
    }
}
