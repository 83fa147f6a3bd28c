//! Members of several lengths, one length at a time.
//!
//! An automaton cannot find a place such as `it[size / 2]` before the member ends. Once the length
//! is settled, that is an ordinary position.

use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::narrow::{narrowed, of_one_length, of_sizes};
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::question::Question;

const MOST_LENGTHS: usize = 1000;
/// So few members are soon searched.
const FEW_MEMBERS: u32 = 100_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    if request.needs_prefixes || !is_forcing() && request.model_cost()?.is_some() {
        return Ok(None);
    }
    let families = of_each_length(&question.family).unwrap_or_default();
    let [_, .., longest] = &families[..] else {
        return Ok(None);
    };
    if !is_forcing() && !pays(request, longest)? {
        return Ok(None);
    }
    let mut rows = Vec::new();
    for family in &families {
        let (question, key) = put_to(family, request);
        rows.extend(request.planner.tally(&question, &key)?);
    }
    Ok(Some(Answer::Rows(merged(rows))))
}

fn put_to(family: &Family, request: &Request) -> (Question, Term) {
    let key = request.key.unwrap_or(&Term::TRUE);
    of_one_length(family.clone(), request.question, key)
}

fn of_each_length(family: &Family) -> Option<Vec<Family>> {
    if let Family::Numbers(numbers) = family {
        let is_short = numbers.highest.len() <= MOST_LENGTHS;
        return is_short.then(|| numbers.by_length().map(Family::from).collect());
    }
    let pool = family.pool()?;
    if pool.longest()? > MOST_LENGTHS {
        return None;
    }
    let sizes = pool.sizes.clone();
    sizes.map(|size| of_sizes(family, size..=size)).collect()
}

/// Whether a search would be long, and some model fits the longest members.
fn pays(request: &Request, longest: &Family) -> Result<bool> {
    let planner = request.planner;
    let (longest, key) = put_to(longest, request);
    let longest = narrowed(&longest)?;
    let model_cost = planner
        .request(&longest, request.key.and(Some(&key)), false)
        .model_cost()?;
    let whole = Question::of(request.question.family.clone());
    Ok(model_cost.is_some() && planner.count(&whole)? > FEW_MEMBERS.into())
}
