//! The counts of some values of a statistic, modulo a number. The values ascend.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{self, Binomials, Modulo};

/// The permutations with so many fixed points: choose those, and derange the rest.
pub(super) fn rencontres_modulo(size: usize, values: &[usize], modulo: Modulo) -> Result<Vec<u64>> {
    let binomials = Binomials::up_to(size, modulo)?;
    let deranged = modulo.derangements(size)?;
    let count = |fixed: &usize| modulo.times(binomials.of(size, *fixed), deranged[size - fixed]);
    Ok(values.iter().map(count).collect())
}

/// The words that have so many entries of a kind, given how many items are of it and how many are
/// not. The values may come in any order.
pub(super) fn binomial_modulo(
    size: usize,
    items: [&BigUint; 2],
    values: &[usize],
    modulo: Modulo,
) -> Result<Vec<u64>> {
    let binomials = Binomials::up_to(size, modulo)?;
    let [of_kind, others] = items.map(|items| modulo.of(items));
    let count = |taken: &usize| {
        budget::poll()?;
        let of_kind = modulo.power(of_kind, *taken);
        let fillings = modulo.times(of_kind, modulo.power(others, size - taken));
        Ok(modulo.times(binomials.of(size, *taken), fillings))
    };
    values.iter().map(count).collect()
}

/// The permutations with so many inversions.
pub(super) fn mahonian_modulo(size: usize, values: &[usize], modulo: Modulo) -> Result<Vec<u64>> {
    let row = modulo.mahonian_row(size, values.last().map_or(0, |most| *most))?;
    Ok(values.iter().map(|inversions| row[*inversions]).collect())
}

/// The functions from `size` things that use so many of the targets: choose those, and map onto
/// them.
pub(super) fn images_modulo(
    size: usize,
    targets: &BigUint,
    used: &[usize],
    modulo: Modulo,
) -> Result<Vec<u64>> {
    let possible = used
        .iter()
        .copied()
        .filter(|used| *used <= size)
        .collect_vec();
    let mut surjections = modulo.surjections(size, &possible)?.into_iter();
    let mut counts = vec![0; used.len()];
    for (count, used) in counts.iter_mut().zip(used) {
        if *used <= size
            && let Some(onto) = surjections.next()
        {
            let images = number::binomial(targets, &(*used).into())?;
            *count = modulo.times(modulo.of(&images), onto);
        }
    }
    Ok(counts)
}
