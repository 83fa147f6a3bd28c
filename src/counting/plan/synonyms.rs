//! Where a condition spells out the definition of a measure, puts the measure in its place, since
//! that is what the routes know.

use itertools::Itertools;

use crate::counting::measure::{Measure, Op, Reduce, Term, Test, Trend};

/// `size` is the number of entries, if every member has the same. The condition is in normal form.
pub(super) fn with_measures_named(condition: &Term, size: Option<usize>) -> Term {
    let is_it = |part: &Term| matches!(part, Term::Entries(_));
    let Some(it) = condition.find(&is_it) else {
        return condition.clone();
    };
    let of_it = |op: Op| Term::of(op, [it.clone()]);
    condition.rewrite(&mut |part| match part {
        Term::Apply(Op::Test(test @ (Test::Equal | Test::NotEqual)), sides) => {
            let (one, other) = sides.iter().collect_tuple()?;
            let said = |one, other| said_by_equal(one, other, size);
            let measure = of_it(said(one, other).or_else(|| said(other, one))?);
            Some(match test {
                Test::Equal => measure,
                _ => measure.negated(),
            })
        }
        Term::Apply(Op::And, _) => {
            let rest = beside_unique(part, size?)?;
            Some(Term::all([of_it(Reduce::Unique.into()), rest]))
        }
        Term::Apply(Op::Reduce(Reduce::Count), list) if are_inversions(list.first()?, size?) => {
            Some(of_it(Measure::Inversions.into()))
        }
        _ => None,
    })
}

/// The test of `it` that holds just when these two are equal.
fn said_by_equal(one: &Term, other: &Term, size: Option<usize>) -> Option<Op> {
    let is_size =
        other.is_of_entries(Reduce::Size) || size.map(Term::number).as_ref() == Some(other);
    match one {
        Term::Entries(_) if other.is_of_entries(Reduce::Reverse) => {
            Some(Measure::Palindrome.into())
        }
        Term::Entries(_) if other.is_of_entries(Reduce::Sorted) => {
            Some(Measure::Trend(Trend::Nondecreasing).into())
        }
        _ if one.is_of_entries(Reduce::Distinct) && is_size => Some(Reduce::Unique.into()),
        _ => None,
    }
}

/// With fewer entries, tests of every two are as quick as the measure.
const FEWEST_ENTRIES: usize = 5;

/// The rest of a condition in which every two entries must differ. The tests come in a new order,
/// so none may fail.
fn beside_unique(condition: &Term, size: usize) -> Option<Term> {
    let differing = |test: &Term| {
        let (one, other) = test.compared_positions(Test::NotEqual, size)?;
        (one != other).then_some((one.min(other), one.max(other)))
    };
    let tests = condition.conjuncts();
    let pairs = tests.iter().filter_map(|test| differing(test));
    if !are_all_pairs(pairs.unique().count(), size) || condition.may_fail() {
        return None;
    }
    let rest = tests.into_iter().filter(|test| differing(test).is_none());
    Some(Term::all(rest.cloned()))
}

/// Whether a list tests each two entries once, for the later being the less.
fn are_inversions(list: &Term, size: usize) -> bool {
    let Term::Apply(Op::List(_), tests) = list else {
        return false;
    };
    let falling = |test: &Term| {
        let pair = test.compared_positions(Test::Less, size);
        pair.filter(|(less, greater)| less > greater)
    };
    let open = tests.iter().filter(|test| **test != Term::FALSE);
    let pairs: Option<Vec<(usize, usize)>> = open.map(falling).collect();
    pairs.is_some_and(|pairs| are_all_pairs(pairs.len(), size) && pairs.iter().all_unique())
}

fn are_all_pairs(pairs: usize, size: usize) -> bool {
    size >= FEWEST_ENTRIES && Some(2 * pairs) == size.checked_mul(size - 1)
}
