//! Where only totals are wanted, the order of the members does not matter, so the pool can be put in the
//! form that the fast routes know: ascending, and with copies in place of weights. So can the
//! positions, with those that matter most to the condition first.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::repeats::by_shape;
use crate::counting::family::{Arrangements, Family, Words};
use crate::counting::measure::{LinearForm, Term};
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::Collection;

/// A question with the same members and weights, perhaps in another order.
pub(super) fn for_totals(question: &Question, key: Option<&Term>) -> Question {
    let mut question = question.clone();
    if question.compares_unsorted_items(key)
        && let Some(family) = with_items(&question.family, |items| Some(items.in_ascending_order()))
    {
        question.family = family;
    }
    if question.has_weighted_pool()
        && matches!(question.family, Family::Words(_))
        && let Some(family) = with_items(&question.family, Collection::with_weights_as_copies)
    {
        question.family = family;
    }
    if key.is_none_or(Term::ignores_order)
        && let Some(condition) = by_shape(&question)
    {
        question.condition = condition;
    }
    if key.is_none_or(Term::ignores_order)
        && let Some(condition) =
            with_named_positions_first(&question).or_else(|| with_heaviest_first(&question))
    {
        question.condition = condition;
    }
    question
}

/// Where a few entries are compared with the whole member, as in `count(last) = 1`, an automaton
/// must remember the member until they come. If the other positions are alike, those can come first.
fn with_named_positions_first(question: &Question) -> Option<Term> {
    let size = match &question.family {
        Family::Words(words) => words.0.size()?,
        Family::Arrangements(orders) if orders.strides.is_empty() => orders.pool.size()?,
        _ => return None,
    };
    let condition = &question.condition;
    if condition.positions(size).is_some() || !condition.reads_order_only_by_position(size) {
        return None;
    }
    let named = condition.named_positions(size);
    let place_of = |position| named.partition_point(|earlier| *earlier < position);
    Some(condition.with_positions(size, place_of))
}

/// In a weighted sum of a word's entries, the light positions cannot make up for a wrong choice at
/// a heavy one. So few running totals stay open if the heavy ones come first.
fn with_heaviest_first(question: &Question) -> Option<Term> {
    const SIZES: RangeInclusive<usize> = 3..=1000;
    let Family::Words(words) = &question.family else {
        return None;
    };
    let size = words.0.size().filter(|size| SIZES.contains(size))?;
    let condition = &question.condition;
    let is_of_many = |test: &&Term| test.positions(size).is_none_or(|read| read.len() > 1);
    let tests = condition.conjuncts().into_iter();
    let test = tests.filter(is_of_many).exactly_one().ok()?;
    let (_, form) = LinearForm::of_comparison(test, size)?;
    if condition.may_fail() || !condition.reads_order_only_by_position(size) {
        return None;
    }
    let weight = |position: &usize| Reverse(form.coefficients[*position].abs());
    let mut places = vec![0; size];
    for (place, position) in (0..size).sorted_by_key(weight).enumerate() {
        places[position] = place;
    }
    (!places.is_sorted()).then(|| condition.with_positions(size, |position| places[position]))
}

/// The same sequences of other items. A selection has none, since its entries are in item order.
fn with_items(
    family: &Family,
    change: impl Fn(&Collection) -> Option<Collection>,
) -> Option<Family> {
    let pool = |old: &Pool| {
        Some(Pool {
            items: Arc::new(change(&old.items)?),
            sizes: old.sizes.clone(),
        })
    };
    match family {
        Family::Words(words) => Some(Words(pool(&words.0)?).into()),
        Family::Arrangements(orders) if orders.strides.is_empty() => {
            Some(Arrangements::new(pool(&orders.pool)?).into())
        }
        _ => None,
    }
}
