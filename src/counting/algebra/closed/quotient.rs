//! Polynomials and rational functions of x, written from the lowest power up as series are.

use itertools::Itertools;

use super::speller::Speller;
use crate::counting::algebra::attempt::OrDecline;
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::algebra::rational::{Ratio, Univariate, cyclotomic};
use crate::counting::fault::Result;

pub(super) const X: Speller = Speller { name: "x", from: 0 };

pub(super) fn exp(exponent: Expression) -> Expression {
    Expression::call(Named::Exp, vec![exponent])
}

/// The same polynomial up to its sign, with a positive lowest term.
pub(super) fn upright(polynomial: &Univariate) -> Univariate {
    match polynomial.nonzero_terms().next() {
        Some((_, lowest)) if lowest.is_negative() => &Univariate::zero() - polynomial,
        _ => polynomial.clone(),
    }
}

/// A polynomial from its lowest term up: whole, or with a power of x taken out, or factored.
pub(super) fn factored(polynomial: &Univariate) -> Result<Expression> {
    let mut forms = forms(polynomial)?;
    if polynomial
        .nonzero_terms()
        .next()
        .is_some_and(|(_, lowest)| !lowest.is_negative())
    {
        forms.insert(0, X.ascending(polynomial));
    }
    Ok(forms
        .into_iter()
        .min_by_key(Expression::weight)
        .unwrap_or(0.into()))
}

/// A number and a power of x times the rest: whole, and then in factors. There is none for 0.
fn forms(polynomial: &Univariate) -> Result<Vec<Expression>> {
    let Some((lowest, _)) = polynomial.nonzero_terms().next() else {
        return Ok(Vec::new());
    };
    let primitive = upright(&polynomial.primitive()?);
    let scale = Expression::from(polynomial.leading().over(&primitive.leading())?);
    let front = scale * X.ascending(&Univariate::monomial(lowest));
    let rest = Univariate::new(primitive[lowest..].to_vec());
    let factors = rest.factors()?.into_iter();
    let factors = factors.map(|f| X.ascending(&upright(&f.polynomial)).pow(f.times as i64));
    Ok(vec![
        front.clone() * X.ascending(&rest),
        front * Expression::product(factors),
    ])
}

/// A denominator is in factors, which show its roots, unless it has only two terms.
fn denominator(polynomial: &Univariate) -> Result<Expression> {
    match polynomial.nonzero_terms().count() {
        ..=2 => factored(polynomial),
        _ => forms(polynomial)?.pop().or_decline(),
    }
}

/// A rational series. Roots of unity below may be written as whole factors 1 - x^m.
pub(super) fn rational(series: &Ratio) -> Result<Expression> {
    let mut rest = upright(&series.below);
    let mut above = series
        .above
        .scaled(&rest.leading().over(&series.below.leading())?);
    let plain = factored(&above)? / denominator(&rest)?;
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
    let powers = whole_factors.into_iter().rev().dedup_with_count();
    let grouped = Expression::product(powers.map(|(times, factor)| factor.pow(times as i64)));
    let grouped = factored(&above)? / (grouped * denominator(&rest)?);
    Ok(Expression::lightest(grouped, [plain]))
}
