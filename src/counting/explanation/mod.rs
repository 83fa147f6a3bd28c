//! The derivations that a teacher would give for a count.
//!
//! A rule takes the whole problem or declines it, and may hand smaller problems back to the [`Solver`]. Of the derivations
//! that the rules offer, the shortest wins. No rule is trusted: a derivation is dropped unless its value is the engine's.

mod condition;
mod derivation;
mod direct;
mod draw;
mod english;
pub(crate) mod formula;
mod listing;
mod method;
mod problem;
mod rank;
mod rules;
mod solver;
mod step;
mod wording;

use num_bigint::BigUint;

use super::fault::Result;
use super::number::{self, Number};
use super::query::{Query, Window};
use super::{budget, plan};
use crate::counting::tree::Choice;
pub(crate) use derivation::Derivation;
use formula::{Formula, number};
pub(crate) use method::{DIRECT, PRODUCT_RULE, SUM_RULE};
use problem::Problem;
pub(crate) use rules::{by_elimination, divisors, expectation, variance};
use solver::Solver;
pub(crate) use step::{Step, Table, fit_to_screen};
pub(crate) use wording::Wording;

const MOST_STEPS: i64 = 5_000_000;

/// Runs work that the answer does not need. Its polls fail after a fixed number of steps.
pub(crate) fn within_step_limit<T>(work: impl FnOnce() -> T) -> Result<T> {
    budget::within_steps(MOST_STEPS, work)
}

/// Counts a query, and says why that is the count. The formula's value is the engine's.
pub(crate) fn count(query: &Query, wording: &Wording) -> Result<Derivation> {
    if !query.window.is_whole() {
        return windowed(query, wording);
    }
    let (count, route) = match query.symmetry {
        Some(_) => (query.count()?, None),
        None => {
            plan::count_with_route(&query.question).map(|(count, route)| (count, Some(route)))?
        }
    };
    number::check_digits(number::log10(&count))?;
    match derive(query, wording, &count.clone().into())? {
        Some(derivation) => Ok(derivation),
        None => within_step_limit(|| direct::account(query, &count, route)),
    }
}

/// The clearest derivation that a query with no `skip` or `limit` has this count.
pub(crate) fn derive(
    query: &Query,
    wording: &Wording,
    count: &Number,
) -> Result<Option<Derivation>> {
    let (size, order) = (
        query.question.family.facts().size,
        query.question.order.as_deref(),
    );
    let found = within_step_limit(|| {
        let spellings = query
            .question
            .wording
            .iter()
            .map(|(test, text)| (condition::standard(test, size, order), text.clone()));
        let wording = Wording {
            spellings: spellings.collect(),
            ..wording.clone()
        };
        Solver::new(rules::for_problem, wording).solve(&Problem::of(query))
    })?;
    Ok(found.filter(|derivation| {
        let agrees = derivation.formula.value.as_ref() == Some(count);
        #[cfg(test)]
        assert!(
            agrees,
            "a rule gave {} for {count}: {:?}",
            derivation.formula.working(),
            derivation.methods
        );
        agrees
    }))
}

/// The whole family may be far harder to count than the part that `skip` and `limit` leave.
fn windowed(query: &Query, wording: &Wording) -> Result<Derivation> {
    let Window { skip, limit } = query.window.clone();
    let shown = query.count()?;
    let whole = Query {
        window: Window::default(),
        ..query.clone()
    };
    let Ok(mut derivation) = within_step_limit(|| count(&whole, wording))? else {
        return Ok(Derivation::one_step(
            DIRECT,
            "The members were counted in order, as far as the limit",
            number(shown),
        ));
    };
    let (all, skipped) = (derivation.formula.value.clone(), number(skip.clone()));
    if skipped.value > all {
        return Ok(derivation.followed_by(
            format!("That is fewer than the {skip} that are skipped, so none is left"),
            |_| number(0),
        ));
    } else if !skipped.is_zero() {
        derivation = derivation.followed_by(format!("Skip the first {skip}"), |all| all - skipped);
    }
    Ok(match limit {
        Some(limit) => derivation.followed_by(format!("Keep at most {limit}"), |left| {
            Formula::least(left, number(limit))
        }),
        None => derivation,
    })
}

/// Why so many members come before this one.
pub(crate) fn earlier(query: &Query, member: &[Choice], before: &BigUint) -> Result<Derivation> {
    within_step_limit(|| rank::earlier(query, member, before))
}
