//! A last resort for tests that tie entries together: take a case for each value of one entry.
//!
//! This is the sum rule. With that entry known, the tests are simpler, and another rule may apply.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;

use super::row::Row;
use crate::counting::explanation::condition::{entry, measure_of, places, replaced};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{Formula, number, sum};
use crate::counting::explanation::method::TRYING;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::{Solver, lightest};
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Term, Test};
use crate::counting::value::Value;

const MOST_ROWS: usize = 14;

/// Values of the entry whose cases have the same formula.
struct Cases {
    values: Vec<Value>,
    /// Of the case of the first value.
    derivation: Derivation,
}

/// Splits on a few of the entries that the most tests see, and keeps the lightest derivation. A
/// split inside a split is kept small, and there is no third.
pub(crate) fn by_entry(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (most_places, most_values) = match problem.splits {
        0 => (3, 40),
        1 => (1, 10),
        _ => return None,
    };
    let candidates = busiest_places(&problem.tests)
        .into_iter()
        .filter_map(|place| Some((place, values_at(problem, place, most_values)?)))
        .take(most_places);
    lightest(candidates.filter_map(|(place, values)| split_on(solver, problem, place, values)))
}

/// The places that tests tie to others, those in the most tests first.
fn busiest_places(tests: &[Term]) -> Vec<usize> {
    let mut seen = tests.iter().filter_map(places).collect_vec();
    let is_sorted = tests
        .iter()
        .any(|test| matches!(measure_of(test), Some((Measure::Trend(_), _))));
    let ties_several = |places: &Vec<usize>| places.len() > 1;
    // In a sorted row, even a test of one place bears on the others.
    if !is_sorted || seen.iter().any(ties_several) {
        seen.retain(ties_several);
    }
    let mentions = seen.into_iter().flatten().counts().into_iter();
    let busiest = mentions.sorted_by_key(|(place, times)| (Reverse(*times), *place));
    busiest.map(|(place, _)| place).collect()
}

/// The values that the entry at a place might have, if there are at most `most`.
fn values_at(problem: &Problem, place: usize, most: usize) -> Option<Vec<Value>> {
    let values = if let Family::Solutions(equation) = &problem.family {
        let largest = equation.total / equation.coefficient(place as i128);
        (0..=largest)
            .take(most + 1)
            .map(Value::number)
            .collect_vec()
    } else if let Some(selection) = problem.draw().filter(|draw| !draw.is_ordered) {
        selection.items.items().take(most + 1).collect()
    } else {
        let row = Row::of(problem)?;
        let objects = row.values(row.slots.get(place)?);
        objects.into_iter().unique().collect()
    };
    (values.len() <= most).then_some(values)
}

/// The derivation that takes a case for each of these values of the entry at a place.
fn split_on(
    solver: &Solver,
    problem: &Problem,
    place: usize,
    values: Vec<Value>,
) -> Option<Derivation> {
    let wording = &solver.wording;
    let rows = solve_cases(solver, problem, place, values)?;
    let name = wording.entry(place);
    match &rows[..] {
        [] => Some(Derivation::impossible(format!(
            "No value of {name} leaves a way to go on"
        ))),
        [only] if only.derivation.formula.text == "1" => {
            let set = wording.set(&only.values);
            let words = format!(
                "Try each value of {name}. Only {set} will do, and nothing is then left to choose"
            );
            let count = match as_long_range(&only.values) {
                Some((first, last)) if problem.splits == 0 => number(last) - first + 1,
                _ => sum([only.ways()]),
            };
            Some(Derivation::one_step(TRYING, words, count))
        }
        _ if rows.len() > MOST_ROWS => None,
        _ => from_an_example(wording, &name, &rows),
    }
}

/// Solves the problem for each value, and groups the cases that have members by their formula.
fn solve_cases(
    solver: &Solver,
    problem: &Problem,
    place: usize,
    values: Vec<Value>,
) -> Option<Vec<Cases>> {
    let mut by_formula: IndexMap<String, Cases> = IndexMap::new();
    for value in values {
        let derivation = solver.solve(&with_entry(problem, place, &value))?;
        if derivation.formula.is_zero() {
            continue;
        }
        let alike = by_formula
            .entry(derivation.formula.script())
            .or_insert(Cases {
                values: Vec::new(),
                derivation,
            });
        alike.values.push(value);
    }
    Some(by_formula.into_values().collect())
}

/// The case in which the entry at a place has this value, which the tests have in its stead.
fn with_entry(problem: &Problem, place: usize, value: &Value) -> Problem {
    let value = Term::Const(value.clone());
    let mut tests = replaced(&problem.tests, &entry(place), &value);
    tests.push(Term::of(Test::Equal, [entry(place), value]));
    Problem {
        splits: problem.splits + 1,
        ..problem.with(tests)
    }
}

/// The first and last of the values, if they are at least four consecutive whole numbers.
fn as_long_range(values: &[Value]) -> Option<(i128, i128)> {
    let numbers: Vec<i128> = values.iter().map(Value::to_i128).collect::<Option<_>>()?;
    let [first, _, _, .., last] = numbers[..] else {
        return None;
    };
    numbers
        .into_iter()
        .eq(first..=last)
        .then_some((first, last))
}

/// Works the first case in full, and gives only the results of the others.
fn from_an_example(wording: &Wording, name: &str, rows: &[Cases]) -> Option<Derivation> {
    let mut derivation = if let [only] = rows {
        let set = wording.set(&only.values);
        let words = format!("The count is the same for each of {set}, and no other value works");
        Derivation::one_step(TRYING, words, sum([only.ways()]))
    } else {
        let words = "Do the same for each value that works";
        let heading = name.trim_start_matches("the ");
        let cells = rows
            .iter()
            .map(|row| (vec![wording.set(&row.values)], row.ways()));
        Derivation::tabulating(words, &[heading], cells.collect()).with_method(TRYING)
    };
    let example = rows.first()?;
    let value = example.values.first()?.brief();
    let words = format!("Take cases on {name}. Suppose that it is {value}");
    derivation
        .steps
        .insert(0, example.derivation.clone().into_step(words));
    Some(derivation)
}

impl Cases {
    /// The members in all of these cases together.
    fn ways(&self) -> Formula {
        number(self.values.len()) * self.derivation.formula.clone()
    }
}
