//! What the rules for boxes ask of a distribution and its tests. A member's entries are the sizes
//! of its boxes, and its contents are the items in them.

use crate::counting::explanation::condition::is_of_each;
use crate::counting::explanation::listing::{MOST_LISTED, try_filter};
use crate::counting::explanation::problem::Problem;
use crate::counting::family::{Distributions, Family};
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::symmetry::Group;
use crate::counting::value::Value;

/// The family, if it is a distribution of items that can all be told apart.
pub(super) fn of_different_items(problem: &Problem) -> Option<&Distributions> {
    let Family::Distributions(family) = &problem.family else {
        return None;
    };
    (problem.is_labelled || !family.items.has_copies()).then_some(family)
}

/// Whether a test looks at which items are in the boxes, and not only at how many.
pub(super) fn sees_items(test: &Term) -> bool {
    test.has(&|part| *part == Term::Contents)
}

/// The kind that `box`, `together` or `apart` asks about.
pub(super) fn kind_asked_about(term: &Term) -> Option<&Value> {
    let Term::Apply(Op::Measure(Measure::BoxOf | Measure::ShareBox | Measure::SplitUp), parts) =
        term
    else {
        return None;
    };
    let [Term::Contents, Term::Const(kind), ..] = &parts[..] else {
        return None;
    };
    Some(kind)
}

/// Whether a test would say the same if the boxes were numbered in another order.
pub(super) fn ignores_numbering(test: &Term) -> bool {
    let of_sizes = test.rewrite(&mut |part| is_together_or_apart(part).then_some(Term::TRUE));
    // A listed group may hold any permutation, so it keeps only the tests that ignore all order.
    !sees_items(&of_sizes) && Group::Listed(Vec::new()).keeps(&of_sizes)
}

fn is_together_or_apart(term: &Term) -> bool {
    let Term::Apply(Op::Measure(Measure::ShareBox | Measure::SplitUp), _) = term else {
        return false;
    };
    kind_asked_about(term).is_some()
}

/// The sizes up to `most` that a box may have, if the tests ask the same of the size of each box.
pub(super) fn allowed_sizes(problem: &Problem, tests: &[Term], most: i128) -> Option<Vec<i128>> {
    let is_of_each_size = |test| is_of_each(test) && !sees_items(test);
    if most > MOST_LISTED || !tests.iter().all(is_of_each_size) {
        return None;
    }
    try_filter(0..=most, |size| {
        problem.passes(tests, [Value::number(*size)])
    })
}
