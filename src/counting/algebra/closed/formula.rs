//! The search for a sequence's formula.

use itertools::Itertools;

use super::hypergeometric::hypergeometric;
use super::modes::Modes;
use super::periodic::by_residue;
use super::petkovsek;
use super::speller::{Speller, positive_first};
use crate::counting::algebra::attempt::{OrDecline, attempt, decline, first_of, found, require};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::rational::{Ratio, Univariate, combination};
use crate::counting::algebra::recurrent::{Fit, Recurrent};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// The periods tried where no one formula serves every n.
const PERIODS: [i64; 6] = [2, 3, 4, 6, 8, 12];

/// So many terms show the ratio of a hypergeometric term, with some to spare.
const TERMS_FOR_RATIO: usize = 30;
const SPARE_TERMS: usize = 4;

/// A formula that holds for every n from `from` on.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    pub expression: Expression,
    pub from: i64,
}

impl Formula {
    /// A closed form is better than any sum, and then a lighter one that holds sooner.
    pub(super) fn awkwardness(&self) -> (bool, i64) {
        let has_sum = self
            .expression
            .contains(&|part| matches!(part, Expression::Fold(_)));
        (has_sum, self.expression.weight() as i64 + self.from)
    }
}

impl Recurrent {
    /// A closed form, or else a sum. It is proved equal to the sequence from its `from` on.
    pub fn formula(&self, name: &str) -> Result<Option<Formula>> {
        attempt(|| self.shortened()?.find_formula(name))
    }

    /// The same for a sequence with its shortest recurrence. It declines instead of giving `None`.
    pub(super) fn find_formula(&self, name: &str) -> Result<Formula> {
        let formula = first_of(&[
            &|| self.without_needless_roots(name, self.single_formula(name)?),
            &|| self.by_classes(name),
            &|| self.confirmed(name, self.by_classic(name)?),
            &|| self.confirmed(name, self.as_sum(name)?),
        ])?;
        self.extended(name, formula)
    }

    /// A formula without cases or sums.
    fn single_formula(&self, name: &str) -> Result<Formula> {
        if self.constants().is_none() {
            let Formula { expression, from } = self.by_hypergeometric_terms(name)?;
            let tidied = expression.simplified()?;
            let is_better = expression.terms().len() > 1 && tidied.weight() < expression.weight();
            let options = is_better.then_some(tidied).into_iter().chain([expression]);
            return self.first_confirmed(name, options, from);
        }
        let modes = Modes::of(self)?;
        let from = modes.from;
        let expression = modes.formula(Speller { name, from })?;
        let count = self.order() + 2;
        if expression.values(name, from, count)? != self.terms_from(from, count)? {
            return Err(Fault::internal("the modes of a sequence add up to it"));
        }
        Ok(Formula { expression, from })
    }

    /// Roots such as `sqrt(2)` and its negative are rational in each class modulo 2.
    fn without_needless_roots(&self, name: &str, formula: Formula) -> Result<Formula> {
        if !formula
            .expression
            .contains(&|part| matches!(part, Expression::Call(Named::Sqrt, _)))
        {
            return Ok(formula);
        }
        match found(self.with_period(name, 2))? {
            Some(by_parity) => Ok(std::cmp::min_by_key(
                formula,
                by_parity,
                Formula::awkwardness,
            )),
            None => Ok(formula),
        }
    }

    fn first_confirmed(
        &self,
        name: &str,
        options: impl Iterator<Item = Expression>,
        from: i64,
    ) -> Result<Formula> {
        for expression in options {
            if let Some(formula) = found(self.confirmed(name, Formula { expression, from }))? {
                return Ok(formula);
            }
        }
        decline()
    }

    fn confirmed(&self, name: &str, formula: Formula) -> Result<Formula> {
        let first = formula.expression.values(name, formula.from, SPARE_TERMS)?;
        require(first == self.terms_from(formula.from, SPARE_TERMS)?)?;
        self.confirm(&Recurrent::read(&formula.expression, name, formula.from)?)?;
        Ok(formula)
    }

    /// The formula, from the earliest n at which it happens to be right too.
    fn extended(&self, name: &str, mut formula: Formula) -> Result<Formula> {
        for term in self
            .terms(Recurrent::span(self.start(), formula.from)?)?
            .iter()
            .rev()
        {
            if found(formula.expression.at(name, formula.from - 1))?.as_ref() != Some(term) {
                break;
            }
            formula.from -= 1;
        }
        Ok(formula)
    }

    /// The hypergeometric solutions, and an n after which none of their ratios has a root or pole.
    fn solutions(&self) -> Result<(Vec<Ratio>, i64)> {
        let ratios = match self.operator() {
            [own, previous] => vec![Ratio::new(&(&Univariate::zero() - previous), own)?],
            _ => petkovsek::ratios(self)?,
        };
        let mut past = self.regular_from() + 1;
        for ratio in &ratios {
            past = ratio.below.past_roots(ratio.above.past_roots(past)?)?;
        }
        Ok((ratios, past - 1))
    }

    fn by_hypergeometric_terms(&self, name: &str) -> Result<Formula> {
        let (ratios, from) = self.solutions()?;
        let count = self.order() + SPARE_TERMS;
        let basis = ratios.iter().map(|ratio| products(ratio, from, count));
        let multiples = combination(basis.try_collect()?, &self.terms_from(from, count)?)?;
        let mut terms = Vec::new();
        for (ratio, first) in ratios.iter().zip(&multiples).filter(|(_, m)| !m.is_zero()) {
            terms.push(hypergeometric(Speller { name, from }, ratio, first)?);
        }
        terms.sort_by_key(|term| std::cmp::Reverse(term.weight()));
        let expression = positive_first(&Expression::sum(terms));
        Ok(Formula { expression, from })
    }

    /// A formula for each residue class of n.
    fn by_classes(&self, name: &str) -> Result<Formula> {
        let is_constant = self.constants().is_some();
        let fits = |period: &&i64| is_constant || **period <= self.order().min(4) as i64;
        for period in PERIODS.iter().filter(fits) {
            if let Some(formula) = found(self.with_period(name, *period))? {
                return Ok(formula);
            }
        }
        decline()
    }

    fn with_period(&self, name: &str, period: i64) -> Result<Formula> {
        require(self.order() as i64 <= 4 * period)?;
        let class = |residue| {
            self.along(period, residue)?
                .shortened()?
                .single_formula(name)
        };
        let classes: Vec<Formula> = (0..period).map(class).try_collect()?;
        let speller = Speller { name, from: 0 };
        let froms = (0..)
            .zip(&classes)
            .map(|(residue, class)| (class.from - 1) * period + residue + 1);
        let from = froms.fold(self.start(), i64::max);
        if let Ok(common) = classes
            .iter()
            .map(|class| &class.expression)
            .all_equal_value()
        {
            let index = Expression::call(Named::Floor, vec![speller.variable() / period.into()]);
            let expression = common.substitute(name, &index);
            return Ok(Formula { expression, from });
        }
        let case = |(residue, class): (i64, &Formula)| {
            let index = speller.linear(1, -residue) / period.into();
            class.expression.substitute(name, &index).simplified()
        };
        let cases: Vec<Expression> = (0..).zip(&classes).map(case).try_collect()?;
        let share = speller.variable() / period.into();
        let rounded = itertools::iproduct!(&cases, [Named::Floor, Named::Ceil]);
        let rounded = rounded.map(|(case, rounding)| with_rounded(case, &share, rounding));
        if let Some(formula) = found(self.first_confirmed(name, rounded, from))? {
            return Ok(formula);
        }
        let expression = by_residue(speller, cases);
        Ok(Formula { expression, from })
    }

    /// A hypergeometric term times the derangements or the Motzkin numbers.
    fn by_classic(&self, name: &str) -> Result<Formula> {
        require(self.order() == 2 && self.constants().is_none())?;
        let classics = [Named::Derangements, Named::Motzkin];
        for (shift, classic) in itertools::iproduct!([0, -1, 1, -2, 2, -3, -4, -5], classics) {
            let from = self.regular_from().max(2 - shift);
            let speller = Speller { name, from };
            let classic = Expression::call(classic, vec![speller.linear(1, shift)]);
            let quotients = self.divided_by(&classic.values(name, from, TERMS_FOR_RATIO)?, from)?;
            if let Some(mut formula) = found(fitted_term(name, from, &quotients))? {
                formula.expression = formula.expression * classic;
                return Ok(formula);
            }
        }
        decline()
    }

    /// Reduction of order: divided by a hypergeometric solution of its recurrence, a sequence of
    /// the second order has hypergeometric differences.
    fn as_sum(&self, name: &str) -> Result<Formula> {
        require(self.order() == 2 && self.constants().is_none())?;
        let (ratios, from) = self.solutions()?;
        let ratio = ratios.first().or_decline()?;
        let unscaled = hypergeometric(Speller { name, from }, ratio, &Number::ONE)?;
        let outside = Expression::product(unscaled.split_coefficient().1.to_vec());
        let quotients = self.divided_by(&outside.values(name, from, TERMS_FOR_RATIO)?, from)?;
        let steps = quotients
            .windows(2)
            .map(|two| &two[1] - &two[0])
            .collect_vec();
        let index = Expression::fresh_name(&[&Expression::name(name)]);
        let step = fitted_term(&index, from + 1, &steps)?;
        let mut constant = quotients
            .get((step.from - 1 - from) as usize)
            .or_decline()?
            .clone();
        let sum = |low: i64, constant: &Number| {
            let body = step.expression.clone();
            let sum = Expression::sum_over(&index, low.into(), Expression::name(name), body);
            outside.clone() * (sum + constant.clone().into())
        };
        let mut expression = sum(step.from, &constant);
        for low in (0..step.from).rev() {
            let Some(term) = found(step.expression.at(&index, low))? else {
                break;
            };
            constant = &constant - &term;
            expression = Expression::lightest(sum(low, &constant), [expression]);
        }
        let from = step.from - 1;
        Ok(Formula { expression, from })
    }

    fn divided_by(&self, divisors: &[Number], from: i64) -> Result<Vec<Number>> {
        let terms = self.terms_from(from, divisors.len())?;
        terms.iter().zip(divisors).map(|(a, b)| a.over(b)).collect()
    }
}

/// The formula with `floor` or `ceil` around each `share` in it.
fn with_rounded(formula: &Expression, share: &Expression, rounding: Named) -> Expression {
    if formula == share {
        return Expression::call(rounding, vec![share.clone()]);
    }
    formula.map_parts(&mut |part| with_rounded(part, share, rounding))
}

/// A hypergeometric term with these values from `from` on. Nothing is proved of its later ones.
fn fitted_term(name: &str, from: i64, values: &[Number]) -> Result<Formula> {
    let sequence = Fit::of(from, values, 1, SPARE_TERMS)?.sequence(from, values)?;
    sequence.by_hypergeometric_terms(name)
}

/// The values from `from` on of the term that is 1 there and has this ratio.
fn products(ratio: &Ratio, from: i64, count: usize) -> Result<Vec<Number>> {
    let mut values = vec![Number::ONE];
    for place in 1..count {
        values.push(&values[place - 1] * &ratio.at(from + place as i64)?);
    }
    Ok(values)
}
