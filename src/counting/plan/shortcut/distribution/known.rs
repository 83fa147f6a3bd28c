//! The statistics whose distributions are known, family by family.

use std::cell::OnceCell;

use num_bigint::BigUint;

use super::changes::of_changes;
use super::residues::{binomial_modulo, images_modulo, mahonian_modulo, rencontres_modulo};
use super::rows::{
    inversions_of_words, inversions_with_copies, longest_runs, rencontres, totals_of_dice,
};
use super::statistic::Statistic;
use crate::counting::family::{Boxes, Distributions, Family};
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::number::{self, binomial, falling, power};
use crate::counting::plan::shortcut::avoiding::Triple;
use crate::counting::question::Question;
use crate::counting::tree::{Pool, natural};
use crate::counting::value::Value;

/// The statistics of the family that the question or the key might speak of.
pub(super) fn statistics<'a>(question: &'a Question, key: &Term) -> Vec<Statistic<'a>> {
    let kind = first_kind(&question.condition).or_else(|| first_kind(key));
    let of_pool = |pool, draw| of_draw(pool, draw, kind);
    let statistics = match &question.family {
        Family::Words(words) => of_pool(&words.0, Draw::Words).map(|mut statistics| {
            // A model is quicker at one bound on the runs.
            statistics.extend(longest_run(&words.0).filter(|_| key.reads_member()));
            statistics
        }),
        Family::Arrangements(orders) if orders.strides.is_empty() => {
            of_pool(&orders.pool, Draw::Orders)
        }
        Family::Selections(selections) => {
            let draw = if selections.with_repeats {
                Draw::Multisets
            } else {
                Draw::Sets
            };
            question.family.pool().and_then(|pool| of_pool(pool, draw))
        }
        Family::Partitions(partitions) if partitions.parts.is_none() => {
            of_partitions(partitions.total)
        }
        Family::Compositions(compositions) if compositions.parts.is_none() => {
            of_compositions(compositions.total)
        }
        Family::Distributions(distributions) => {
            of_boxes(distributions).map(|statistic| vec![statistic])
        }
        _ => None,
    };
    statistics.into_iter().flatten().collect()
}

/// The test of whether a term is this operator on `it`.
fn is(op: impl Into<Op> + Copy) -> impl Fn(&Term) -> bool {
    move |term| term.is_of_entries(op)
}

/// The test of whether a term is this measure of `it` and this kind.
fn is_of_kind(measure: Measure, kind: &Term) -> impl Fn(&Term) -> bool + use<> {
    let kind = kind.clone();
    move |term| term.is_of_entries(measure) && last_argument(term) == Some(&kind)
}

fn last_argument(term: &Term) -> Option<&Term> {
    match term {
        Term::Apply(_, arguments) => arguments.last(),
        _ => None,
    }
}

/// The first kind that is counted or looked for among the entries.
fn first_kind(term: &Term) -> Option<&Term> {
    let counts =
        |part: &Term| part.is_of_entries(Measure::CountOf) || part.is_of_entries(Measure::Has);
    last_argument(term.find(&counts)?)
}

/// The four ways to draw from a pool.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Draw {
    Words,
    Orders,
    Sets,
    Multisets,
}

impl Draw {
    /// The ways to take so many from so many different items.
    fn ways(self, items: &BigUint, taken: &BigUint) -> Result<BigUint> {
        match self {
            Draw::Words => power(items, taken),
            Draw::Orders => falling(items, taken),
            Draw::Sets => binomial(items, taken),
            Draw::Multisets => number::multichoose(items, taken),
        }
    }
}

/// For a draw of one size.
fn of_draw<'a>(pool: &'a Pool, draw: Draw, kind: Option<&Term>) -> Option<Vec<Statistic<'a>>> {
    let size = pool.size()?;
    let takes_all = draw == Draw::Orders && pool.items.size() == size.into();
    let mut statistics = match draw {
        _ if takes_all && !pool.items.has_copies() => of_permutations(size),
        _ if takes_all => {
            vec![inversions(size).row(move || inversions_with_copies(&pool.items, size))]
        }
        Draw::Words => {
            let inversions =
                inversions(size).row(move || inversions_of_words(&pool.items.different(), size));
            let always = [different_entries(pool, size), inversions];
            let others = sum_of_dice(pool, size).into_iter();
            let others = others.chain(of_changes(pool, size));
            always.into_iter().chain(others).collect()
        }
        _ => Vec::new(),
    };
    statistics.extend(kind.and_then(|kind| count_of_kind(pool, draw, kind)));
    Some(statistics)
}

/// The total of some dice whose faces are a range of natural numbers, if it has few values.
fn sum_of_dice<'a>(pool: &Pool, dice: usize) -> Option<Statistic<'a>> {
    const MOST_DICE: usize = 3000;
    const MOST_VALUES: usize = 50_000;
    let (least, most) = pool.items.bounds()?;
    let least = usize::try_from(least.to_i128()?).ok()?;
    let most = usize::try_from(most.to_i128()?).ok()?;
    let largest = most.checked_mul(dice)?;
    if pool.items.runs().len() != 1 || dice > MOST_DICE || largest > MOST_VALUES {
        return None;
    }
    let row = move || {
        let too_small = vec![BigUint::ZERO; least * dice];
        Ok([too_small, totals_of_dice(dice, most - least + 1)?].concat())
    };
    Some(Statistic::up_to(largest).spelt(is(Reduce::Sum)).row(row))
}

fn longest_run(pool: &Pool) -> Option<Statistic<'_>> {
    const LONGEST: usize = 5000;
    let size = pool.size().filter(|size| (1..=LONGEST).contains(size))?;
    let statistic = Statistic::up_to(size).spelt(Term::is_longest_run);
    let row = move || longest_runs(&pool.items.different(), size);
    (!pool.items.is_empty()).then(|| statistic.row(row))
}

fn inversions<'a>(size: usize) -> Statistic<'a> {
    Statistic::up_to(size.saturating_mul(size) / 2).spelt(is(Measure::Inversions))
}

/// Rencontres, Stirling, Eulerian, Mahonian and Catalan numbers.
fn of_permutations<'a>(size: usize) -> Vec<Statistic<'a>> {
    let with_fixed = move |fixed: usize| {
        let moved = number::derangements(&(size - fixed).into())?;
        Ok(binomial(&size.into(), &fixed.into())? * moved)
    };
    let is_cycles = |term: &Term| match term {
        Term::Apply(Op::Reduce(Reduce::Size), list) => list.iter().all(is(Measure::CycleType)),
        _ => false,
    };
    let eulerian = |measure| {
        Statistic::up_to(size)
            .spelt(is(measure))
            .one(move |falls| number::eulerian(&size.into(), &falls.into()))
            .row(move || number::eulerian_row(size))
    };
    vec![
        Statistic::up_to(size)
            .spelt(is(Measure::Fixed))
            .one(with_fixed)
            .row(move || rencontres(size))
            .residues(move |values, modulo| rencontres_modulo(size, values, modulo)),
        Statistic::up_to(size)
            .spelt(is_cycles)
            .one(move |cycles| number::stirling1(&size.into(), &cycles.into()))
            .row(move || number::stirling1_row(size)),
        eulerian(Measure::Descents { ring: false }),
        eulerian(Measure::Ascents { ring: false }),
        inversions(size)
            .row(move || number::mahonian_row(size))
            .residues(move |values, modulo| mahonian_modulo(size, values, modulo)),
        avoiding_a_triple(size),
    ]
}

/// Whichever order of three is to be avoided, a Catalan number of permutations do. The statistic is
/// 1 for those, and speaks of the first such test that it meets.
fn avoiding_a_triple<'a>(size: usize) -> Statistic<'a> {
    let first = OnceCell::new();
    let is_it = move |term: &Term| {
        Triple::avoided_by(term).is_some() && first.get_or_init(|| term.clone()) == term
    };
    let count = move |avoids| {
        let avoiding = number::catalan(&size.into())?;
        if avoids == 1 {
            return Ok(avoiding);
        }
        Ok(number::factorial(&size.into())? - avoiding)
    };
    Statistic::up_to(1)
        .tested_by(is_it, Test::Equal, 1)
        .one(count)
}

/// How many different entries a word has.
fn different_entries(pool: &Pool, size: usize) -> Statistic<'_> {
    // A word cannot use more letters than it has entries, so any larger number serves.
    let letters = usize::try_from(pool.items.letters()).unwrap_or(usize::MAX);
    // A symmetry may leave the pool fewer items than `onto` asks for.
    let is_onto_pool = move |term: &Term| match last_argument(term).and_then(Term::constant) {
        Some(Value::Collection(items)) => {
            term.is_of_entries(Measure::Onto) && items.letters() == pool.items.letters()
        }
        _ => false,
    };
    let distinct = Statistic::up_to(size.min(letters))
        .spelt(is(Reduce::Distinct))
        .tested_by(is(Reduce::Unique), Test::Equal, size)
        .tested_by(is_onto_pool, Test::Equal, letters);
    by_size_of_image(distinct, size, pool.items.different(), |distinct| distinct)
}

/// Gives its formulas to a statistic of the maps from `size` things to so many `targets`, whose
/// value tells how many targets are `used`: split the things into that many groups, and give each a
/// target.
fn by_size_of_image<'a>(
    statistic: Statistic<'a>,
    size: usize,
    targets: BigUint,
    used: impl Fn(usize) -> usize + Copy + 'a,
) -> Statistic<'a> {
    let largest = statistic.largest;
    let all_targets = targets.clone();
    let statistic = statistic.residues(move |values, modulo| {
        let used: Vec<usize> = values.iter().map(|value| used(*value)).collect();
        images_modulo(size, &all_targets, &used, modulo)
    });
    let placings = move |value| falling(&targets, &used(value).into());
    let placings_in_row = placings.clone();
    let one =
        move |value| Ok(placings(value)? * number::stirling2(&size.into(), &used(value).into())?);
    statistic.one(one).row(move || {
        let splits = number::stirling2_row(size)?;
        let splits_for = |value| splits.get(used(value)).unwrap_or(&BigUint::ZERO);
        (0..=largest)
            .map(|value| Ok(placings_in_row(value)? * splits_for(value)))
            .collect()
    })
}

/// How many entries are of a kind: binomial for words, and hypergeometric for selections and
/// orders.
fn count_of_kind<'a>(pool: &Pool, draw: Draw, kind: &Term) -> Option<Statistic<'a>> {
    /// A built-in kind is tested item by item.
    const MOST_TESTED: i128 = 1_000_000;
    let size = pool.size()?;
    let tested = kind.constant()?.clone();
    let is_quick = matches!(tested, Value::Number(_) | Value::Collection(_))
        || pool.items.letters() <= MOST_TESTED;
    let ignores_copies = matches!(draw, Draw::Words | Draw::Multisets);
    if !is_quick || !ignores_copies && pool.items.has_copies() {
        return None;
    }
    let statistic = Statistic::up_to(size)
        .spelt(is_of_kind(Measure::CountOf, kind))
        .tested_by(is_of_kind(Measure::Has, kind), Test::NotEqual, 0);
    let items = pool.items.clone();
    let statistic = match draw {
        Draw::Words => {
            let (items, tested) = (items.clone(), tested.clone());
            statistic.residues(move |values, modulo| {
                let others = items.without(&tested)?.different();
                let of_kind = items.different() - &others;
                binomial_modulo(size, [&of_kind, &others], values, modulo)
            })
        }
        _ => statistic,
    };
    let others = OnceCell::new();
    let count = move |taken: usize| {
        let others = others.get_or_init(|| items.without(&tested).map(|others| others.different()));
        let others = others.clone()?;
        let places = match draw {
            Draw::Words | Draw::Orders => binomial(&size.into(), &taken.into())?,
            Draw::Sets | Draw::Multisets => 1_u8.into(),
        };
        let of_kind = draw.ways(&(items.different() - &others), &taken.into())?;
        let of_others = draw.ways(&others, &(size - taken).into())?;
        number::product(vec![places, of_kind, of_others])
    };
    Some(statistic.one(count))
}

/// The number of parts and the largest part have one distribution, by conjugation.
fn of_partitions<'a>(total: i128) -> Option<Vec<Statistic<'a>>> {
    let largest = usize::try_from(total).ok().filter(|total| *total > 0)?;
    let statistic = |reduce| {
        Statistic::up_to(largest)
            .spelt(is(reduce))
            .one(move |parts| number::partitions_into(&natural(total), &parts.into()))
            .row(move || number::partitions_row(largest))
    };
    Some(vec![statistic(Reduce::Size), statistic(Reduce::Max)])
}

/// A composition of n into k parts is a choice of k - 1 of the n - 1 gaps.
fn of_compositions<'a>(total: i128) -> Option<Vec<Statistic<'a>>> {
    let total = usize::try_from(total).ok()?;
    let gaps = total.checked_sub(1)?;
    let row = move || Ok([vec![BigUint::ZERO], number::binomial_row(gaps)?].concat());
    Some(vec![
        Statistic::up_to(total).spelt(is(Reduce::Size)).row(row),
    ])
}

/// For different items: how many groups there are, or how many named boxes are empty.
fn of_boxes(distributions: &Distributions) -> Option<Statistic<'_>> {
    if distributions.sizes.is_some() || distributions.items.has_copies() {
        return None;
    }
    let size = usize::try_from(distributions.size).ok()?;
    match distributions.boxes {
        Boxes::Groups(None) => Some(
            Statistic::up_to(size)
                .spelt(is(Reduce::Size))
                .one(move |groups| number::stirling2(&size.into(), &groups.into()))
                .row(move || number::stirling2_row(size)),
        ),
        Boxes::Named(boxes @ 1..) => {
            let boxes = usize::try_from(boxes).ok()?;
            let zero = Term::number(0);
            let empty = Statistic::up_to(boxes)
                .spelt(is_of_kind(Measure::CountOf, &zero))
                .tested_by(is_of_kind(Measure::Has, &zero), Test::NotEqual, 0)
                .tested_by(says_none_is_empty, Test::Equal, 0);
            Some(by_size_of_image(empty, size, boxes.into(), move |empty| {
                boxes - empty
            }))
        }
        _ => None,
    }
}

/// Whether a term is `0 < min` or `1 <= min`.
fn says_none_is_empty(term: &Term) -> bool {
    let (bound, sides) = match term {
        Term::Apply(Op::Test(Test::Less), sides) => (0, sides),
        Term::Apply(Op::Test(Test::AtMost), sides) => (1, sides),
        _ => return false,
    };
    matches!(&sides[..], [low, least] if *low == Term::number(bound) && least.is_of_entries(Reduce::Min))
}
