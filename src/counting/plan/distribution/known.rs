//! The statistics whose distributions are known, family by family.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::rows::{inversions_of_words, inversions_with_copies, rencontres};
use super::{Formula, Statistic};
use crate::counting::family::{
    Arrangements, Boxes, Compositions, Distributions, Family, Partitions, Selections, Words,
};
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::number::{self, binomial, falling, partitions_row, power};
use crate::counting::plan::avoiding::is_about_a_triple;
use crate::counting::question::Question;
use crate::counting::tree::{Pool, natural};
use crate::counting::value::Value;

fn is(op: impl Into<Op> + Copy) -> impl Fn(&Term) -> bool {
    move |term| term.is_of_entries(op)
}

fn is_of_kind(measure: Measure, kind: &Term) -> impl Fn(&Term) -> bool + use<> {
    let kind = kind.clone();
    move |term| {
        term.is_of_entries(measure)
            && matches!(term, Term::Apply(_, arguments) if arguments.last() == Some(&kind))
    }
}

pub(super) fn statistics<'a>(question: &'a Question, key: &Term) -> Vec<Statistic<'a>> {
    let family: &Family = &question.family;
    let mut statistics = Vec::new();
    if let Some((pool, size)) = family.pool().and_then(|pool| Some((pool, pool.size()?))) {
        let arrangements = family.downcast::<Arrangements>();
        if arrangements.is_some_and(|family| !family.strides.is_empty()) {
            return statistics;
        } else if arrangements.is_some_and(Arrangements::is_permutations) {
            statistics.extend(of_permutations(size));
        } else if arrangements.is_some() && pool.items.size() == size.into() {
            statistics.push(
                Statistic::of(is(Measure::Inversions), size.saturating_mul(size) / 2)
                    .row(move || inversions_with_copies(&pool.items, size)),
            );
        } else if family.downcast::<Words>().is_some() {
            statistics.push(different_entries(pool, size));
            statistics.push(
                Statistic::of(is(Measure::Inversions), size.saturating_mul(size) / 2)
                    .row(move || inversions_of_words(&pool.items.different(), size)),
            );
        }
        statistics.extend(
            first_kind(&question.condition)
                .or_else(|| first_kind(key))
                .and_then(|kind| count_of_kind(family, pool, size, kind)),
        );
    }
    if let Some(Partitions {
        total, parts: None, ..
    }) = family.downcast()
    {
        for reduce in [Reduce::Size, Reduce::Max]
            .into_iter()
            .filter(|_| *total > 0)
        {
            let parts = Statistic::of(is(reduce), usize::try_from(*total).unwrap_or(usize::MAX));
            statistics.push(
                parts
                    .one(|parts| number::partitions_into(&natural(*total), &parts))
                    .row(|| partitions_row(*total as usize)),
            );
        }
    } else if let Some(Compositions {
        total: total @ 1..,
        parts: None,
    }) = family.downcast()
    {
        let parts = Statistic::of(
            is(Reduce::Size),
            usize::try_from(*total).unwrap_or(usize::MAX),
        );
        statistics.push(parts.row(|| {
            Ok([
                vec![BigUint::ZERO],
                number::binomial_row(*total as usize - 1)?,
            ]
            .concat())
        }));
    } else if let Some(spread) = family
        .downcast::<Distributions>()
        .filter(|spread| spread.sizes.is_none() && !spread.items.has_copies())
    {
        statistics.extend(of_boxes(spread));
    }
    statistics
}

fn of_permutations<'a>(size: usize) -> [Statistic<'a>; 6] {
    let n = move || BigUint::from(size);
    let is_cycles = |term: &Term| matches!(term, Term::Apply(Op::Reduce(Reduce::Size), list) if list.iter().all(is(Measure::CycleType)));
    let eulerian = |measure| {
        Statistic::of(is(measure), size)
            .one(move |falls| number::eulerian(&n(), &falls))
            .row(move || number::eulerian_row(size))
    };
    let fixed = Statistic::of(is(Measure::Fixed), size)
        .one(move |fixed| Ok(binomial(&n(), &fixed)? * number::derangements(&(n() - fixed))?));
    [
        fixed.row(move || rencontres(size)),
        Statistic::of(is_cycles, size)
            .one(move |cycles| number::stirling1(&n(), &cycles))
            .row(move || number::stirling1_row(size)),
        eulerian(Measure::Descents { ring: false }),
        eulerian(Measure::Ascents { ring: false }),
        Statistic::of(is(Measure::Inversions), size.saturating_mul(size) / 2)
            .row(move || number::mahonian_row(size)),
        avoiding_a_triple(size),
    ]
}

/// Whichever order of three is to be avoided, a Catalan number of permutations do. The statistic is 1 for those.
fn avoiding_a_triple<'a>(size: usize) -> Statistic<'a> {
    let pattern = OnceCell::new();
    let is_it =
        move |term: &Term| is_about_a_triple(term) && pattern.get_or_init(|| term.clone()) == term;
    let count = move |avoids: BigUint| {
        let avoiding = number::catalan(&size.into())?;
        Ok(if avoids == BigUint::ZERO {
            number::factorial(&size.into())? - avoiding
        } else {
            avoiding
        })
    };
    Statistic::of(|_| false, 1)
        .tested_by(is_it, Test::Equal, 1)
        .one(count)
}

/// The ways to map `size` things onto exactly `used` of so many others.
fn onto_some<'a>(
    statistic: Statistic<'a>,
    size: usize,
    others: BigUint,
    used: impl Fn(usize) -> usize + Copy + 'a,
) -> Statistic<'a> {
    let (largest, also_others) = (statistic.largest, others.clone());
    let one: Formula<BigUint> = Box::new(move |value| {
        Ok(falling(&others, &used(value).into())?
            * number::stirling2(&size.into(), &used(value).into())?)
    });
    Statistic {
        one: Some(one),
        ..statistic
    }
    .row(move || {
        let splits = number::stirling2_row(size)?;
        (0..=largest)
            .map(|value| {
                Ok(falling(&also_others, &used(value).into())?
                    * splits.get(used(value)).unwrap_or(&BigUint::ZERO))
            })
            .collect()
    })
}

fn different_entries(pool: &Pool, size: usize) -> Statistic<'_> {
    let letters = usize::try_from(pool.items.letters()).unwrap_or(usize::MAX);
    let distinct = Statistic::of(is(Reduce::Distinct), size.min(letters))
        .tested_by(is(Reduce::Unique), Test::Equal, size)
        .tested_by(is(Measure::Onto), Test::Equal, letters);
    onto_some(distinct, size, pool.items.different(), |distinct| distinct)
}

fn of_boxes(spread: &Distributions) -> Option<Statistic<'_>> {
    let size = usize::try_from(spread.size).ok()?;
    match spread.boxes {
        Boxes::Groups(None) => Some(
            Statistic::of(is(Reduce::Size), size)
                .one(move |groups| number::stirling2(&size.into(), &groups))
                .row(move || number::stirling2_row(size)),
        ),
        Boxes::Named(boxes @ 1..) => {
            let (boxes, zero) = (usize::try_from(boxes).ok()?, Term::number(0));
            let fills_each = |term: &Term| match term {
                Term::Apply(Op::Test(test @ (Test::Less | Test::AtMost)), sides) => {
                    sides[0] == Term::number(i64::from(*test == Test::AtMost))
                        && sides[1].is_of_entries(Reduce::Min)
                }
                _ => false,
            };
            let empty = Statistic::of(is_of_kind(Measure::CountOf, &zero), boxes)
                .tested_by(is_of_kind(Measure::Has, &zero), Test::NotEqual, 0)
                .tested_by(fills_each, Test::Equal, 0);
            Some(onto_some(empty, size, boxes.into(), move |empty| {
                boxes - empty
            }))
        }
        _ => None,
    }
}

/// The first kind that is counted or looked for among the entries.
fn first_kind(term: &Term) -> Option<Term> {
    let mut kind = None;
    term.rewrite(&mut |part| {
        if let (Term::Apply(_, arguments), true) = (
            part,
            part.is_of_entries(Measure::CountOf) || part.is_of_entries(Measure::Has),
        ) {
            kind = kind.take().or(arguments.last().cloned());
        }
        None
    });
    kind
}

/// Binomial for words, and hypergeometric for selections and orders.
fn count_of_kind<'a>(
    family: &'a Family,
    pool: &Pool,
    size: usize,
    kind: Term,
) -> Option<Statistic<'a>> {
    const MOST_TESTED: i128 = 1_000_000;
    let (is_words, selections) = (
        family.downcast::<Words>().is_some(),
        family.downcast::<Selections>(),
    );
    let with_repeats = is_words || selections.is_some_and(|family| family.with_repeats);
    let is_quick = |kind: &&Value| {
        matches!(kind, Value::Number(_) | Value::Collection(_))
            || pool.items.letters() <= MOST_TESTED
    };
    let tested = kind
        .constant()
        .filter(is_quick)
        .filter(|_| with_repeats || !pool.items.has_copies())?;
    let (items, tested, n, others) = (
        pool.items.clone(),
        tested.clone(),
        BigUint::from(size),
        OnceCell::new(),
    );
    let draw = move |items: &BigUint, taken: &BigUint| match selections {
        None if is_words => power(items, taken),
        None => falling(items, taken),
        Some(_) if !with_repeats => binomial(items, taken),
        Some(_) if *items == BigUint::ZERO => Ok(u8::from(*taken == BigUint::ZERO).into()),
        Some(_) => binomial(&(items + taken - 1_u8), taken),
    };
    let count = move |taken: BigUint| {
        let others = others
            .get_or_init(|| items.without(&tested).map(|others| others.different()))
            .clone()?;
        let chosen = items.different() - &others;
        let places = if selections.is_some() {
            1_u8.into()
        } else {
            binomial(&n, &taken)?
        };
        number::product(vec![
            places,
            draw(&chosen, &taken)?,
            draw(&others, &(&n - &taken))?,
        ])
    };
    Some(
        Statistic::of(is_of_kind(Measure::CountOf, &kind), size)
            .tested_by(is_of_kind(Measure::Has, &kind), Test::NotEqual, 0)
            .one(count),
    )
}
