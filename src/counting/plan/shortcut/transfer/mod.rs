//! Sequences under rules about single entries and neighbours, by the transfer-matrix method.
//!
//! A plain array has a count for each state, and each position is one pass. Where the states that
//! lead to another lie in a few ranges, prefix sums add them at once. The counts are residues in
//! machine words, and an exact count is put together from several moduli, one to a core.

mod assignments;
mod rows;
mod ups_and_downs;
mod words;

use crate::counting::budget::Budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::number::{LARGEST_MODULUS, Moduli, Modulo};
use crate::counting::plan::planner::{Answer, Request};
use crate::host;
use assignments::Assignments;
use rows::Transfer;
use ups_and_downs::UpsAndDowns;
use words::Chain;

/// It declines more additions than this.
const MOST_WORK: f64 = 3e10;

pub(in crate::counting::plan) fn by_last_entry(request: &Request) -> Result<Option<Answer>> {
    if !request.is_plain_count() || request.needs_prefixes {
        return Ok(None);
    }
    let question = request.question;
    match &question.family {
        Family::Words(words) => counted(request, Chain::of(request, &words.0)?),
        Family::Arrangements(orders) if orders.is_permutations() => {
            counted(request, UpsAndDowns::of(&question.condition, &orders.pool))
        }
        _ => Ok(None),
    }
}

/// Long words modulo a number, from the counts of the short ones.
pub(in crate::counting::plan) fn by_far_term(request: &Request) -> Result<Option<Answer>> {
    let (Family::Words(words), Some(modulus)) = (&request.question.family, request.modulus) else {
        return Ok(None);
    };
    if !request.is_plain_count() || request.needs_prefixes || !Chain::is_long(&words.0) {
        return Ok(None);
    }
    let Some(chain) = Chain::of(request, &words.0)? else {
        return Ok(None);
    };
    let count = chain.far_term(Modulo(modulus))?;
    Ok(count.map(|count| Answer::count(count.into())))
}

pub(in crate::counting::plan) fn by_used_items(request: &Request) -> Result<Option<Answer>> {
    let Family::Arrangements(orders) = &request.question.family else {
        return Ok(None);
    };
    if !request.is_plain_count() || request.needs_prefixes || !orders.is_permutations() {
        return Ok(None);
    }
    counted(request, Assignments::of(request, &orders.pool)?)
}

fn counted(request: &Request, transfer: Option<impl Transfer>) -> Result<Option<Answer>> {
    let Some(transfer) = transfer else {
        return Ok(None);
    };
    let modulus = request
        .modulus
        .filter(|modulus| *modulus <= LARGEST_MODULUS);
    let passes = modulus.map_or(Moduli::needed_for(transfer.bits()), |_| 1);
    if transfer.work() * passes as f64 > MOST_WORK {
        return Ok(None);
    }
    let moduli = modulus.map_or_else(|| Moduli::for_bits(transfer.bits()), Moduli::only);
    let budget = Budget::current();
    let residues = host::try_map(moduli.each(), |modulus| {
        budget.enter(|| transfer.count(Modulo(*modulus)))
    })?;
    Ok(Some(Answer::count(moduli.combine(residues.into_iter()))))
}
