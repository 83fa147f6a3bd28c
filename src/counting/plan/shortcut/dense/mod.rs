//! Knapsacks and change: questions about a few totals, each the sum of a number for each entry.
//!
//! The table has a cell for each combination of totals, and each item is one pass over it, as in the
//! textbook's dynamic programme. The cells are residues in machine words, which the processor adds
//! several at a time. An exact count is put together from several moduli, one to a core.

mod stock;
mod table;
mod totals;

use indexmap::IndexMap;
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use crate::counting::budget::{self, Budget};
use crate::counting::family::{Family, Selections};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::Term;
use crate::counting::number::{LARGEST_MODULUS, Moduli};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::safety::may_fail_on;
use crate::counting::plan::totals::{Rows, merged};
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::Value;
use crate::host;
use stock::Stock;
use totals::Totals;

/// With fewer additions than this, a model is as quick.
const LEAST_WORK: f64 = 2e3;
/// With more than this, a model that can take items together may well be quicker.
const MOST_WORK: f64 = 3e9;
/// The same where no model could, since the counts are too long or the totals are fractions.
const MOST_WORK_ALONE: f64 = 1e11;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    if request.needs_prefixes || request.question.as_drawn {
        return Ok(None);
    }
    let Some([any_size, too_small]) = without_least_size(request) else {
        return Ok(tally(request, request.question)?.map(Answer::Rows));
    };
    let Some(rows) = tally(request, &any_size)? else {
        return Ok(tally(request, request.question)?.map(Answer::Rows));
    };
    let mut rows: IndexMap<Value, BigUint> = rows.into_iter().collect();
    let taken = match tally(request, &too_small)? {
        Some(rows) => rows,
        None => request
            .planner
            .tally(&too_small, request.key.unwrap_or(&Term::TRUE))?,
    };
    for (key, count) in taken {
        let left = rows.entry(key).or_default();
        // A remainder may be less than what is taken from it.
        *left += request
            .modulus
            .map_or(BigUint::ZERO, |modulus| &count * modulus);
        *left = left
            .checked_sub(&count)
            .or_internal("only members that were counted are taken away")?;
    }
    rows.retain(|_, count| !count.is_zero());
    Ok(Some(Answer::Rows(rows.into_iter().collect())))
}

/// The subsets with at least a few items are all the subsets, less the smaller ones. Neither of
/// those needs a long axis for the size.
fn without_least_size(request: &Request) -> Option<[Question; 2]> {
    const FEW: i128 = 8;
    let question = request.question;
    let Family::Selections(selections) = &question.family else {
        return None;
    };
    let pool = &selections.pool;
    let least = *pool.sizes.start();
    let reaches_all = !selections.with_repeats && pool.items.size() == (*pool.sizes.end()).into();
    if !(1..=FEW).contains(&least) || pool.sizes.is_empty() || !reaches_all {
        return None;
    }
    // A smaller subset could meet an error that no member does.
    let may_fail = |term: &Term| may_fail_on(&question.family, term);
    if may_fail(&question.condition) || request.key.is_some_and(may_fail) {
        return None;
    }
    Some([*pool.sizes.end(), least - 1].map(|most| {
        let pool = Pool {
            items: pool.items.clone(),
            sizes: 0..=most,
        };
        Question {
            family: Selections::new(pool, false).into(),
            ..question.clone()
        }
    }))
}

/// The rows of a question under the key and the modulus of a request, if a table suits it.
fn tally(request: &Request, question: &Question) -> Result<Option<Rows>> {
    let key = request.key.unwrap_or(&Term::TRUE);
    let Some(stock) = Stock::of(question, key) else {
        return Ok(None);
    };
    let modulus = request
        .modulus
        .filter(|modulus| *modulus <= LARGEST_MODULUS);
    // For an exact count, a model that takes the items of one remainder together is as quick.
    let may_wrap = modulus.is_some() || is_forcing();
    let Some(totals) = Totals::of(&stock, key, may_wrap)? else {
        return Ok(None);
    };
    let tables = modulus.map_or(Moduli::needed_for(totals.bits), |_| 1);
    let work = totals.work() * tables as f64;
    let is_alone = !totals.wraps() && (modulus.is_some() || totals.has_fractions());
    let most_work = if is_alone { MOST_WORK_ALONE } else { MOST_WORK };
    let is_sparse = (totals.cells() as f64).log2() > totals.bits + 2.0;
    // A model would first have to sort all the items by their remainders.
    let has_many_items = totals.wraps() && stock.items.len() > totals.cells();
    let is_slight = (is_sparse || work < LEAST_WORK) && !has_many_items;
    if !is_forcing() && (is_slight || work > most_work) {
        return Ok(None);
    }
    let moduli = modulus.map_or_else(|| Moduli::for_bits(totals.bits), Moduli::only);
    let groups = totals.cells_by_key()?;
    let budget = Budget::current();
    let residues = host::try_map(moduli.each(), |modulus| {
        budget.enter(|| table::sums(&totals, &groups, *modulus))
    })?;
    let mut rows: Vec<(Value, BigUint)> = Vec::new();
    for (at, group) in groups.into_iter().enumerate() {
        budget::poll()?;
        let count = moduli.combine(residues.iter().map(|of_groups| of_groups[at]));
        // An error counts only if some member has these totals.
        if !count.is_zero() {
            rows.push((group.key?, count));
        }
    }
    Ok(Some(merged(rows)))
}
