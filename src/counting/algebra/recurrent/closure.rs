//! Sums, products and subsequences of known sequences, and the proof that two are equal.
//!
//! The shifts of a sequence of order r lie in a space of dimension r over the rational functions.
//! So the shifts of a sum lie in one of dimension r + s, and those of a product in one of dimension
//! r s, and their first dependency is a recurrence. With constant coefficients that bound on the
//! order is enough, since the terms then give the recurrence.

use itertools::Itertools;

use super::sequence::Recurrent;
use crate::counting::algebra::attempt::{require, spend};
use crate::counting::algebra::rational::{Eliminator, Univariate};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const HIGHEST_CONSTANT_ORDER: usize = 4000;
const HIGHEST_ORDER: usize = 24;

/// Most unequal sequences differ among so many terms, and then no recurrence need be found.
const QUICK_TERMS: usize = 12;

#[derive(Clone, Copy)]
enum Operation {
    Sum,
    Product,
}

impl Recurrent {
    /// The sum, from the later start.
    pub fn plus(&self, other: &Recurrent) -> Result<Recurrent> {
        self.combined(Operation::Sum, other)
    }

    pub(in crate::counting::algebra) fn minus(&self, other: &Recurrent) -> Result<Recurrent> {
        self.plus(&other.scaled(&Number::from(-1))?)
    }

    /// The product term by term, from the later start.
    pub fn times(&self, other: &Recurrent) -> Result<Recurrent> {
        self.combined(Operation::Product, other)
    }

    pub fn scaled(&self, factor: &Number) -> Result<Recurrent> {
        let terms = |count| self.terms(count)?.iter().map(|a| a.times(factor)).collect();
        Recurrent::new(
            self.start(),
            self.operator().to_vec(),
            self.rule_from(),
            terms,
        )
    }

    /// The first index at which two sequences differ. `None` proves them equal from the later start.
    pub fn first_difference(&self, other: &Recurrent) -> Result<Option<i64>> {
        let start = self.start().max(other.start());
        let own = self.terms_from(start, QUICK_TERMS)?;
        let others = other.terms_from(start, QUICK_TERMS)?;
        let place = match own.iter().zip(&others).position(|(a, b)| a != b) {
            None => self
                .minus(other)?
                .first_terms()
                .iter()
                .position(|a| !a.is_zero()),
            place => place,
        };
        Ok(place.map(|place| start + place as i64))
    }

    /// Declines unless it is proved equal to the other from the later start.
    pub(in crate::counting::algebra) fn confirm(&self, other: &Recurrent) -> Result<()> {
        require(self.first_difference(other)?.is_none())
    }

    fn combined(&self, operation: Operation, other: &Recurrent) -> Result<Recurrent> {
        let start = self.start().max(other.start());
        let terms = |count| {
            let pairs = self.terms_from(start, count)?.into_iter();
            let pairs = pairs.zip(other.terms_from(start, count)?);
            match operation {
                Operation::Sum => Ok(pairs.map(|(a, b)| &a + &b).collect()),
                Operation::Product => pairs.map(|(a, b)| a.times(&b)).collect(),
            }
        };
        let regular_from = self.regular_from().max(other.regular_from());
        let dimension = match operation {
            Operation::Sum if self.operator() == other.operator() => {
                let holds_from = self.rule_from().max(other.rule_from());
                return Recurrent::new(start, self.operator().to_vec(), holds_from, terms);
            }
            Operation::Sum => self.order() + other.order(),
            Operation::Product => self.order() * other.order(),
        };
        if self.constants().is_some() && other.constants().is_some() {
            let order = dimension + Recurrent::span(start, regular_from)?;
            return Recurrent::bounded(start, order, terms);
        }
        require(dimension <= HIGHEST_ORDER)?;
        for (one, another) in [(self, other), (other, self)] {
            if matches!(operation, Operation::Sum) && another.meets(one.operator())? {
                let holds_from = regular_from + one.order() as i64;
                return Recurrent::new(start, one.operator().to_vec(), holds_from, terms);
            }
        }
        let mut own = Shifts::of(self);
        let mut others = Shifts::of(other);
        let forward = relation(|| Ok(own.next()?.combined(operation, &others.next()?)))?;
        Recurrent::looking_forward(start, &forward, regular_from, terms)
    }

    /// Whether a recurrence follows from its own, for all the terms that are regular.
    fn meets(&self, operator: &[Univariate]) -> Result<bool> {
        let mut shifts = Shifts::of(self);
        let mut sums = vec![Univariate::zero(); self.order()];
        let mut denominator = Univariate::one();
        for multiplier in operator.iter().rev() {
            let multiplier = multiplier.shifted(operator.len() as i64 - 1);
            let shift = shifts.next()?;
            let widening = shift.denominator.over(&denominator)?;
            for (sum, entry) in sums.iter_mut().zip(&shift.numerators) {
                spend(entry.len() * multiplier.len(), &entry.leading())?;
                *sum = &(&*sum * &widening) + &(entry * &multiplier);
            }
            denominator = shift.denominator;
        }
        Ok(sums.iter().all(|sum| sum.is_empty()))
    }

    /// The sequence whose term n is a(step n + offset), for a step of 1 or more.
    pub fn along(&self, step: i64, offset: i64) -> Result<Recurrent> {
        require(step >= 1)?;
        let stride = Recurrent::span(0, step)?;
        let reaching = |index: i64| -(offset - index).div_euclid(step);
        let start = reaching(self.start());
        let regular_from = reaching(self.regular_from());
        let terms = |count: usize| {
            let all = self.terms_from(step * start + offset, count * stride)?;
            Ok(all.into_iter().step_by(stride).collect())
        };
        if self.constants().is_some() {
            let order = self.order() + Recurrent::span(start, regular_from)?;
            return Recurrent::bounded(start, order, terms);
        }
        require(stride <= HIGHEST_ORDER)?;
        let mut shifts = Shifts::of(self);
        let forward = relation(|| {
            let wanted = shifts.next()?;
            (1..stride).try_for_each(|_| shifts.next().map(drop))?;
            Ok(wanted)
        })?;
        let index = Univariate::linear(step, offset);
        let forward: Vec<Univariate> = forward.iter().map(|p| p.composed(&index)).collect();
        Recurrent::looking_forward(start, &forward, regular_from, terms)
    }

    /// The sequence whose term n is the sum of the terms from the start to n.
    pub fn partial_sums(&self) -> Result<Recurrent> {
        let difference = [Univariate::one(), Univariate::linear(0, -1)];
        self.solving(self.start(), &difference, self.start() + 1, |count| {
            let mut sums = self.terms(count)?;
            for place in 1..sums.len() {
                sums[place] = &sums[place] + &sums[place - 1];
            }
            Ok(sums)
        })
    }

    /// The sequence b for which the sum of `left[i](n) * b(n - i)` is this sequence's term n, for
    /// each n from `holds_from` on. Its recurrence is this one's, applied to that sum.
    pub(in crate::counting::algebra) fn solving(
        &self,
        start: i64,
        left: &[Univariate],
        holds_from: i64,
        terms: impl FnOnce(usize) -> Result<Vec<Number>>,
    ) -> Result<Recurrent> {
        let mut operator = vec![Univariate::zero(); self.order() + left.len()];
        for (lag, outer) in self.operator().iter().enumerate() {
            budget::poll()?;
            for (sum, inner) in operator[lag..].iter_mut().zip(left) {
                *sum = &*sum + &(outer * &inner.shifted(-(lag as i64)));
            }
        }
        let holds_from = self.rule_from().max(holds_from + self.order() as i64);
        Recurrent::new(start, operator, holds_from, terms)
    }

    /// As `with_order_at_most`, asking for the terms.
    pub(in crate::counting::algebra) fn bounded(
        start: i64,
        order: usize,
        terms: impl FnOnce(usize) -> Result<Vec<Number>>,
    ) -> Result<Recurrent> {
        require(order <= HIGHEST_CONSTANT_ORDER)?;
        Recurrent::with_order_at_most(start, order, terms(2 * order)?)
    }

    /// As `new`, where it is the sum of `forward[j](n) * a(n + j)` that is 0.
    fn looking_forward(
        start: i64,
        forward: &[Univariate],
        holds_from: i64,
        terms: impl FnOnce(usize) -> Result<Vec<Number>>,
    ) -> Result<Recurrent> {
        let order = forward.len() as i64 - 1;
        let operator = forward.iter().rev().map(|p| p.shifted(-order)).collect();
        Recurrent::new(start, operator, holds_from + order, terms)
    }
}

/// The first dependency among some vectors. As an identity of rational functions, it holds at
/// every n where none of their denominators is 0.
fn relation(mut next: impl FnMut() -> Result<Vector>) -> Result<Vec<Univariate>> {
    let mut eliminator = Eliminator::default();
    let mut denominators = Vec::new();
    loop {
        let vector = next()?;
        denominators.push(vector.denominator);
        if let Some(multipliers) = eliminator.add(vector.numerators)? {
            let scaled = multipliers.iter().zip(&denominators).map(|(a, b)| a * b);
            return Univariate::coprime(&scaled.collect_vec());
        }
    }
}

/// A vector of rational functions of n, over one denominator.
struct Vector {
    numerators: Vec<Univariate>,
    denominator: Univariate,
}

impl Vector {
    fn combined(&self, operation: Operation, other: &Vector) -> Vector {
        let own = self.numerators.iter();
        let numerators = match operation {
            Operation::Sum => {
                let others = other.numerators.iter().map(|p| p * &self.denominator);
                own.map(|p| p * &other.denominator).chain(others).collect()
            }
            Operation::Product => {
                let pairs = own.cartesian_product(&other.numerators);
                pairs.map(|(a, b)| a * b).collect()
            }
        };
        Vector {
            numerators,
            denominator: &self.denominator * &other.denominator,
        }
    }
}

/// a(n), a(n + 1), a(n + 2) and so on, each in terms of the first few of them. No denominator is 0
/// from the first regular n on.
struct Shifts<'a> {
    operator: &'a [Univariate],
    /// The numerators of the latest shifts, as many as the order, with the latest last.
    latest: Vec<Vec<Univariate>>,
    denominator: Univariate,
    shift: usize,
}

impl<'a> Shifts<'a> {
    fn of(sequence: &'a Recurrent) -> Shifts<'a> {
        let order = sequence.order();
        let unit = |place| {
            let mut unit = vec![Univariate::zero(); order];
            unit[place] = Univariate::one();
            unit
        };
        Shifts {
            operator: sequence.operator(),
            latest: (0..order).map(unit).collect(),
            denominator: Univariate::one(),
            shift: 0,
        }
    }

    fn next(&mut self) -> Result<Vector> {
        let products = self.latest.len().pow(2) * self.operator[0].len() * self.denominator.len();
        spend(products, &self.denominator.leading())?;
        let numerators = match self.latest.get(self.shift) {
            Some(unit) => unit.clone(),
            None => self.advance(),
        };
        self.shift += 1;
        Ok(Vector {
            numerators,
            denominator: self.denominator.clone(),
        })
    }

    /// Applies the recurrence at n + shift.
    fn advance(&mut self) -> Vec<Univariate> {
        let multipliers = self.operator.iter().map(|p| p.shifted(self.shift as i64));
        let multipliers = multipliers.collect_vec();
        let mut next = vec![Univariate::zero(); self.latest.len()];
        for (multiplier, earlier) in multipliers[1..].iter().zip(self.latest.iter_mut().rev()) {
            for (sum, entry) in next.iter_mut().zip(earlier) {
                *sum = &*sum - &(multiplier * &*entry);
                *entry = &*entry * &multipliers[0];
            }
        }
        self.denominator = &self.denominator * &multipliers[0];
        self.latest.push(next.clone());
        self.latest.remove(0);
        next
    }
}
