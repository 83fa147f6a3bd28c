//! Orders of different items in which given pairs must, or must not, be neighbours.

use itertools::Itertools;

use super::logic::sieve;
use crate::counting::explanation::condition::{for_all, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{binomial, factorial, number, power};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::Value;

type Link = (Value, Value);

fn orders(problem: &Problem) -> Option<Draw> {
    problem.draw().filter(|draw| {
        draw.is_permutation() && !draw.items.has_copies() && !problem.tests.is_empty()
    })
}

/// The pairs that a test joins, and whether it says which of each comes first.
fn links(test: &Term, draw: &Draw) -> Option<(Vec<Link>, bool)> {
    let single = |kind: &Value| draw.of_kind(kind)?.into_iter().exactly_one().ok();
    let (items, is_directed): (Option<Vec<Value>>, bool) = match measure_of(test)? {
        (Measure::Contains { ring: false }, run) => (
            run.first()?.to_entries().ok()?.iter().map(single).collect(),
            true,
        ),
        (Measure::Adjacent { ring: false }, kinds) => {
            (kinds.into_iter().map(single).collect(), false)
        }
        _ => return None,
    };
    Some((items?.into_iter().tuple_windows().collect(), is_directed))
}

/// How many lines the links make, unless they branch or close into a loop.
fn lines(links: &[Link], is_directed: bool) -> Option<usize> {
    let mut lines: Vec<Vec<&Value>> = links
        .iter()
        .flat_map(|(a, b)| [a, b])
        .unique()
        .map(|item| vec![item])
        .collect();
    for (a, b) in links {
        let mut starting_at = |item: &Value, is_turned: bool| {
            let mut line = lines.remove(lines.iter().position(|line| line.contains(&item))?);
            let must_turn = if is_directed {
                is_turned
            } else {
                line.first() != Some(&item)
            };
            if must_turn {
                line.reverse();
            }
            Some(line).filter(|line| line.first() == Some(&item))
        };
        let (before, after) = (starting_at(a, true)?, starting_at(b, false)?);
        lines.push(before.into_iter().rev().chain(after).collect());
    }
    Some(lines.len())
}

/// Several runs or pairs of neighbours, which may share items.
pub(super) fn joined(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = orders(problem).filter(|_| problem.tests.len() > 1)?;
    let found = problem
        .tests
        .iter()
        .map(|test| links(test, &draw))
        .collect::<Option<Vec<_>>>()?;
    let is_directed = found
        .iter()
        .map(|(_, is_directed)| *is_directed)
        .all_equal_value()
        .ok()?;
    let is_same = |one: &Link, other: &Link| {
        one == other || !is_directed && (&one.0, &one.1) == (&other.1, &other.0)
    };
    let mut all: Vec<Link> = Vec::new();
    for link in found.into_iter().flat_map(|(links, _)| links) {
        all.extend((!all.iter().any(|known| is_same(known, &link))).then_some(link));
    }
    let Some(blocks) = lines(&all, is_directed) else {
        return Some(Derivation::impossible(
            "No row can have all of those neighbours at once",
        ));
    };
    let left = draw.size - all.len() as i128;
    let words = format!(
        "Glue together the items that must be neighbours. That makes {}, and {left} things to arrange in all",
        counted(blocks as i128, "block")
    );
    let glued = Derivation::one_step("gluing a block", words, factorial(left));
    Some(if is_directed {
        glued
    } else {
        glued.followed_by("Each block can face either way", |glued| {
            glued * power(2, blocks as i128)
        })
    })
}

/// Forbidden successions that form lines, as in "no number directly before the next".
pub(super) fn unjoined(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = orders(problem).filter(|draw| draw.size <= 150)?;
    problem
        .tests
        .iter()
        .all(|test| for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false })))
        .then_some(())?;
    let pairs = draw
        .objects()?
        .into_iter()
        .permutations(2)
        .filter_map(|pair| pair.into_iter().collect_tuple());
    let forbidden = try_filter(pairs, |(a, b): &Link| {
        problem
            .passes(&problem.tests, [a.clone(), b.clone()])
            .map(|passes| !passes)
    })?;
    lines(&forbidden, true).filter(|lines| *lines > 0)?;
    let (j, size, faults) = (
        solver.wording.unused_name("j"),
        draw.size,
        forbidden.len() as i128,
    );
    let all = format!("With no condition, arrange all {size} items");
    let each = format!(
        "There are {faults} forbidden pairs of neighbours. Pick {j} of them to occur, and glue each, which leaves {size} - {j} things to arrange"
    );
    Some(sieve(&j, faults, [all, each], |glued| {
        binomial(faults, glued.clone()) * factorial((number(size) - glued).evaluated())
    }))
}
