//! The number of ways to write an integer as a sum.

use std::f64::consts::{LOG10_E, PI};
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::arithmetic::isqrt;
use super::size::{
    check_digits, checked, float, log10, log10_binomial, log10_factorial, reserve_table, to_length,
    word,
};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};

const TABLE: &str = "the table of partition numbers";

/// This many values of p(n) are remembered.
const SMALL: usize = 256;

/// The number p(n) of partitions of n, from a table if n is small and otherwise from a series.
pub(crate) fn partitions(n: &BigUint) -> Result<BigUint> {
    static REMEMBERED: OnceLock<Vec<BigUint>> = OnceLock::new();
    let remembered = REMEMBERED.get_or_init(small_table);
    if let Some(known) = n.to_usize().and_then(|n| remembered.get(n)) {
        return checked(known.clone());
    }
    check_digits(log10_partitions(n))?;
    checked(super::rademacher::partitions(word(n)?)?)
}

fn small_table() -> Vec<BigUint> {
    let mut table = vec![BigUint::one()];
    while table.len() < SMALL {
        table.push(next_partition_number(&table));
    }
    table
}

/// p(n) from all the earlier values, by Euler's pentagonal number theorem: it is the sum, over j
/// from 1, of p(n - j (3j ± 1) / 2), added for odd j and taken away for even j.
fn next_partition_number(earlier: &[BigUint]) -> BigUint {
    let n = earlier.len();
    let mut added = BigUint::ZERO;
    let mut taken = BigUint::ZERO;
    for j in 1_usize.. {
        let pentagonal = j * (3 * j - 1) / 2;
        if pentagonal > n {
            break;
        }
        let sum = if j.is_odd() { &mut added } else { &mut taken };
        *sum += &earlier[n - pentagonal];
        if pentagonal + j <= n {
            *sum += &earlier[n - pentagonal - j];
        }
    }
    added - taken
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
    // Taking 1 from each part and transposing leaves a partition of the rest into parts of at most
    // k.
    let rest = n - k;
    if *k >= rest {
        return partitions(&rest);
    }
    let log10_answer = log10_with_parts_up_to(k, &rest);
    check_digits(log10_answer)?;
    let largest = to_length(word(k)?, TABLE)?;
    // A table costs k passes over the total, and halving costs k passes over k^2 terms for each
    // bit.
    let terms = float(k) * float(k);
    if let Some(total) = rest.to_usize()
        && (total as f64) < terms * rest.bits() as f64
    {
        let mut table = no_parts(total, log10_answer)?;
        for part in 1..=largest {
            allow_part(&mut table, part)?;
        }
        return checked(table.swap_remove(total));
    }
    reserve_table(terms, log10_answer, TABLE)?;
    checked(by_halving(&rest, (1..=largest).collect())?)
}

/// A lower bound on the logarithm of the partitions of `total` with no part above `largest`.
/// Transposed, they include those with any smaller number of parts, each of which stands for at
/// most that number's factorial of compositions.
fn log10_with_parts_up_to(largest: &BigUint, total: &BigUint) -> f64 {
    let parts = isqrt(total).min(largest.clone());
    let compositions = log10_binomial(&(total + &parts - 1u8), float(&parts) - 1.0);
    compositions - log10_factorial(float(&parts))
}

/// The coefficient of x^total in 1 over the product of each (1 - x^part), by Bostan and Mori's
/// method, one bit of the total at a time.
///
/// Multiplying above and below by (1 + x^part) for each odd part leaves only even powers below.
/// Then only the powers above with the parity of the total matter, and every exponent can be
/// halved.
fn by_halving(total: &BigUint, mut parts: Vec<usize>) -> Result<BigUint> {
    let mut numerator = vec![BigUint::one()];
    for bit in 0..total.bits() {
        for part in &mut parts {
            budget::poll()?;
            if part.is_even() {
                *part /= 2;
                continue;
            }
            numerator.resize(numerator.len() + *part, BigUint::ZERO);
            for power in (*part..numerator.len()).rev() {
                add_earlier(&mut numerator, power, *part);
            }
        }
        let parity = usize::from(total.bit(bit));
        numerator = numerator.into_iter().skip(parity).step_by(2).collect();
    }
    // The part 1 is odd at every step, so the numerator always has a term of each parity.
    let constant = numerator.into_iter().next();
    constant.or_internal("halving leaves a constant term")
}

/// The partitions of n by their number of parts, in about n^2 / 2 additions.
pub(crate) fn partitions_row(n: usize) -> Result<Vec<BigUint>> {
    let log10_total = log10_partitions(&n.into());
    check_digits(log10_total - log10(&n.into()))?;
    let mut table = no_parts(n, log10_total)?;
    // Those with k parts match the partitions of n - k into parts of at most k. No later k needs
    // that entry, so the table shrinks.
    let mut row = vec![table.swap_remove(n)];
    for k in 1..=n {
        allow_part(&mut table, k)?;
        row.push(checked(table.swap_remove(n - k))?);
    }
    Ok(row)
}

/// The ways to make each total up to `last`, before any part is allowed.
fn no_parts(last: usize, log10_entry: f64) -> Result<Vec<BigUint>> {
    reserve_table(last as f64, log10_entry, TABLE)?;
    let mut table = vec![BigUint::ZERO; last + 1];
    table[0] = BigUint::one();
    Ok(table)
}

/// Updates the ways to make each total, now that `part` may be used any number of times.
pub(super) fn allow_part(table: &mut [BigUint], part: usize) -> Result<()> {
    for total in part..table.len() {
        budget::poll()?;
        add_earlier(table, total, part);
    }
    Ok(())
}

/// Adds to one entry the entry that is `distance` before it.
fn add_earlier(table: &mut [BigUint], place: usize, distance: usize) {
    let (earlier, later) = table.split_at_mut(place);
    later[0] += &earlier[place - distance];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agrees_with_the_pentagonal_recurrence() {
        let mut table = small_table();
        while table.len() < 3000 {
            table.push(next_partition_number(&table));
        }
        for n in (SMALL..table.len()).step_by(7) {
            assert_eq!(partitions(&n.into()).as_ref(), Ok(&table[n]), "{n}");
        }
    }
}
