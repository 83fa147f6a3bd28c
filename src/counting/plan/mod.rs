//! Chooses how to answer a question: by a formula, by cutting it into simpler ones, by racing
//! models, or by search.
//!
//! `routes` lists the ways, and `planner` tries them. A route takes the whole question or declines
//! it. One that outgrows its share of work hands over to the next, and the search always applies.

mod blame;
mod box_binders;
mod descent;
mod forcing;
mod index;
mod narrow;
mod on_graph;
mod planner;
mod race;
mod reorder;
mod repeats;
mod restate;
mod route;
mod routes;
mod safety;
mod search;
mod shortcut;
mod synonyms;
mod totals;
mod unroll;

use num_bigint::BigUint;

use super::fault::{Result, unless_outgrown};
use super::measure::Term;
use super::question::Question;
use super::value::Value;
pub(crate) use forcing::is_forcing;
#[cfg(test)]
pub(crate) use forcing::{forced, last_taken};
pub(crate) use index::Index;
pub(crate) use narrow::narrowed;
pub(crate) use on_graph::{Ground, Tallied, by_formula, by_sweep};
pub(crate) use route::Route;
use routes::{FAR_TERMS, PLANNER};
pub(crate) use search::pieces;
pub(crate) use totals::{PowerSums, Rows, merged};

pub(crate) fn count(question: &Question) -> Result<BigUint> {
    PLANNER.count(question)
}

pub(crate) fn count_with_route(question: &Question) -> Result<(BigUint, Route)> {
    PLANNER.count_with_route(question)
}

pub(crate) fn count_modulo(question: &Question, modulus: u64) -> Result<BigUint> {
    PLANNER.count_modulo(question, modulus)
}

/// The same, if it can be had in about log n steps for members of n entries.
pub(crate) fn far_count_modulo(question: &Question, modulus: u64) -> Result<Option<BigUint>> {
    FAR_TERMS.shortcut_modulo(question, modulus)
}

/// Each value that `key` takes, with the weight of the members that have it.
pub(crate) fn tally(question: &Question, key: &Term) -> Result<Rows> {
    PLANNER.tally(question, key)
}

/// The values that `key` takes, if they can be found without counting the members.
pub(crate) fn values(question: &Question, key: &Term) -> Result<Option<Vec<Value>>> {
    if is_forcing() {
        return Ok(None);
    }
    let values = shortcut::elimination::values(&narrowed(question)?, key);
    Ok(unless_outgrown(values)?.flatten())
}

/// The sums that the mean of `key` needs, and its variance if `with_squares`.
pub(crate) fn power_sums(question: &Question, key: &Term, with_squares: bool) -> Result<PowerSums> {
    PLANNER.power_sums(question, key, with_squares)
}

impl Index {
    pub fn of(question: &Question) -> Result<Index> {
        Index::planned_by(PLANNER, question)
    }
}
