//! A polynomial with a variable for each tally. Its exponents are packed as in a state, and they
//! add as tallies do, so a term that passes a strict top is dropped.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::graph::tally::{Fields, Readings};

#[derive(Clone, Default)]
pub(super) struct Weights(FxHashMap<u128, BigInt>);

impl Weights {
    /// So many members with these tallies, or none if they are dropped.
    pub fn term(tallies: Option<u128>, count: impl Into<BigInt>) -> Weights {
        Weights(tallies.map(|it| (it, count.into())).into_iter().collect())
    }

    pub fn one() -> Weights {
        Weights::term(Some(0), 1)
    }

    pub fn add(&mut self, other: &Weights) {
        for (tallies, count) in &other.0 {
            *self.0.entry(*tallies).or_default() += count;
        }
    }

    pub fn minus(&self, other: &Weights) -> Weights {
        let mut difference = self.clone();
        for (tallies, count) in &other.0 {
            *difference.0.entry(*tallies).or_default() -= count;
        }
        difference.0.retain(|_, count| !count.is_zero());
        difference
    }

    /// Adds `factor` times the product of `a` and `b`.
    pub fn add_product(
        &mut self,
        fields: &Fields,
        factor: &BigUint,
        a: &Weights,
        b: &Weights,
    ) -> Result<()> {
        let factor = BigInt::from(factor.clone());
        for (a_tallies, a_count) in &a.0 {
            budget::poll()?;
            let mut scaled = None;
            for (b_tallies, b_count) in &b.0 {
                if let Some(tallies) = fields.sum(*a_tallies, *b_tallies) {
                    let scaled: &BigInt = scaled.get_or_insert_with(|| a_count * &factor);
                    *self.0.entry(tallies).or_default() += scaled * b_count;
                }
            }
        }
        Ok(())
    }

    /// The same members, with more on their tallies.
    pub fn shifted(&self, fields: &Fields, more: Option<u128>) -> Result<Weights> {
        let mut shifted = Weights::default();
        shifted.add_product(fields, &1_u8.into(), &Weights::term(more, 1), self)?;
        Ok(shifted)
    }

    pub fn halved(self) -> Weights {
        Weights(
            self.0
                .into_iter()
                .map(|(it, count)| (it, count / 2))
                .collect(),
        )
    }

    pub fn into_readings(self, fields: &Fields) -> Result<Readings> {
        let reading = |(tallies, count): (u128, BigInt)| {
            let count = count
                .to_biguint()
                .or_internal("a count is never negative")?;
            Ok((fields.read(tallies), count))
        };
        let terms = self.0.into_iter().filter(|(_, count)| !count.is_zero());
        terms.map(reading).collect()
    }
}
