//! Comparisons of fractions, multiplied out so that only integers are left.

use super::code::Code;
use super::interval::Interval;
use crate::counting::measure::{Op, Term, Test};
use crate::counting::value::Value;

/// The same condition on the `whole` region, with `a/b < c/d` as `ad < cb` where b and d are sure
/// to be positive.
pub(super) fn multiplied_out(condition: &Term, whole: &[Interval]) -> Term {
    condition.rewrite(&mut |part| {
        let Term::Apply(Op::Test(test), sides) = part else {
            return None;
        };
        let [left, right] = &sides[..] else {
            return None;
        };
        if !matches!(
            test,
            Test::Equal | Test::NotEqual | Test::Less | Test::AtMost
        ) {
            return None;
        }
        let fractions = [left, right].map(as_fraction);
        if fractions.iter().all(Option::is_none) {
            return None;
        }
        let [left_fraction, right_fraction] = fractions;
        let [a, b] = left_fraction.unwrap_or_else(|| [left.clone(), Term::number(1)]);
        let [c, d] = right_fraction.unwrap_or_else(|| [right.clone(), Term::number(1)]);
        let is_integer = |term: &Term| Code::range_of(term, whole).is_some();
        let is_positive = |term: &Term| Code::range_of(term, whole).is_some_and(|it| it.low > 0);
        let fits = is_integer(&a) && is_integer(&c) && is_positive(&b) && is_positive(&d);
        let products = [[a, d], [c, b]].map(|factors| Term::of(Op::Multiply, factors));
        fits.then(|| Term::of(*test, products))
    })
}

/// The numerator and the denominator of a quotient, or of a constant that is not whole.
fn as_fraction(term: &Term) -> Option<[Term; 2]> {
    match term {
        Term::Apply(Op::Divide, sides) => sides.clone().try_into().ok(),
        Term::Const(Value::Number(number)) if !number.is_integer() => {
            let (numerator, denominator) = number.to_ratio().into_raw();
            Some([numerator, denominator].map(Term::number))
        }
        _ => None,
    }
}
