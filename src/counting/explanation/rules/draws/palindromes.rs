//! A palindrome is settled by its first half, so count the halves.

use crate::counting::explanation::condition::{entry, is, places, sees_only_which};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::pool;
use crate::counting::explanation::listing::MOST_LISTED;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};

/// Words that are palindromes. The other tests must be ones that can be asked of the first half.
pub(crate) fn palindrome(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    if !draw.is_word() || draw.items.has_copies() {
        return None;
    }
    let size = usize::try_from(draw.size).ok()?;
    let (palindromes, rest) = problem.partition_tests(|test| is(test, Measure::Palindrome));
    if palindromes.is_empty() {
        return None;
    }
    let mut tests = Vec::new();
    for test in &rest {
        tests.push(of_first_half(test, size)?);
    }
    let half = size.div_ceil(2) as i128;
    let halves = solver.solve(&problem.drawing(&draw, draw.pool_of_size(half), tests))?;
    let entries = solver.wording.counted_entries(half);
    Some(halves.prefaced(format!("A palindrome is settled by its first {entries}")))
}

/// A test of a palindrome of this size as a test of its first half. That half has the same items,
/// and the mirror image of each later entry.
fn of_first_half(test: &Term, size: usize) -> Option<Term> {
    let sees_only_places = places(test).is_some_and(|seen| seen.iter().all(|place| *place < size));
    if !sees_only_places && !sees_only_which(test) {
        return None;
    }
    let mirrored = |place: usize| entry(place.min(size - 1 - place));
    Some(test.rewrite(&mut |part| part.position(None).map(mirrored)))
}

/// Palindromes that use all of a collection with copies. The copies pair off across the middle,
/// and an odd one out must stand in it.
pub(crate) fn palindrome_of_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    let is_all_it_asks = matches!(&problem.tests[..], [test] if is(test, Measure::Palindrome));
    if !is_all_it_asks || !draw.is_multiset || !draw.is_permutation() || draw.size > MOST_LISTED {
        return None;
    }
    let mut half = Vec::new();
    let mut odd_ones_out = Vec::new();
    for (item, copies) in draw.copies()? {
        half.extend((0..copies / 2).map(|_| item.clone()));
        if copies % 2 == 1 {
            odd_ones_out.push(item);
        }
    }
    let middle = match &odd_ones_out[..] {
        [] => String::new(),
        [item] => format!(", and {} must be in the middle", item.brief()),
        _ => {
            let words = "More than one item has an odd number of copies, \
                         and only one can be in the middle";
            return Some(Derivation::impossible(words));
        }
    };
    let halves = solver.solve(&problem.drawing(&draw, pool(half, draw.size / 2), []))?;
    Some(halves.prefaced(format!(
        "A palindrome is settled by its first half, which holds half of the copies of each \
         item{middle}"
    )))
}
