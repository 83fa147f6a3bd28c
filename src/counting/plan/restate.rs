//! Puts a measure in terms of another that is equal to it on this family, and is cheaper to follow.

use itertools::{Either, Itertools};

use crate::counting::family::{Arrangements, Family, Partitions, Selections};
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::value::{Kind, Value};

pub(super) fn restated(family: &Family, condition: Term) -> Term {
    with_parity_by_cycles(
        family,
        with_returns_by_cycles(family, with_extremes_at_ends(family, condition)),
    )
}

/// Where entries are sorted, the first is an extreme, and need not be compared with the rest.
fn with_extremes_at_ends(family: &Family, condition: Term) -> Term {
    let first = match (
        family.downcast::<Selections>(),
        family.downcast::<Partitions>(),
    ) {
        (Some(_), _) => Reduce::Min,
        (_, Some(_)) => Reduce::Max,
        _ => return condition,
    };
    condition.rewrite(&mut |term| match term {
        // A limit on an extreme is a test of each entry, which is better still.
        Term::Apply(Op::Test(Test::Equal | Test::NotEqual | Test::Less | Test::AtMost), sides)
            if sides
                .iter()
                .all(|side| side.is_of_entries(first) || side.constant().is_some()) =>
        {
            Some(term.clone())
        }
        Term::Apply(_, it) if term.is_of_entries(first) => {
            Some(Term::of(Op::Index, [it[0].clone(), Term::number(1)]))
        }
        _ => None,
    })
}

/// `it[it[i]] = i` says that the length of i's cycle divides 2. Said of every i, it is a test of the cycle type.
fn with_returns_by_cycles(family: &Family, condition: Term) -> Term {
    let Some(family) = family
        .downcast::<Arrangements>()
        .filter(|family| family.is_permutations())
    else {
        return condition;
    };
    let (returns, others): (Vec<_>, Vec<Term>) =
        condition.conjuncts().into_iter().partition_map(|test| {
            return_in(test).map_or_else(|| Either::Right(test.clone()), Either::Left)
        });
    let (items, numbers) = (&family.pool.items, || 1..=returns.len() as i128);
    let Ok((test, steps)) = returns
        .iter()
        .map(|(_, test, steps)| (*test, *steps))
        .all_equal_value()
    else {
        return condition;
    };
    if !returns
        .iter()
        .map(|(start, ..)| *start)
        .sorted()
        .eq(numbers())
        || !items.as_written().eq(numbers().map(Value::number))
    {
        return condition;
    }
    let length = Variable::fresh(Sort::Number);
    let divides = Term::of(
        Test::Divides,
        [Term::Var(length.clone()), Term::number(steps)],
    );
    let lengths = [
        Term::Entries(Sort::Number),
        Term::Const(Value::Collection(items.clone())),
    ];
    let body = if test == Test::Equal {
        divides
    } else {
        Term::of(Op::Not, [divides])
    };
    let of_cycles = Term::Map(
        vec![(length, Term::of(Measure::CycleType, lengths))],
        Box::new(body),
    );
    Term::all(
        [Term::of(Reduce::All, [of_cycles])]
            .into_iter()
            .chain(others),
    )
}

/// For `it[it[i]] = i` and its like: i, the comparison, and how many times `it` is applied, if more than once.
fn return_in(term: &Term) -> Option<(i128, Test, usize)> {
    let Term::Apply(Op::Test(test @ (Test::Equal | Test::NotEqual)), sides) = term else {
        return None;
    };
    let ([start @ Term::Const(_), image] | [image, start]) = &sides[..] else {
        return None;
    };
    let inward = std::iter::successors(Some(image), |part| match part {
        Term::Apply(Op::Index, sides) if matches!(sides[..], [Term::Entries(_), _]) => sides.last(),
        _ => None,
    });
    let (steps, _) = inward
        .enumerate()
        .last()
        .filter(|(steps, innermost)| *steps > 1 && *innermost == start)?;
    Some((start.constant()?.to_i128()?, *test, steps))
}

/// A permutation has an even number of inversions just when its size less its cycles is even. Put that way, its parity
/// can be counted along with its cycles or fixed points.
fn with_parity_by_cycles(family: &Family, condition: Term) -> Term {
    let Some(pool) = family
        .downcast::<Arrangements>()
        .filter(|family| family.is_permutations())
        .map(|family| &family.pool)
    else {
        return condition;
    };
    let is_of_cycles =
        |term: &Term| term.is_of_entries(Measure::Fixed) || term.is_of_entries(Measure::CycleType);
    if !condition.has(&is_of_cycles)
        || !condition.has(&|term| term.is_of_entries(Measure::Inversions))
        || !pool.items.as_written().eq(pool.items.items())
    {
        return condition;
    }
    condition.rewrite(&mut |term| {
        let Term::Apply(op, sides) = term else {
            return None;
        };
        let at = sides
            .iter()
            .position(|side| side.is_of_entries(Measure::Inversions))?;
        let is_parity = match (op, at, sides.get(1 - at.min(1))?.constant()?) {
            (Op::Modulo, 0, two) | (Op::Test(Test::Divides), 1, two) => two.to_i128() == Some(2),
            (Op::Test(Test::In | Test::NotIn), 0, Value::Kind(kind)) => {
                matches!(kind, Kind::Even | Kind::Odd)
            }
            _ => false,
        };
        let Term::Apply(_, it) = &sides[at] else {
            return None;
        };
        let lengths = Term::of(
            Measure::CycleType,
            [
                it[0].clone(),
                Term::Const(Value::Collection(pool.items.clone())),
            ],
        );
        let mut sides = sides.clone();
        sides[at] = Term::of(
            Op::Add,
            [
                Term::number(pool.items.letters()),
                Term::of(Reduce::Size, [lengths]),
            ],
        );
        is_parity.then_some(Term::Apply(*op, sides))
    })
}
