//! The ordinary and the exponential generating function of a sequence, in x.

use itertools::Itertools;

use super::equations::{SPARE_TERMS, algebraic_series, logarithmic_series, product_series};
use super::modes::Modes;
use super::quotient::{X, exp, factored, rational};
use super::speller::{differences, positive_first};
use crate::counting::algebra::attempt::{OrDecline, attempt, first_of, found, require};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::rational::{Ratio, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// An equation for a series is fitted to so many terms.
const TERMS_FOR_EQUATION: usize = 48;

impl Recurrent {
    /// The sum of a(n) x^n, where the terms before the start count as 0.
    pub fn series(&self) -> Result<Option<Expression>> {
        attempt(|| self.padded()?.shortened()?.find_series())
    }

    /// The sum of a(n) x^n / n!.
    pub fn exponential_series(&self) -> Result<Option<Expression>> {
        attempt(|| {
            let sequence = self.padded()?.shortened()?;
            if sequence.constants().is_some() {
                return sequence.with_exponentials();
            }
            let weights = Recurrent::read(&X.variable().factorial().pow(-1), X.name, 0)?;
            sequence.times(&weights)?.shortened()?.find_series()
        })
    }

    /// The series of a sequence from 0 that has constant coefficients.
    pub(super) fn rational_series(&self) -> Result<Ratio> {
        let below = self.constants().or_decline()?;
        let first = Univariate::new(self.first_terms().to_vec());
        let above = (&first * &below).into_coefficients().into_iter();
        Ratio::new(
            &Univariate::new(above.take(self.first_terms().len())),
            &below,
        )
    }

    fn find_series(&self) -> Result<Expression> {
        if self.constants().is_some() {
            return rational(&self.rational_series()?);
        }
        let terms = self.terms(TERMS_FOR_EQUATION + self.first_terms().len())?;
        let confirmed = |series: Expression| {
            self.confirm(&Recurrent::read_coefficients(&series, X.name)?)?;
            Ok(series)
        };
        first_of(&[
            &|| confirmed(product_series(&terms)?),
            &|| confirmed(algebraic_series(&terms, SPARE_TERMS)?.0),
            &|| confirmed(logarithmic_series(&terms)?),
        ])
    }

    /// The terms C(n, j) r^n have the series (r x)^j exp(r x) / j!. A polynomial mends the terms
    /// before the modes hold.
    fn with_exponentials(&self) -> Result<Expression> {
        let modes = Modes::of(self)?;
        require(modes.classes.is_empty())?;
        if !modes.pairs.is_empty() {
            return self.with_roots_in_exponentials(&modes);
        }
        let mut exceptions = self.terms(Recurrent::span(0, modes.from)?)?;
        let mut parts = Vec::new();
        for power in &modes.powers {
            for (n, exception) in exceptions.iter_mut().enumerate() {
                let regular = &power.multiple.at(&n.into()) * &power.root.pow(&n.into())?;
                *exception = &*exception - &regular;
            }
            let stretch = Univariate::new([Number::ZERO, power.root.clone()]);
            let multiple = over_factorials(&differences(&power.multiple))?.composed(&stretch);
            parts.push((multiple, exp(X.ascending(&stretch))));
        }
        parts.push((over_factorials(&exceptions)?, 1.into()));
        parts.retain(|(multiple, _)| !multiple.is_empty());
        let numbers = parts.iter().flat_map(|(multiple, _)| multiple.iter());
        let denominator = Number::content(numbers).denominator();
        let sum = |scale: &Number| {
            let term = |(multiple, exponential): &(Univariate, Expression)| {
                Ok(factored(&multiple.scaled(scale))? * exponential.clone())
            };
            let terms = parts.iter().map(term).collect::<Result<Vec<_>>>()?;
            Ok(positive_first(&Expression::sum(terms)) / scale.clone().into())
        };
        let options = [Number::ONE, denominator]
            .iter()
            .map(sum)
            .collect::<Result<Vec<_>>>()?;
        let options = options
            .into_iter()
            .chain(found(in_powers_of_exp(&modes, &exceptions))?);
        options.min_by_key(Expression::weight).or_decline()
    }

    /// The same where all the roots are simple, some are surds, and no term is an exception.
    fn with_roots_in_exponentials(&self, modes: &Modes) -> Result<Expression> {
        require(modes.from == 0 && self.order() == 2 * modes.pairs.len() + modes.powers.len())?;
        let exponential = |root: Expression| exp(root * X.variable());
        let mut terms = Vec::new();
        for pair in &modes.pairs {
            terms.push(pair.with_roots(X, &Number::ONE, exponential)?);
        }
        for power in &modes.powers {
            terms.push(X.ascending(&power.multiple) * exponential(power.root.clone().into()));
        }
        Ok(positive_first(&Expression::sum(terms)))
    }
}

/// A series that is a polynomial in exp(x), factored, as in `(exp(x) - 1)^3`.
fn in_powers_of_exp(modes: &Modes, exceptions: &[Number]) -> Result<Expression> {
    require(exceptions.len() <= 1)?;
    let mut polynomial = Univariate::new(exceptions.to_vec());
    for power in &modes.powers {
        let times = power
            .root
            .to_i64()
            .filter(|root| (1..=100).contains(root))
            .or_decline()?;
        require(power.multiple.degree() == 0)?;
        polynomial = &polynomial + &(&power.multiple * &Univariate::monomial(times as usize));
    }
    require(polynomial.nonzero_terms().count() > 2)?;
    Ok(X.factored(&polynomial)?
        .substitute(X.name, &exp(X.variable())))
}

fn over_factorials(terms: &[Number]) -> Result<Univariate> {
    let divide = |(n, term): (usize, &Number)| term.over(&Named::Factorial.apply(&[n.into()])?);
    let terms: Vec<Number> = terms.iter().enumerate().map(divide).try_collect()?;
    Ok(Univariate::new(terms))
}
