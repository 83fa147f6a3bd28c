//! Modular arithmetic: the remainder of a sum or a product depends only on how many entries leave
//! each remainder. So a test of it becomes a test of counts.

use std::slice;

use itertools::Itertools;

use crate::counting::explanation::condition::{IT, allowed, period, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::{Collection, Value};

const LARGEST_MODULUS: i128 = 7;

/// What the remainder is taken of.
#[derive(Clone, Copy)]
enum Total {
    Sum,
    Product,
    /// The number that the entries spell as digits.
    Number,
}

/// Tests that see only the remainder of a total.
struct RemainderTests<'a> {
    total: Term,
    tests: Vec<Term>,
    modulus: i128,
    /// The items that are drawn from.
    numbers: &'a [i128],
}

/// A draw of whole numbers, with tests of the remainder of their sum, product or value.
pub(crate) fn by_remainder(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw_of_any_size()?;
    if draw.is_ordered && draw.size == 0 {
        return None;
    }
    let numbers: Vec<i128> = draw
        .objects()?
        .iter()
        .map(Value::to_i128)
        .collect::<Option<_>>()?;
    let mut totals = [Total::Sum, Total::Product, Total::Number].into_iter();
    totals.find_map(|total| restate(solver, problem, &numbers, total))
}

/// Solves the problem with counts in place of the remainder of this total.
fn restate(
    solver: &Solver,
    problem: &Problem,
    numbers: &[i128],
    total: Total,
) -> Option<Derivation> {
    let term = total.term();
    let sees_remainder =
        |test: &Term| period(slice::from_ref(test), &term).is_some_and(|period| period > 1);
    let (tests, mut restated) = problem.partition_tests(sees_remainder);
    let modulus = period(&tests, &term)?;
    if !(2..=LARGEST_MODULUS).contains(&modulus) {
        return None;
    }
    let found = RemainderTests {
        total: term,
        tests,
        modulus,
        numbers,
    };
    match total {
        Total::Product => restated.push(found.as_presence_of_a_multiple()?),
        // Every power of 10 leaves 1 after division by 3.
        Total::Number if modulus != 3 || !is_of_digits(problem, numbers) => return None,
        Total::Sum | Total::Number => restated.extend(found.as_sum_of_remainders()),
    }
    let derivation = solver.solve(&problem.with(restated))?;
    Some(derivation.prefaced(total.reason(modulus)))
}

/// Whether the members are digits, and all have one size that is not 0.
fn is_of_digits(problem: &Problem, numbers: &[i128]) -> bool {
    let has_entries = problem.draw().is_some_and(|draw| draw.size > 0);
    has_entries && numbers.iter().all(|digit| (0..=9).contains(digit))
}

impl Total {
    fn term(self) -> Term {
        match self {
            Total::Sum => Term::of(Reduce::Sum, [IT]),
            Total::Product => Term::of(Reduce::Product, [IT]),
            Total::Number => Term::of(Measure::Value, [IT]),
        }
    }

    /// The sentence that says why counts are enough.
    fn reason(self, modulus: i128) -> String {
        match self {
            Total::Sum if modulus == 2 => {
                "A sum is even exactly when it has an even number of odd terms".to_owned()
            }
            Total::Sum => format!(
                "On division by {modulus}, a sum leaves the same remainder as the sum of the remainders. \
                 So group the numbers by their remainders"
            ),
            Total::Product if modulus == 2 => {
                "A product is odd only when all of its factors are odd".to_owned()
            }
            Total::Product => format!(
                "Since {modulus} is prime, a product is a multiple of it exactly when a factor is"
            ),
            Total::Number => format!(
                "A number leaves the same remainder as the sum of its digits. {}",
                Total::Sum.reason(modulus)
            ),
        }
    }
}

impl RemainderTests<'_> {
    /// The tests with `0 * count(remainder 0) + 1 * count(remainder 1) + …` for the total.
    fn as_sum_of_remainders(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        for remainder in 0..self.modulus {
            let count = Term::of(Measure::CountOf, [IT, self.leaving(remainder)]);
            terms.push(Term::of(Op::Multiply, [Term::number(remainder), count]));
        }
        replaced(&self.tests, &self.total, &Term::of(Op::Add, terms))
    }

    /// Euclid's lemma: a prime divides a product just if it divides a factor. `None` unless the
    /// modulus is prime, and the tests ask just that it divide the product, or that it not.
    fn as_presence_of_a_multiple(&self) -> Option<Term> {
        let modulus = self.modulus;
        let is_prime = (2..modulus).all(|divisor| modulus % divisor != 0);
        if !is_prime {
            return None;
        }
        let passing = allowed(&self.tests, |part| *part == self.total, 0..=modulus - 1)?;
        let has_multiple = Term::of(Measure::Has, [IT, self.leaving(0)]);
        if passing == [0] {
            Some(has_multiple)
        } else if passing.into_iter().eq(1..modulus) {
            Some(has_multiple.negated())
        } else {
            None
        }
    }

    /// The collection of the items that leave this remainder.
    fn leaving(&self, remainder: i128) -> Term {
        let different = self.numbers.iter().copied().unique();
        let class = different.filter(|item| item.rem_euclid(self.modulus) == remainder);
        Term::Const(class.map(Value::number).collect::<Collection>().into())
    }
}
