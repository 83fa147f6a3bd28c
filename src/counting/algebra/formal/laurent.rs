//! A power series that may begin with negative powers, and that knows how far it is right.

use super::multinomial::multiplied_exponent;
use super::scalar::{SMALL_SIZE, Scalar, Work};
use crate::counting::algebra::attempt::require;
use crate::counting::algebra::polynomial::Polynomial;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// What is known of a series all of whose terms are known. It is far from overflowing.
const EVERYTHING: i64 = i64::MAX / 4;

#[derive(Clone, Debug)]
pub(super) struct Laurent<C> {
    /// The exponent of the first term. With no terms it is `known`.
    pub lowest: i64,
    /// Neither the first nor the last is 0.
    pub terms: Polynomial<C>,
    /// Every coefficient of a lower power than this is right.
    pub known: i64,
}

impl<C: Scalar> Laurent<C> {
    pub fn term(coefficient: C, power: i64) -> Laurent<C> {
        Laurent::new(power, vec![coefficient], EVERYTHING)
    }

    fn new(lowest: i64, mut terms: Vec<C>, known: i64) -> Laurent<C> {
        let known = if known > EVERYTHING / 2 {
            EVERYTHING
        } else {
            known
        };
        terms.truncate(usize::try_from((known - lowest).max(0)).unwrap_or(usize::MAX));
        let zero = C::zero();
        let zeros = terms.iter().take_while(|term| **term == zero).count();
        let terms = Polynomial::new(terms.drain(zeros..));
        let lowest = if terms.is_empty() {
            known
        } else {
            lowest + zeros as i64
        };
        Laurent {
            lowest,
            terms,
            known,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.known == EVERYTHING
    }

    pub fn coefficient(&self, power: i64) -> C {
        let place = usize::try_from(power - self.lowest);
        place.map_or_else(|_| C::zero(), |place| self.terms.coefficient(place))
    }

    fn end(&self) -> i64 {
        self.lowest + self.terms.len() as i64
    }

    /// The first coefficient. Declines if it lies beyond what is known.
    fn first(&self) -> Result<&C> {
        require(self.is_exact() || !self.terms.is_empty())?;
        self.terms
            .first()
            .ok_or_else(|| Fault::undefined("division by zero"))
    }

    fn size(&self) -> u64 {
        self.terms
            .nonzero_terms()
            .map(|(_, term)| term.size())
            .sum()
    }
}

/// Arithmetic that keeps at most `length` terms of each result.
pub(super) struct Precision<'a> {
    pub length: usize,
    pub work: &'a Work,
}

impl Precision<'_> {
    /// How many terms to work out from `lowest`, and how far that makes the result known. It has no
    /// terms from `end` on, and its operands make it known below `known`.
    fn reach(&self, lowest: i64, end: i64, known: i64) -> (usize, i64) {
        let limit = lowest + self.length as i64;
        let known = if end > limit { known.min(limit) } else { known };
        ((end.min(known) - lowest).max(0) as usize, known)
    }

    pub fn sum<C: Scalar>(&self, a: Laurent<C>, b: Laurent<C>) -> Result<Laurent<C>> {
        let lowest = a.lowest.min(b.lowest);
        let parts = [&a, &b].into_iter().filter(|part| !part.terms.is_empty());
        let end = parts.map(Laurent::end).fold(lowest, i64::max);
        let (count, known) = self.reach(lowest, end, a.known.min(b.known));
        self.work.charge(a.size() + b.size() + count as u64)?;
        let mut terms = vec![C::zero(); count];
        for part in [a, b] {
            let skipped = usize::try_from(part.lowest - lowest).unwrap_or(usize::MAX);
            for (sum, term) in terms.iter_mut().skip(skipped).zip(part.terms.iter()) {
                sum.add(term);
            }
        }
        Ok(Laurent::new(lowest, terms, known))
    }

    pub fn product<C: Scalar>(&self, a: &Laurent<C>, b: &Laurent<C>) -> Result<Laurent<C>> {
        let known = (a.lowest + b.known).min(b.lowest + a.known);
        if a.terms.is_empty() || b.terms.is_empty() {
            return Ok(Laurent::new(0, Vec::new(), known));
        }
        let lowest = multiplied_exponent(a.lowest + b.lowest, &Number::ONE)?;
        let (count, known) = self.reach(lowest, a.end() + b.end() - 1, known);
        self.work
            .charge(a.size().saturating_mul(b.size()) / 2 + count as u64)?;
        let mut terms = vec![C::zero(); count];
        let factors: Vec<(usize, &C)> = b.terms.nonzero_terms().collect();
        for (power, term) in a.terms.nonzero_terms() {
            self.work.foresee(0)?;
            for (shift, factor) in factors
                .iter()
                .take_while(|(shift, _)| power + shift < count)
            {
                terms[power + shift].add_product(term, factor);
            }
        }
        Ok(Laurent::new(lowest, terms, known))
    }

    /// Long division. That of two polynomials is exact if it leaves no remainder.
    pub fn quotient<C: Scalar>(&self, a: &Laurent<C>, b: &Laurent<C>) -> Result<Laurent<C>> {
        let inverse = b.first()?.power(&Number::from(-1))?;
        let lowest = a.lowest - b.lowest;
        let known = (a.known - b.lowest).min(lowest + b.known - b.lowest);
        let is_exact = a.is_exact() && b.is_exact();
        let divide = |count| {
            let source = |n| a.terms.coefficient(n);
            self.solve(
                &b.terms,
                count,
                source,
                |_, _| Number::from(-1),
                |_| Ok(inverse.clone()),
            )
        };
        if is_exact {
            let quotient = divide(a.terms.len())?;
            let remainder = &quotient[a.terms.len().saturating_sub(b.terms.degree())..];
            if remainder.iter().all(|term| *term == C::zero()) {
                return Ok(Laurent::new(lowest, quotient, EVERYTHING));
            }
        }
        let (count, known) = self.reach(lowest, EVERYTHING, known);
        Ok(Laurent::new(lowest, divide(count)?, known))
    }

    /// A rational power g = f^e, by J. C. P. Miller's recurrence, which comes from f g' = e f' g.
    pub fn power<C: Scalar>(&self, base: &Laurent<C>, exponent: &Number) -> Result<Laurent<C>> {
        let times = exponent.to_i64().filter(|times| *times >= 0);
        if let Some(times) = times
            && !base.terms.first().is_some_and(C::is_one_term)
        {
            self.work
                .foresee((times as u64).saturating_mul(SMALL_SIZE.pow(3)))?;
            let one = Laurent::term(C::one(), 0);
            return (0..times).try_fold(one, |power, _| self.product(&power, base));
        }
        if base.is_exact() && base.terms.is_empty() && !exponent.is_negative() {
            return Ok(base.clone());
        }
        let first = base.first()?.power(exponent)?;
        let inverse = base.first()?.power(&Number::from(-1))?;
        let lowest = multiplied_exponent(base.lowest, exponent)?;
        let degree = match (base.terms.degree() as i64, times) {
            (0, _) => 0,
            (degree, Some(times)) => degree.saturating_mul(times).min(EVERYTHING),
            (_, None) => EVERYTHING,
        };
        let known = lowest + base.known - base.lowest;
        let (count, known) = self.reach(lowest, lowest + degree + 1, known);
        let source = |n| if n == 0 { first.clone() } else { C::zero() };
        let weight = |n: usize, j: usize| &(exponent * &j.into()) - &(n - j).into();
        let scale = |n| {
            if n == 0 {
                Ok(C::one())
            } else {
                over(&inverse, n)
            }
        };
        let terms = self.solve(&base.terms, count, source, weight, scale)?;
        Ok(Laurent::new(lowest, terms, known))
    }

    /// g = exp(f), from g' = f' g.
    pub fn exp<C: Scalar>(&self, f: &Laurent<C>) -> Result<Laurent<C>> {
        let terms = self.without_constant(f, "`exp` needs a series with no constant term")?;
        let (count, known) = self.reach(0, EVERYTHING, f.known);
        let source = |n| if n == 0 { C::one() } else { C::zero() };
        let scale = |n: usize| over(&C::one(), n.max(1));
        let terms = self.solve(&terms, count, source, |_, j| j.into(), scale)?;
        Ok(Laurent::new(0, terms, known))
    }

    /// g = log(f), from f g' = f'.
    pub fn log<C: Scalar>(&self, f: Laurent<C>) -> Result<Laurent<C>> {
        let rest = self.sum(f, Laurent::term(Number::from(-1).into(), 0))?;
        let terms = self.without_constant(&rest, "`log` needs a series that begins with 1")?;
        let (count, known) = self.reach(0, EVERYTHING, rest.known);
        let source = |n: usize| terms.coefficient(n).scaled_by(&n.into());
        let weight = |n: usize, j: usize| -&Number::from(n - j);
        let scale = |n: usize| over(&C::one(), n.max(1));
        let terms = self.solve(&terms, count, source, weight, scale)?;
        Ok(Laurent::new(0, terms, known))
    }

    /// The coefficients from x^0 of a series that must have only positive powers.
    fn without_constant<C: Scalar>(&self, f: &Laurent<C>, rule: &str) -> Result<Polynomial<C>> {
        if f.lowest < 1 {
            f.first()?;
            return Err(Fault::undefined(rule));
        }
        let end = f.end().min(self.length as i64);
        Ok((0..end).map(|power| f.coefficient(power)).collect())
    }

    /// The terms g(n) = scale(n) (source(n) + the sum over j ≥ 1 of weight(n, j) f(j) g(n - j)).
    /// Each costs a product for every term of f that is not 0.
    fn solve<C: Scalar>(
        &self,
        f: &Polynomial<C>,
        count: usize,
        source: impl Fn(usize) -> C,
        weight: impl Fn(usize, usize) -> Number,
        scale: impl Fn(usize) -> Result<C>,
    ) -> Result<Vec<C>> {
        let later: Vec<(usize, &C)> = f.nonzero_terms().filter(|(j, _)| *j > 0).collect();
        let products: u64 = later
            .iter()
            .map(|(j, _)| count.saturating_sub(*j) as u64)
            .sum();
        self.work.foresee(products * SMALL_SIZE * SMALL_SIZE)?;
        let mut terms: Vec<C> = Vec::new();
        for n in 0..count {
            let mut sum = source(n);
            for (j, factor) in later.iter().take_while(|(j, _)| *j <= n) {
                self.work
                    .charge(factor.size().saturating_mul(terms[n - j].size()))?;
                sum.add_product(&factor.scaled_by(&weight(n, *j)), &terms[n - j]);
            }
            let mut term = C::zero();
            term.add_product(&sum, &scale(n)?);
            terms.push(term);
        }
        Ok(terms)
    }
}

fn over<C: Scalar>(value: &C, divisor: usize) -> Result<C> {
    Ok(value.scaled_by(&Number::ONE.over(&divisor.into())?))
}
