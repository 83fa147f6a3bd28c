//! Choose the places, then fill them. Once it is known how many entries are of one kind, those and
//! the others are two smaller draws, each under the tests that see only its own items.

use std::slice;

use itertools::Itertools;

use crate::counting::explanation::condition::{MeasureTest, allowed, is, kind_counted};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{binomial, product};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::logic::added;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

const MOST_CASES: usize = 4;
const MOST_KINDS_TRIED: usize = 3;

/// The objects of a kind or the others, with the tests that count only those.
struct Side {
    objects: Vec<Value>,
    tests: Vec<Term>,
}

/// A draw whose tests all count, where those of one kind leave it a few possible counts.
pub(crate) fn places_then_fill(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(|draw| !draw.is_multiset)?;
    let counts = MeasureTest::of(&problem.tests, is_count)?.measures;
    let of_kinds = counts.iter().filter(|count| {
        is(count, Measure::CountOf)
            && matches!(
                kind_counted(count),
                Some(Value::Collection(_) | Value::Kind(_))
            )
    });
    of_kinds
        .take(MOST_KINDS_TRIED)
        .find_map(|count| split_by(solver, problem, &draw, count))
}

fn is_count(term: &Term) -> bool {
    is(term, Measure::CountOf) || is(term, Measure::Has)
}

fn split_by(solver: &Solver, problem: &Problem, draw: &Draw, count: &Term) -> Option<Derivation> {
    let is_it = |part: &Term| part == count;
    let (of_count, rest) =
        problem.partition_tests(|test| MeasureTest::of(slice::from_ref(test), is_it).is_some());
    let sizes = allowed(&of_count, is_it, 0..=draw.size)?;
    if rest.is_empty() || sizes.len() > MOST_CASES {
        return None;
    }
    let sides = sides(draw, kind_counted(count)?, rest)?;
    let name = solver.wording.among(&sides[0].objects);
    let mut cases = Vec::new();
    for size in sizes {
        cases.push((
            format!("Take those with {size} {name}"),
            with_so_many(solver, problem, draw, &sides, size)?,
        ));
    }
    if cases.len() == 1 {
        return cases.pop().map(|(_, only)| only);
    }
    added(&format!("Take cases on the number of {name}"), cases)
}

/// Shares the tests between a kind and the other objects, unless one of them counts across both.
fn sides(draw: &Draw, kind: &Value, tests: Vec<Term>) -> Option<[Side; 2]> {
    let inside = draw.of_kind(kind)?;
    let mut outside = draw.objects()?;
    outside.retain(|object| !inside.contains(object));
    if inside.is_empty() || outside.is_empty() {
        return None;
    }
    let mut sides = [inside, outside].map(|objects| Side {
        objects,
        tests: Vec::new(),
    });
    for test in tests {
        let counts = MeasureTest::of(slice::from_ref(&test), is_count)?.measures;
        let kinds = counts
            .iter()
            .map(|count| draw.of_kind(kind_counted(count)?));
        let counted = kinds
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect_vec();
        let holds_all =
            |side: &&mut Side| counted.iter().all(|object| side.objects.contains(object));
        sides.iter_mut().find(holds_all)?.tests.push(test);
    }
    Some(sides)
}

/// The product rule, where `size` entries are from the first side.
fn with_so_many(
    solver: &Solver,
    problem: &Problem,
    draw: &Draw,
    sides: &[Side; 2],
    size: i128,
) -> Option<Derivation> {
    let wording = &solver.wording;
    let mut parts = Vec::new();
    if draw.is_ordered {
        let words = format!("Choose {size} of the {} places", draw.size);
        let places = Derivation::one_step(COMBINATIONS, words, binomial(draw.size, size));
        parts.push((
            format!("Decide where the {} go", wording.among(&sides[0].objects)),
            places,
        ));
    }
    for (side, taken) in sides.iter().zip([size, draw.size - size]) {
        let smaller = problem.drawing(draw, pool(side.objects.clone(), taken), side.tests.clone());
        let source = wording.among(&side.objects);
        let words = match draw.is_ordered {
            true => format!("Fill {} with {source}", counted(taken, "place")),
            false => format!("Take {taken} from the {source}"),
        };
        parts.push((words, solver.solve(&smaller)?));
    }
    let count = product(parts.iter().map(|(_, part)| part.formula.clone()));
    Some(Derivation::of_parts(PRODUCT_RULE, parts, count).concluding("Multiply"))
}
