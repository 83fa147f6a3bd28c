//! What tests say of one whole number, the subject: the range that it lies in, and its remainder.

use num_integer::Integer;

use super::measure_test::MeasureTest;
use crate::counting::measure::{Function, Op, Term, Test};
use crate::counting::value::{Kind, Value};

/// Narrows a range, as its least and greatest, by the tests that bound `subject`. It also gives
/// the other tests.
pub(crate) fn narrowed(
    tests: &[Term],
    subject: &Term,
    range: (i128, i128),
) -> ((i128, i128), Vec<Term>) {
    let (mut least, mut most) = range;
    let mut others = Vec::new();
    for test in tests {
        match bounds(test, subject) {
            Some((low, high)) => {
                least = least.max(low);
                most = most.min(high);
            }
            None => others.push(test.clone()),
        }
    }
    ((least, most), others)
}

/// The least and the greatest whole number that a comparison with a constant lets `subject` be.
/// An open end is `i128::MIN` or `i128::MAX`.
pub(crate) fn bounds(test: &Term, subject: &Term) -> Option<(i128, i128)> {
    let Term::Apply(Op::Test(relation), sides) = test else {
        return None;
    };
    let gap = i128::from(*relation == Test::Less);
    match (relation, &sides[..]) {
        (Test::Less | Test::AtMost, [seen, Term::Const(most)]) if seen == subject => {
            Some((i128::MIN, as_bound(most)? - gap))
        }
        (Test::Less | Test::AtMost, [Term::Const(least), seen]) if seen == subject => {
            Some((as_bound(least)? + gap, i128::MAX))
        }
        (Test::In, [seen, Term::Const(Value::Collection(range))])
            if seen == subject && range.runs().len() == 1 =>
        {
            let (least, most) = range.bounds()?;
            as_bound(&Value::Number(least)).zip(as_bound(&Value::Number(most)))
        }
        _ => None,
    }
}

/// A whole number that is small enough to add to others without overflow.
fn as_bound(value: &Value) -> Option<i128> {
    const TOO_LARGE: u128 = 1 << 120;
    value
        .to_i128()
        .filter(|bound| bound.unsigned_abs() < TOO_LARGE)
}

/// A period of the tests, if they see nothing but remainders of `subject`: the least common
/// multiple of the moduli.
pub(crate) fn period(tests: &[Term], subject: &Term) -> Option<i128> {
    const TOO_LONG: i128 = 1 << 60;
    let seen = MeasureTest::of(tests, |part| modulus_of(part, subject).is_some())?;
    let mut period = 1;
    for part in &seen.measures {
        period = modulus_of(part, subject)?.lcm(&period);
        if period >= TOO_LONG {
            return None;
        }
    }
    Some(period)
}

/// The m of `subject mod m`, `gcd(subject, m)` or `m divides subject`, and 2 for odd or even.
fn modulus_of(term: &Term, subject: &Term) -> Option<i128> {
    const TOO_LARGE: i128 = 1 << 30;
    let Term::Apply(op, sides) = term else {
        return None;
    };
    let (seen, modulus) = match (op, &sides[..]) {
        (Op::Modulo | Op::Function(Function::Gcd), [seen, Term::Const(modulus)])
        | (Op::Test(Test::Divides) | Op::Function(Function::Gcd), [Term::Const(modulus), seen]) => {
            (seen, modulus.to_i128()?)
        }
        (
            Op::Test(Test::In | Test::NotIn),
            [seen, Term::Const(Value::Kind(Kind::Even | Kind::Odd))],
        ) => (seen, 2),
        _ => return None,
    };
    (seen == subject && (1..TOO_LARGE).contains(&modulus)).then_some(modulus)
}
