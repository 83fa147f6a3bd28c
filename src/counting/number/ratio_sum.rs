//! Sums in which each term is a fraction of the one before, by binary splitting.

use dashu_int::UBig;
use num_bigint::BigUint;
use num_traits::Zero;

use super::huge::{bits, both, fold_tree, from_huge, to_huge};
use super::size::{check_digits, checked, log10};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// The sum of `terms` integers, from `first` on, where term s + 1 is term s times `ratio(s).0 / ratio(s).1`.
pub(crate) fn ratio_sum(
    first: &BigUint,
    terms: u64,
    ratio: impl Fn(u64) -> (BigUint, BigUint) + Sync,
) -> Result<BigUint> {
    if terms == 0 || first.is_zero() {
        return Ok(BigUint::ZERO);
    }
    let steps = sized_steps(first, terms - 1, &ratio)?;
    let mut ratios = (0..steps)
        .map(ratio)
        .map(|(above, below)| (to_huge(&above), to_huge(&below)))
        .peekable();
    let mut term = to_huge(first);
    let mut sum = term.clone();
    while ratios.peek().is_some() {
        // A stretch's fractions are kept about as long as the term, which bounds the memory and saves the top levels.
        let stretch = Stretch::take(&mut ratios, bits(&term) + 1024)?;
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
    let stride = (steps.end - steps.start) / 4096 + 1;
    let slopes = steps
        .step_by(stride as usize)
        .map(ratio)
        .map(|(above, below)| log10(&above) - log10(&below));
    slopes.take_while(|&slope| slope > 0.0).sum::<f64>() * stride as f64
}

/// Consecutive terms, as multiples of the term before them: the last is `last / below`, and all add up to `sum / below`.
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
    fn take(ratios: &mut impl Iterator<Item = (UBig, UBig)>, wanted: u64) -> Result<Stretch> {
        let (mut taken, mut size) = (Vec::new(), 0);
        while size < wanted
            && let Some((above, below)) = ratios.next()
        {
            budget::poll()?;
            size += bits(&above).max(bits(&below));
            taken.push((above, below));
        }
        let leaf = |ratios: &[(UBig, UBig)]| ratios.iter().fold(Stretch::EMPTY, Stretch::step);
        fold_tree(&taken, size, &leaf, &Stretch::then)
    }

    fn step(self, (above, below): &(UBig, UBig)) -> Stretch {
        let last = self.last * above;
        Stretch {
            sum: self.sum * below + &last,
            last,
            below: self.below * below,
        }
    }

    fn then(self, next: Stretch) -> Stretch {
        Stretch {
            sum: self.sum * &next.below + &self.last * next.sum,
            last: self.last * next.last,
            below: self.below * next.below,
        }
    }
}
