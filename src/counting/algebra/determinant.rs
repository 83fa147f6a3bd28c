//! The determinant of a matrix of integers.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::counting::budget;
use crate::counting::fault::Result;

/// The determinant of a square matrix, by Bareiss's elimination. Every entry on the way is a minor,
/// so each division is exact. It takes about n^3 / 3 steps.
pub(crate) fn determinant(mut rows: Vec<Vec<BigInt>>) -> Result<BigInt> {
    let mut is_negated = false;
    let mut last_pivot = BigInt::from(1);
    for column in (0..rows.len()).rev() {
        let Some(chosen) = rows.iter().rposition(|row| !row[column].is_zero()) else {
            return Ok(BigInt::ZERO);
        };
        is_negated ^= chosen != column;
        let mut pivot_row = rows.swap_remove(chosen);
        let pivot = pivot_row.swap_remove(column);
        for row in &mut rows {
            let factor = row.swap_remove(column);
            for (entry, above) in row.iter_mut().zip(&pivot_row) {
                budget::poll()?;
                *entry = (&*entry * &pivot - &factor * above) / &last_pivot;
            }
        }
        last_pivot = pivot;
    }
    Ok(if is_negated { -last_pivot } else { last_pivot })
}
