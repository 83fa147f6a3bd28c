//! The same condition on the same family, in terms that other rules know.

use itertools::Itertools;

use crate::counting::explanation::condition::{IT, entry, is_of_each, is_of_neighbours, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Op, Reduce, Term};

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
