//! The derivation that a teacher would give for a count.
//!
//! A rule takes the whole problem or declines it, and may hand smaller problems back to the
//! [`Solver`]. Of the derivations that the rules offer, the lightest wins. No rule is trusted: a
//! derivation is dropped unless its value is the engine's.

mod condition;
mod derivation;
mod direct;
mod draw;
mod effort;
mod english;
pub(crate) mod formula;
mod listing;
mod method;
mod outcomes;
mod phrasing;
mod problem;
mod rank;
mod rules;
mod sets;
mod sketch;
mod solver;
mod step;
mod wording;

use num_bigint::BigUint;

use super::fault::Result;
use super::number::{self, Number};
use super::plan;
use super::query::{Query, Window};
use super::tree::Choice;
pub(crate) use derivation::Derivation;
pub(crate) use effort::within_step_limit;
use formula::{Formula, number};
pub(crate) use method::{DIRECT, METHODS, Method, PRODUCT_RULE, SUM_RULE};
use problem::Problem;
pub(crate) use rules::{COUNT_ALL, by_elimination, divisors, expectation, of_trials, variance};
pub(crate) use sets::written;
pub(crate) use sketch::{Sketch, Token};
use solver::Solver;
pub(crate) use step::{Step, Table, fit_to_screen};
pub(crate) use wording::Wording;

/// Counts a query, and says why that is the count. The formula's value is the engine's.
pub(crate) fn count(query: &Query, wording: &Wording) -> Result<Derivation> {
    if !query.window.is_whole() {
        return count_window(query, wording);
    }
    let (count, route) = if query.symmetry.is_some() {
        (query.count()?, None)
    } else {
        let (count, route) = plan::count_with_route(&query.question)?;
        (count, Some(route))
    };
    number::check_digits(number::log10(&count))?;
    let derived = derive(query, wording, &count.clone().into())?;
    let listed = within_step_limit(|| {
        let rival = derived.as_ref();
        let is_settled = rival
            .zip(wording.method)
            .is_some_and(|(rival, method)| rival.uses(method));
        let count = usize::try_from(&count).ok().filter(|_| !is_settled)?;
        outcomes::if_lighter(query, wording, count, rival)
    })?;
    match listed.or(derived) {
        Some(derivation) => Ok(derivation),
        None => within_step_limit(|| direct::describe(query, &count, route)),
    }
}

/// The clearest derivation of this count for a query with no `skip` or `limit`, if the rules
/// find one.
pub(crate) fn derive(
    query: &Query,
    wording: &Wording,
    count: &Number,
) -> Result<Option<Derivation>> {
    if query.question.has_weights_or_unsorted_items() {
        return Ok(None);
    }
    let mut found = within_step_limit(|| solver_for(query, wording).solve(&Problem::of(query)))?;
    if let Some(method) = wording.method
        && !found.as_ref().is_some_and(|found| found.uses(method))
    {
        found = within_step_limit(|| by_method(query, wording, method))?.or(found);
    }
    let Some(derivation) = found else {
        return Ok(None);
    };
    let agrees = derivation.formula.value.as_ref() == Some(count);
    #[cfg(test)]
    assert!(
        agrees,
        "a rule gave {} for {count}: {:?}",
        derivation.formula.working(),
        derivation.methods
    );
    Ok(agrees.then_some(derivation))
}

fn solver_for(query: &Query, wording: &Wording) -> Solver {
    Solver::new(rules::for_problem, wording.quoting(&query.question))
}

/// A derivation that uses this method, as near to the top as the rules allow.
fn by_method(query: &Query, wording: &Wording, method: &str) -> Option<Derivation> {
    const MOST_LEVELS: usize = 3;
    (1..=MOST_LEVELS).find_map(|levels| {
        let solver = solver_for(query, wording).comparing(levels, rules::ON_REQUEST);
        solver
            .solve(&Problem::of(query))
            .filter(|found| found.uses(method))
    })
}

/// The methods that `using` could ask for in place of this derivation, as far as a short search
/// finds them.
pub(crate) fn rivals(
    query: &Query,
    wording: &Wording,
    chosen: &Derivation,
) -> Result<Vec<&'static str>> {
    const LEVELS: usize = 2;
    if !query.window.is_whole()
        || query.question.has_weights_or_unsorted_items()
        || chosen.uses(DIRECT)
    {
        return Ok(Vec::new());
    }
    let wording = Wording {
        method: None,
        ..wording.clone()
    };
    let found = effort::within_a_moment(|| {
        let solver = solver_for(query, &wording).comparing(LEVELS, rules::TO_SUGGEST);
        solver.solve(&Problem::of(query))
    })?;
    let found = found.filter(|found| found.formula.value == chosen.formula.value);
    let mut rivals = found.map_or(Vec::new(), |found| found.rivals);
    rivals.retain(|method| !chosen.uses(method));
    Ok(rivals)
}

/// Why `before` members come before this one.
pub(crate) fn earlier(query: &Query, member: &[Choice], before: &BigUint) -> Result<Derivation> {
    within_step_limit(|| rank::earlier(query, member, before))
}

/// Explains the count of the whole family, and then what `skip` and `limit` leave of it. The
/// whole may be far harder to count than that part, so the attempt is limited.
fn count_window(query: &Query, wording: &Wording) -> Result<Derivation> {
    let in_window = query.count()?;
    let whole = Query {
        window: Window::default(),
        ..query.clone()
    };
    let Ok(of_whole) = within_step_limit(|| count(&whole, wording))? else {
        let words = "The members were counted in order, as far as the limit";
        return Ok(Derivation::one_step(DIRECT, words, number(in_window)));
    };
    Ok(skip_and_limit(of_whole, query.window.clone()))
}

/// Goes on from the count of a whole family to that of a window on it.
fn skip_and_limit(mut derivation: Derivation, window: Window) -> Derivation {
    let Window { skip, limit } = window;
    let skipped = number(skip.clone());
    if skipped.value > derivation.formula.value {
        let words = format!("That is fewer than the {skip} that are skipped, so none is left");
        return derivation.followed_by(words, |_| number(0));
    }
    if !skipped.is_zero() {
        derivation = derivation.followed_by(format!("Skip the first {skip}"), |all| all - skipped);
    }
    if let Some(limit) = limit {
        let words = format!("Keep at most {limit}");
        derivation = derivation.followed_by(words, |left| Formula::least(left, number(limit)));
    }
    derivation
}
