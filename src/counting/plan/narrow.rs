//! Builds parts of a condition into the family: `size = 3` makes it smaller, `unique` turns words into orders, and a
//! test of each square or step narrows a board. The members keep their choices, so every verb can use the result.

use std::sync::Arc;

use super::restate::restated;
use crate::counting::board::{Square, SquareTest, StepTest};
use crate::counting::family::{
    Arrangements, Boxes, Compositions, Distributions, Family, Partitions, Selections, Words,
};
use crate::counting::fault::Result;
use crate::counting::measure::{
    Function, Measure, Member, Op, Reduce, Sort, Term, Test, Trend, Variable, bounds_on,
};
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::{ListStyle, Value};

pub(crate) fn narrowed(question: &Question) -> Result<Question> {
    if question.is_unconditional() {
        return Ok(question.clone());
    }
    let sized = bounds_on(&question.condition, |term| term.is_of_entries(Reduce::Size))
        .and_then(|(sizes, rest)| Some((of_sizes(&question.family, sizes)?, rest)));
    let (mut family, condition) =
        sized.unwrap_or_else(|| (question.family.clone(), question.condition.clone()));
    let mut rest = Vec::new();
    for test in condition.conjuncts() {
        let narrower = match family.pool() {
            Some(pool) if !question.as_drawn => of_form(&family, pool, test),
            _ => on_board(&family, test)?,
        };
        match narrower {
            Some(narrower) => family = narrower,
            None => rest.push(test.clone()),
        }
    }
    let condition = restated(&family, Term::all(rest));
    Ok(Question {
        family,
        ..question.with_condition(condition)
    })
}

fn of_sizes(family: &Family, sizes: std::ops::RangeInclusive<i128>) -> Option<Family> {
    let (least, most) = sizes.into_inner();
    if let Some(pool) = family.pool() {
        let pool = Pool {
            items: pool.items.clone(),
            sizes: least.max(*pool.sizes.start())..=most.clamp(-1, *pool.sizes.end()),
        };
        return Some(
            match (
                family.downcast::<Selections>(),
                family.downcast::<Arrangements>(),
            ) {
                (Some(selections), _) => {
                    Family::from(Selections::new(pool, selections.with_repeats))
                }
                (_, Some(arrangements)) => arrangements
                    .strides
                    .is_empty()
                    .then(|| Family::from(Arrangements::new(pool)))?,
                _ => Family::from(Words(pool)),
            },
        );
    }
    let parts = Some(Some(least)).filter(|_| least == most && least >= 0)?;
    match (
        family.downcast::<Compositions>(),
        family.downcast::<Partitions>(),
        family.downcast::<Distributions>(),
    ) {
        (Some(whole @ Compositions { parts: None, .. }), ..) => {
            Some(Family::from(Compositions { parts, ..*whole }))
        }
        (_, Some(whole @ Partitions { parts: None, .. }), _) => {
            Some(Family::from(Partitions { parts, ..*whole }))
        }
        (
            ..,
            Some(Distributions {
                items,
                size,
                boxes: Boxes::Groups(None),
                sizes: None,
            }),
        ) => Some(Family::from(Distributions::new(
            items.clone(),
            *size,
            Boxes::Groups(parts),
            None,
        ))),
        _ => None,
    }
}

/// `unique`, `increasing` and `nondecreasing`, each of which is another family.
fn of_form(family: &Family, pool: &Pool, test: &Term) -> Option<Family> {
    family
        .downcast::<Arrangements>()
        .is_none_or(|family| family.strides.is_empty())
        .then_some(())?;
    let (selections, is_words) = (
        family.downcast::<Selections>(),
        family.downcast::<Words>().is_some(),
    );
    let once_each = || Pool {
        items: Arc::new(pool.items.without_copies()),
        ..pool.clone()
    };
    let is_unique = test.is_of_entries(Reduce::Unique);
    Some(
        if test.is_of_entries(Measure::Trend(Trend::Increasing))
            || is_unique && selections.is_some()
        {
            Family::from(Selections::new(once_each(), false))
        } else if test.is_of_entries(Measure::Trend(Trend::Nondecreasing)) {
            Family::from(Selections::new(
                pool.clone(),
                is_words || selections.is_some_and(|family| family.with_repeats),
            ))
        } else {
            (is_unique && !pool.items.has_copies())
                .then(|| Family::from(Arrangements::new(pool.clone())))?
        },
    )
}

/// A condition that says the same of every item of a list: the list, a variable for the item, and what is said.
pub(super) fn of_every(test: &Term) -> Option<(&Term, Variable, Term)> {
    let (is_denied, test) = match test {
        Term::Apply(Op::Not, inner) => (true, inner.first()?),
        _ => (false, test),
    };
    let item = Variable::fresh(Sort::Number.list());
    let is_in = |test: Test, kind: &Term| Term::of(test, [Term::Var(item.clone()), kind.clone()]);
    let Term::Apply(op, arguments) = test else {
        return None;
    };
    match (is_denied, op, &arguments[..]) {
        (false, Op::Measure(Measure::AllOf), [list, kind]) => {
            Some((list, item.clone(), is_in(Test::In, kind)))
        }
        (true, Op::Measure(Measure::Has), [list, kind]) => {
            Some((list, item.clone(), is_in(Test::NotIn, kind)))
        }
        (false, Op::Reduce(Reduce::All), [Term::Map(sources, body)])
        | (true, Op::Reduce(Reduce::Any), [Term::Map(sources, body)]) => {
            let [(item, list)] = &sources[..] else {
                return None;
            };
            Some((
                list,
                item.clone(),
                if is_denied {
                    Term::of(Op::Not, [Term::clone(body)])
                } else {
                    Term::clone(body)
                },
            ))
        }
        _ => None,
    }
}

fn on_board(family: &Family, test: &Term) -> Result<Option<Family>> {
    let Some((list, item, claim)) =
        of_every(test).filter(|(.., claim)| !claim.reads_member() && !claim.has(&may_fail))
    else {
        return Ok(None);
    };
    let judge = move |item_value: Value| {
        claim
            .evaluate_with(&Member::of([]), None, vec![(item.id, item_value)])
            .and_then(|truth| truth.as_bool())
    };
    let pair = |a, b| Value::styled(ListStyle::Pair, [a, b]);
    let square = move |(x, y): Square| pair(Value::number(x), Value::number(y));
    // With nothing in it that fails for some numbers only, a claim that works for one square works for all.
    let (square_test, step_test): (Option<SquareTest>, Option<StepTest>) = match list {
        Term::Entries(_) if judge(square((1, 1))).is_ok() => (
            Some(Arc::new(move |at| judge(square(at)) == Ok(true))),
            None,
        ),
        _ if list.is_of_entries(Measure::Steps)
            && !family.facts().wraps
            && judge(square((1, 1))).is_ok() =>
        {
            (
                None,
                Some(Arc::new(move |(x, y), (to_x, to_y)| {
                    judge(square((to_x - x, to_y - y))) == Ok(true)
                })),
            )
        }
        _ if list.is_of_entries(Measure::Pairs { ring: false })
            && judge(pair(square((1, 1)), square((1, 2)))).is_ok() =>
        {
            (
                None,
                Some(Arc::new(move |from, to| {
                    judge(pair(square(from), square(to))) == Ok(true)
                })),
            )
        }
        _ => return Ok(None),
    };
    Ok(family.narrowed_on_board(square_test, step_test))
}

/// Whether an operation is an error for some whole numbers and not for others.
pub(super) fn may_fail(term: &Term) -> bool {
    let is_fraction = |part: &Term| match part {
        Term::Const(Value::Number(number)) => number.to_integer().is_none(),
        _ => matches!(part, Term::Apply(Op::Divide, _)),
    };
    let right = |sides: &[Term]| {
        sides
            .last()
            .and_then(Term::constant)
            .and_then(Value::to_i128)
    };
    match term {
        Term::Apply(Op::Divide | Op::Modulo, sides) => right(sides).is_none_or(|right| right <= 0),
        Term::Apply(Op::Power, sides) => {
            right(sides).is_none_or(|right| !(1..=100).contains(&right))
        }
        Term::Apply(Op::Function(Function::Gcd) | Op::Test(Test::Divides), _) => {
            term.has(&is_fraction)
        }
        Term::Apply(Op::Function(function), _) => {
            !matches!(function, Function::Abs | Function::Floor | Function::Ceil)
        }
        Term::Apply(Op::Index, sides) => sides.last().and_then(Term::constant).is_none(),
        other => matches!(
            other,
            Term::Call(..)
                | Term::Fail(_)
                | Term::Const(Value::Missing)
                | Term::Apply(Op::Range | Op::Slice, _)
        ),
    }
}
