//! One coefficient of a generating function `numerator / ((1 - x^a)(1 - x^b)…)`, at any exponent however large.

use itertools::{EitherOrBoth, Itertools};
use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::budget;
use super::fault::Result;
use super::number;

/// The terms of a numerator up to the exponent that is wanted, in order of their exponents.
pub(crate) struct Series {
    terms: Vec<(i128, BigInt)>,
    wanted: i128,
}

impl Series {
    /// The numerator 1, for the coefficient of `x^wanted`.
    pub fn up_to(wanted: i128) -> Series {
        Series {
            terms: if wanted < 0 {
                Vec::new()
            } else {
                vec![(0, 1.into())]
            },
            wanted,
        }
    }

    /// Multiplies by `(1 - x^exponent)^times`.
    pub fn exclude(&mut self, exponent: i128, times: i128) -> Result<()> {
        let (original, mut factor) = (self.terms.clone(), BigInt::from(1));
        for taken in 1..=times.min(self.wanted / exponent) {
            factor = -factor * (times - taken + 1) / taken;
            self.add_shifted(
                original
                    .iter()
                    .map(|(at, term)| (*at, term * &factor))
                    .collect(),
                exponent * taken,
            )?;
        }
        Ok(())
    }

    fn add_shifted(&mut self, terms: Vec<(i128, BigInt)>, shift: i128) -> Result<()> {
        budget::poll()?;
        let shifted = terms
            .into_iter()
            .map(|(at, term)| (at.saturating_add(shift), term))
            .take_while(|(at, _)| *at <= self.wanted);
        let merged = std::mem::take(&mut self.terms)
            .into_iter()
            .merge_join_by(shifted, |a, b| a.0.cmp(&b.0));
        self.terms = merged
            .map(|pair: EitherOrBoth<_>| pair.reduce(|a, b| (a.0, a.1 + b.1)))
            .filter(|(_, term)| !term.is_zero())
            .collect();
        Ok(())
    }

    /// The wanted coefficient after dividing by `(1 - x)^times`: a sum of stars and bars.
    pub fn over_ones(self, times: i128) -> Result<BigUint> {
        let bars = |stars: i128| match times {
            0 => Ok(u8::from(stars == 0).into()),
            _ => number::binomial(
                &(stars + times - 1).unsigned_abs().into(),
                &stars.unsigned_abs().into(),
            ),
        };
        let terms = self.terms.iter().map(|(at, term)| {
            budget::poll().and_then(|()| Ok(term * BigInt::from(bars(self.wanted - at)?)))
        });
        Ok(terms.sum::<Result<BigInt>>()?.into_parts().1)
    }

    /// The wanted coefficient after dividing by `1 - x^part` for each part.
    pub fn over(mut self, mut parts: Vec<i128>) -> Result<BigUint> {
        const SMALL: i128 = 1 << 14;
        parts.retain(|part| *part <= self.wanted);
        if parts.iter().all(|part| *part == 1) {
            return self.over_ones(parts.len() as i128);
        }
        // With (1 + x^a) above and below for each odd a, the denominator is even, and every exponent can be halved.
        while self.wanted > SMALL {
            for part in &mut parts {
                match *part % 2 {
                    0 => *part /= 2,
                    _ => self.add_shifted(self.terms.clone(), *part)?,
                }
            }
            let parity = self.wanted % 2;
            self.terms = self
                .terms
                .into_iter()
                .filter(|(at, _)| at % 2 == parity)
                .map(|(at, term)| (at / 2, term))
                .collect();
            self.wanted /= 2;
        }
        let mut table = vec![BigInt::ZERO; self.wanted as usize + 1];
        self.terms
            .into_iter()
            .for_each(|(at, term)| table[at as usize] = term);
        for part in parts
            .into_iter()
            .filter_map(|part| usize::try_from(part).ok())
        {
            budget::poll()?;
            for at in part..table.len() {
                let (earlier, later) = table.split_at_mut(at);
                later[0] += &earlier[at - part];
            }
        }
        Ok(table.pop().unwrap_or_default().into_parts().1)
    }
}
