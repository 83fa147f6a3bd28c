//! The formula of a term whose ratio to the one before is a rational function of n.

use super::factorials::{Gammas, Spelling, spellings};
use super::modes::linear_root;
use super::speller::Speller;
use crate::counting::algebra::attempt::{OrDecline, found, require};
use crate::counting::algebra::expression::Expression;
use crate::counting::algebra::rational::{Ratio, Univariate};
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// A factor above and one below are looked for as shifts of one another by at most this.
const FURTHEST_SHIFT: i64 = 12;

/// The term that is `first` at the speller's start. The ratio has no root or pole after that.
pub(super) fn hypergeometric(
    speller: Speller,
    ratio: &Ratio,
    first: &Number,
) -> Result<Expression> {
    if let Some(formula) = found(with_factorials(speller, ratio, first))? {
        return Ok(formula);
    }
    let index = Expression::fresh_name(&[&speller.variable()]);
    let of_index = Speller {
        name: &index,
        ..speller
    };
    let factor = of_index.factored(&ratio.above)? / of_index.factored(&ratio.below)?;
    let from = Expression::from(speller.from + 1);
    let product = Expression::product_over(&index, from, speller.variable(), factor);
    Ok(Expression::from(first.clone()) * product)
}

fn with_factorials(speller: Speller, ratio: &Ratio, first: &Number) -> Result<Expression> {
    let mut gammas = Gammas::default();
    let mut above = take_linear(&ratio.above, &mut gammas, 1)?;
    let mut below = take_linear(&ratio.below, &mut gammas, -1)?;
    let rational = Ratio::new(
        &telescoped(&mut above, &mut below)?,
        &telescoped(&mut below, &mut above)?,
    )?;
    require(above.degree() == 0 && below.degree() == 0)?;
    let base = ratio.above.leading().over(&ratio.below.leading())?;
    let spell = |spelling| assembled(speller, spelling, &rational, &base, first);
    let options = spellings(&gammas, speller)?.into_iter().map(spell);
    let options = options.collect::<Result<Vec<Expression>>>()?;
    options
        .into_iter()
        .min_by_key(Expression::weight)
        .or_decline()
}

/// Moves the linear factors to `gammas`, and gives the product of the others.
fn take_linear(polynomial: &Univariate, gammas: &mut Gammas, sign: i64) -> Result<Univariate> {
    let mut others = Univariate::one();
    for factor in polynomial.factors()? {
        match linear_root(&factor) {
            Some(root) => gammas.add(-&root, sign * factor.times as i64),
            None => others = &others * &factor.polynomial.raised(factor.times),
        }
    }
    Ok(others)
}

/// Cancels each g(n) in `own` against a g(n - h) in `other`. They come from the factors
/// g(n) g(n - 1) … g(n - h + 1) of the term, whose product is the result.
fn telescoped(own: &mut Univariate, other: &mut Univariate) -> Result<Univariate> {
    let mut product = Univariate::one();
    for shift in 1..=FURTHEST_SHIFT {
        let common = own.gcd(&other.shifted(shift))?;
        *own = own.over(&common)?;
        *other = other.over(&common.shifted(-shift))?;
        product = (0..shift).fold(product, |product, back| &product * &common.shifted(-back));
    }
    Ok(product)
}

fn assembled(
    speller: Speller,
    spelling: Spelling,
    rational: &Ratio,
    base: &Number,
    first: &Number,
) -> Result<Expression> {
    let mut above = rational.above.primitive()?;
    let mut below = rational.below.clone();
    for (offset, exponent) in spelling.rest.linear_factors() {
        let factor = Univariate::new([offset.numerator(), offset.denominator()]);
        let side = if exponent > 0 { &mut above } else { &mut below };
        *side = &*side * &factor.raised(exponent.unsigned_abs() as usize);
    }
    let base = base.over(&spelling.base)?;
    let named = spelling.above / (speller.factored(&below)? * spelling.below);
    let unscaled = &named.at(speller.name, speller.from)? * &above.at(&speller.from.into());
    let scale = first.over(&(&unscaled * &base.pow(&speller.from.into())?))?;
    if above.degree() == 1 && base == Number::ONE {
        return Ok(speller.factored(&above.scaled(&scale))? * named);
    }
    Ok(speller.times_power(&above.scaled(&scale), &base)? * named)
}
