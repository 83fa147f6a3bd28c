//! Functions from 1..n to itself of which two iterates are equal, such as the idempotent ones.
//!
//! A function is a set of cycles of rooted trees. Its iterates a and b agree, with a > b, just when
//! no tree is higher than b and each cycle's length divides a - b. The exponential formula counts
//! the sets, in n^2 products for each level of height and each length.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Term, Test};
use crate::counting::number;
use crate::counting::plan::narrow::ForAll;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::value::Value;

const MOST_POINTS: usize = 2000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let Some((points, Equation { fewer, more })) = equation_of(request.question) else {
        return Ok(None);
    };
    if request.needs_prefixes || !request.is_plain_count() || fewer == more {
        return Ok(None);
    }
    // Each list counts the structures on 0, 1, 2, … labelled points.
    let mut trees = vec![BigUint::ZERO; points + 1];
    trees[1] = 1_u8.into();
    for _ in 0..fewer {
        let forests = sets_of(&trees)?;
        for size in 1..=points {
            trees[size] = &forests[size - 1] * size;
        }
    }
    let mut cycles = vec![BigUint::ZERO; points + 1];
    let mut rows = Polynomial::one();
    for length in 1..=more - fewer {
        rows = rows.binomial_convolution(&trees, points)?;
        if (more - fewer) % length == 0 {
            for (cycles, rows) in cycles.iter_mut().zip(rows.iter()) {
                *cycles += rows / length;
            }
        }
    }
    Ok(sets_of(&cycles)?.pop().map(Answer::count))
}

/// The exponential formula, by the part that holds the first point.
fn sets_of(parts: &[BigUint]) -> Result<Vec<BigUint>> {
    let mut sets = vec![BigUint::from(1_u8)];
    for size in 1..parts.len() {
        budget::poll()?;
        let companions = number::binomial_row(size - 1)?;
        let with_part = |(others, ways): (usize, &BigUint)| {
            ways * &parts[others + 1] * &sets[size - 1 - others]
        };
        sets.push(companions.iter().enumerate().map(with_part).sum());
    }
    Ok(sets)
}

/// How often the function is applied on each side.
#[derive(Clone, Copy, PartialEq)]
struct Equation {
    fewer: usize,
    more: usize,
}

/// The number of points, and the one equation that the condition states of them all.
fn equation_of(question: &Question) -> Option<(usize, Equation)> {
    let Family::Words(words) = &question.family else {
        return None;
    };
    let points = words
        .0
        .size()
        .filter(|points| (1..=MOST_POINTS).contains(points))?;
    let numbers = || (1..=points).map(Value::number);
    if !words.0.items.items().eq(numbers()) {
        return None;
    }
    if let Some(ForAll {
        list: Term::Entries(_),
        item,
        claim,
    }) = ForAll::of(&question.condition)
    {
        // An entry is a point to which the function has been applied once already.
        let (start, Equation { fewer, more }) = Equation::read(&claim)?;
        let equation = Equation {
            fewer: fewer + 1,
            more: more + 1,
        };
        return (*start == Term::Var(item)).then_some((points, equation));
    }
    let tests = question
        .condition
        .conjuncts()
        .into_iter()
        .map(Equation::read);
    let (starts, equations): (Vec<&Term>, Vec<Equation>) = tests.collect::<Option<_>>()?;
    let starts: Vec<i128> = starts
        .iter()
        .map(|start| start.constant()?.to_i128())
        .collect::<Option<_>>()?;
    let is_of_every_point = starts.into_iter().sorted().map(Value::number).eq(numbers());
    let equation = equations.into_iter().all_equal_value().ok()?;
    is_of_every_point.then_some((points, equation))
}

impl Equation {
    /// Reads a test such as `it[it[3]] = it[3]`, with the point that both sides start from.
    fn read(test: &Term) -> Option<(&Term, Equation)> {
        let Term::Apply(Op::Test(Test::Equal), sides) = test else {
            return None;
        };
        let ((start, one), (other_start, other)) =
            sides.iter().map(Term::iterate).collect_tuple()?;
        let equation = Equation {
            fewer: one.min(other),
            more: one.max(other),
        };
        (start == other_start).then_some((start, equation))
    }
}
