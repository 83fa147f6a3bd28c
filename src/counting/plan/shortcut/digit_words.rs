//! All the numbers of some lengths, under a condition that ignores the order of their digits.
//!
//! They are words of digits that do not start with 0. Of the orders of n digits with z zeros, a
//! share of (n - z) / n do not, so it is enough to tally the words by their zeros.

use num_bigint::BigUint;

use super::by_measure::tally_beside;
use crate::counting::automaton::Program;
use crate::counting::family::{Family, Words};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Reduce, Sort, Term};
use crate::counting::model::GROUPED;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::plan::totals::merged;
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::Collection;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Numbers(numbers) = &question.family else {
        return Ok(None);
    };
    let key = request.key.unwrap_or(&Term::TRUE);
    // Only repeats are quicker to follow digit by digit than place by place.
    let sees_repeats = |part: &Term| {
        [Reduce::Shape, Reduce::Distinct]
            .into_iter()
            .any(|reduce| part.is_of_entries(reduce))
    };
    let has_zero = numbers.lowest == [0];
    let starts_a_length =
        matches!(&numbers.lowest[..], [1, zeros @ ..] if zeros.iter().all(|digit| *digit == 0));
    let ends_a_length = numbers.highest.iter().all(|digit| *digit == 9);
    let fits = (has_zero || starts_a_length)
        && ends_a_length
        && (question.condition.has(&sees_repeats) || key.has(&sees_repeats));
    // A word that starts with 0 could meet an error that no number does.
    if !fits || request.needs_prefixes || question.condition.may_fail() || key.may_fail() {
        return Ok(None);
    }
    let zeros = Term::of(
        Measure::CountOf,
        [Term::Entries(Sort::Number), Term::number(0)],
    );
    let mut rows = Vec::new();
    for length in numbers.lowest.len()..=numbers.highest.len() {
        let words = Question {
            family: words_of_digits(length),
            ..question.clone()
        };
        let program = Program::compile(&words.family, &words.condition, Some(key), GROUPED);
        if program.is_none_or(|program| program.is_ordered) {
            return Ok(None);
        }
        for row in tally_beside(request.planner, &words, key, &zeros)? {
            let leading = if has_zero && length == 1 {
                1
            } else {
                length - row.measure
            };
            rows.push((row.key, row.members * leading / length));
        }
    }
    rows.retain(|(_, members)| *members != BigUint::ZERO);
    Ok(Some(Answer::Rows(merged(rows))))
}

fn words_of_digits(length: usize) -> Family {
    let items = Collection::range(&0.into(), &9.into()).into();
    let sizes = length as i128..=length as i128;
    Words(Pool { items, sizes }).into()
}
