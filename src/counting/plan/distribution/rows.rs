//! Whole distributions that the number module does not have as a triangle's row.

use num_bigint::{BigInt, BigUint};

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::value::Collection;

/// The permutations by their fixed points, from the most down, since d(m) = m d(m - 1) ± 1.
pub(super) fn rencontres(size: usize) -> Result<Vec<BigUint>> {
    budget::reserve(size as f64 * number::log10_factorial(size as f64) / 2.0, "the distribution of fixed points")?;
    let (mut row, mut deranged) = (number::binomial_row(size)?, BigUint::from(1_u8));
    for (moved, count) in row.iter_mut().rev().enumerate().skip(1) {
        budget::poll()?;
        deranged = if moved % 2 == 0 { deranged * moved + 1_u8 } else { deranged * moved - 1_u8 };
        *count = number::multiply(count, &deranged);
    }
    Ok(row)
}

/// The coefficients of the q-multinomial: for each copy, times 1 - q^(items so far), over 1 - q^(its copies so far).
pub(super) fn inversions_with_copies(items: &Collection) -> Result<Vec<BigUint>> {
    let mut row = vec![BigInt::from(1)];
    let copies = items.spans().flat_map(|(letters, copies)| letters.flat_map(move |_| 1..=copies as usize));
    for (so_far, copy) in (1..).zip(copies) {
        budget::poll()?;
        let length = row.len() + so_far - copy;
        row.resize(length, BigInt::ZERO);
        (so_far..length).rev().for_each(|at| row[at] = &row[at] - &row[at - so_far]);
        (copy..length).for_each(|at| row[at] = &row[at] + &row[at - copy]);
    }
    Ok(row.into_iter().map(|count| count.into_parts().1).collect())
}
