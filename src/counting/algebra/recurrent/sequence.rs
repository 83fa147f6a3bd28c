//! The one notion of a known sequence, and the ways to state one.

use crate::counting::algebra::attempt::{OrDecline, require, spend};
use crate::counting::algebra::rational::{Ratio, Univariate, shortest_recurrence};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::Number;

/// A sequence that needs more first terms than this is declined.
const MOST_FIRST_TERMS: usize = 5000;

/// The sequence a(start), a(start + 1), and so on for ever.
///
/// For every n after the first terms, the sum of `operator[i](n) * a(n - i)` is 0, and
/// `operator[0](n)` is not 0. There are at least as many first terms as the order. So they determine
/// the sequence, and it is 0 for ever just if they are all 0.
#[derive(Clone, Debug)]
pub(crate) struct Recurrent {
    start: i64,
    first: Vec<Number>,
    operator: Vec<Univariate>,
}

impl Recurrent {
    /// The sequence that meets this recurrence for every n from `holds_from` on whose terms all
    /// exist. `terms` gives as many first terms as are needed to pass the singular indices.
    pub(in crate::counting::algebra) fn new(
        start: i64,
        mut operator: Vec<Univariate>,
        mut holds_from: i64,
        terms: impl FnOnce(usize) -> Result<Vec<Number>>,
    ) -> Result<Recurrent> {
        while operator.last().or_decline()?.is_empty() {
            operator.pop();
        }
        while operator[0].is_empty() {
            operator = operator[1..].iter().map(|p| p.shifted(1)).collect();
            holds_from -= 1;
        }
        let earliest = holds_from.max(start + operator.len() as i64 - 1);
        let count = Recurrent::span(start, operator[0].past_roots(earliest)?)?;
        let mut operator = Univariate::coprime(&operator)?;
        if operator[0].leading().is_negative() {
            operator = operator.iter().map(|p| &Univariate::zero() - p).collect();
        }
        let mut first = terms(count)?;
        first.truncate(count);
        require(first.len() == count)?;
        let mut sequence = Recurrent {
            start,
            first,
            operator,
        };
        sequence.drop_needless_terms();
        Ok(sequence)
    }

    /// How many integers there are from `start` to just before `end`. Declines too many.
    pub(in crate::counting::algebra) fn span(start: i64, end: i64) -> Result<usize> {
        let count = end.saturating_sub(start).max(0);
        require(count <= MOST_FIRST_TERMS as i64)?;
        Ok(count as usize)
    }

    /// The sequence with these terms, which is known to meet some recurrence of at most this order
    /// with constant coefficients. Twice as many terms determine the shortest one.
    pub fn with_order_at_most(start: i64, order: usize, terms: Vec<Number>) -> Result<Recurrent> {
        let enough = terms.get(..2 * order);
        let enough = enough.or_internal("there are twice as many terms as the order")?;
        Recurrent::fitting_constants(start, enough, order)
    }

    /// The sequence that goes on by the shortest constant recurrence of these terms.
    pub(in crate::counting::algebra) fn fitting_constants(
        start: i64,
        terms: &[Number],
        longest: usize,
    ) -> Result<Recurrent> {
        let (length, multipliers) = shortest_recurrence(terms, longest)?;
        Recurrent::with_constants(start, &multipliers, length, |_| Ok(terms.to_vec()))
    }

    /// As `new`, for constant multipliers that hold after so many terms.
    pub(in crate::counting::algebra) fn with_constants(
        start: i64,
        multipliers: &[Number],
        after: usize,
        terms: impl FnOnce(usize) -> Result<Vec<Number>>,
    ) -> Result<Recurrent> {
        let operator = multipliers.iter().cloned().map(Univariate::constant);
        Recurrent::new(start, operator.collect(), start + after as i64, terms)
    }

    /// The coefficients of a rational power series.
    pub fn of_series(numerator: &[Number], denominator: &[Number]) -> Result<Recurrent> {
        let [above, below] = [numerator, denominator].map(|part| Univariate::new(part.to_vec()));
        let series = Ratio::new(&above, &below)?;
        require(!series.below.coefficient(0).is_zero())?;
        let terms = |count| series.series(count);
        Recurrent::with_constants(0, &series.below, series.above.len(), terms)
    }

    pub(in crate::counting::algebra) fn constant(start: i64, value: Number) -> Result<Recurrent> {
        Recurrent::with_order_at_most(start, 1, vec![value; 2])
    }

    pub fn start(&self) -> i64 {
        self.start
    }

    pub fn order(&self) -> usize {
        self.operator.len() - 1
    }

    pub(in crate::counting::algebra) fn first_terms(&self) -> &[Number] {
        &self.first
    }

    pub(in crate::counting::algebra) fn operator(&self) -> &[Univariate] {
        &self.operator
    }

    /// The first index whose term the recurrence gives.
    pub(in crate::counting::algebra) fn rule_from(&self) -> i64 {
        self.start + self.first.len() as i64
    }

    /// The first index whose term the recurrence uses. Those before it are exceptions.
    pub(in crate::counting::algebra) fn regular_from(&self) -> i64 {
        self.rule_from() - self.order() as i64
    }

    /// The denominator of its series, if the recurrence has constant coefficients.
    pub(in crate::counting::algebra) fn constants(&self) -> Option<Univariate> {
        if self.operator.iter().any(|p| p.degree() > 0) {
            return None;
        }
        Some(self.operator.iter().map(|p| p.coefficient(0)).collect())
    }

    /// So many terms from the start.
    pub fn terms(&self, count: usize) -> Result<Vec<Number>> {
        let mut terms: Vec<Number> = self.first.iter().take(count).cloned().collect();
        while terms.len() < count {
            budget::poll()?;
            terms.push(self.next_term(self.start + terms.len() as i64, &terms)?);
        }
        Ok(terms)
    }

    /// So many terms from an index that is not before the start.
    pub(in crate::counting::algebra) fn terms_from(
        &self,
        from: i64,
        count: usize,
    ) -> Result<Vec<Number>> {
        require(from >= self.start)?;
        let skipped = Recurrent::span(self.start, from)?;
        Ok(self.terms(skipped + count)?.split_off(skipped))
    }

    /// What the recurrence gives at n, from the terms just before.
    pub(super) fn next_term(&self, n: i64, before: &[Number]) -> Result<Number> {
        let n = Number::from(n);
        let mut sum = Number::ZERO;
        for (multiplier, term) in self.operator[1..].iter().zip(before.iter().rev()) {
            if !multiplier.is_empty() {
                spend(multiplier.len(), &multiplier.leading())?;
                sum = &sum - &multiplier.at(&n).times(term)?;
            }
        }
        sum.over(&self.operator[0].at(&n))
    }

    fn drop_needless_terms(&mut self) {
        while let Some((last, before)) = self.first.split_last()
            && before.len() >= self.order()
            && self.next_term(self.rule_from() - 1, before).as_ref() == Ok(last)
        {
            self.first.pop();
        }
    }

    /// The same sequence without its terms before `start`.
    pub fn starting_at(&self, start: i64) -> Result<Recurrent> {
        if start <= self.start {
            return Ok(self.clone());
        }
        let terms = |count| self.terms_from(start, count);
        Recurrent::new(start, self.operator.clone(), self.rule_from(), terms)
    }

    /// The sequence that begins with these terms, and goes on as this one does.
    pub fn with_first_terms(&self, start: i64, mut terms: Vec<Number>) -> Result<Recurrent> {
        let joint = start + terms.len() as i64;
        let holds_from = self.rule_from().max(joint + self.order() as i64);
        Recurrent::new(start, self.operator.clone(), holds_from, |count| {
            terms.extend(self.terms_from(joint, count.saturating_sub(terms.len()))?);
            Ok(terms)
        })
    }

    /// The same terms for n from 0, with zeros before the start.
    pub(in crate::counting::algebra) fn padded(&self) -> Result<Recurrent> {
        let zeros = vec![Number::ZERO; Recurrent::span(0, self.start)?];
        self.with_first_terms(0, zeros)
    }
}
