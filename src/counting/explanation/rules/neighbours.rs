//! Words with a rule on neighbouring entries. What may come next depends on a little of what came last.

use std::collections::VecDeque;

use indexmap::IndexSet;
use itertools::Itertools;

use super::recurrence::{LONGEST, Linear};
use super::strings::is_of_runs;
use crate::counting::explanation::condition::{denied, for_all, is, measure_of, only_place};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{counted, listed};
use crate::counting::explanation::formula::{Formula, number, power};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{PRODUCT_RULE, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::number::Number;
use crate::counting::value::Value;

/// How many entries in a row a test must see at once, if a word passes just when each such stretch of it does.
fn width(test: &Term) -> Option<usize> {
    if let Term::Apply(Op::Test(Test::Less | Test::AtMost), sides) = denied(test).unwrap_or(test)
        && let ([longest, Term::Const(bound)], None) | ([Term::Const(bound), longest], Some(_)) =
            (&sides[..], denied(test))
        && (is_of_runs(longest, Reduce::Max)
            || denied(test).is_some() && is_longest_of_kind(longest))
    {
        return usize::try_from(bound.to_i128()?)
            .ok()
            .filter(|bound| *bound < 20)
            .map(|bound| bound + 1);
    }
    match (
        measure_of(denied(test).unwrap_or(test)),
        denied(test).is_some(),
    ) {
        (Some((Measure::Apart { ring: false }, _)), false)
        | (Some((Measure::Adjacent { ring: false }, _)), true) => Some(2),
        (Some((Measure::Contains { ring: false }, run)), true) => {
            Some(run.first()?.to_entries().ok()?.len()).filter(|length| *length > 0)
        }
        _ => for_all(test)
            .filter(|list| is(list, Measure::Pairs { ring: false }))
            .map(|_| 2),
    }
}

/// `max(runs(K))`, which a word with no K does not have.
fn is_longest_of_kind(term: &Term) -> bool {
    matches!(term, Term::Apply(Op::Reduce(Reduce::Max), list) if list.iter().all(|list| is(list, Measure::Runs { ring: false })))
}

/// The situations that a word can be in. The first is that of the empty word.
struct Situations {
    /// For each, the last entries of some word that is in it.
    endings: Vec<Vec<Value>>,
    /// For each, how many objects lead to each situation.
    moves: Vec<Vec<i128>>,
    /// The shortest words that lead back to the first situation, if they are few.
    openings: Option<Vec<String>>,
}

impl Situations {
    fn of(problem: &Problem, objects: &[Value]) -> Option<Situations> {
        const MOST_TRIED: usize = 40_000;
        let (first, local) = problem.partition_tests(|test| only_place(test) == Some(0));
        let width = local
            .iter()
            .map(width)
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .max()?
            .max(2);
        let (mut endings, mut next) = (
            IndexSet::from([Vec::new()]),
            Vec::<Vec<Option<usize>>>::new(),
        );
        while let Some(ending) = endings.get_index(next.len()).cloned() {
            (endings.len() * objects.len() <= MOST_TRIED).then_some(())?;
            let follow = |object: &Value| {
                let word = [&ending[..], std::slice::from_ref(object)].concat();
                let passes = problem.passes(&local, word.clone())?
                    && (!ending.is_empty() || problem.passes(&first, word.clone())?);
                Some(passes.then(|| {
                    endings
                        .insert_full(word[word.len().saturating_sub(width - 1)..].to_vec())
                        .0
                }))
            };
            next.push(objects.iter().map(follow).collect::<Option<_>>()?);
        }
        // Endings are alike if as many objects lead from each to each kind of ending.
        let mut kinds = vec![0; next.len()];
        loop {
            let mut seen = IndexSet::new();
            let outlook = |(row, own): (&Vec<Option<usize>>, &usize)| {
                (
                    *own,
                    row.iter()
                        .flatten()
                        .map(|at| kinds[*at])
                        .sorted()
                        .collect_vec(),
                )
            };
            let finer = next
                .iter()
                .zip(&kinds)
                .map(|row| seen.insert_full(outlook(row)).0)
                .collect_vec();
            if finer == kinds {
                let moves = seen.iter().map(|(_, targets)| {
                    (0..seen.len())
                        .map(|kind| {
                            targets.iter().filter(|target| **target == kind).count() as i128
                        })
                        .collect()
                });
                let openings = openings(objects, &next, &kinds);
                let endings = endings
                    .into_iter()
                    .zip(&kinds)
                    .unique_by(|(_, kind)| **kind)
                    .map(|(ending, _)| ending)
                    .collect();
                return Some(Situations {
                    endings,
                    moves: moves.collect(),
                    openings,
                });
            }
            kinds = Some(finer).filter(|_| seen.len() <= 6)?;
        }
    }

    /// For each length from 0, the words of that length that go on from each situation.
    fn counts(&self) -> impl Iterator<Item = Vec<Number>> {
        let longer = |shorter: &Vec<Number>| {
            let row = |moves: &Vec<i128>| {
                moves
                    .iter()
                    .zip(shorter)
                    .fold(Number::ZERO, |sum, (ways, count)| {
                        &sum + &(&Number::from(*ways) * count)
                    })
            };
            Some(self.moves.iter().map(row).collect())
        };
        std::iter::successors(Some(vec![Number::ONE; self.moves.len()]), longer)
    }

    /// For each length from 1, the ways to leave the first situation and first come back after so many entries.
    fn returns(&self) -> Option<Vec<i128>> {
        let (mut away, mut returns) = (self.moves.first()?.clone(), Vec::new());
        for _ in 0..self.moves.len() {
            returns.push(std::mem::take(away.first_mut()?));
            if away.iter().all(|ways| *ways == 0) {
                return Some(returns);
            }
            away = (0..away.len())
                .map(|to| {
                    away.iter()
                        .zip(&self.moves)
                        .map(|(ways, moves)| ways * moves[to])
                        .sum()
                })
                .collect();
        }
        None
    }
}

fn openings(
    objects: &[Value],
    next: &[Vec<Option<usize>>],
    kinds: &[usize],
) -> Option<Vec<String>> {
    const MOST_SHOWN: usize = 8;
    let space = if objects
        .iter()
        .all(|object| object.brief().chars().count() == 1)
    {
        ""
    } else {
        " "
    };
    let (mut open, mut found) = (VecDeque::from([(Vec::new(), 0)]), Vec::new());
    while let Some((word, ending)) = open.pop_front() {
        for (object, to) in objects
            .iter()
            .zip(next.get(ending)?)
            .filter_map(|(object, to)| Some((object, (*to)?)))
        {
            let longer = [&word[..], &[object.brief()]].concat();
            if kinds.get(to) == Some(&0) {
                found.push(longer.join(space))
            } else {
                open.push_back((longer, to))
            }
        }
        (found.len() + open.len() <= MOST_SHOWN && word.len() <= MOST_SHOWN).then_some(())?;
    }
    Some(found)
}

pub(super) fn by_recurrence(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(|draw| {
        draw.is_ordered && draw.repeats && (1..=LONGEST).contains(&draw.size) && draw.stock <= 200
    })?;
    let situations = Situations::of(problem, &draw.objects()?)?;
    let (noun, size) = (solver.wording.noun, draw.size);
    let options = situations
        .moves
        .iter()
        .map(|moves| moves.iter().sum::<i128>())
        .collect_vec();
    if let [only] = options[..] {
        let words = format!(
            "Whatever came before, each of the {} has {}",
            solver.wording.counted_entries(size),
            counted(only, "choice")
        );
        return Some(Derivation::one_step(PRODUCT_RULE, words, power(only, size)));
    }
    if let ([first, _, ..], Ok(later)) = (&options[..], options.iter().skip(1).all_equal_value())
        && situations
            .moves
            .iter()
            .all(|moves| moves.first() == Some(&0))
    {
        let steps = [
            Step::gives(format!("Pick the first {noun}"), &number(*first)),
            Step::gives(
                format!(
                    "Whatever came before, each of the other {} has {}",
                    size - 1,
                    counted(*later, "choice")
                ),
                &power(*later, size - 1),
            ),
        ];
        return Some(
            Derivation::new(
                PRODUCT_RULE,
                steps,
                number(*first) * power(*later, size - 1),
            )
            .concluding("Multiply"),
        );
    }
    let Some(returns) = situations.returns() else {
        return by_situation(solver, &situations, size);
    };
    let first_terms = situations
        .counts()
        .take(returns.len())
        .filter_map(|counts| counts.first().cloned())
        .collect();
    let openings = try_filter(returns.iter().zip(1..), |(ways, _)| Some(**ways > 0))?;
    let openings = listed(
        openings
            .iter()
            .map(|(ways, length)| format!("{ways} of length {length}")),
    );
    let openings = match &situations.openings {
        Some(words) => format!("with one of {}", listed(words.iter().cloned())),
        None => format!("with one of a few openings ({openings})"),
    };
    let reason = format!(
        "A long one starts {openings}, and can then go on in as many ways as if it started afresh"
    );
    Linear {
        first_terms,
        weights: returns.into_iter().map(Number::from).collect(),
    }
    .derive(
        solver,
        "the sequences of length # that obey the rule",
        &reason,
        size,
    )
}

fn by_situation(solver: &Solver, situations: &Situations, size: i128) -> Option<Derivation> {
    let [f, n, s] = ["f", "n", "s"].map(|name| solver.wording.unused_name(name));
    let step = |moves: &Vec<i128>| {
        let term = |(to, ways): (usize, &i128)| {
            format!(
                "{}{f}({n} - 1, {to})",
                if *ways == 1 {
                    String::new()
                } else {
                    format!("{ways} * ")
                }
            )
        };
        Some(
            moves
                .iter()
                .enumerate()
                .filter(|(_, ways)| **ways > 0)
                .map(term)
                .join(" + "),
        )
        .filter(|step| !step.is_empty())
        .unwrap_or("0".to_owned())
    };
    let (last, earlier) = situations.moves.split_last()?;
    let branches = earlier
        .iter()
        .enumerate()
        .map(|(at, moves)| format!("if {s} = {at} then {} else ", step(moves)))
        .join("");
    let rule = format!(
        "({n}, {s}) = if {n} = 0 then 1 else {branches}{}",
        step(last)
    );
    let count = Formula::recurrence(
        &f,
        &rule,
        &[size, 0],
        situations.counts().nth(size as usize)?.first()?.clone(),
    );
    let row = |(at, (ending, moves)): (usize, (&Vec<Value>, &Vec<i128>))| {
        let example = if ending.is_empty() {
            "the start".to_owned()
        } else {
            format!("after {}", ending.iter().map(Value::brief).join(" "))
        };
        vec![at.to_string(), example, step(moves)]
    };
    let words = format!(
        "What may come next depends on what came last, and there are {} situations. Let {f}({n}, {s}) count the ways to add {n} more in situation {s}",
        situations.moves.len()
    );
    let rows = situations
        .endings
        .iter()
        .zip(&situations.moves)
        .enumerate()
        .map(row);
    let steps = [
        Step::says(words).with_table(
            [s.clone(), "such as".to_owned(), format!("{f}({n}, {s})")],
            rows,
        ),
        Step::gives(
            format!("Start from {f}(0, {s}) = 1, and work up to {size}"),
            &count,
        ),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}
