//! Sums and products of many terms, written out or over a range.

use std::ops::Mul;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::expression::{Formula, Precedence, number, power};
use crate::counting::explanation::effort::spend;
use crate::counting::number::Number;

/// A sum of more terms than this is written over a range, if it can be.
pub(super) const MOST_WRITTEN_OUT: usize = 8;

pub(crate) fn sum(terms: impl IntoIterator<Item = Formula>) -> Formula {
    signed_sum(terms.into_iter().map(|term| (true, term)))
}

/// A sum in which each term comes with whether it is added (true) or taken away.
pub(crate) fn signed_sum(terms: impl IntoIterator<Item = (bool, Formula)>) -> Formula {
    let terms = terms
        .into_iter()
        .filter(|(_, term)| term.text != "0")
        .collect_vec();
    let has_several = terms.len() > 1;
    let mut total = number(0);
    let mut outline = number(0);
    for (is_added, mut term) in terms {
        if has_several && term.precedence == Precedence::Sum {
            // Brackets show where one term ends and the next begins.
            term.text = term.as_operand(Precedence::Atom);
            term.precedence = Precedence::Atom;
        }
        if is_added {
            outline = outline + term.for_outline();
            total = total + term;
        } else {
            outline = outline - term.for_outline();
            total = total - term;
        }
    }
    total.outline = Some(outline.text);
    total
}

pub(crate) fn product(factors: impl IntoIterator<Item = Formula>) -> Formula {
    let factors = factors
        .into_iter()
        .filter(|factor| factor.text != "1")
        .collect_vec();
    let worked_out = |factor: &Formula| factor.for_outline().as_operand(Precedence::Product);
    let outline = (factors.len() > 1).then(|| factors.iter().map(worked_out).join(" * "));
    Formula {
        outline,
        ..factors.into_iter().fold(number(1), Mul::mul)
    }
}

/// A product in which a factor that comes several times in a row is a power.
pub(crate) fn powers(factors: impl IntoIterator<Item = Formula>) -> Formula {
    let runs = factors.into_iter().dedup_with_count();
    product(runs.map(|(times, factor)| power(factor, times as i128)))
}

/// The sum of `term` at each of these ascending values. Many evenly spaced values are written as
/// a sum over a range, whose index is `letter`.
pub(crate) fn series(letter: &str, values: &[i128], term: impl Fn(Formula) -> Formula) -> Formula {
    let mut gaps = values.iter().tuple_windows().map(|(low, high)| high - low);
    match (values, gaps.all_equal_value()) {
        (&[first, .., last], Ok(1)) if values.len() > MOST_WRITTEN_OUT => {
            over_range(letter, first..=last, term)
        }
        (&[first, ..], Ok(gap)) if values.len() > MOST_WRITTEN_OUT + 2 => {
            let indices = 0..=values.len() as i128 - 1;
            over_range(letter, indices, |index| term(number(gap) * index + first))
        }
        _ => sum(values.iter().map(|value| term(number(*value)))),
    }
}

/// `term(0) - term(1) + term(2) - …`, as far as `last`.
pub(crate) fn alternating(letter: &str, last: i128, term: impl Fn(Formula) -> Formula) -> Formula {
    if last >= MOST_WRITTEN_OUT as i128 {
        return over_range(letter, 0..=last, |index| {
            power(-1, index.clone()) * term(index)
        });
    }
    let terms = (0..=last).map(|index| (index % 2 == 0, term(number(index))));
    signed_sum(terms.filter(|(_, term)| !term.is_zero()))
}

/// `sum(letter in first..last: term)`. Each term is built from an index whose text is the letter
/// and whose value is a number, so all the terms have one text.
pub(super) fn over_range(
    letter: &str,
    range: RangeInclusive<i128>,
    term: impl Fn(Formula) -> Formula,
) -> Formula {
    let term_at = |value: i128| term(Formula::atom(letter.to_owned(), Some(value.into())));
    let (first, last) = range.clone().into_inner();
    let body = term_at(first);
    let text = format!("sum({letter} in {first}..{last}: {})", body.text);
    Formula::atom(text, add_up(range, term_at)).needing(body.recurrences)
}

/// The value of a sum, unless it has too many terms or the search has run out of steps.
fn add_up(range: RangeInclusive<i128>, term_at: impl Fn(i128) -> Formula) -> Option<Number> {
    const MOST_TERMS: i128 = 5000;
    const STEPS_PER_TERM: usize = 10;
    if range.end() - range.start() >= MOST_TERMS {
        return None;
    }
    let mut total = Number::ZERO;
    for index in range {
        spend(STEPS_PER_TERM)?;
        total = &total + &term_at(index).value?;
    }
    Some(total)
}
