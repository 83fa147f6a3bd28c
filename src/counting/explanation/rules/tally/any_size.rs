//! Tests of counts on subsets of several sizes.
//!
//! A mix says how many objects are taken from each class. If the mixes that pass are all the
//! combinations of some counts for each class, the classes are independent and the product rule
//! applies. Otherwise the mixes are listed.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::classes::{Class, Tally};
use super::table::table_of_mixes;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{Formula, binomial, number, power, series};
use crate::counting::explanation::wording::Wording;

const MOST_SIZES: usize = 200;

/// Counts the subsets with one of these sizes that pass.
pub(super) fn derive(tally: &Tally, sizes: RangeInclusive<i128>) -> Option<Derivation> {
    let are_too_many = sizes.clone().nth(MOST_SIZES).is_some();
    if tally.draw.repeats || are_too_many {
        return None;
    }
    let mut mixes = Vec::new();
    for size in sizes {
        mixes.extend(tally.passing_mixes(size)?);
    }
    if mixes.is_empty() {
        return None;
    }
    let Some(counts) = independent_counts(&mixes, tally.classes.len()) else {
        return table_of_mixes(tally, &mixes);
    };
    let classes = tally.classes.iter().zip(&counts);
    let factors = classes.map(|(class, counts)| taking(tally.wording, class, counts));
    Some(Derivation::multiplying(factors))
}

/// The ascending counts that each class has in these mixes, if every combination of them is a mix.
fn independent_counts(mixes: &[Vec<i128>], classes: usize) -> Option<Vec<Vec<i128>>> {
    let mut counts = Vec::new();
    let mut combinations: usize = 1;
    for class in 0..classes {
        let of_class = mixes
            .iter()
            .map(|mix| mix[class])
            .sorted()
            .dedup()
            .collect_vec();
        combinations = combinations.checked_mul(of_class.len())?;
        counts.push(of_class);
    }
    (combinations == mixes.len()).then_some(counts)
}

/// The ways to take one of these counts of objects from a class, and the sentence for that.
fn taking(wording: &Wording, class: &Class, counts: &[i128]) -> (String, Formula) {
    let stock = class.stock();
    let source = class.with_stock();
    match counts {
        [0] => (format!("Leave out {source}"), number(1)),
        [1] if stock == 1 => (format!("Start with {}", class.name), number(1)),
        _ if counts.iter().copied().eq(0..=stock) => (
            format!("Each of {source} is either in or out"),
            power(2, stock),
        ),
        _ if counts.iter().copied().eq(1..=stock) => (
            format!("Choose a non-empty subset of {source}"),
            power(2, stock) - 1,
        ),
        _ => {
            let ways = series(&wording.unused_name("k"), counts, |taken| {
                binomial(stock, taken)
            });
            (format!("Choose {} of {source}", choice_of(counts)), ways)
        }
    }
}
