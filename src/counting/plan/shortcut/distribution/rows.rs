//! Whole distributions that the number module does not have as a triangle's row.

use std::collections::VecDeque;

use num_bigint::{BigInt, BigUint};

use crate::counting::algebra::{Multinomial, Polynomial};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{self, log10_factorial};
use crate::counting::value::Collection;

/// What a big integer takes before its digits.
const BYTES_FOR_A_NUMBER: f64 = 40.0;
const INVERSIONS: &str = "the distribution of inversions";

/// The permutations by their fixed points. Those that move m items are C(n, m) d(m), and the
/// derangements d(m) = m d(m - 1) ± 1 take one step each.
pub(super) fn rencontres(size: usize) -> Result<Vec<BigUint>> {
    let bytes = size as f64 * log10_factorial(size as f64) / 2.0;
    budget::reserve(bytes, "the distribution of fixed points")?;
    let mut row = number::binomial_row(size)?;
    let mut deranged = BigUint::from(1_u8);
    for (moved, count) in row.iter_mut().rev().enumerate().skip(1) {
        budget::poll()?;
        deranged *= moved;
        deranged = if moved % 2 == 0 {
            deranged + 1_u8
        } else {
            deranged - 1_u8
        };
        *count = number::multiply(count, &deranged);
    }
    Ok(row)
}

/// The orders of a collection by their inversions.
pub(super) fn inversions_with_copies(items: &Collection, size: usize) -> Result<Vec<BigUint>> {
    let mut pairs = (size as f64).powi(2) / 2.0;
    let mut digits = log10_factorial(size as f64);
    for (letters, copies) in items.spans() {
        let letters = (letters.end - letters.start) as f64;
        pairs -= letters * (copies as f64).powi(2) / 2.0;
        digits -= letters * log10_factorial(copies as f64);
    }
    budget::reserve(pairs * (BYTES_FOR_A_NUMBER + digits / 2.0), INVERSIONS)?;
    // No item has more copies than `size`.
    let copies = (0..items.letters()).map(|letter| items.copies(letter) as usize);
    let mut multinomial = Multinomial::default();
    multinomial.move_to(&copies.collect::<Vec<_>>())?;
    Ok(multinomial.into_row())
}

/// The words by their inversions: the sum G(n) of the q-multinomials. For m letters, it is the sum
/// over j from 1 of -(-1)^j C(m, j) (1 - q^(n-1)) … (1 - q^(n-j+1)) G(n-j), which is worked by
/// Horner's rule. That is about m n^3 additions in all.
pub(super) fn inversions_of_words(letters: &BigUint, size: usize) -> Result<Vec<BigUint>> {
    let order = usize::try_from(letters).map_or(size, |letters| letters.min(size));
    let bytes = BYTES_FOR_A_NUMBER + size as f64 * letters.bits() as f64 / 8.0;
    let numbers = (order as f64 + 1.0) * (size as f64).powi(2) / 2.0;
    budget::reserve(numbers * bytes, INVERSIONS)?;
    let mut factors = Vec::new();
    for j in 1..=order {
        let factor = BigInt::from(number::binomial(letters, &j.into())?);
        factors.push(if j % 2 == 1 { factor } else { -factor });
    }
    // G(n - 1), G(n - 2), and so on.
    let mut latest = VecDeque::from([Polynomial::<BigInt>::one()]);
    for n in 1..=size {
        let mut row = Polynomial::zero();
        row.resize(n * (n - 1) / 2 + 1);
        for (back, (earlier, factor)) in latest.iter().zip(&factors).enumerate().rev() {
            budget::poll()?;
            let power = n - 1 - back;
            if power > 0 {
                row.multiply_by_one_minus_x_to(power)?;
            }
            row.add_multiple(earlier, factor);
        }
        latest.push_front(row);
        latest.truncate(order.max(1));
    }
    latest
        .pop_front()
        .or_internal("the latest row is kept")?
        .into_counts()
}

/// The ways to roll each total with n dice whose f faces count from 0.
///
/// They are the coefficients of P = ((1 - x^f) / (1 - x))^n. Its logarithmic derivative is rational,
/// so each follows from three earlier ones, by small products.
pub(super) fn totals_of_dice(dice: usize, faces: usize) -> Result<Vec<BigUint>> {
    let largest = dice * (faces - 1);
    let mut ways = vec![BigUint::from(1_u8)];
    for total in 0..largest {
        budget::poll()?;
        let mut next = &ways[total] * (dice + total);
        if let Some(earlier) = total.checked_sub(faces) {
            next += &ways[earlier] * (largest - earlier);
        }
        if let Some(earlier) = (total + 1).checked_sub(faces) {
            next -= &ways[earlier] * (dice * faces - earlier);
        }
        ways.push(next / (total + 1));
    }
    Ok(ways)
}

/// The words by their longest run, where there is some letter and some entry.
///
/// With m letters, those with no run above k have the generating function
/// (1 - x^(k + 1)) / (1 - m x + (m - 1) x^(k + 1)). That is n steps for each k.
pub(super) fn longest_runs(letters: &BigUint, size: usize) -> Result<Vec<BigUint>> {
    let others = letters - 1_u8;
    let mut row = vec![BigUint::ZERO];
    let mut shorter = BigUint::ZERO;
    let mut words = vec![BigUint::from(1_u8); size + 1];
    for longest in 1..=size {
        // No run is too long in the words of earlier lengths, as the last round left them.
        words[longest] = &words[longest - 1] * letters;
        for length in longest + 1..=size {
            budget::poll()?;
            let too_long = match length - longest - 1 {
                0 => letters.clone(),
                before => &words[before] * &others,
            };
            words[length] = &words[length - 1] * letters - too_long;
        }
        row.push(&words[size] - &shorter);
        shorter = words[size].clone();
    }
    Ok(row)
}
