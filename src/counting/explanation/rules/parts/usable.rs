//! What the tests allow of a sum of parts: which parts, or how many.

use crate::counting::explanation::condition::{allowed, is, is_of_each};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::measure::{Reduce, Term};
use crate::counting::value::Value;

/// Each part up to the total is tried, so the total may be only this large.
pub(super) const LARGEST_TOTAL: i128 = 2000;

/// The parts that pass, if the tests ask the same of each part.
pub(super) fn usable_parts(problem: &Problem, tests: &[Term], total: i128) -> Option<Vec<i128>> {
    if total > LARGEST_TOTAL || !tests.iter().all(is_of_each) {
        return None;
    }
    try_filter(1..=total, |part| {
        problem.passes(tests, [Value::number(*part)])
    })
}

/// The numbers of parts that pass, if there are tests and they see nothing else.
pub(super) fn usable_sizes(tests: &[Term], total: i128) -> Option<Vec<i128>> {
    if tests.is_empty() {
        return None;
    }
    allowed(tests, |part| is(part, Reduce::Size), 1..=total)
}
