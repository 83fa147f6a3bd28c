//! The sequence that a user's linear recurrence defines.

use std::sync::Arc;

use crate::counting::algebra::attempt::{attempt, require};
use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::{Ratio, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// a(n) = multiples[0] * a(n - 1) + multiples[1] * a(n - 2) + … + rest
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// What the formulas call n.
    pub name: Arc<str>,
    pub multiples: Vec<Expression>,
    pub rest: Expression,
}

impl Recurrent {
    /// The sequence that begins with these cases, at least as many as the order of the rule, and
    /// goes on by it. The multiples must be rational functions.
    pub fn defined(rule: &Rule, start: i64, cases: Vec<Number>) -> Result<Option<Recurrent>> {
        attempt(|| rule.sequence(start, &cases))
    }
}

impl Rule {
    pub(in crate::counting::algebra) fn sequence(
        &self,
        start: i64,
        cases: &[Number],
    ) -> Result<Recurrent> {
        require(cases.len() >= self.multiples.len())?;
        let from = start + cases.len() as i64;
        let mut multiples = Vec::new();
        let mut common = Univariate::one();
        for multiple in &self.multiples {
            let (ratio, defined_from) = Ratio::defined(multiple, &self.name, from)?;
            require(defined_from == from)?;
            common = common.lcm(&ratio.below)?;
            multiples.push(ratio);
        }
        let mut left = vec![common.clone()];
        for ratio in &multiples {
            left.push(&Univariate::zero() - &(&ratio.above * &common.over(&ratio.below)?));
        }
        let values = |count| Ok((from..).take(count).map(|n| common.at(&n.into())).collect());
        let scale = Recurrent::bounded(from, common.len(), values)?;
        let right = Recurrent::read(&self.rest, &self.name, from)?.times(&scale)?;
        let terms = |count| self.terms(start, cases, count);
        right.solving(start, &left, from, terms)?.shortened()
    }

    /// At least so many terms, by the rule itself.
    pub(in crate::counting::algebra) fn terms(
        &self,
        start: i64,
        cases: &[Number],
        count: usize,
    ) -> Result<Vec<Number>> {
        let mut terms = cases.to_vec();
        while terms.len() < count {
            let n = start + terms.len() as i64;
            let mut term = self.rest.at(&self.name, n)?;
            for (multiple, earlier) in self.multiples.iter().zip(terms.iter().rev()) {
                term = &term + &multiple.at(&self.name, n)?.times(earlier)?;
            }
            terms.push(term);
        }
        Ok(terms)
    }
}
