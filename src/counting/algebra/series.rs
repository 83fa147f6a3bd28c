//! One coefficient of a generating function `numerator / ((1 - x^a)(1 - x^b)…)`, at any exponent
//! however large.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::polynomial::{Polynomial, into_count};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number;

/// Up to this exponent, a table of all the coefficients is quicker than halving.
const LARGEST_IN_TABLE: i128 = 1 << 14;

/// A numerator, on the way to the coefficient of x^wanted. It is sparse, since its exponents can be
/// far too large for a [`Polynomial`].
pub(crate) struct Series {
    /// In order of their exponents, none of which is above `wanted`.
    terms: Vec<Term>,
    wanted: i128,
}

#[derive(Clone)]
struct Term {
    exponent: i128,
    coefficient: BigInt,
}

impl Series {
    /// The numerator 1, for the coefficient of x^wanted.
    pub fn up_to(wanted: i128) -> Series {
        let mut terms = Vec::new();
        if wanted >= 0 {
            terms.push(Term {
                exponent: 0,
                coefficient: BigInt::from(1),
            });
        }
        Series { terms, wanted }
    }

    /// Multiplies by (1 - x^exponent)^times, by the binomial theorem: one merge for each of its
    /// terms that is low enough to matter.
    pub fn exclude(&mut self, exponent: i128, times: i128) -> Result<()> {
        let original = self.terms.clone();
        // This is (-1)^taken C(times, taken).
        let mut factor = BigInt::from(1);
        for taken in 1..=times.min(self.wanted / exponent) {
            factor = -factor * (times - taken + 1) / taken;
            let multiple = original.iter().map(|term| term.times(&factor));
            self.add_shifted(multiple, exponent * taken)?;
        }
        Ok(())
    }

    /// The wanted coefficient after dividing by (1 - x)^times. It costs one binomial coefficient
    /// for each term, since 1 / (1 - x)^times counts stars and bars.
    pub fn over_ones(self, times: i128) -> Result<BigUint> {
        let mut sum = BigInt::ZERO;
        for term in &self.terms {
            budget::poll()?;
            let ways = stars_and_bars(self.wanted - term.exponent, times)?;
            sum += &term.coefficient * BigInt::from(ways);
        }
        into_count(sum)
    }

    /// The wanted coefficient after dividing by 1 - x^part for each part.
    ///
    /// The exponent is halved until a table can reach it, so the cost grows with its logarithm.
    pub fn over(mut self, mut parts: Vec<i128>) -> Result<BigUint> {
        parts.retain(|part| *part <= self.wanted);
        if parts.iter().all(|part| *part == 1) {
            return self.over_ones(parts.len() as i128);
        }
        while self.wanted > LARGEST_IN_TABLE {
            self.halve(&mut parts)?;
        }
        self.over_by_table(&parts)
    }

    /// One step of Bostan and Mori's method, which halves the wanted exponent.
    ///
    /// Multiplying above and below by 1 + x^part for each odd part leaves only even powers below.
    /// Then only the terms above with the parity of `wanted` matter, and x^2 can be renamed x.
    fn halve(&mut self, parts: &mut [i128]) -> Result<()> {
        for part in parts {
            if *part % 2 == 0 {
                *part /= 2;
            } else {
                self.add_shifted(self.terms.clone().into_iter(), *part)?;
            }
        }
        let parity = self.wanted % 2;
        self.terms.retain(|term| term.exponent % 2 == parity);
        for term in &mut self.terms {
            term.exponent /= 2;
        }
        self.wanted /= 2;
        Ok(())
    }

    /// Works out every coefficient up to the wanted one, in one pass for each part.
    fn over_by_table(self, parts: &[i128]) -> Result<BigUint> {
        let wanted = usize::try_from(self.wanted).or_internal("a table's exponent is small")?;
        let mut numerator = vec![BigInt::ZERO; wanted + 1];
        for term in self.terms {
            numerator[term.exponent as usize] = term.coefficient;
        }
        let mut table = Polynomial::from(numerator);
        // A part too large for an index is past the end of the table, where it changes nothing.
        for part in parts.iter().filter_map(|part| usize::try_from(*part).ok()) {
            budget::poll()?;
            table.divide_by_one_minus_x_to(part)?;
        }
        into_count(table.coefficient(wanted))
    }

    /// Adds `terms` times x^shift, by merging the two ordered lists.
    fn add_shifted(&mut self, terms: impl Iterator<Item = Term>, shift: i128) -> Result<()> {
        budget::poll()?;
        let shifted = terms
            .map(|term| term.shifted(shift))
            .take_while(|term| term.exponent <= self.wanted);
        self.terms = std::mem::take(&mut self.terms)
            .into_iter()
            .merge_join_by(shifted, |a, b| a.exponent.cmp(&b.exponent))
            .map(|like_terms| like_terms.reduce(Term::plus))
            .filter(|term| !term.coefficient.is_zero())
            .collect();
        Ok(())
    }
}

impl Term {
    fn times(&self, factor: &BigInt) -> Term {
        Term {
            exponent: self.exponent,
            coefficient: &self.coefficient * factor,
        }
    }

    fn shifted(mut self, shift: i128) -> Term {
        self.exponent = self.exponent.saturating_add(shift);
        self
    }

    /// The sum with a term of the same exponent.
    fn plus(self, other: Term) -> Term {
        Term {
            exponent: self.exponent,
            coefficient: self.coefficient + other.coefficient,
        }
    }
}

/// The ways to cut a row of `stars` into so many shares, which may be empty.
fn stars_and_bars(stars: i128, shares: i128) -> Result<BigUint> {
    if shares == 0 {
        return Ok(u8::from(stars == 0).into());
    }
    let places = (stars + shares - 1).unsigned_abs();
    number::binomial(&places.into(), &stars.unsigned_abs().into())
}
