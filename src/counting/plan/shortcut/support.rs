//! Words under a condition that sees only which items they use.
//!
//! A set of d items is used by d! S(n, d) words of length n, the functions onto it. So it is enough
//! to count the sets of each size that pass.

use std::sync::Arc;

use crate::counting::family::{Family, Selections};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::question::Question;
use crate::counting::tree::{Pool, natural};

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
    let items = Arc::new(words.0.items.without_copies());
    let groupings = number::stirling2_row(length)?;
    let mut rows = Vec::new();
    for (used, groupings) in (0..=items.letters()).zip(groupings).skip(1) {
        let of_sets = |term: &Term| {
            term.rewrite(&mut |part| {
                part.is_of_entries(Reduce::Distinct)
                    .then(|| Term::number(used))
            })
        };
        let pool = Pool {
            items: items.clone(),
            sizes: used..=used,
        };
        let sets = Question {
            family: Selections::new(pool, false).into(),
            ..question.with_condition(of_sets(&question.condition))
        };
        let onto = groupings * number::factorial(&natural(used))?;
        for (key, sets) in request.planner.tally(&sets, &of_sets(key))? {
            rows.push((key, sets * &onto));
        }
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
