//! `numbers`: the whole numbers of a collection, whose entries are their digits.

use num_bigint::BigUint;

use crate::builtins::FamilyWord;
use crate::counting::family::Numbers;
use crate::counting::measure::{Measure, Sort, Term, Test};
use crate::counting::number::Number;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::subject::Subject;
use crate::syntax::tree::Expr;

impl Scope {
    /// The family holds one range, so a collection with gaps is its hull under a condition.
    pub(super) fn numbers(&self, range: &Expr) -> Result<Subject> {
        let items = self.collection(range)?;
        self.warn_of_leading_zeros(range);
        let (first, last) = match items.bounds() {
            _ if items.is_empty() => (Number::ONE, Number::ZERO),
            Some((least, most)) => (least.ceil(), most.floor()),
            None => {
                let message = "`numbers` takes a range of whole numbers, such as `100..999`";
                return refuse(Problem::error(range.span, message));
            }
        };
        let beyond = &last + &Number::ONE;
        let family = Numbers::new(at_least_zero(&first), at_least_zero(&beyond));
        let mut subject = Subject::of(FamilyWord::Numbers, family);
        if items.runs().len() > 1 {
            subject
                .clauses
                .push(format!("only those in {}", items.brief()));
            let number = Term::of(Measure::Value, [Term::Entries(Sort::Number)]);
            let listed = Term::Const(Value::Collection(items));
            subject.require(Term::of(Test::In, [number, listed]));
        }
        Ok(subject)
    }
}

/// A negative number has no digits, so a range starts at 0 at the earliest.
fn at_least_zero(integer: &Number) -> BigUint {
    integer.to_natural().unwrap_or(BigUint::ZERO)
}
