//! Chooses how to answer a question: by a formula, by cutting it into simpler ones, by racing models, or by search.
//!
//! A route takes the whole question or declines it. One that outgrows its share of work hands over to the next, and
//! the search always applies.

mod avoiding;
mod chained;
mod complement;
mod distribution;
mod graded;
mod index;
mod mirror;
mod narrow;
mod openings;
mod race;
mod recast;
mod restate;
mod route;
mod search;

use indexmap::IndexMap;
use num_bigint::BigUint;

use super::family::Numbers;
use super::fault::{Cause, Result};
use super::measure::{Measure, Term};
use super::model::{Moments, Outcome, Task};
use super::number::Number;
use super::question::Question;
use super::value::Value;
use crate::counting::family::Family;
use crate::counting::tree::Counter;
use avoiding::Avoiding;
use graded::Graded;
pub(crate) use index::Index;
pub(crate) use narrow::narrowed;
use race::Race;
#[cfg(test)]
pub(crate) use route::forced;
pub(crate) use route::{Route, is_forcing};
pub(crate) use search::pieces;

pub(crate) fn count(question: &Question) -> Result<BigUint> {
    Ok(count_with_route(question)?.0)
}

pub(crate) fn count_with_route(question: &Question) -> Result<(BigUint, Route)> {
    let question = &narrowed(question)?;
    let by = |route: Route, count| Ok((count, route.taken()));
    if is_bare(question)
        && let Some(total) = question.family.total()?
    {
        return by(Route::Formula, total);
    } else if let Some(mut counter) = own_counter(question)? {
        return by(Route::Formula, counter.extending(&[])?);
    }
    question.check_letters()?;
    if let Some(rows) = distribution::tally(question, &Term::TRUE)? {
        return by(Route::Distribution, rows.into_iter().map(|row| row.1).sum());
    } else if let Some(halves) = mirror::halves(question)? {
        return by(
            Route::Mirror,
            halves
                .iter()
                .rev()
                .map(|half| count(&half.question))
                .sum::<Result<_>>()?,
        );
    }
    let mut race = Race::of(Task {
        question,
        key: None,
        needs_prefixes: false,
    })?;
    if let Some((mut counter, route)) = recast::counter(question, race.cost(), false)?
        && let Some(count) = unless_outgrown(counter.extending(&[]))?
    {
        return by(route, count);
    }
    match race.sweep(Moments::None)? {
        Some((outcomes, route)) => by(
            route,
            outcomes
                .iter()
                .filter(|outcome| outcome.value == Value::Bool(true))
                .map(members)
                .sum(),
        ),
        None => by(Route::Search, search::count(question, &[])?),
    }
}

/// Something that counts the members that extend a prefix, for a question that has been narrowed. It may still give up.
fn counter(question: &Question) -> Result<Option<Box<dyn Counter>>> {
    if let Some(counter) = own_counter(question)? {
        return Ok(Route::Formula.then(Some(counter)));
    } else if let Some(halves) = mirror::halves(question)? {
        return mirror::counter(halves).map(|counter| Route::Mirror.then(Some(counter)));
    }
    let race = Race::of(Task {
        question,
        key: None,
        needs_prefixes: true,
    })?;
    if let Some((mut counter, route)) = recast::counter(question, race.cost(), true)?
        // Whether rook numbers can be had is known only by trying, and a model may still do.
        && (route != Route::Hits || unless_outgrown(counter.extending(&[]))?.is_some())
    {
        return Ok(route.then(Some(counter)));
    }
    Ok(race
        .cost()
        .is_some()
        .then(|| Box::new(race) as Box<dyn Counter>))
}

fn is_bare(question: &Question) -> bool {
    question.is_unconditional() && !question.as_drawn && Route::Formula.is_allowed()
}

fn own_counter(question: &Question) -> Result<Option<Box<dyn Counter>>> {
    if is_bare(question) {
        return question.family.counter();
    }
    let avoiding = Avoiding::of(question).filter(|_| Route::Formula.is_allowed());
    Ok(avoiding.map(|counter| Box::new(counter) as Box<dyn Counter>))
}

/// Each value that `key` takes, with the weight of the members that have it.
pub(crate) fn tally(question: &Question, key: &Term) -> Result<Vec<(Value, BigUint)>> {
    let question = &narrowed(question)?;
    question.check_letters()?;
    if let Some(rows) = tally_by_rule(question, key)? {
        return Ok(rows);
    }
    let mut race = Race::of(Task {
        question,
        key: Some(key),
        needs_prefixes: false,
    })?;
    if let Some(rows) = tally_by_grade(question, key, &race)? {
        return Ok(rows);
    }
    match race.sweep(Moments::None)? {
        Some((outcomes, route)) => Ok(route.then(
            outcomes
                .iter()
                .map(|outcome| (outcome.value.clone(), members(outcome)))
                .collect(),
        )),
        None => Route::Search.then(search::tally(question, key)),
    }
}

fn tally_by_rule(question: &Question, key: &Term) -> Result<Option<Vec<(Value, BigUint)>>> {
    if let Some(value) = key.constant() {
        return Ok(Some(Vec::from_iter(
            Some((value.clone(), count(question)?)).filter(|row| row.1 != BigUint::ZERO),
        )));
    } else if let Some(rows) = distribution::tally(question, key)? {
        return Ok(Route::Distribution.then(Some(rows)));
    }
    let Some(halves) = mirror::halves(question)? else {
        return Ok(None);
    };
    let rows = halves
        .iter()
        .map(|half| tally(&half.question, &half.tied.restate(key)))
        .collect::<Result<Vec<_>>>()?;
    Ok(Route::Mirror.then(Some(merged(rows.into_iter().flatten()))))
}

fn tally_by_grade(
    question: &Question,
    key: &Term,
    race: &Race,
) -> Result<Option<Vec<(Value, BigUint)>>> {
    let Some(mut graded) = Graded::of(question, key, race.cost())? else {
        return Ok(None);
    };
    Ok(unless_outgrown(graded.tally(&[]))?.map(|rows| graded.route.then(rows)))
}

/// The weight of the members, and the sums of `key` and of its square. The last is right only if it is asked for.
pub(crate) fn moments(question: &Question, key: &Term, with_squares: bool) -> Result<[Number; 3]> {
    let question = &narrowed(question)?;
    question.check_letters()?;
    if let Some(rows) = tally_by_rule(question, key)? {
        return moments_of(rows);
    }
    // A digit's place value is known as it comes only if the length is.
    if let Some(numbers) = question.family.downcast::<Numbers>()
        && question.family.facts().size.is_none()
        && key.has(&|term| term.is_of_entries(Measure::Value))
    {
        return numbers
            .by_length()
            .try_fold([Number::ZERO; 3], |sums, numbers| {
                let more = moments(
                    &Question {
                        family: Family::from(numbers),
                        ..question.clone()
                    },
                    key,
                    with_squares,
                )?;
                Ok(std::array::from_fn(|power| &sums[power] + &more[power]))
            });
    }
    let mut race = Race::of(Task {
        question,
        key: Some(key),
        needs_prefixes: false,
    })?;
    if let Some(rows) = tally_by_grade(question, key, &race)? {
        return moments_of(rows);
    }
    match race.sweep(if with_squares {
        Moments::Squares
    } else {
        Moments::Sums
    })? {
        Some((outcomes, route)) => route.then(add_up(outcomes)),
        None => Route::Search.then(moments_of(search::tally(question, key)?)),
    }
}

pub(crate) fn moments_of(rows: Vec<(Value, BigUint)>) -> Result<[Number; 3]> {
    add_up(rows.into_iter().map(|(value, weight)| Outcome {
        value,
        members: weight.into(),
        known_sum: Number::ZERO,
        known_squares: Number::ZERO,
    }))
}

fn add_up(outcomes: impl IntoIterator<Item = Outcome>) -> Result<[Number; 3]> {
    outcomes.into_iter().try_fold(
        [Number::ZERO; 3],
        |[members, sum, squares],
         Outcome {
             value,
             members: alike,
             known_sum: known,
             known_squares,
         }| {
            let last = value.as_number()?;
            let whole = &known + &(last * &alike);
            Ok([
                &members + &alike,
                &sum + &whole,
                &(&squares + &known_squares) + &(last * &(&known + &whole)),
            ])
        },
    )
}

fn members(outcome: &Outcome) -> BigUint {
    outcome.members.to_natural().unwrap_or_default()
}

/// Adds up the rows that have one value.
pub(crate) fn merged(rows: impl IntoIterator<Item = (Value, BigUint)>) -> Vec<(Value, BigUint)> {
    let mut merged: IndexMap<Value, BigUint> = IndexMap::new();
    rows.into_iter()
        .for_each(|(value, weight)| *merged.entry(value).or_default() += weight);
    merged.into_iter().collect()
}

fn unless_outgrown<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(fault) if fault.cause() == Cause::Outgrown => Ok(None),
        outcome => outcome.map(Some),
    }
}
