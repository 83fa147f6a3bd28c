//! Chooses how to answer a question: by a formula, by sweeping a model, or by search.
//!
//! A route takes the whole question or declines it. One that outgrows its share of work hands over to the next, and
//! the search always applies.

mod index;
mod route;
mod search;

use num_bigint::BigUint;

use super::family::Counter;
use super::fault::Result;
use super::measure::Term;
use super::number::Number;
use super::question::Question;
use super::value::Value;
pub(crate) use index::Index;
#[cfg(test)]
pub(crate) use route::forced;
pub(crate) use route::{Route, is_forcing};
pub(crate) use search::pieces;

/// The same members, spelt by the same choices, with as much of the condition as can be built into the family.
pub(crate) fn narrowed(question: &Question) -> Result<Question> {
    Ok(question.clone())
}

fn counter(question: &Question) -> Result<Option<Box<dyn Counter>>> {
    if question.is_unconditional() && !question.as_drawn && Route::Formula.is_allowed() {
        question.family.clone().counter()
    } else {
        Ok(None)
    }
}

pub(crate) fn count(question: &Question) -> Result<BigUint> {
    Ok(count_with_route(question)?.0)
}

pub(crate) fn count_with_route(question: &Question) -> Result<(BigUint, Route)> {
    if question.is_unconditional()
        && !question.as_drawn
        && let Some(total) = question.family.total()?
    {
        return Ok((total, Route::Formula.taken()));
    }
    match counter(question)? {
        Some(mut counter) => Ok((counter.extending(&[])?, Route::Formula.taken())),
        None => Ok((search::count(question, &[])?, Route::Search.taken())),
    }
}

/// Each value that `key` takes, with the weight of the members that have it.
pub(crate) fn tally(question: &Question, key: &Term) -> Result<Vec<(Value, BigUint)>> {
    search::tally(question, key)
}

/// The weight of the members, and the sums of `key` and of its square. The last is right only if it is asked for.
pub(crate) fn moments(question: &Question, key: &Term, _with_squares: bool) -> Result<[Number; 3]> {
    moments_of(tally(question, key)?)
}

pub(crate) fn moments_of(rows: Vec<(Value, BigUint)>) -> Result<[Number; 3]> {
    rows.into_iter().try_fold([Number::ZERO; 3], |[members, sum, squares], (value, weight)| {
        let (value, weight) = (value.as_number()?, Number::from(weight));
        let part = value * &weight;
        Ok([&members + &weight, &sum + &part, &squares + &(&part * value)])
    })
}
