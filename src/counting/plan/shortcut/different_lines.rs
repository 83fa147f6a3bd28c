//! Grids in which no two rows are the same, and every row keeps the same rules. With r rows that
//! keep them, there are r (r - 1) (r - 2) … such grids. Likewise for columns.

use itertools::Itertools;

use crate::counting::family::{Family, Words};
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Reduce, Term};
use crate::counting::number;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    if !request.is_plain_count() || request.needs_prefixes {
        return Ok(None);
    }
    let Some((one_line, lines)) = one_of_the_lines(request.question) else {
        return Ok(None);
    };
    let choices = request.planner.count(&one_line)?;
    Ok(Some(Answer::count(number::falling(
        &choices,
        &lines.into(),
    )?)))
}

/// The question about one line, and how many lines there are.
fn one_of_the_lines(question: &Question) -> Option<(Question, usize)> {
    let Family::Words(words) = &question.family else {
        return None;
    };
    let cells = words.0.size()?;
    let mut tests = question.condition.conjuncts();
    let mut found = tests
        .iter()
        .map(|test| different_lines(test, cells))
        .enumerate();
    let (at, lines) = found.find_map(|(at, lines)| Some((at, lines?)))?;
    tests.remove(at);
    let mut rules = vec![Vec::new(); lines.len()];
    for test in tests {
        let read = test.positions(cells)?;
        let holds_all =
            |line: &Vec<usize>| read.iter().all(|cell| line.binary_search(cell).is_ok());
        let line = lines.iter().position(holds_all)?;
        let own_place = |cell| lines[line].partition_point(|earlier| *earlier < cell);
        rules[line].push(test.with_positions(cells, own_place));
    }
    let rule = Term::all(rules.into_iter().all_equal_value().ok()?);
    if rule.may_fail() {
        return None;
    }
    let one_line = Question {
        family: Words(words.0.of_size(lines[0].len() as i128)).into(),
        ..question.with_condition(rule)
    };
    Some((one_line, lines.len()))
}

/// The lines that `unique` is said of, if they are equally long, ascending, and hold each cell once.
fn different_lines(test: &Term, cells: usize) -> Option<Vec<Vec<usize>>> {
    let Term::Apply(Op::Reduce(Reduce::Unique), list) = test else {
        return None;
    };
    let positions = |line: &Term| {
        written(line)?
            .iter()
            .map(|entry| entry.position(Some(cells)))
            .collect()
    };
    let lines: Vec<Vec<usize>> = written(list.first()?)?
        .iter()
        .map(positions)
        .collect::<Option<_>>()?;
    let are_alike =
        lines.iter().map(Vec::len).all_equal() && lines.iter().all(|line| line.is_sorted());
    let cover = lines.iter().flatten().copied().sorted().eq(0..cells);
    (lines.len() > 1 && are_alike && cover).then_some(lines)
}

fn written(list: &Term) -> Option<&[Term]> {
    match list {
        Term::Apply(Op::List(_), items) => Some(items),
        _ => None,
    }
}
