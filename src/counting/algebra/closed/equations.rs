//! Candidates for a series, from an algebraic or a differential equation that its first terms meet.
//! Nothing is proved here.

use itertools::Itertools;

use super::quotient::{X, exp, factored, rational, upright};
use super::speller::positive_first;
use crate::counting::algebra::attempt::{OrDecline, decline, found, require};
use crate::counting::algebra::expression::{Expression, Named, rational_power};
use crate::counting::algebra::formal;
use crate::counting::algebra::rational::{Ratio, Univariate, combination, first_dependency};
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// An equation must fit so many more terms than it needs.
pub(super) const SPARE_TERMS: usize = 4;

/// Polynomials of the least degree by which to multiply some series, so that their sum is 0 as far
/// as it is known. With them comes how many of those terms were not needed.
fn equation(series: &[Vec<Number>], spare: usize) -> Result<(Vec<Univariate>, usize)> {
    let known = series.iter().map(Vec::len).min().or_decline()?;
    let column = |place: usize| {
        let zeros = std::iter::repeat_n(Number::ZERO, place / series.len());
        zeros
            .chain(series[place % series.len()].iter().cloned())
            .take(known)
            .collect_vec()
    };
    let columns = (0..(known + 1).saturating_sub(spare)).map(column);
    let multipliers = first_dependency(&columns.collect_vec())?;
    let of_series = |place| {
        multipliers
            .iter()
            .skip(place)
            .step_by(series.len())
            .cloned()
    };
    let polynomials = (0..series.len())
        .map(of_series)
        .map(Univariate::new)
        .collect_vec();
    Ok((
        Univariate::coprime(&polynomials)?,
        known + 1 - multipliers.len(),
    ))
}

fn unit(count: usize) -> Vec<Number> {
    Univariate::one_up_to(count).into_coefficients()
}

fn derivative(terms: &[Number]) -> Vec<Number> {
    let later = terms.iter().enumerate().skip(1);
    later.map(|(n, term)| term * &n.into()).collect()
}

/// The rational function that takes one series to another.
fn ratio_of(above: Vec<Number>, below: Vec<Number>) -> Result<Ratio> {
    let (multipliers, _) = equation(&[above, below], SPARE_TERMS)?;
    Ratio::new(&(&Univariate::zero() - &multipliers[1]), &multipliers[0])
}

/// A root of a quadratic equation that begins with these terms, and how many were not needed.
pub(crate) fn algebraic_series(terms: &[Number], spare: usize) -> Result<(Expression, usize)> {
    let series = Univariate::from(terms.to_vec());
    let square = series
        .times_up_to(terms, series.degree())?
        .into_coefficients();
    let (multipliers, spare) = equation(&[unit(terms.len()), terms.to_vec(), square], spare)?;
    let [c, b, a] = &multipliers[..] else {
        return decline();
    };
    let discriminant = &(b * b) - &(a * c).scaled(&4.into());
    require(!a.is_empty() && !discriminant.is_empty())?;
    let mut outside = Univariate::one();
    for factor in discriminant.factors()? {
        outside = &outside * &upright(&factor.polynomial).raised(factor.times / 2);
    }
    let inside = discriminant.over(&outside.raised(2))?;
    let scale = inside.coefficient(0);
    let outside = outside.scaled(&rational_power(&scale, &Number::ONE.over(&2.into())?)?);
    let root = Expression::call(Named::Sqrt, vec![X.ascending(&inside.divided_by(&scale)?)]);
    let below = upright(a).scaled(&2.into());
    let plain = b.scaled(&-&upright(a).leading().over(&a.leading())?);
    for sign in [-1, 1] {
        let parts =
            Univariate::coprime(&[plain.clone(), outside.scaled(&sign.into()), below.clone()])?;
        let above = X.ascending(&parts[0]) + factored(&parts[1])? * root.clone();
        let candidate = positive_first(&above) / factored(&parts[2])?;
        if found(formal::coefficients(&candidate, X.name, terms.len()))?.as_deref() == Some(terms) {
            return Ok((candidate, spare));
        }
    }
    decline()
}

/// A product of powers of polynomials and one exponential, where f' / f is rational.
pub(super) fn product_series(terms: &[Number]) -> Result<Expression> {
    let integral = Integral::of(&ratio_of(derivative(terms), terms.to_vec())?)?;
    let first = terms.iter().find(|term| !term.is_zero()).or_decline()?;
    let mut product = Expression::from(first.clone());
    let mut bases = indexmap::IndexMap::new();
    for (polynomial, exponent) in integral.logarithms {
        let base = bases.entry(exponent).or_insert_with(Univariate::one);
        *base = &*base * &polynomial;
    }
    for (exponent, polynomial) in bases {
        let base = X.ascending(&polynomial);
        product = product
            * match exponent.abs() {
                size if size.denominator() == 2.into() && size.numerator() == Number::ONE => {
                    Expression::call(Named::Sqrt, vec![base]).pow(&exponent + &exponent)
                }
                _ => base.pow(exponent),
            };
    }
    if integral.rational.above.is_empty() {
        return Ok(product);
    }
    Ok(product * exp(rational(&integral.rational)?))
}

/// A sum of logarithms and a rational function, where f' is rational.
pub(super) fn logarithmic_series(terms: &[Number]) -> Result<Expression> {
    let integral = Integral::of(&ratio_of(derivative(terms), unit(terms.len()))?)?;
    let logarithms = integral
        .logarithms
        .into_iter()
        .map(|(polynomial, multiple)| {
            Expression::from(multiple)
                * Expression::call(Named::Log, vec![X.ascending(&polynomial)])
        });
    let constant = Ratio::from(terms.first().or_decline()?.clone());
    let rest = rational(&integral.rational.plus(&constant)?)?;
    Ok(positive_first(&(Expression::sum(logarithms) + rest)))
}

/// The integral of a rational function.
struct Integral {
    /// Each polynomial, whose lowest coefficient is 1, with the multiple of its logarithm.
    logarithms: Vec<(Univariate, Number)>,
    /// It is 0 at 0.
    rational: Ratio,
}

impl Integral {
    /// Ostrogradsky's method: the rational part has each factor below once less often, and its
    /// numerator and the multiples of the logarithms are found by comparing coefficients.
    fn of(slope: &Ratio) -> Result<Integral> {
        let repeated = slope.below.gcd(&slope.below.derivative())?;
        let mut polynomials = Vec::new();
        let mut basis = Vec::new();
        for factor in slope.below.factors()? {
            let (_, lowest) = factor.polynomial.nonzero_terms().next().or_decline()?;
            polynomials.push(factor.polynomial.divided_by(lowest)?);
            basis.push(Ratio::new(
                &factor.polynomial.derivative(),
                &factor.polynomial,
            )?);
        }
        let excess = slope.above.len().saturating_sub(slope.below.degree());
        for power in 1..=repeated.degree() + excess {
            basis.push(Ratio::new(&Univariate::monomial(power), &repeated)?.derivative()?);
        }
        let numerator = |ratio: &Ratio| {
            let cofactor = slope.below.exact_quotient(&ratio.below)?.or_decline()?;
            let mut numerator = &ratio.above * &cofactor;
            numerator.resize(slope.below.len() + excess);
            Ok(numerator.into_coefficients())
        };
        let columns = basis.iter().map(numerator).collect::<Result<Vec<_>>>()?;
        let mut multiples = combination(columns, &numerator(slope)?)?;
        let above = [Number::ZERO]
            .into_iter()
            .chain(multiples.split_off(polynomials.len()));
        let logarithms = polynomials.into_iter().zip(multiples);
        Ok(Integral {
            logarithms: logarithms
                .filter(|(_, multiple)| !multiple.is_zero())
                .collect(),
            rational: Ratio::new(&Univariate::new(above), &repeated)?,
        })
    }
}
