//! A family that is a range of whole numbers, and the counting of multiples in it.

use std::sync::Arc;

use itertools::Itertools;

use crate::counting::explanation::condition::{IT, allowed, entry, narrowed, period, replaced};
use crate::counting::explanation::formula::{Formula, number};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::digits::{NUMBER_LIMIT, first_and_last, value_of_digits};
use crate::counting::family::Family;
use crate::counting::measure::{Op, Term, Test};
use crate::counting::value::Collection;

pub(super) const MULTIPLES: &str = "counting multiples";

/// The numbers from `first` to `last` that pass some tests.
pub(super) struct NumberRange {
    /// The term that stands for the number in the tests.
    pub subject: Term,
    pub first: i128,
    pub last: i128,
    /// The tests but those that bound the number, which have gone into the ends.
    pub tests: Vec<Term>,
}

impl NumberRange {
    /// The family must be `numbers`, or `tuples` with one name that runs over a range.
    pub fn of(problem: &Problem) -> Option<NumberRange> {
        if let Some(ends) = first_and_last(problem) {
            let tests = with_last_digit_as_remainder(problem);
            return Some(NumberRange::within(ends, value_of_digits(), &tests));
        }
        let items = only_source(problem).filter(|items| items.runs().len() == 1)?;
        let (first, last) = items.bounds()?;
        let is_small = |end: &i128| end.unsigned_abs() < NUMBER_LIMIT.unsigned_abs();
        let first = first.to_i128().filter(is_small)?;
        let last = last.to_i128().filter(is_small)?;
        Some(NumberRange::within((first, last), entry(0), &problem.tests))
    }

    fn within(ends: (i128, i128), subject: Term, tests: &[Term]) -> NumberRange {
        let ((first, last), tests) = narrowed(tests, &subject, ends);
        NumberRange {
            subject,
            first,
            last,
            tests,
        }
    }

    /// The divisor, if a test says just that the number is a multiple of it.
    pub fn divisor_required_by(&self, test: &Term) -> Option<i128> {
        let tests = std::slice::from_ref(test);
        let modulus = period(tests, &self.subject)?;
        if let Term::Apply(Op::Test(Test::Divides), sides) = test
            && sides.last() == Some(&self.subject)
        {
            return Some(modulus);
        }
        let remainders = allowed(tests, |part| *part == self.subject, 0..=modulus - 1)?;
        (remainders == [0]).then_some(modulus)
    }

    /// The last number before the range, once the range is moved down by `remainder`.
    pub fn before_shifted(&self, remainder: i128) -> i128 {
        self.first - 1 - remainder
    }

    /// How many numbers in the range leave this remainder. They are the multiples in the range
    /// moved down by the remainder, and floor(n / m) counts the multiples of m from 1 to n.
    pub fn count_leaving(&self, remainder: i128, modulus: i128) -> Formula {
        let multiples_up_to = |top: i128| Formula::call("floor", [number(top) / modulus]);
        let all = multiples_up_to(self.last - remainder);
        let before = self.before_shifted(remainder);
        match before.div_euclid(modulus) {
            0 => all,
            -1 => all + 1,
            _ => all - multiples_up_to(before),
        }
    }
}

/// What the one name of a `tuples` runs over.
pub(super) fn only_source(problem: &Problem) -> Option<Arc<Collection>> {
    let Family::Tuples(tuples) = &problem.family else {
        return None;
    };
    let source = tuples.sources.iter().exactly_one().ok()?;
    source.items.constant()?.to_collection().ok()
}

/// The tests of `numbers`, with `value mod 10` in place of the last digit.
fn with_last_digit_as_remainder(problem: &Problem) -> Vec<Term> {
    let last_digit = match problem.family.facts().size {
        Some(length) => entry(length.saturating_sub(1)),
        None => Term::of(Op::Index, [IT, Term::number(-1)]),
    };
    let remainder = Term::of(Op::Modulo, [value_of_digits(), Term::number(10)]);
    replaced(&problem.tests, &last_digit, &remainder)
}
