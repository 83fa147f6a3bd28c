//! Sums in which each term is a fraction of the one before, by binary splitting.
//!
//! Going term by term would cost a pass over a long number for each term. Instead the short ratios
//! of a whole stretch are combined in a product tree, and the long term is touched once for the
//! stretch.

use dashu_int::UBig;
use num_bigint::BigUint;
use num_traits::Zero;

use super::huge::{LEAF_BITS, bits, both, fold_tree, from_huge, to_huge};
use super::size::{check_digits, checked, log10};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// The sum of `terms` integers, from `first` on, where term s + 1 is term s times
/// `ratio(s).0 / ratio(s).1`.
pub(crate) fn ratio_sum(
    first: &BigUint,
    terms: u64,
    ratio: impl Fn(u64) -> (BigUint, BigUint) + Sync,
) -> Result<BigUint> {
    if terms == 0 || first.is_zero() {
        return Ok(BigUint::ZERO);
    }
    let steps = sized_steps(first, terms - 1, &ratio)?;
    let mut ratios = (0..steps).map(ratio).map(Ratio::of).peekable();
    let mut term = to_huge(first);
    let mut sum = term.clone();
    while ratios.peek().is_some() {
        // A stretch's fractions are kept about as long as the term, which bounds the memory and
        // saves the top levels.
        let stretch = Stretch::take(&mut ratios, bits(&term) + LEAF_BITS)?;
        let scaled = |factor: &UBig| &term * factor / &stretch.below;
        let (added, last) = both(
            bits(&term),
            || scaled(&stretch.sum),
            || scaled(&stretch.last),
        );
        sum += added;
        term = last;
    }
    checked(from_huge(&sum))
}

/// How many steps lead to terms other than 0. It refuses as soon as one term is too long.
fn sized_steps(
    first: &BigUint,
    steps: u64,
    ratio: &impl Fn(u64) -> (BigUint, BigUint),
) -> Result<u64> {
    let mut size = log10(first);
    for step in 0..steps {
        budget::poll()?;
        let (above, below) = ratio(step);
        if above.is_zero() {
            return Ok(step);
        }
        if below.is_zero() {
            return Err(Fault::undefined("division by zero"));
        }
        size += log10(&above) - log10(&below);
        if check_digits(size).is_err() {
            check_digits(size + further_growth(step + 1..steps, ratio))?;
        }
    }
    Ok(steps)
}

/// An estimate, from evenly spaced steps, of how many more digits the largest term has.
fn further_growth(steps: std::ops::Range<u64>, ratio: &impl Fn(u64) -> (BigUint, BigUint)) -> f64 {
    const SAMPLES: u64 = 4096;
    let length = steps.end - steps.start;
    let stride = length / SAMPLES + 1;
    let slopes = (0..length.div_ceil(stride))
        .map(|sample| ratio(steps.start + sample * stride))
        .map(|(above, below)| log10(&above) - log10(&below));
    slopes.take_while(|&slope| slope > 0.0).sum::<f64>() * stride as f64
}

/// A term over the one before it.
struct Ratio {
    above: UBig,
    below: UBig,
}

impl Ratio {
    fn of((above, below): (BigUint, BigUint)) -> Ratio {
        Ratio {
            above: to_huge(&above),
            below: to_huge(&below),
        }
    }
}

/// Consecutive terms, as multiples of the term before them: the last is `last / below`, and all add
/// up to `sum / below`.
struct Stretch {
    last: UBig,
    sum: UBig,
    below: UBig,
}

impl Stretch {
    const EMPTY: Stretch = Stretch {
        last: UBig::ONE,
        sum: UBig::ZERO,
        below: UBig::ONE,
    };

    /// The next ratios, until they hold `wanted` bits.
    fn take(ratios: &mut impl Iterator<Item = Ratio>, wanted: u64) -> Result<Stretch> {
        let mut taken = Vec::new();
        let mut size = 0;
        while size < wanted
            && let Some(ratio) = ratios.next()
        {
            budget::poll()?;
            size += bits(&ratio.above).max(bits(&ratio.below));
            taken.push(ratio);
        }
        let leaf = |ratios: &[Ratio]| ratios.iter().fold(Stretch::EMPTY, Stretch::step);
        fold_tree(&taken, size, &leaf, &Stretch::then)
    }

    /// This stretch, and one more term.
    fn step(self, Ratio { above, below }: &Ratio) -> Stretch {
        let last = self.last * above;
        Stretch {
            sum: self.sum * below + &last,
            last,
            below: self.below * below,
        }
    }

    /// This stretch and the next, whose terms are multiples of the last of this one.
    fn then(self, next: Stretch) -> Stretch {
        Stretch {
            sum: self.sum * &next.below + &self.last * next.sum,
            last: self.last * next.last,
            below: self.below * next.below,
        }
    }
}
