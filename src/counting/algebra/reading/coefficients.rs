//! The coefficients of a generating function, as a sequence.
//!
//! A product of rational functions, their roots and their exponentials has a rational f' / f. That
//! differential equation is a recurrence for the coefficients. Sums of such products are read too.

use crate::counting::algebra::attempt::{OrDecline, attempt, decline, found, require};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::formal;
use crate::counting::algebra::rational::{Ratio, Univariate};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

const MOST_PARTS: usize = 24;
const HIGHEST_POWER: i64 = 24;

/// As a last guard, so many terms that the recurrence gives are compared with the series.
const CHECKED_TERMS: usize = 3;

impl Recurrent {
    /// The coefficients of `name^0`, `name^1` and so on, if the series is understood.
    pub fn of_coefficients(series: &Expression, name: &str) -> Result<Option<Recurrent>> {
        attempt(|| Recurrent::read_coefficients(series, name)?.shortened())
    }

    /// The same, by any recurrence. It declines instead of giving `None`.
    pub(in crate::counting::algebra) fn read_coefficients(
        series: &Expression,
        name: &str,
    ) -> Result<Recurrent> {
        if let Some(ratio) = found(Ratio::of(series, name))? {
            return of_ratio(&ratio);
        }
        let mut sum = Recurrent::constant(0, Number::ZERO)?;
        for term in series.terms() {
            sum = sum.plus(&of_term(term, name)?)?;
        }
        let count = sum.first_terms().len() + CHECKED_TERMS;
        if sum.terms(count)? != formal::coefficients(series, name, count)? {
            return Err(Fault::internal("a series meets its recurrence"));
        }
        Ok(sum)
    }
}

/// The coefficients from x^0 on, where there may be negative powers too.
fn of_ratio(ratio: &Ratio) -> Result<Recurrent> {
    let (lowest, _) = ratio.below.nonzero_terms().next().or_decline()?;
    let shifted = Recurrent::of_series(&ratio.above, &ratio.below[lowest..])?;
    shifted.along(1, lowest as i64)?.starting_at(0)
}

fn of_term(term: &Expression, name: &str) -> Result<Recurrent> {
    let terms = |count| formal::coefficients(term, name, count);
    if let (scale, [Expression::Call(Named::Log, inside)]) = term.split_coefficient() {
        // The coefficient of x^n in x f' is n times that in f.
        let slope = only_slope(inside.first().or_decline()?, name)?;
        let scaled = slope.times(&Univariate::monomial(1).scaled(&scale).into())?;
        return of_ratio(&scaled)?.solving(0, &[Univariate::monomial(1)], 0, terms);
    }
    let zero = Recurrent::constant(0, Number::ZERO)?;
    let add = |sum: Recurrent, part: &Part| sum.plus(&part.sequence(name)?);
    parts(term, name)?.iter().try_fold(zero, add)
}

/// A series f with f' = slope * f.
#[derive(Clone)]
struct Part {
    series: Expression,
    slope: Ratio,
}

impl Part {
    /// Compares the coefficients of x^(n - 1) in q f' = p f.
    fn sequence(&self, name: &str) -> Result<Recurrent> {
        let Ratio { above, below } = &self.slope;
        let multiplier = |lag: usize| {
            let of_derivative =
                Univariate::linear(1, -(lag as i64)).scaled(&below.coefficient(lag));
            let of_series = lag.checked_sub(1).map(|power| above.coefficient(power));
            &of_derivative - &Univariate::new(of_series)
        };
        let operator = (0..below.len().max(above.len() + 1)).map(multiplier);
        let terms = |count| formal::coefficients(&self.series, name, count);
        Recurrent::new(0, operator.collect(), 0, terms)
    }
}

/// Parts whose sum is the series.
fn parts(series: &Expression, name: &str) -> Result<Vec<Part>> {
    budget::poll()?;
    let whole = |slope| {
        let series = series.clone();
        Ok(vec![Part { series, slope }])
    };
    if let Some(ratio) = found(Ratio::of(series, name))? {
        if ratio.above.is_empty() {
            return Ok(Vec::new());
        }
        return whole(ratio.derivative()?.times(&ratio.pow(-1)?)?);
    }
    let of_power = |base, exponent: Number| only_slope(base, name)?.times(&exponent.into());
    budget::deeper(|| match series {
        Expression::Sum(terms) => {
            let each = terms.iter().map(|term| parts(term, name));
            gathered(each.collect::<Result<Vec<_>>>()?.concat())
        }
        Expression::Product(factors) => product(factors.iter(), name),
        Expression::Power(base, exponent) => match exponent.evaluate(&[])? {
            Number::Small(times @ 1..=HIGHEST_POWER) => {
                product(std::iter::repeat_n(&**base, times as usize), name)
            }
            exponent => whole(of_power(base, exponent)?),
        },
        Expression::Call(function, arguments) => match (function, &arguments[..]) {
            (Named::Sqrt, [inside]) => whole(of_power(inside, Number::ONE.over(&2.into())?)?),
            (Named::Exp, [inside]) => whole(Ratio::of(inside, name)?.derivative()?),
            _ => decline(),
        },
        _ => decline(),
    })
}

fn only_slope(series: &Expression, name: &str) -> Result<Ratio> {
    match &parts(series, name)?[..] {
        [only] => Ok(only.slope.clone()),
        _ => decline(),
    }
}

fn product<'a>(factors: impl Iterator<Item = &'a Expression>, name: &str) -> Result<Vec<Part>> {
    let mut product = parts(&1.into(), name)?;
    for factor in factors {
        let factor = parts(factor, name)?;
        let pairs = itertools::iproduct!(&product, &factor).map(|(a, b)| {
            Ok(Part {
                series: a.series.clone() * b.series.clone(),
                slope: a.slope.plus(&b.slope)?,
            })
        });
        product = gathered(pairs.collect::<Result<_>>()?)?;
    }
    Ok(product)
}

/// Adds up the parts with one slope, which their sum has too.
fn gathered(parts: Vec<Part>) -> Result<Vec<Part>> {
    let mut sums: Vec<Part> = Vec::new();
    for part in parts {
        match sums.iter_mut().find(|sum| sum.slope == part.slope) {
            Some(sum) => sum.series = (sum.series.clone() + part.series).simplified()?,
            None => sums.push(part),
        }
    }
    require(sums.len() <= MOST_PARTS)?;
    Ok(sums)
}
