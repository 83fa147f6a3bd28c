//! Bijections: the members of one family, matched one to one with those of another.

use std::iter::repeat_n;

use itertools::Itertools;

use crate::counting::explanation::condition::{allowed, ignores_order, is, kind_counted};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::{Arrangements, Family, Tuples, Words};
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// `tuples` from one collection are `words`, and `words` with no repeats are `perm`.
pub(crate) fn as_draw(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let restated = match &problem.family {
        Family::Tuples(tuples) => problem.with_family(as_words(tuples)?, problem.tests.clone()),
        _ => {
            let words = format!("No {} may be used twice", solver.wording.item());
            return Some(solver.solve(&as_arrangements(problem)?)?.prefaced(words));
        }
    };
    solver.solve(&restated)
}

/// `None` unless there are several entries, all from one collection.
fn as_words(tuples: &Tuples) -> Option<Words> {
    let size = tuples.sources.len() as i128;
    if size < 2 {
        return None;
    }
    let mut sources = tuples.sources.iter().map(|source| &source.items);
    let source = sources.all_equal_value().ok()?;
    let items = source.constant()?.to_collection().ok()?;
    Some(Words(Pool {
        items: items.without_copies().into(),
        sizes: size..=size,
    }))
}

/// `None` unless the problem is of words, and its tests forbid repeats.
fn as_arrangements(problem: &Problem) -> Option<Problem> {
    let draw = problem.draw()?;
    if !draw.is_word() || draw.items.has_copies() {
        return None;
    }
    let (unique, mut rest) = problem.partition_tests(|test| is(test, Reduce::Unique));
    if unique.is_empty() {
        let limited = rest.extract_if(.., |test| item_used_once_at_most(test, &draw).is_some());
        let items = limited.filter_map(|test| item_used_once_at_most(&test, &draw));
        if items.unique().count() as i128 != draw.stock {
            return None;
        }
    }
    Some(problem.with_family(Arrangements::new(draw.pool_of_size(draw.size)), rest))
}

/// The item of a test such as `count(7) <= 1`.
fn item_used_once_at_most(test: &Term, draw: &Draw) -> Option<Value> {
    let count = test.find(&|part| is(part, Measure::CountOf))?;
    let counts = allowed(
        std::slice::from_ref(test),
        |part| part == count,
        0..=draw.size,
    )?;
    let item = draw
        .of_kind(kind_counted(count)?)?
        .into_iter()
        .exactly_one()
        .ok()?;
    (counts == [0, 1]).then_some(item)
}

/// Words of two items, where some tests settle how many there are of each, are the orders of those
/// copies.
pub(crate) fn one_mix(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const LONGEST: usize = 500;
    let draw = problem.draw().filter(Draw::is_word)?;
    let size = usize::try_from(draw.size).ok()?;
    let (one, other) = draw.objects()?.into_iter().collect_tuple()?;
    if one == other || !(2..=LONGEST).contains(&size) {
        return None;
    }
    let (of_counts, rest) = problem.partition_tests(ignores_order);
    if of_counts.is_empty() || rest.is_empty() {
        return None;
    }
    let entries =
        |ones: usize| repeat_n(one.clone(), ones).chain(repeat_n(other.clone(), size - ones));
    let passing = try_filter(0..=size, |ones| problem.passes(&of_counts, entries(*ones)))?;
    let [ones] = passing[..] else {
        return None;
    };

    let mut orders = problem.with_family(Arrangements::new(pool(entries(ones), draw.size)), rest);
    orders.is_labelled = false;
    let opening = format!(
        "Since {}, there must be {ones} of {} and {} of {}. It remains to put them in order",
        solver.wording.clauses(&of_counts),
        one.brief(),
        size - ones,
        other.brief()
    );
    Some(solver.solve(&orders)?.prefaced(opening))
}
