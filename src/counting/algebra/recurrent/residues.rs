//! Sequences that go by remainders: those made of residue classes, and fractional parts.

use rustc_hash::FxHashMap;

use super::sequence::Recurrent;
use crate::counting::algebra::attempt::{OrDecline, decline, require};
use crate::counting::algebra::rational::Univariate;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// Fractional parts that do not repeat within so many terms are declined.
const LONGEST_CYCLE: usize = 2000;

impl Recurrent {
    /// The sequence whose term m j + r is term j of class r, where there are m classes.
    pub(in crate::counting::algebra) fn interlaced(classes: &[Recurrent]) -> Result<Recurrent> {
        let period = classes.len();
        let first_round = classes.iter().map(Recurrent::start).max().or_decline()?;
        let constants: Option<Vec<Univariate>> = classes.iter().map(Recurrent::constants).collect();
        let Some(constants) = constants else {
            let mut sum = classes[0].spread(period, 0)?;
            for (residue, class) in classes.iter().enumerate().skip(1) {
                sum = sum.plus(&class.spread(period, residue)?)?;
            }
            return Ok(sum);
        };
        let common = constants
            .iter()
            .try_fold(Univariate::one(), |a, b| a.lcm(b))?;
        let regular_from = classes
            .iter()
            .map(Recurrent::regular_from)
            .max()
            .or_decline()?;
        let rounds = common.degree() + Recurrent::span(first_round, regular_from)?;
        Recurrent::bounded(first_round * period as i64, rounds * period, |_| {
            let columns = classes
                .iter()
                .map(|class| class.terms_from(first_round, 2 * rounds));
            let columns = columns.collect::<Result<Vec<Vec<Number>>>>()?;
            let term = |place: usize| columns[place % period][place / period].clone();
            Ok((0..2 * rounds * period).map(term).collect())
        })
    }

    /// The sequence with term j at the index `period * j + residue`, and zeros between.
    fn spread(&self, period: usize, residue: usize) -> Result<Recurrent> {
        let index = Univariate::linear(1, -(residue as i64)).divided_by(&period.into())?;
        let mut operator = vec![Univariate::zero(); period * self.order() + 1];
        for (lag, multiplier) in self.operator().iter().enumerate() {
            operator[period * lag] = multiplier.composed(&index);
        }
        let start = self.start() * period as i64;
        Recurrent::new(start, operator, self.rule_from() * period as i64, |count| {
            let mut terms = vec![Number::ZERO; count];
            let places = terms.iter_mut().skip(residue).step_by(period);
            for (place, term) in places.zip(self.terms(count.div_ceil(period))?) {
                *place = term;
            }
            Ok(terms)
        })
    }

    /// Each term less its floor. Where each term is a fixed sum of integer multiples of those
    /// before, so are these, up to an integer. They then repeat as soon as a run of them does.
    pub(in crate::counting::algebra) fn fractional_parts(&self) -> Result<Recurrent> {
        require(self.constants().or_decline()?.coefficient(0) == Number::ONE)?;
        let fraction = |term: &Number| term - &term.floor();
        let mut parts: Vec<Number> = self.first_terms().iter().map(fraction).collect();
        let mut seen = FxHashMap::default();
        for _ in 0..LONGEST_CYCLE {
            let run = parts[parts.len() - self.order()..].to_vec();
            if let Some(earlier) = seen.insert(run, parts.len()) {
                let length = parts.len();
                let repeat = &Univariate::one() - &Univariate::monomial(length - earlier);
                return Recurrent::with_constants(self.start(), &repeat, length, |_| Ok(parts));
            }
            // The coefficients are constant, so the index does not matter.
            parts.push(fraction(&self.next_term(0, &parts)?));
        }
        decline()
    }

    /// One over each term of a sequence of the first order, from where none is 0.
    pub(in crate::counting::algebra) fn reciprocals(&self) -> Result<Recurrent> {
        let [own, previous] = self.operator() else {
            return decline();
        };
        let start = previous.past_roots(self.rule_from())? - 1;
        let operator = vec![previous.clone(), own.clone()];
        Recurrent::new(start, operator, start + 1, |count| {
            let terms = self.terms_from(start, count)?;
            terms.iter().map(|term| Number::ONE.over(term)).collect()
        })
    }
}
