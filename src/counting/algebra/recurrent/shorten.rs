//! Recurrences that fit given terms, and through them the shortest recurrence of a known sequence.

use super::sequence::Recurrent;
use crate::counting::algebra::attempt::{attempt, found, require};
use crate::counting::algebra::rational::{Univariate, dependency_with_weights};
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// The limits of the search for a shorter recurrence.
const HIGHEST_ORDER: usize = 6;
const HIGHEST_CONSTANT_ORDER: usize = 30;
const USUAL_DEGREE: usize = 12;
const HIGHEST_DEGREE: usize = 30;

/// A candidate must fit this many more terms than it needs, before a proof is tried.
const SPARE_TERMS: usize = 6;

/// A recurrence with polynomial coefficients that some terms meet. Nothing is proved of later ones.
pub(crate) struct Fit {
    operator: Vec<Univariate>,
    holds_from: i64,
    /// How many of the terms were not needed to find it.
    pub spare: usize,
}

impl Fit {
    /// The recurrence of this order and least degree, for terms from the index `start`.
    ///
    /// Each term after the first few gives a linear equation in the coefficients, which counts only
    /// if it is not 0 = 0. At least `spare` more equations must hold than are needed.
    pub fn of(start: i64, terms: &[Number], order: usize, spare: usize) -> Result<Fit> {
        let windows = (start + order as i64..).zip(terms.windows(order + 1));
        let (indices, windows): (Vec<i64>, Vec<&[Number]>) = windows
            .filter(|(_, window)| !window.iter().all(Number::is_zero))
            .unzip();
        let unknowns = (indices.len() + 1).saturating_sub(spare);
        let column = |lag: usize| {
            windows
                .iter()
                .map(|terms| terms[order - lag].clone())
                .collect()
        };
        let columns: Vec<Vec<Number>> = (0..=order).map(column).collect();
        let weights: Vec<Number> = indices.iter().map(|n| Number::from(*n)).collect();
        let multipliers = dependency_with_weights(&columns, &weights, unknowns)?;
        let of_lag = |lag| multipliers.iter().skip(lag).step_by(order + 1).cloned();
        let operator: Vec<Univariate> = (0..=order).map(of_lag).map(Univariate::new).collect();
        require(!operator[0].is_empty() && !operator[order].is_empty())?;
        Ok(Fit {
            operator,
            holds_from: start + order as i64,
            spare: indices.len() + 1 - multipliers.len(),
        })
    }

    /// The sequence that begins with these terms and goes on by the recurrence. Declines if that
    /// leaves a later term open.
    pub fn sequence(self, start: i64, terms: &[Number]) -> Result<Recurrent> {
        Recurrent::new(
            start,
            self.operator,
            self.holds_from,
            |_| Ok(terms.to_vec()),
        )
    }
}

impl Recurrent {
    /// The same sequence, by the shortest recurrence found, with constant coefficients if it can
    /// be. A candidate is fitted to the terms, and then proved equal.
    pub(in crate::counting::algebra) fn shortened(&self) -> Result<Recurrent> {
        let known = self.first_terms().len();
        if self.constants().is_some() {
            return Recurrent::with_order_at_most(self.start(), known, self.terms(2 * known)?);
        }
        if let Some(constant) = found(self.with_constant_coefficients())? {
            return Ok(constant);
        }
        for order in 1..self.order().min(HIGHEST_ORDER + 1) {
            if let Some(shorter) = found(self.with_order(order))? {
                return Ok(shorter);
            }
        }
        Ok(self.clone())
    }

    /// The same, or the sequence as it is if that would take too long.
    pub(in crate::counting::algebra) fn shortened_in_time(self) -> Result<Recurrent> {
        Ok(attempt(|| self.shortened())?.unwrap_or(self))
    }

    fn with_constant_coefficients(&self) -> Result<Recurrent> {
        let from = self.regular_from();
        let terms = self.terms_from(from, 2 * HIGHEST_CONSTANT_ORDER + SPARE_TERMS)?;
        self.ending_in(&Recurrent::fitting_constants(
            from,
            &terms,
            HIGHEST_CONSTANT_ORDER,
        )?)
    }

    fn with_order(&self, order: usize) -> Result<Recurrent> {
        let degrees = self.operator().iter().map(Univariate::degree);
        let degree = degrees.fold(USUAL_DEGREE, usize::max).min(HIGHEST_DEGREE);
        let from = self.rule_from();
        let terms = self.terms_from(from, (order + 1) * (degree + 2) + SPARE_TERMS)?;
        self.ending_in(&Fit::of(from, &terms, order, SPARE_TERMS)?.sequence(from, &terms)?)
    }

    /// This sequence by the recurrence of another, if they are equal from where that starts.
    fn ending_in(&self, tail: &Recurrent) -> Result<Recurrent> {
        self.confirm(tail)?;
        let head = self.terms(Recurrent::span(self.start(), tail.start())?)?;
        tail.with_first_terms(self.start(), head)
    }
}
