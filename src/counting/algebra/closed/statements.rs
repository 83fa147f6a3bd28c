//! A sequence's recurrence, as statements of the language.

use itertools::Itertools;

use super::speller::Speller;

use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::Univariate;
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;

impl Recurrent {
    /// Statements that define the sequence as `a`, from its start, by the shortest recurrence found.
    pub fn recurrence(&self, name: &str) -> Result<String> {
        let shortest = self.clone().shortened_in_time()?;
        let letter = letter(name);
        let cases = (self.start()..).zip(shortest.first_terms());
        let cases = cases.map(|(n, term)| format!("let {letter}({n}) = {term}"));
        let rule = format!("let {}", shortest.rule(name)?);
        Ok(cases.chain([rule]).join("; "))
    }

    /// Such as `a(n) = a(n - 1) + a(n - 2)`.
    pub(super) fn rule(&self, name: &str) -> Result<String> {
        let speller = Speller { name, from: 0 };
        let term = |lag: usize| format!("{}({})", letter(name), speller.linear(1, -(lag as i64)));
        let mut terms = Vec::new();
        for (lag, multiplier) in self.operator().iter().enumerate().skip(1) {
            if !multiplier.is_empty() {
                let multiplier = speller.factored(&(&Univariate::zero() - multiplier))?;
                terms.push(multiplier * Expression::name(&term(lag)));
            }
        }
        let right = Expression::sum(terms) / speller.factored(&self.operator()[0])?;
        Ok(format!("{} = {right}", term(0)))
    }
}

/// What the sequence is called.
fn letter(index: &str) -> &'static str {
    if index == "a" { "b" } else { "a" }
}
