//! A comparison as a sentence has it: the side that varies is the subject, and `not` is worked in.

use crate::counting::measure::{Op, Term, Test};
use crate::counting::value::{Kind, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    Is,
    Among,
    MultipleOf,
    Less,
    AtMost,
    AtLeast,
    More,
}

/// `subject relation object`, or its denial. An inequality is never denied, but turned round.
pub(super) struct Comparison {
    pub subject: Term,
    pub relation: Relation,
    pub object: Term,
    pub holds: bool,
}

impl Comparison {
    pub fn of(test: Test, left: &Term, right: &Term, holds: bool) -> Comparison {
        let is_turned = match test {
            Test::Divides => true,
            Test::In | Test::NotIn => false,
            _ => left.constant().is_some() || is_later_entry(left, right),
        };
        let relation = match (test, holds, is_turned) {
            (Test::Equal | Test::NotEqual, ..) => Relation::Is,
            (Test::In | Test::NotIn, ..) => Relation::Among,
            (Test::Divides, ..) => Relation::MultipleOf,
            (Test::Less, true, false) | (Test::AtMost, false, true) => Relation::Less,
            (Test::AtMost, true, false) | (Test::Less, false, true) => Relation::AtMost,
            (Test::AtMost, true, true) | (Test::Less, false, false) => Relation::AtLeast,
            (Test::Less, true, true) | (Test::AtMost, false, false) => Relation::More,
        };
        let holds = match test {
            Test::NotEqual | Test::NotIn => !holds,
            Test::Less | Test::AtMost => true,
            _ => holds,
        };
        let [subject, object] = if is_turned {
            [right, left]
        } else {
            [left, right]
        };
        let comparison = Comparison {
            subject: subject.clone(),
            relation,
            object: object.clone(),
            holds,
        };
        comparison.without_remainder().unwrap_or(comparison)
    }

    /// `x mod 3 = 0` as "x is a multiple of 3", and a remainder by 2 as "x is odd" or "x is even".
    fn without_remainder(&self) -> Option<Comparison> {
        let (whole, divisor, remainder) = match self.relation {
            Relation::MultipleOf => (&self.subject, &self.object, 0),
            Relation::Is => {
                let (whole, divisor) = as_remainder(&self.subject)?;
                (whole, divisor, self.number()?)
            }
            _ => return None,
        };
        if *divisor == Term::number(2) && (0..=1).contains(&remainder) && !has_division(whole) {
            let is_even = (remainder == 0) == self.holds;
            let parity = if is_even { Kind::Even } else { Kind::Odd };
            return Some(Comparison {
                subject: whole.clone(),
                relation: Relation::Among,
                object: Term::Const(Value::Kind(parity)),
                holds: true,
            });
        }
        (remainder == 0).then(|| Comparison {
            subject: whole.clone(),
            relation: Relation::MultipleOf,
            object: divisor.clone(),
            holds: self.holds,
        })
    }

    /// The object, if it is a whole number.
    pub fn number(&self) -> Option<i128> {
        self.object.constant()?.to_i128()
    }
}

/// The two sides of `whole mod divisor`.
pub(super) fn as_remainder(term: &Term) -> Option<(&Term, &Term)> {
    match term {
        Term::Apply(Op::Modulo, sides) => Some((sides.first()?, sides.last()?)),
        _ => None,
    }
}

/// A fraction is neither odd nor even.
fn has_division(term: &Term) -> bool {
    term.has(&|part| matches!(part, Term::Apply(Op::Divide, _)))
}

/// Whether both are entries and the left is the later, as `first > last` has them.
fn is_later_entry(left: &Term, right: &Term) -> bool {
    const ANY_SIZE: Option<usize> = Some(1 << 20);
    let places = left.position(ANY_SIZE).zip(right.position(ANY_SIZE));
    places.is_some_and(|(left, right)| left > right)
}
