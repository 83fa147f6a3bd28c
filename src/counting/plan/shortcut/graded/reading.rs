//! Reads a whole question about permutations as one about the hits on a single set of cells.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::cells::{Cells, Reader};
use crate::counting::measure::{Op, Sort, Term, Test, Variable};
use crate::counting::plan::shortcut::restated::Restated;
use crate::counting::question::Question;
use crate::counting::value::Value;

/// The numbers of items for which the cells are looked for.
pub(super) const SIZES: RangeInclusive<usize> = 3..=2000;

/// The cells of a question, and the question in terms of its hits. Its parts must agree on their
/// cells, unless each only forbids its own.
pub(super) fn read(reader: &Reader, question: &Question, key: &Term) -> Option<(Cells, Restated)> {
    let statistic = Variable::fresh(Sort::Number);
    let hits = Term::Var(statistic.clone());
    let mut tests = Vec::new();
    let mut cell_sets = Vec::new();
    for test in with_windows_joined(reader, &question.condition) {
        let (test, cells) = reader.restate(&test, &hits)?;
        tests.push(test);
        cell_sets.extend(cells);
    }
    let (key, cells_of_key) = reader.restate(key, &hits)?;
    let only_forbids = |test: &Term| {
        let holds_at = |hits: usize| test.evaluate_at(&statistic, Value::number(hits));
        (0..=reader.size).all(|hits| holds_at(hits) == Ok(Value::Bool(hits == 0)))
    };
    let (cells, condition) = match cell_sets.iter().chain(&cells_of_key).all_equal_value() {
        Ok(cells) => (cells.clone(), Term::all(tests)),
        Err(_) if cells_of_key.is_none() && tests.iter().all(only_forbids) => (
            union(cell_sets)?,
            Term::of(Test::Equal, [hits, Term::number(0)]),
        ),
        Err(_) => return None,
    };
    Some((
        cells,
        Restated {
            statistic,
            condition,
            key,
        },
    ))
}

/// The tests of a condition, with those of single places and neighbours joined into one.
fn with_windows_joined(reader: &Reader, condition: &Term) -> Vec<Term> {
    let all = condition.conjuncts().into_iter().cloned();
    let (windows, mut tests): (Vec<Term>, Vec<Term>) =
        all.partition(|test| reader.window(test).is_some());
    if !windows.is_empty() {
        tests.push(Term::of(Op::And, windows));
    }
    tests
}

/// `None` unless they have one meaning.
fn union(cell_sets: Vec<Cells>) -> Option<Cells> {
    let meaning = cell_sets
        .iter()
        .map(|cells| cells.meaning)
        .all_equal_value()
        .ok()?;
    let marked = cell_sets
        .into_iter()
        .flat_map(|cells| cells.marked)
        .collect();
    Some(Cells { meaning, marked })
}
