//! Numbers as rows of digits.

use itertools::Itertools;

use super::logic::added;
use crate::counting::explanation::condition::{
    IT, MeasureTest, entry, is, is_among, measure_of, narrowed, period, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::pool;
use crate::counting::explanation::formula::number;
use crate::counting::explanation::method::INSPECTION;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::{Numbers, Words};
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::tree::natural;
use crate::counting::value::{Value, belongs};

fn value() -> Term {
    Term::of(Measure::Value, [IT])
}

/// The first and the last of `numbers`.
pub(super) fn ends(problem: &Problem) -> Option<(i128, i128)> {
    let Numbers { first, beyond, .. } = problem.family.downcast::<Numbers>()?;
    let (first, beyond) = i128::try_from(first)
        .ok()
        .zip(i128::try_from(beyond).ok())?;
    (beyond < 1 << 120).then_some((first, beyond - 1))
}

/// The length of a row of digits.
fn length(problem: &Problem) -> Option<u32> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_ordered && (1..=30).contains(&draw.size))?;
    draw.objects()?
        .iter()
        .all(|object| matches!(object.to_i128(), Some(0..=9)))
        .then_some(draw.size as u32)
}

/// Divisibility by 2, 5, 4 or 25 shows in the last digits.
pub(super) fn last_digits(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let length = length(problem)? as usize;
    let seen = |test: &Term| {
        period(std::slice::from_ref(test), &value())
            .filter(|period| *period > 1 && 100 % period == 0)
    };
    let (ending, rest) = problem.partition_tests(|test| seen(test).is_some());
    let (words, digits) = match period(&ending, &value())? {
        1 => return None,
        period if 10 % period == 0 || length == 1 => ("digit", entry(length - 1)),
        _ => (
            "two digits",
            Term::of(
                Op::Add,
                [
                    Term::of(Op::Multiply, [Term::number(10), entry(length - 2)]),
                    entry(length - 1),
                ],
            ),
        ),
    };
    let restated = problem.with(rest.into_iter().chain(replaced(&ending, &value(), &digits)));
    Some(solver.solve(&restated)?.prefaced(format!(
        "Whether {} depends only on the last {words}",
        solver.wording.clauses(&ending)
    )))
}

/// Numbers of one length that share their first digits, have the next in a range, and go on in any way.
struct Block {
    first: i128,
    last: i128,
    length: u32,
    /// How many of the last digits are free.
    free: u32,
}

/// Cuts a range of numbers, written with `length` digits, into blocks.
fn blocks(mut first: i128, last: i128, length: u32) -> Vec<Block> {
    let mut blocks = Vec::new();
    while first <= last {
        let fits =
            |free: &u32| first % 10_i128.pow(*free) == 0 && first + 10_i128.pow(*free) - 1 <= last;
        let free = (0..length).rev().find(fits).unwrap_or(0);
        let unit = 10_i128.pow(free);
        let beyond = first + unit * (10 - first / unit % 10).min((last + 1 - first) / unit);
        blocks.push(Block {
            first,
            last: beyond - 1,
            length,
            free,
        });
        first = beyond;
    }
    blocks
}

impl Block {
    fn tests(&self) -> impl Iterator<Item = Term> {
        (0..self.length - self.free).map(|place| {
            let digit = |number: i128| number / 10_i128.pow(self.length - 1 - place) % 10;
            is_among(
                entry(place as usize),
                (digit(self.first)..=digit(self.last)).map(Value::number),
            )
        })
    }
}

/// A range of numbers, cut where its digits stop being free of each other.
pub(super) fn by_blocks(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (blocks, rest) = match (ends(problem), length(problem)) {
        (Some(range), _) => {
            let ((first, last), rest) = narrowed(&problem.tests, &value(), range);
            let of_length = |length: u32| {
                blocks(
                    first.max(if length == 1 {
                        0
                    } else {
                        10_i128.pow(length - 1)
                    }),
                    last.min(10_i128.pow(length) - 1),
                    length,
                )
            };
            ((1..=37).flat_map(of_length).collect_vec(), rest)
        }
        (_, length) => {
            let ((first, last), rest) =
                narrowed(&problem.tests, &value(), (0, 10_i128.pow(length?) - 1));
            (
                Some(blocks(first, last, length?)).filter(|_| rest.len() < problem.tests.len())?,
                rest,
            )
        }
    };
    let case = |block: &Block| {
        let tests = block.tests().chain(rest.iter().cloned());
        if ends(problem).is_none() {
            return solver.solve(&problem.with(tests));
        } else if block.first == block.last {
            let digits = block
                .first
                .to_string()
                .chars()
                .map(Value::character)
                .collect_vec();
            return Some(Derivation::one_step(
                INSPECTION,
                format!("Check {} against the condition", block.first),
                number(i128::from(problem.passes(&rest, digits)?)),
            ));
        }
        solver.solve(&problem.with_family(
            Words(pool((0..=9).map(Value::number), block.length.into())),
            tests,
        ))
    };
    let words = |block: &Block| {
        if block.first == block.last {
            "Take one number by itself".to_owned()
        } else {
            format!("Take the numbers from {} to {}", block.first, block.last)
        }
    };
    match &blocks[..] {
        [block] => case(block),
        blocks if blocks.len() <= 24 => {
            let cases = blocks
                .iter()
                .map(|block| Some((words(block), case(block)?)))
                .collect::<Option<_>>()?;
            added(
                "Cut the range into blocks in which each digit can be picked by itself",
                cases,
            )
        }
        _ => None,
    }
}

/// Tests that leading zeros do not change, on numbers from 0 or 1: all the short ones can be written at one length.
pub(super) fn padded(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (first, last) = ends(problem).filter(|(first, last)| *first <= 1 && *last >= 99)?;
    let ignores_zeros = |part: &Term| match measure_of(part) {
        Some((Measure::CountOf | Measure::Has, kinds)) => kinds
            .iter()
            .all(|kind| belongs(&Value::number(0), kind) == Ok(false)),
        _ => is(part, Reduce::Sum),
    };
    MeasureTest::of(&problem.tests, ignores_zeros)
        .filter(|measure_test| !measure_test.measures.is_empty())?;
    let length = (last + 1).ilog10();
    let all = solver.solve(&problem.with_family(
        Words(pool((0..=9).map(Value::number), length.into())),
        problem.tests.clone(),
    ))?;
    let mut short = all.prefaced(format!(
        "Leading zeros make no difference, so write each number with exactly {length} digits"
    ));
    if first == 1 && problem.passes(&problem.tests, [Value::number(0)])? {
        short = short.followed_by("Leave out 0, which is not in the range", |all| all - 1);
    }
    let beyond = 10_i128.pow(length);
    if beyond > last {
        return Some(short);
    }
    let long = solver.solve(&problem.with_family(
        Numbers::new(natural(beyond), natural(last + 1)),
        problem.tests.clone(),
    ))?;
    let cases = vec![
        (format!("Take the numbers below {beyond}"), short),
        (format!("Take those from {beyond} on"), long),
    ];
    added("Split the range by the number of digits", cases)
}
