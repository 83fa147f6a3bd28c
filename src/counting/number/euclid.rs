//! The greatest common divisor, in less than quadratic time.
//!
//! The first steps of Euclid's algorithm depend only on the leading bits, so they are found on short numbers and
//! applied at once, as a matrix. Its determinant is ±1, so even a wrong guess keeps the divisor as it was.

use dashu_int::ops::{DivRem, Gcd};
use dashu_int::{IBig, UBig};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::huge::{bits, from_huge, to_huge};

/// Below this size the quadratic method of `dashu-int` is quicker.
const HALVING_BITS: u64 = 400_000;

/// Steps found on leading bits stop this far short of halving them, where the other bits would begin to matter.
const SPARE_BITS: u64 = 8;

pub(crate) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    match (a.to_u64(), b.to_u64()) {
        (Some(a), Some(b)) => num_integer::gcd(a, b).into(),
        (Some(1), _) | (_, Some(1)) => BigUint::one(),
        _ => {
            let (mut larger, mut smaller) = (to_huge(a.max(b)), to_huge(a.min(b)));
            while bits(&smaller) > HALVING_BITS {
                let remainder = larger % &smaller;
                let target = bits(&smaller) * 2 / 3;
                [larger, smaller] = reduce(smaller, remainder, target).map(|row| row.value);
            }
            from_huge(&larger.gcd(smaller))
        }
    }
}

/// A value, and the multiples of the two starting numbers that add up to it.
struct Row {
    value: UBig,
    multiples: [IBig; 2],
}

/// Runs Euclid's algorithm on a ≥ b until the smaller number has at most `target` bits. The larger comes first.
fn reduce(a: UBig, b: UBig, target: u64) -> [Row; 2] {
    if let (Ok(a), Ok(b)) = (i128::try_from(&a), i128::try_from(&b)) {
        return reduce_words(a, b, target);
    }
    let longest_guess = bits(&a).saturating_sub(target) + 4 * SPARE_BITS;
    let mut rows = [
        Row {
            value: a,
            multiples: [IBig::ONE, IBig::ZERO],
        },
        Row {
            value: b,
            multiples: [IBig::ZERO, IBig::ONE],
        },
    ];
    while bits(&rows[1].value) > target {
        let length = bits(&rows[0].value);
        let kept = (2 * (length - target + SPARE_BITS))
            .min(longest_guess)
            .min(length * 2 / 3);
        let [a, b] = rows
            .each_ref()
            .map(|row| &row.value >> (length - kept) as usize);
        let mut guess =
            reduce(a, b, kept / 2 + SPARE_BITS).map(|row| combine(&row.multiples, &rows));
        guess.sort_by(|a, b| b.value.cmp(&a.value));
        rows = if guess[0].value < rows[0].value {
            guess
        } else {
            divide_once(rows)
        };
    }
    rows
}

fn reduce_words(a: i128, b: i128, target: u64) -> [Row; 2] {
    let (mut larger, mut smaller) = ([a, 1, 0], [b, 0, 1]);
    while smaller[0] >> target.min(127) > 0 {
        let quotient = larger[0] / smaller[0];
        (larger, smaller) = (
            smaller,
            [0, 1, 2].map(|i| larger[i] - quotient * smaller[i]),
        );
    }
    [larger, smaller].map(|[value, x, y]| Row {
        value: value.unsigned_abs().into(),
        multiples: [x.into(), y.into()],
    })
}

fn combine([x, y]: &[IBig; 2], [a, b]: &[Row; 2]) -> Row {
    let (sign, value) = (x * &a.value + y * &b.value).into_parts();
    Row {
        value,
        multiples: [0, 1].map(|i| (x * &a.multiples[i] + y * &b.multiples[i]) * sign),
    }
}

fn divide_once([larger, smaller]: [Row; 2]) -> [Row; 2] {
    let (quotient, value) = larger.value.div_rem(&smaller.value);
    let multiples = [0, 1].map(|i| &larger.multiples[i] - &quotient * &smaller.multiples[i]);
    [smaller, Row { value, multiples }]
}
