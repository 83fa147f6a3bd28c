//! Picks out of a condition the parts that only bound one measure, so that they can be built into a
//! family.

use std::ops::RangeInclusive;

use super::op::{Op, Test};
use super::term::Term;
use crate::counting::value::Value;

/// The whole numbers that a condition allows for the measure that `is_measure` picks, and the rest
/// of the condition. It is `None` if no part bounds the measure.
pub(crate) fn bounds_on(
    condition: &Term,
    is_measure: impl Fn(&Term) -> bool,
) -> Option<(RangeInclusive<i128>, Term)> {
    let mut ranges = Vec::new();
    let mut rest = Vec::new();
    for test in condition.conjuncts() {
        match allowed_by(test, &is_measure) {
            Some(range) => ranges.push(range),
            None => rest.push(test),
        }
    }
    let least = ranges.iter().map(|range| *range.start()).max()?;
    let most = ranges.iter().map(|range| *range.end()).min()?;
    Some((least..=most, Term::all(rest.into_iter().cloned())))
}

/// The whole numbers that one test allows, if it only compares the measure with constants.
fn allowed_by(test: &Term, is_measure: &impl Fn(&Term) -> bool) -> Option<RangeInclusive<i128>> {
    let Term::Apply(Op::Test(test), sides) = test else {
        return None;
    };
    let gap = i128::from(*test == Test::Less);
    match (test, &sides[..]) {
        (Test::Equal, [measure, bound] | [bound, measure]) if is_measure(measure) => {
            whole(bound).map(|bound| bound..=bound)
        }
        (Test::Less | Test::AtMost, [measure, bound]) if is_measure(measure) => {
            Some(i128::MIN..=whole(bound)? - gap)
        }
        (Test::Less | Test::AtMost, [bound, measure]) if is_measure(measure) => {
            Some(whole(bound)? + gap..=i128::MAX)
        }
        (Test::In, [measure, Term::Const(Value::Collection(range))])
            if is_measure(measure) && range.runs().len() == 1 =>
        {
            let (least, most) = range.bounds()?;
            Some(whole(&Term::number(least))?..=whole(&Term::number(most))?)
        }
        _ => None,
    }
}

/// A constant integer that is small enough for a little arithmetic not to overflow.
fn whole(term: &Term) -> Option<i128> {
    let integer = term.constant()?.to_i128()?;
    (integer.unsigned_abs() < 1 << 120).then_some(integer)
}
