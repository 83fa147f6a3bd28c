//! Picks out of a condition the parts that only bound one measure, so that they can be built into a family.

use std::ops::RangeInclusive;

use super::{Op, Term, Test};
use crate::counting::value::Value;

/// The whole numbers that a condition allows for the measure that `is_measure` picks, and the rest of the condition.
/// It is `None` if no part bounds the measure.
pub(crate) fn bounds_on(
    condition: &Term,
    is_measure: impl Fn(&Term) -> bool,
) -> Option<(RangeInclusive<i128>, Term)> {
    let whole = |term: &Term| {
        term.constant()?
            .to_i128()
            .filter(|bound| bound.unsigned_abs() < 1 << 120)
    };
    let bounds = |part: &Term| {
        let Term::Apply(Op::Test(test), sides) = part else {
            return None;
        };
        match (test, &sides[..]) {
            (Test::Equal, [measure, bound] | [bound, measure]) if is_measure(measure) => {
                whole(bound).map(|bound| (bound, bound))
            }
            (Test::Less | Test::AtMost, [measure, bound]) if is_measure(measure) => {
                Some((i128::MIN, whole(bound)? - i128::from(*test == Test::Less)))
            }
            (Test::Less | Test::AtMost, [bound, measure]) if is_measure(measure) => {
                Some((whole(bound)? + i128::from(*test == Test::Less), i128::MAX))
            }
            (Test::In, [measure, Term::Const(Value::Collection(range))])
                if is_measure(measure) && range.runs().len() == 1 =>
            {
                range.bounds().and_then(|(least, most)| {
                    whole(&Term::number(least)).zip(whole(&Term::number(most)))
                })
            }
            _ => None,
        }
    };
    let parts = condition.conjuncts();
    let (least, most) = parts
        .iter()
        .filter_map(|part| bounds(part))
        .reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)))?;
    Some((
        least..=most,
        Term::all(
            parts
                .into_iter()
                .filter(|part| bounds(part).is_none())
                .cloned(),
        ),
    ))
}
