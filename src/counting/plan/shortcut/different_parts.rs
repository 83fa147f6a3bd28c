//! Compositions whose parts all differ, under a condition that ignores their order. Each partition
//! into k different parts has k! orders.

use super::by_measure::tally_beside;
use crate::counting::family::{Family, Partitions};
use crate::counting::fault::Result;
use crate::counting::measure::{Reduce, Sort, Term, Test};
use crate::counting::number;
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::question::Question;

/// With a smaller total a model is as quick, and with a larger one no table would fit.
const TOTALS: std::ops::RangeInclusive<i128> = 50..=100_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Compositions(compositions) = &question.family else {
        return Ok(None);
    };
    let total = compositions.total;
    let key = request.key.unwrap_or(&Term::TRUE);
    let tests = question.condition.conjuncts();
    let fits = tests.iter().any(|test| test.is_of_entries(Reduce::Unique))
        && question.condition.ignores_order()
        && key.ignores_order()
        && (TOTALS.contains(&total) || is_forcing() && total > 0);
    if request.needs_prefixes || !fits {
        return Ok(None);
    }
    let size = Term::of(Reduce::Size, [Term::Entries(Sort::Number)]);
    // So many different parts add up to at least 1 + 2 + … + k.
    let most_parts = Term::number((2 * total).isqrt());
    let partitions = Partitions {
        total,
        parts: compositions.parts,
        are_boxes: false,
    };
    let partitions = Question {
        family: partitions.into(),
        ..question.and(&Term::of(Test::AtMost, [size.clone(), most_parts]))
    };
    let mut rows = Vec::new();
    for row in tally_beside(request.planner, &partitions, key, &size)? {
        let orders = number::factorial(&row.measure.into())?;
        rows.push((row.key, row.members * orders));
    }
    Ok(Some(Answer::Rows(merged(rows))))
}
