//! Puts a condition in normal form, and builds parts of it into the family: `size = 3` makes it
//! smaller, `unique` turns words into orders, and a test of each square or step narrows a board.
//! The members keep their choices, so every verb can use the result.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::on_graph::pruned;
use super::restate::restated;
use super::synonyms::with_measures_named;
use crate::counting::board::{Square, SquareTest, StepTest};
use crate::counting::family::{
    Arrangements, Boxes, Compositions, Distributions, Family, Partitions, Selections, Words,
};
use crate::counting::fault::Result;
use crate::counting::measure::{
    Measure, Op, Reduce, Sort, Term, Test, Trend, Variable, bounds_on, normal_form,
};
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// The same members in the same order, as a family that needs less of a condition.
pub(crate) fn narrowed(question: &Question) -> Result<Question> {
    if question.is_unconditional() {
        return Ok(question.clone());
    }
    let mut family = question.family.clone();
    let mut condition = question.normal_form_of(&question.condition);
    if family.pool().is_some()
        || matches!(
            family,
            Family::Numbers(_) | Family::Partitions(_) | Family::Compositions(_)
        )
    {
        condition = with_measures_named(&condition, family.facts().size);
    }
    if let Some((sizes, rest)) = bounds_on(&condition, |term| term.is_of_entries(Reduce::Size))
        && let Some(smaller) = of_sizes(&family, sizes)
    {
        family = smaller;
        condition = rest;
    }
    let is_unsorted = question.compares_unsorted_items(None);
    let mut rest = Vec::new();
    for test in condition.conjuncts() {
        let narrower = match family.pool() {
            Some(_) if is_unsorted && test.reads_order() => None,
            Some(pool) if !question.as_drawn => of_form(&family, pool, test),
            _ => on_board(&family, test),
        };
        match narrower {
            Some(narrower) => family = narrower,
            None => rest.push(test.clone()),
        }
    }
    let mut condition = Term::all(rest);
    if !is_unsorted {
        condition = restated(&family, condition);
    }
    let mut narrower = Question {
        family,
        ..question.with_condition(condition)
    };
    if let Some(family) = pruned(&narrower) {
        narrower.family = family;
    }
    Ok(narrower)
}

/// The question and the key about a family of one length, with that length in place of `size`.
pub(super) fn of_one_length(family: Family, question: &Question, key: &Term) -> (Question, Term) {
    let size = family.facts().size;
    let settled = |term: &Term| {
        let mut length = |part: &Term| {
            let size = size.filter(|_| part.is_of_entries(Reduce::Size));
            size.map(Term::number)
        };
        normal_form(&term.rewrite(&mut length), size)
    };
    let question = Question {
        family,
        ..question.with_condition(settled(&question.condition))
    };
    (question, settled(key))
}

/// The members that have one of these numbers of entries, if that is a family of the same kind.
pub(super) fn of_sizes(family: &Family, sizes: RangeInclusive<i128>) -> Option<Family> {
    let (least, most) = sizes.into_inner();
    let pool = family.pool().map(|pool| Pool {
        items: pool.items.clone(),
        sizes: least.max(*pool.sizes.start())..=most.clamp(-1, *pool.sizes.end()),
    });
    let parts = (least == most && least >= 0).then_some(least);
    Some(match family {
        Family::Words(_) => Words(pool?).into(),
        Family::Selections(whole) => Selections::new(pool?, whole.with_repeats).into(),
        Family::Arrangements(whole) if whole.strides.is_empty() => Arrangements::new(pool?).into(),
        Family::Compositions(whole) if whole.parts.is_none() => Compositions {
            parts: Some(parts?),
            ..**whole
        }
        .into(),
        Family::Partitions(whole) if whole.parts.is_none() => Partitions {
            parts: Some(parts?),
            ..**whole
        }
        .into(),
        Family::Distributions(whole)
            if matches!(whole.boxes, Boxes::Groups(None)) && whole.sizes.is_none() =>
        {
            let groups = Boxes::Groups(Some(parts?));
            Distributions::new(whole.items.clone(), whole.size, groups, None).into()
        }
        _ => return None,
    })
}

/// The draws from a pool that are `unique`, `increasing` or `nondecreasing`, as another family.
fn of_form(family: &Family, pool: &Pool, test: &Term) -> Option<Family> {
    let has_repeats = match family {
        Family::Words(_) => true,
        Family::Selections(selections) => selections.with_repeats,
        Family::Arrangements(arrangements) if arrangements.strides.is_empty() => false,
        _ => return None,
    };
    let is_sorted = matches!(family, Family::Selections(_));
    let is_unique = test.is_of_entries(Reduce::Unique);
    if test.is_of_entries(Measure::Trend(Trend::Increasing)) || is_unique && is_sorted {
        let once_each = Pool {
            items: Arc::new(pool.items.without_copies()),
            ..pool.clone()
        };
        Some(Selections::new(once_each, false).into())
    } else if test.is_of_entries(Measure::Trend(Trend::Nondecreasing)) {
        Some(Selections::new(pool.clone(), has_repeats).into())
    } else if is_unique && !pool.items.has_copies() {
        Some(Arrangements::new(pool.clone()).into())
    } else {
        None
    }
}

/// A family on a board, less the squares or the moves that fail a test of each one.
fn on_board(family: &Family, test: &Term) -> Option<Family> {
    let ForAll { list, item, claim } = ForAll::of(test)?;
    if claim.reads_member() || claim.may_fail() {
        return None;
    }
    let judge = move |value: Value| claim.evaluate_at(&item, value)?.as_bool();
    if let (Family::GraphPaths(paths), Term::Entries(_)) = (family, list) {
        return paths
            .keeping_to(|vertex| judge(vertex).ok())
            .map(Family::from);
    }
    let point = |(x, y): Square| Value::pair(Value::number(x), Value::number(y));
    let link = move |from: Square, to: Square| Value::pair(point(from), point(to));
    // With nothing in it that fails for some numbers only, a claim that works once works always.
    let works_on_points = judge(point((1, 1))).is_ok();
    if matches!(list, Term::Entries(_)) && works_on_points {
        let test: SquareTest = Arc::new(move |square| judge(point(square)) == Ok(true));
        return family.narrowed_on_board(Some(test), None);
    }
    let test: StepTest =
        if list.is_of_entries(Measure::Steps) && !family.facts().wraps && works_on_points {
            Arc::new(move |(x, y), (to_x, to_y)| judge(point((to_x - x, to_y - y))) == Ok(true))
        } else if list.is_of_entries(Measure::Pairs { ring: false })
            && judge(link((1, 1), (1, 2))).is_ok()
        {
            Arc::new(move |from, to| judge(link(from, to)) == Ok(true))
        } else {
            return None;
        };
    family.narrowed_on_board(None, Some(test))
}

/// A test that makes the same claim about every item of a list.
pub(super) struct ForAll<'a> {
    pub list: &'a Term,
    pub item: Variable,
    pub claim: Term,
}

impl ForAll<'_> {
    /// Reads `all(K)`, `not has(K)`, `all(x in L: …)` and `not any(x in L: …)`.
    pub fn of(test: &Term) -> Option<ForAll<'_>> {
        let is_denied = test.denied().is_some();
        let Term::Apply(op, arguments) = test.denied().unwrap_or(test) else {
            return None;
        };
        match (is_denied, op, &arguments[..]) {
            (false, Op::Measure(Measure::AllOf), [list, kind])
            | (true, Op::Measure(Measure::Has), [list, kind]) => {
                let item = Variable::fresh(Sort::Number.list());
                let membership = if is_denied { Test::NotIn } else { Test::In };
                let claim = Term::of(membership, [Term::Var(item.clone()), kind.clone()]);
                Some(ForAll { list, item, claim })
            }
            (false, Op::Reduce(Reduce::All), [Term::Map(sources, body)])
            | (true, Op::Reduce(Reduce::Any), [Term::Map(sources, body)]) => {
                let [(item, list)] = &sources[..] else {
                    return None;
                };
                let claim = Term::clone(body);
                let claim = if is_denied {
                    Term::of(Op::Not, [claim])
                } else {
                    claim
                };
                Some(ForAll {
                    list,
                    item: item.clone(),
                    claim,
                })
            }
            _ => None,
        }
    }
}
