//! Pairing by a swap. If a swap turns one side of a comparison into the other, each side is the
//! greater equally often. So leave out the ties, and halve.

use itertools::Itertools;

use crate::counting::explanation::condition::{entry, is, kind_counted, places};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::method::SYMMETRY;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Op, Term, Test};

/// A draw whose only test compares the counts of two like kinds, or two like stretches of a row.
pub(crate) fn by_swapping(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let [Term::Apply(Op::Test(relation @ (Test::Less | Test::AtMost)), sides)] = &problem.tests[..]
    else {
        return None;
    };
    let (left, right) = sides.iter().collect_tuple()?;
    let swap = swap_of_kinds(solver, problem, left, right)
        .or_else(|| swap_of_places(solver, problem, left, right))?;
    let tie = Term::of(Test::Equal, sides.clone());
    let all = solver.solve(&problem.with([]))?;
    let ties = solver.solve(&problem.with([tie.clone()]))?;
    let (count, closing) = match relation {
        _ if ties.formula.is_zero() => (all.formula.clone() / 2, "There is no tie, so halve"),
        Test::Less => (
            (all.formula.clone() - ties.formula.clone()) / 2,
            "Take away the ties, and halve",
        ),
        _ => (
            (all.formula.clone() + ties.formula.clone()) / 2,
            "Take the ties, and half of the rest",
        ),
    };
    let mut parts = vec![("Count them all".to_owned(), all)];
    if !ties.formula.is_zero() {
        parts.push((
            format!("Count the ties, where {}", solver.wording.clause(&tie)),
            ties,
        ));
    }
    let opening =
        format!("Swapping {swap} turns the comparison round, so each side is ahead equally often");
    let derivation = Derivation::of_parts(SYMMETRY, parts, count).prefaced(opening);
    Some(derivation.followed_by(closing, |count| count))
}

/// What is swapped, if the sides count two kinds that have no object in common, and as many each.
fn swap_of_kinds(solver: &Solver, problem: &Problem, left: &Term, right: &Term) -> Option<String> {
    let draw = problem
        .draw_of_any_size()
        .filter(|draw| !draw.is_multiset)?;
    if !is(left, Measure::CountOf) || !is(right, Measure::CountOf) {
        return None;
    }
    let one = draw.of_kind(kind_counted(left)?)?;
    let other = draw.of_kind(kind_counted(right)?)?;
    if one.is_empty() || one.len() != other.len() || one.iter().any(|object| other.contains(object))
    {
        return None;
    }
    let wording = &solver.wording;
    Some(format!(
        "{} with {}",
        wording.group_of(&one),
        wording.group_of(&other)
    ))
}

/// What is swapped, if each side is the other at different places.
fn swap_of_places(solver: &Solver, problem: &Problem, left: &Term, right: &Term) -> Option<String> {
    let draw = problem.draw().filter(|draw| draw.is_ordered)?;
    let [one, other] = [places(left)?, places(right)?];
    let mut both = one.iter().chain(&other);
    if one.is_empty() || !both.clone().all_unique() || both.any(|place| *place as i128 >= draw.size)
    {
        return None;
    }
    let swapped = left.rewrite(&mut |part| {
        let place = part.position(None)?;
        other
            .get(one.iter().position(|own| *own == place)?)
            .copied()
            .map(entry)
    });
    let wording = &solver.wording;
    (swapped == *right)
        .then(|| format!("{} with {}", wording.entries(&one), wording.entries(&other)))
}
