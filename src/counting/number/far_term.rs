//! A far term of a linear recurrence modulo a number, from its first terms alone.

use super::residues::Modulo;
use crate::counting::budget;
use crate::counting::fault::Result;

impl Modulo {
    /// The sequence must obey some recurrence that is at most half as long as `first`. Any other as
    /// short that fits those terms then fits them all, by Massey's lemma. `None` if none is found,
    /// which happens only for a modulus that is not prime.
    ///
    /// For a length d it takes d^2 log(index) products, by Bostan and Mori's halving of the series.
    pub fn far_term(self, first: &[u64], mut index: usize) -> Result<Option<u64>> {
        let Some(mut denominator) = self.shortest_recurrence(first)? else {
            return Ok(None);
        };
        let length = denominator.len() - 1;
        let product = |power| self.coefficient_of_product(&denominator, first, power);
        let mut numerator: Vec<u64> = (0..length).map(product).collect();
        while index > 0 {
            budget::poll()?;
            let mut mirror = denominator.clone();
            for odd in mirror.iter_mut().skip(1).step_by(2) {
                *odd = self.minus(0, *odd);
            }
            let half = |series: &[u64], parity: usize| {
                let at = |power| self.coefficient_of_product(series, &mirror, 2 * power + parity);
                (0..series.len()).map(at).collect()
            };
            numerator = half(&numerator, index % 2);
            denominator = half(&denominator, 0);
            index /= 2;
        }
        // With no numerator, the series is 0.
        Ok(Some(numerator.first().map_or(0, |term| *term)))
    }

    /// The denominator of the series, by Berlekamp and Massey's algorithm: each term that the rule
    /// misses is put right with a multiple of the rule that last missed one.
    fn shortest_recurrence(self, terms: &[u64]) -> Result<Option<Vec<u64>>> {
        let mut rule = vec![1 % self.0];
        // That earlier rule, scaled to miss by 1 and moved along to the term at hand.
        let mut correction = rule.clone();
        for at in 0..terms.len() {
            budget::poll()?;
            correction.insert(0, 0);
            let miss = self.coefficient_of_product(&rule, terms, at);
            if miss == 0 {
                continue;
            }
            let earlier = rule.clone();
            rule.resize(rule.len().max(correction.len()), 0);
            for (own, other) in rule.iter_mut().zip(&correction) {
                *own = self.minus(*own, self.times(miss, *other));
            }
            if rule.len() > earlier.len() {
                let Some(inverse) = self.inverse(miss) else {
                    return Ok(None);
                };
                correction = earlier.iter().map(|it| self.times(*it, inverse)).collect();
            }
        }
        Ok((rule.len() - 1 <= terms.len() / 2).then_some(rule))
    }

    fn coefficient_of_product(self, one: &[u64], other: &[u64], power: usize) -> u64 {
        let lowest = (power + 1).saturating_sub(other.len());
        let products =
            (lowest..one.len().min(power + 1)).map(|own| self.times(one[own], other[power - own]));
        products.fold(0, |sum, product| self.plus(sum, product))
    }
}
