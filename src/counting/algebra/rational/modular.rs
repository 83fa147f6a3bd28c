//! Linear algebra over the rationals, done modulo primes.
//!
//! Most searches find nothing, and one prime shows that in machine words. Where there is an answer,
//! it is rebuilt from its images under more and more primes, and then checked exactly.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;

use super::ring::Univariate;
use crate::counting::algebra::attempt::{OrDecline, decline, require, spend};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{self, Number};

/// The product of two residues fits a word.
const PRIMES_BELOW: u64 = 1 << 31;
const MOST_PRIMES: usize = 1024;

/// So many products of residues take as long as one of exact numbers.
const RESIDUES_IN_A_STEP: usize = 32;

/// Multipliers that make a sum of the columns 0, for the shortest run of columns from the first
/// that has them. The last is 1. Declines if the columns are independent.
pub(crate) fn first_dependency(columns: &[Vec<Number>]) -> Result<Vec<Number>> {
    let rows = columns.first().map_or(0, Vec::len);
    dependency_with_weights(columns, &vec![Number::ONE; rows], columns.len())
}

/// The same among `count` columns: those given, then those with each row times its weight, then
/// times the square of its weight, and so on.
pub(crate) fn dependency_with_weights(
    columns: &[Vec<Number>],
    weights: &[Number],
    count: usize,
) -> Result<Vec<Number>> {
    let is_dependency = |multipliers: &[Number]| {
        weights.iter().enumerate().all(|(row, weight)| {
            let entries = || columns.iter().map(|column| &column[row]);
            let horner =
                |higher: Number, own: &[Number]| &(&higher * weight) + &dot(own, entries());
            multipliers
                .chunks(columns.len())
                .rfold(Number::ZERO, horner)
                .is_zero()
        })
    };
    let image = |field: Field| match field.weighted(columns, weights, count) {
        Some(columns) => field.first_dependency(columns).map(Some),
        None => Ok(None),
    };
    lift(image, is_dependency)
}

/// The multipliers that make `target` from the independent columns of `basis`.
pub(crate) fn combination(mut basis: Vec<Vec<Number>>, target: &[Number]) -> Result<Vec<Number>> {
    basis.push(target.iter().map(|entry| -entry).collect());
    let mut multipliers = first_dependency(&basis)?;
    require(multipliers.len() == basis.len())?;
    multipliers.pop();
    Ok(multipliers)
}

/// The least L, with a polynomial c of degree at most L and c(0) = 1, for which the sum of
/// c[i] a(n - i) is 0 for all n from L on. Declines if L would pass `longest`.
pub(crate) fn shortest_recurrence(terms: &[Number], longest: usize) -> Result<(usize, Univariate)> {
    let holds = |multipliers: &[Number]| {
        let mut windows = terms.windows(multipliers.len());
        windows.all(|window| dot(multipliers, window.iter().rev()).is_zero())
    };
    let multipliers = lift(|field| field.berlekamp_massey(terms, longest), holds)?;
    Ok((multipliers.len() - 1, Univariate::new(multipliers)))
}

fn dot<'a>(multipliers: &[Number], entries: impl Iterator<Item = &'a Number>) -> Number {
    let pairs = multipliers.iter().zip(entries);
    let pairs = pairs.filter(|(multiplier, _)| !multiplier.is_zero());
    pairs.fold(Number::ZERO, |sum, (a, b)| &sum + &(a * b))
}

/// The rational vector with the given images, by Chinese remaindering.
///
/// An image is `None` if the prime divides a denominator. The few primes that see a dependency too
/// soon give shorter images, so only the longest are kept.
fn lift(
    image: impl Fn(Field) -> Result<Option<Vec<u64>>>,
    is_right: impl Fn(&[Number]) -> bool,
) -> Result<Vec<Number>> {
    let mut field = Field(PRIMES_BELOW);
    let mut residues: Vec<BigInt> = Vec::new();
    let mut modulus = BigInt::from(1);
    for tried in 1..=MOST_PRIMES {
        field = field.next()?;
        let Some(image) = image(field)?.filter(|image| image.len() >= residues.len()) else {
            continue;
        };
        if image.len() > residues.len() {
            residues = vec![BigInt::ZERO; image.len()];
            modulus = 1.into();
        }
        let inverse = field.inverse(field.of_integer(&modulus));
        for (residue, wanted) in residues.iter_mut().zip(image) {
            let gap = field.minus(wanted, field.of_integer(residue));
            *residue += &modulus * field.times(gap, inverse);
        }
        modulus *= field.0;
        if tried.is_power_of_two()
            && let Some(vector) = fractions(&residues, &modulus)
            && is_right(&vector)
        {
            return Ok(vector);
        }
    }
    decline()
}

/// Wang's rational reconstruction: for each residue, the fraction with short parts that has it.
fn fractions(residues: &[BigInt], modulus: &BigInt) -> Option<Vec<Number>> {
    let bound = BigInt::sqrt(&(modulus >> 8));
    let fraction = |residue: &BigInt| {
        let mut remainders = [modulus.clone(), residue.clone()];
        let mut factors = [BigInt::ZERO, BigInt::from(1)];
        while remainders[1] > bound {
            let quotient = &remainders[0] / &remainders[1];
            for pair in [&mut remainders, &mut factors] {
                pair[0] = &pair[0] - &quotient * &pair[1];
                pair.swap(0, 1);
            }
        }
        if factors[1].magnitude() > bound.magnitude() {
            return None;
        }
        Some(BigRational::new(remainders[1].clone(), factors[1].clone()).into())
    };
    residues.iter().map(fraction).collect()
}

/// The integers modulo a prime.
#[derive(Clone, Copy)]
struct Field(u64);

impl Field {
    fn next(self) -> Result<Field> {
        let mut candidate = self.0 - 1;
        while !number::is_prime(&candidate.into())? {
            candidate -= 1;
        }
        Ok(Field(candidate))
    }

    fn times(self, a: u64, b: u64) -> u64 {
        a * b % self.0
    }

    fn minus(self, a: u64, b: u64) -> u64 {
        (a + self.0 - b) % self.0
    }

    fn inverse(self, a: u64) -> u64 {
        let prime = self.0 as i64;
        (a as i64).extended_gcd(&prime).x.rem_euclid(prime) as u64
    }

    fn of_integer(self, integer: &BigInt) -> u64 {
        integer.mod_floor(&self.0.into()).iter_u64_digits().sum()
    }

    fn of_each(self, numbers: &[Number]) -> Option<Vec<u64>> {
        let residue = |number: &Number| match number {
            Number::Small(small) => Some(small.rem_euclid(self.0 as i64) as u64),
            Number::Big(big) => Some(self.of_integer(big)),
            Number::Ratio(ratio) => match self.of_integer(ratio.denom()) {
                0 => None,
                below => Some(self.times(self.of_integer(ratio.numer()), self.inverse(below))),
            },
        };
        numbers.iter().map(residue).collect()
    }

    fn subtract_multiple(self, targets: &mut [u64], sources: &[u64], factor: u64) {
        let negated = self.0 - factor;
        for (target, source) in targets.iter_mut().zip(sources) {
            *target = (*target + source * negated) % self.0;
        }
    }

    fn weighted(
        self,
        given: &[Vec<Number>],
        weights: &[Number],
        count: usize,
    ) -> Option<Vec<Vec<u64>>> {
        let weights = self.of_each(weights)?;
        let columns = given.iter().take(count).map(|column| self.of_each(column));
        let mut columns: Vec<Vec<u64>> = columns.collect::<Option<_>>()?;
        for lower in 0..count - columns.len() {
            let pairs = columns.get(lower)?.iter().zip(&weights);
            columns.push(
                pairs
                    .map(|(entry, weight)| self.times(*entry, *weight))
                    .collect(),
            );
        }
        Some(columns)
    }

    /// Gaussian elimination, a column at a time. Below each column are its multipliers.
    fn first_dependency(self, columns: Vec<Vec<u64>>) -> Result<Vec<u64>> {
        let mut reduced: Vec<(usize, Vec<u64>)> = Vec::new();
        for (place, mut vector) in columns.into_iter().enumerate() {
            let rows = vector.len();
            vector.resize(rows + place, 0);
            vector.push(1);
            spend(place * vector.len() / RESIDUES_IN_A_STEP, &Number::ONE)?;
            for (pivot, earlier) in &reduced {
                let factor = vector[*pivot];
                self.subtract_multiple(&mut vector, earlier, factor);
            }
            let Some(pivot) = vector[..rows].iter().position(|entry| *entry != 0) else {
                return Ok(vector.split_off(rows));
            };
            let inverse = self.inverse(vector[pivot]);
            let scaled = vector.iter().map(|entry| self.times(*entry, inverse));
            reduced.push((pivot, scaled.collect()));
        }
        decline()
    }

    /// The algorithm of Berlekamp and Massey. Where the recurrence so far fails, it is mended with
    /// a multiple of the one that failed when the length last grew. The cost is terms times length.
    fn berlekamp_massey(self, terms: &[Number], longest: usize) -> Result<Option<Vec<u64>>> {
        let Some(terms) = self.of_each(terms) else {
            return Ok(None);
        };
        let mut current = vec![1];
        let mut earlier = vec![1];
        let mut earlier_error = 1;
        let mut gap = 0;
        for n in 0..terms.len() {
            budget::poll()?;
            gap += 1;
            let pairs = current.iter().zip(terms[..=n].iter().rev());
            let error = pairs.fold(0, |sum, (a, b)| (sum + a * b) % self.0);
            if error == 0 {
                continue;
            }
            let length = current.len() - 1;
            let failed = current.clone();
            if 2 * length <= n {
                require(n + 1 - length <= longest)?;
                current.resize(n + 2 - length, 0);
            }
            let factor = self.times(error, self.inverse(earlier_error));
            self.subtract_multiple(current.get_mut(gap..).or_decline()?, &earlier, factor);
            if 2 * length <= n {
                earlier = failed;
                earlier_error = error;
                gap = 0;
            }
        }
        Ok(Some(current))
    }
}
