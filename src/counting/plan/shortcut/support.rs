//! Words under a condition that sees only which items they use.
//!
//! A set of d items is used by d! S(n, d) words of length n, the functions onto it. So it is enough
//! to tally the sets that pass by their size.

use num_bigint::BigUint;

use super::by_measure::tally_beside;
use crate::counting::family::{Family, Selections};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::question::Question;
use crate::counting::tree::Pool;

/// A row of Stirling numbers takes n^2 additions.
const LONGEST: usize = 2000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Words(words) = &question.family else {
        return Ok(None);
    };
    let Some(length) = words
        .0
        .size()
        .filter(|length| (1..=LONGEST).contains(length))
    else {
        return Ok(None);
    };
    let key = request.key.unwrap_or(&Term::TRUE);
    let terms = [&question.condition, key];
    // The models are quick unless they must know how many different items have come.
    let counts_items = terms
        .iter()
        .any(|term| term.has(&|part| part.is_of_entries(Reduce::Distinct)));
    if request.needs_prefixes
        || question.as_drawn
        || !counts_items
        || !terms.into_iter().all(sees_only_support)
    {
        return Ok(None);
    }
    let size = Term::of(Reduce::Size, [Term::Entries(Sort::Unknown)]);
    let of_sets = |term: &Term| {
        term.rewrite(&mut |part| part.is_of_entries(Reduce::Distinct).then(|| size.clone()))
    };
    let pool = Pool {
        items: words.0.items.without_copies().into(),
        sizes: 1..=words.0.items.letters().min(length as i128),
    };
    let sets = Question {
        family: Selections::new(pool, false).into(),
        ..question.with_condition(of_sets(&question.condition))
    };
    let partitions = number::stirling2_row(length)?;
    let mut rows = Vec::new();
    for row in tally_beside(request.planner, &sets, &of_sets(key), &size)? {
        let groupings = partitions
            .get(row.measure)
            .or_internal("no word uses more items than it has entries")?;
        let onto: BigUint = groupings * number::factorial(&row.measure.into())?;
        rows.push((row.key, row.members * onto));
    }
    Ok(Some(Answer::Rows(merged(rows))))
}

/// Whether a term is the same for all the words that use one set of items.
fn sees_only_support(term: &Term) -> bool {
    let mut hidden = |part: &Term| {
        let is_of_set = [Reduce::Min, Reduce::Max, Reduce::Distinct]
            .map(Op::from)
            .into_iter()
            .chain([Measure::Has, Measure::AllOf, Measure::Onto].map(Op::from))
            .any(|op| part.is_of_entries(op));
        is_of_set.then_some(Term::TRUE)
    };
    !term.rewrite(&mut hidden).reads_member()
}
