//! The ordinary and the exponential generating function of a sequence, in x.

use itertools::Itertools;

use super::modes::Modes;
use super::speller::{Speller, differences, positive_first, with_powers};
use crate::counting::algebra::attempt::{OrDecline, attempt, decline, first_of, found, require};
use crate::counting::algebra::expression::{Expression, Named, rational_power};
use crate::counting::algebra::formal;
use crate::counting::algebra::rational::{
    Ratio, Univariate, combination, cyclotomic, first_dependency,
};
use crate::counting::algebra::recurrent::Recurrent;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const X: Speller = Speller { name: "x", from: 0 };

/// An equation for a series is fitted to so many terms, with some to spare.
const TERMS_FOR_EQUATION: usize = 48;
const SPARE_TERMS: usize = 4;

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
        require(modes.pairs.is_empty() && modes.classes.is_empty())?;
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

fn exp(exponent: Expression) -> Expression {
    Expression::call(Named::Exp, vec![exponent])
}

fn over_factorials(terms: &[Number]) -> Result<Univariate> {
    let divide = |(n, term): (usize, &Number)| term.over(&Named::Factorial.apply(&[n.into()])?);
    let terms: Vec<Number> = terms.iter().enumerate().map(divide).try_collect()?;
    Ok(Univariate::new(terms))
}

/// The same polynomial up to its sign, with a positive lowest term.
fn upright(polynomial: &Univariate) -> Univariate {
    match polynomial.nonzero_terms().next() {
        Some((_, lowest)) if lowest.is_negative() => &Univariate::zero() - polynomial,
        _ => polynomial.clone(),
    }
}

/// A polynomial from its lowest term up: whole, or with a power of x taken out, or factored.
pub(super) fn factored(polynomial: &Univariate) -> Result<Expression> {
    let Some((lowest, _)) = polynomial.nonzero_terms().next() else {
        return Ok(0.into());
    };
    let primitive = upright(&polynomial.primitive()?);
    let scale = Expression::from(polynomial.leading().over(&primitive.leading())?);
    let front = scale * X.ascending(&Univariate::monomial(lowest));
    let rest = Univariate::new(primitive[lowest..].to_vec());
    let factors = rest.factors()?.into_iter();
    let factors = factors.map(|f| X.ascending(&upright(&f.polynomial)).pow(f.times as i64));
    let options = [
        front.clone() * X.ascending(&rest),
        front * Expression::product(factors),
    ];
    Ok(Expression::lightest(X.ascending(polynomial), options))
}

/// A rational series. Roots of unity below may be written as whole factors 1 - x^m.
pub(super) fn rational(series: &Ratio) -> Result<Expression> {
    let below = upright(&series.below);
    let mut above = series
        .above
        .scaled(&below.leading().over(&series.below.leading())?);
    let plain = factored(&above)? / factored(&below)?;
    let mut rest = below;
    let mut whole_factors = Vec::new();
    let periods = rest
        .factors()?
        .into_iter()
        .filter_map(|factor| factor.period);
    for period in periods.sorted().rev() {
        let factor = &Univariate::one() - &Univariate::monomial(period);
        while rest.exact_quotient(&cyclotomic(period)?)?.is_some() {
            let common = upright(&rest.gcd(&factor)?);
            rest = rest.over(&common)?;
            above = &above * &factor.over(&common)?;
            whole_factors.push(X.ascending(&factor));
        }
    }
    let grouped = with_powers(whole_factors);
    let grouped = grouped
        .factors()
        .iter()
        .sorted_by_key(|factor| factor.weight())
        .cloned();
    let grouped = factored(&above)? / (Expression::product(grouped) * factored(&rest)?);
    Ok(Expression::lightest(plain, [grouped]))
}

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
fn product_series(terms: &[Number]) -> Result<Expression> {
    let integral = Integral::of(&ratio_of(derivative(terms), terms.to_vec())?)?;
    let first = terms.iter().find(|term| !term.is_zero()).or_decline()?;
    let mut product = Expression::from(first.clone());
    for (polynomial, exponent) in integral.logarithms {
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
fn logarithmic_series(terms: &[Number]) -> Result<Expression> {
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
