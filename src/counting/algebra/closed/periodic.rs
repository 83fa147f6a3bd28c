//! Formulas that go by the remainder of n.

use itertools::Itertools;

use super::speller::Speller;
use crate::counting::algebra::expression::{Condition, Expression, Named, Relation};
use crate::counting::algebra::rational::Univariate;
use crate::counting::fault::Result;
use crate::counting::number::Number;

/// The most constants that are tried inside a `floor`.
const MOST_OFFSETS: i64 = 24;

/// One formula for a polynomial in each residue class.
pub(super) fn periodic(speller: Speller, classes: &[Univariate]) -> Result<Expression> {
    let mut options = rounded(speller, classes)?;
    if let Some(cases) = few_cases(speller, classes)? {
        options.push(cases);
    }
    Ok(Expression::lightest(tabled(speller, classes), options))
}

/// A chain of `if`, with one formula for each remainder.
pub(super) fn by_residue(speller: Speller, cases: Vec<Expression>) -> Expression {
    let period = Expression::from(cases.len() as i64);
    let remainder = Expression::call(Named::Mod, vec![speller.variable(), period]);
    let counts = cases.iter().counts();
    let usual = cases.iter().max_by_key(|case| counts[case]).cloned();
    let usual = usual.unwrap_or(0.into());
    let exceptions = cases.iter().enumerate().filter(|(_, case)| **case != usual);
    exceptions.rfold(usual.clone(), |otherwise, (residue, case)| {
        let test = Condition::Compare(remainder.clone(), Relation::Equal, (residue as i64).into());
        Expression::choice(test, case.clone(), otherwise)
    })
}

/// The same by cases, if all the classes but one or two agree.
fn few_cases(speller: Speller, classes: &[Univariate]) -> Result<Option<Expression>> {
    let usual = classes.iter().counts().into_values().fold(0, usize::max);
    if classes.len() > usual + 2 {
        return Ok(None);
    }
    let cases = classes.iter().map(|class| speller.factored(class));
    Ok(Some(by_residue(speller, cases.try_collect()?)))
}

/// A polynomial whose coefficients are looked up in lists.
fn tabled(speller: Speller, classes: &[Univariate]) -> Expression {
    let denominator = Number::content(classes.iter().flat_map(|p| p.iter())).denominator();
    let length = classes.iter().map(|class| class.len()).fold(0, usize::max);
    let term = |power: usize| {
        let entries = classes
            .iter()
            .map(|class| &class.coefficient(power) * &denominator);
        let coefficient = cycle(speller, &entries.collect_vec());
        match coefficient.as_integer() {
            Some(0) => coefficient,
            _ => coefficient * speller.descending(&Univariate::monomial(power)),
        }
    };
    Expression::sum((0..length).rev().map(term)) / denominator.into()
}

/// The entry at n in a list that repeats, with the shortest period.
fn cycle(speller: Speller, entries: &[Number]) -> Expression {
    let repeats = |period: &usize| entries.chunks(*period).all_equal();
    let period = (1..entries.len()).find(repeats).unwrap_or(entries.len());
    let list = entries[..period].iter().cloned().map(Expression::from);
    if period == 1 {
        return Expression::sum(list);
    }
    if (0_usize..)
        .zip(&entries[..period])
        .all(|(place, entry)| *entry == place.into())
    {
        return Expression::call(Named::Mod, vec![speller.variable(), (period as i64).into()]);
    }
    Expression::call(
        Named::Cycle,
        [speller.variable()].into_iter().chain(list).collect(),
    )
}

/// Forms with `floor`, where the values are integers and the classes differ only by less than 1.
fn rounded(speller: Speller, classes: &[Univariate]) -> Result<Vec<Expression>> {
    let moving = |class: &Univariate| class - &Univariate::constant(class.coefficient(0));
    let Ok(common) = classes.iter().map(moving).all_equal_value() else {
        return Ok(Vec::new());
    };
    let period = classes.len();
    let is_whole = |n: usize| classes[n % period].at(&n.into()).is_integer();
    let constants = classes.iter().map(|class| class.coefficient(0));
    let (Some((least, most)), true) = (constants.minmax().into_option(), common.degree() > 0)
    else {
        return Ok(Vec::new());
    };
    if !(0..period * common.len()).all(is_whole) {
        return Ok(Vec::new());
    }
    let step = Number::ONE.over(&Number::content(common.iter().chain([&most])).denominator())?;
    let floor = |inside| Expression::call(Named::Floor, vec![inside]);
    let offsets = (0..MOST_OFFSETS).map(|steps| &most + &(&step * &steps.into()));
    let mut options = Vec::new();
    for offset in offsets
        .chain([most.ceil()])
        .filter(|offset| *offset < &least + &Number::ONE)
    {
        let whole = &common + &Univariate::constant(offset.clone());
        if offset.is_integer() {
            options.push(floor(speller.factored(&common)?) + offset.into());
        }
        options.push(floor(speller.factored(&whole)?));
    }
    Ok(options)
}
