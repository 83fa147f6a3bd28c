//! The digits of a number in any base.

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::huge::{from_huge, to_huge};
use super::size::{log10, reserve_table};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// The digits of n, most significant first. 0 has the one digit 0.
///
/// A long number is cut in two by base^(2^i), for each i from the largest down. Each of those
/// levels costs about one division of the whole.
pub(crate) fn digits(n: &BigUint, base: &BigUint) -> Result<Vec<BigUint>> {
    if base.bits() < 2 {
        return Err(Fault::undefined("a base must be at least 2"));
    }
    if let Some(n) = n.to_u64()
        && let Some(base) = base.to_u64()
    {
        return Ok(digits_of_word(n, base));
    }
    reserve_table(log10(n) / log10(base), log10(base), "the list of digits")?;
    let n = to_huge(n);
    let mut squares = Vec::new();
    let mut square = to_huge(base);
    while square <= n {
        budget::poll()?;
        let next = square.sqr();
        squares.push(square);
        square = next;
    }
    let mut digits = Vec::new();
    push_digits(n, &squares, &mut digits)?;
    Ok(digits)
}

fn digits_of_word(mut n: u64, base: u64) -> Vec<BigUint> {
    let mut digits = Vec::new();
    while n >= base {
        digits.push((n % base).into());
        n /= base;
    }
    digits.push(n.into());
    digits.reverse();
    digits
}

/// Adds the digits of n, which is below the square of the last of base, base^2, base^4, …, but no
/// leading zeros.
fn push_digits(n: UBig, squares: &[UBig], digits: &mut Vec<BigUint>) -> Result<()> {
    budget::poll()?;
    let Some((square, smaller)) = squares.split_last() else {
        digits.push(from_huge(&n));
        return Ok(());
    };
    let (high, low) = n.div_rem(square);
    let is_leading_zeros = digits.is_empty() && high.is_zero();
    if !is_leading_zeros {
        push_digits(high, smaller, digits)?;
    }
    push_digits(low, smaller, digits)
}
