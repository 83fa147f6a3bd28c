//! The number of ways to write an integer as a sum.

use std::f64::consts::{LOG10_E, PI};
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::arithmetic::isqrt;
use super::size::{
    check_digits, checked, float, log10, log10_binomial, log10_factorial, reserve_table, word,
};
use crate::counting::budget;
use crate::counting::fault::Result;

const TABLE: &str = "the table of partition numbers";

/// This many values of p(n) are remembered.
const SMALL: usize = 256;

pub(crate) fn partitions(n: &BigUint) -> Result<BigUint> {
    static REMEMBERED: OnceLock<Vec<BigUint>> = OnceLock::new();
    let mut table = &REMEMBERED
        .get_or_init(|| (1..SMALL).fold(vec![BigUint::one()], |table, _| extended(table)))[..];
    let longer;
    if *n >= SMALL.into() {
        check_digits(log10_partitions(n))?;
        reserve_table(float(n), log10_partitions(n) * 2.0 / 3.0, TABLE)?;
        longer = (SMALL as u64..=word(n)?).try_fold(table.to_vec(), |table, _| {
            budget::poll().map(|()| extended(table))
        })?;
        table = &longer;
    }
    checked(table[word(n)? as usize].clone())
}

/// Adds the next value of p(n), by Euler's pentagonal number theorem.
fn extended(mut table: Vec<BigUint>) -> Vec<BigUint> {
    let n = table.len();
    let mut by_parity = [BigUint::ZERO, BigUint::ZERO];
    let pentagonals =
        (1..).flat_map(|j: usize| [(j, j * (3 * j - 1) / 2), (j, j * (3 * j + 1) / 2)]);
    for (j, pentagonal) in pentagonals.take_while(|&(_, pentagonal)| pentagonal <= n) {
        by_parity[j % 2] += &table[n - pentagonal];
    }
    let [even, odd] = by_parity;
    table.push(odd - even);
    table
}

/// Hardy and Ramanujan's estimate, lowered a little to make it a bound.
fn log10_partitions(n: &BigUint) -> f64 {
    (PI * (float(n) * 2.0 / 3.0).sqrt() * LOG10_E - log10(n) - 1.2).max(0.0)
}

/// The partitions of n into exactly k parts.
pub(crate) fn partitions_into(n: &BigUint, k: &BigUint) -> Result<BigUint> {
    if k > n || k.is_zero() {
        return Ok(u8::from(k == n).into());
    }
    // Taking 1 from each part and transposing leaves a partition of the rest into parts of at most k.
    let rest = n - k;
    if *k >= rest {
        return partitions(&rest);
    }
    let few = isqrt(&rest).min(k.clone());
    let size =
        log10_binomial(&(&rest + &few - 1u8), float(&few) - 1.0) - log10_factorial(float(&few));
    check_digits(size)?;
    let (k, degree) = (word(k)? as usize, float(k) * float(k));
    match rest
        .to_usize()
        .filter(|&total| (total as f64) < degree * rest.bits() as f64)
    {
        Some(total) => {
            let mut table = no_parts(total, size)?;
            (1..=k).try_for_each(|part| allow_part(&mut table, part))?;
            checked(table.pop().unwrap_or_default())
        }
        None => {
            reserve_table(degree, size, TABLE)?;
            checked(by_halving(&rest, (1..=k).collect())?)
        }
    }
}

/// The coefficient of x^total in 1 over the product of each (1 - x^part), one bit of the total at a time.
///
/// Multiplying above and below by (1 + x^part) for each odd part leaves only even powers below. Then only the powers
/// above with the parity of the total matter, and every exponent can be halved.
fn by_halving(total: &BigUint, mut parts: Vec<usize>) -> Result<BigUint> {
    let mut above = vec![BigUint::one()];
    for bit in 0..total.bits() {
        for part in &mut parts {
            budget::poll()?;
            if part.is_even() {
                *part /= 2;
                continue;
            }
            above.resize(above.len() + *part, BigUint::ZERO);
            (*part..above.len())
                .rev()
                .for_each(|power| add_earlier(&mut above, power, *part));
        }
        above = above
            .into_iter()
            .skip(total.bit(bit).into())
            .step_by(2)
            .collect();
    }
    Ok(above.into_iter().next().unwrap_or_default())
}

/// The partitions of n by their number of parts.
pub(crate) fn partitions_row(n: usize) -> Result<Vec<BigUint>> {
    let size = log10_partitions(&n.into());
    check_digits(size - log10(&n.into()))?;
    let mut table = no_parts(n, size)?;
    let mut row = Vec::from_iter(table.pop());
    for k in 1..=n {
        allow_part(&mut table, k)?;
        row.push(checked(table.pop().unwrap_or_default())?);
    }
    Ok(row)
}

/// The ways to make each total up to `last`, before any part is allowed.
fn no_parts(last: usize, log10_entry: f64) -> Result<Vec<BigUint>> {
    reserve_table(last as f64, log10_entry, TABLE)?;
    Ok((0..=last)
        .map(|total| u8::from(total == 0).into())
        .collect())
}

/// Updates the ways to make each total, now that `part` may be used any number of times.
pub(super) fn allow_part(table: &mut [BigUint], part: usize) -> Result<()> {
    (part..table.len())
        .try_for_each(|total| budget::poll().map(|()| add_earlier(table, total, part)))
}

fn add_earlier(table: &mut [BigUint], place: usize, distance: usize) {
    let (before, from) = table.split_at_mut(place);
    from[0] += &before[place - distance];
}
