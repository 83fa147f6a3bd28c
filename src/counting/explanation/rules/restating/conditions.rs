//! The same condition on the same family, in terms that other rules know.

use std::slice;

use itertools::Itertools;

use crate::counting::explanation::condition::{
    IT, MeasureTest, allowed, entry, is, is_of_each, is_of_neighbours, kind_counted, measure_of,
    replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::seating::single_objects;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Function, Measure, Op, Reduce, Term, Test};
use crate::counting::symmetry::Group;

/// A selection is sorted, so its least and greatest are its first and last entries. The sum and
/// product of a pair are also written with its entries.
pub(crate) fn ends_of_selection(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    let size = usize::try_from(draw.size).ok()?;
    // A bound on every entry is better used to narrow the pool.
    if draw.is_ordered || size < 2 || problem.tests.iter().any(is_of_each) {
        return None;
    }
    let mut spellings = vec![(Reduce::Min, entry(0)), (Reduce::Max, entry(size - 1))];
    if size == 2 {
        spellings.push((Reduce::Sum, Term::of(Op::Add, [entry(0), entry(1)])));
        spellings.push((
            Reduce::Product,
            Term::of(Op::Multiply, [entry(0), entry(1)]),
        ));
    }
    let mut tests = problem.tests.clone();
    for (measure, with_entries) in spellings {
        tests = replaced(&tests, &Term::of(measure, [IT]), &with_entries);
    }
    if tests == problem.tests {
        return None;
    }
    solver.solve(&problem.with(tests))
}

/// In an order of items with copies, no two neighbours are equal just if the copies of each item
/// are apart.
pub(crate) fn unlike_neighbours(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_ITEMS: usize = 30;
    let draw = problem.draw()?;
    if !draw.is_permutation() || !draw.items.has_copies() {
        return None;
    }
    let items = draw.copies().filter(|items| items.len() <= MOST_ITEMS)?;
    let (of_neighbours, rest) = problem.partition_tests(is_of_neighbours);
    for ((left, _), (right, _)) in items.iter().cartesian_product(&items) {
        let may_touch = problem.passes(&of_neighbours, [left.clone(), right.clone()])?;
        if may_touch != (left != right) {
            return None;
        }
    }
    let repeated = items.into_iter().filter(|(_, copies)| *copies > 1);
    let apart = |item| Term::of(Measure::Apart { ring: false }, [IT, Term::Const(item)]);
    let tests = repeated.map(|(item, _)| apart(item)).chain(rest);
    let derivation = solver.solve(&problem.with(tests))?;
    Some(derivation.prefaced("The copies of each item must be kept apart"))
}

/// A limit of one for every item says that no entry is repeated.
pub(crate) fn each_at_most_once(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(|draw| draw.size > 1)?;
    let is_count = |part: &Term| is(part, Measure::CountOf);
    let limited = |test: &Term| {
        let test = slice::from_ref(test);
        let counts = MeasureTest::of(test, is_count)?.measures;
        let count = counts.into_iter().exactly_one().ok()?;
        let kind = draw.of_kind(kind_counted(&count)?)?;
        let item = kind.into_iter().exactly_one().ok()?;
        (allowed(test, is_count, 0..=draw.size)? == [0, 1]).then_some(item)
    };
    let (limits, rest) = problem.partition_tests(|test| limited(test).is_some());
    let items = limits.iter().filter_map(limited).unique().count();
    if items < 2 || items as i128 != draw.items.letters() || draw.items.has_copies() {
        return None;
    }
    let unique = Term::of(Reduce::Unique, [IT]);
    solver.solve(&problem.with([unique].into_iter().chain(rest)))
}

/// Two people whose positions differ by half the seats of a round table sit opposite each other.
/// Said so, the test is plainly the same for every turn of the table.
pub(crate) fn across_the_table(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && draw.size % 2 == 0)?;
    let is_table = matches!(
        problem.symmetry.as_deref(),
        Some(Group::Ring { turns: true, .. })
    );
    let restated = |test: &Term| as_opposite(test, &draw).unwrap_or_else(|| test.clone());
    let tests = problem.tests.iter().map(restated).collect_vec();
    if !is_table || tests == problem.tests {
        return None;
    }
    let words = format!(
        "Seats that are {} apart are opposite each other",
        draw.size / 2
    );
    Some(solver.solve(&problem.with(tests))?.prefaced(words))
}

/// `abs(pos(a) - pos(b)) = n / 2` as `opposite(a, b)`.
fn as_opposite(test: &Term, draw: &Draw) -> Option<Term> {
    let positions =
        MeasureTest::of(slice::from_ref(test), |part| is(part, Measure::Position))?.measures;
    let (one, other) = positions.into_iter().collect_tuple()?;
    let kinds = [measure_of(&one)?.1, measure_of(&other)?.1].concat();
    let people = single_objects(draw, kinds)?.into_iter().map(Term::Const);
    let difference = Term::of(Op::Add, [one, Term::of(Op::Negate, [other])]);
    let sides = [
        Term::of(Function::Abs, [difference]),
        Term::number(draw.size / 2),
    ];
    let arguments = [IT].into_iter().chain(people).collect_vec();
    (*test == Term::of(Test::Equal, sides)).then(|| Term::of(Measure::Opposite, arguments))
}
