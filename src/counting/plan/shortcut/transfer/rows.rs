//! What the transfers share: how they are asked, and the sums of a row of counts.

use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Member, Term};
use crate::counting::number::Modulo;
use crate::counting::value::Value;

/// A count that can be made modulo any number.
pub(super) trait Transfer: Sync {
    /// The count has no more binary digits than this.
    fn bits(&self) -> f64;

    /// Roughly the additions for one modulus.
    fn work(&self) -> f64;

    fn count(&self, modulo: Modulo) -> Result<u64>;
}

/// An error makes the route give up, since it may be that no member reaches it.
pub(super) fn passes<const N: usize>(test: &Term, entries: [&Value; N]) -> Result<bool> {
    budget::poll()?;
    let truth = test.evaluate(&Member::of(entries.into_iter().cloned()));
    truth
        .and_then(|truth| truth.as_bool())
        .map_err(|_| Fault::outgrown())
}

pub(super) fn bits_of_factorial(number: usize) -> f64 {
    (2..=number).map(|factor| (factor as f64).log2()).sum()
}

/// Puts in `sums` the sum of each beginning of a row, from the empty one to the whole.
pub(super) fn prefix_sums(row: &[u64], modulo: Modulo, sums: &mut Vec<u64>) {
    let mut sum = 0;
    sums.clear();
    sums.push(sum);
    sums.extend(row.iter().map(|count| {
        sum = modulo.plus(sum, *count);
        sum
    }));
}

/// The sum of a row.
pub(super) fn total(row: &[u64], modulo: Modulo) -> u64 {
    row.iter().fold(0, |sum, count| modulo.plus(sum, *count))
}
