//! Whole distributions that the number module does not have as a triangle's row.

use std::collections::VecDeque;

use num_bigint::{BigInt, BigUint};

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::value::Collection;

/// The permutations by their fixed points, from the most down, since d(m) = m d(m - 1) ± 1.
pub(super) fn rencontres(size: usize) -> Result<Vec<BigUint>> {
    budget::reserve(
        size as f64 * number::log10_factorial(size as f64) / 2.0,
        "the distribution of fixed points",
    )?;
    let (mut row, mut deranged) = (number::binomial_row(size)?, BigUint::from(1_u8));
    for (moved, count) in row.iter_mut().rev().enumerate().skip(1) {
        budget::poll()?;
        deranged = if moved % 2 == 0 {
            deranged * moved + 1_u8
        } else {
            deranged * moved - 1_u8
        };
        *count = number::multiply(count, &deranged);
    }
    Ok(row)
}

/// The coefficients of the q-multinomial: for each copy, times 1 - q^(items so far), over 1 - q^(its copies so far).
pub(super) fn inversions_with_copies(items: &Collection, size: usize) -> Result<Vec<BigUint>> {
    let (mut pairs, mut digits) = (
        (size as f64).powi(2) / 2.0,
        number::log10_factorial(size as f64),
    );
    for (letters, copies) in items.spans() {
        pairs -= (letters.end - letters.start) as f64 * (copies as f64).powi(2) / 2.0;
        digits -= (letters.end - letters.start) as f64 * number::log10_factorial(copies as f64);
    }
    budget::reserve(
        pairs * (40.0 + digits / 2.0),
        "the distribution of inversions",
    )?;
    let mut row = vec![BigInt::from(1)];
    let copies = items
        .spans()
        .flat_map(|(letters, copies)| letters.flat_map(move |_| 1..=copies as usize));
    for (so_far, copy) in (1..).zip(copies) {
        budget::poll()?;
        let length = row.len() + so_far - copy;
        row.resize(length, BigInt::ZERO);
        (so_far..length)
            .rev()
            .for_each(|at| row[at] = &row[at] - &row[at - so_far]);
        (copy..length).for_each(|at| row[at] = &row[at] + &row[at - copy]);
    }
    Ok(row.into_iter().map(|count| count.into_parts().1).collect())
}

/// The sum G(n) of the q-multinomials. For m letters, it is the sum over j from 1 of
/// -(-1)^j C(m, j) (1 - q^(n-1)) … (1 - q^(n-j+1)) G(n-j), which is worked from the inside out.
pub(super) fn inversions_of_words(letters: &BigUint, size: usize) -> Result<Vec<BigUint>> {
    let reach = usize::try_from(letters).map_or(size, |letters| letters.min(size));
    let bytes = 40.0 + size as f64 * letters.bits() as f64 / 8.0;
    budget::reserve(
        (reach + 1) as f64 * (size as f64).powi(2) / 2.0 * bytes,
        "the distribution of inversions",
    )?;
    let signed = |j: usize| {
        Ok(BigInt::from(number::binomial(letters, &j.into())?) * if j % 2 == 1 { 1 } else { -1 })
    };
    let factors: Vec<BigInt> = (1..=reach).map(signed).collect::<Result<_>>()?;
    let mut latest = VecDeque::from([vec![BigInt::from(1)]]);
    for n in 1..=size {
        let mut row = vec![BigInt::ZERO; n * (n - 1) / 2 + 1];
        for (back, (earlier, factor)) in latest.iter().zip(&factors).enumerate().rev() {
            budget::poll()?;
            // The row is still empty when this is 0.
            let power = n - 1 - back;
            (power..row.len())
                .rev()
                .for_each(|at| row[at] = &row[at] - &row[at - power]);
            row.iter_mut()
                .zip(earlier)
                .for_each(|(sum, count)| *sum += count * factor);
        }
        latest.push_front(row);
        latest.truncate(reach.max(1));
    }
    Ok(latest
        .into_iter()
        .take(1)
        .flatten()
        .map(|count| count.into_parts().1)
        .collect())
}
