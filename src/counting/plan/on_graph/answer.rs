//! The two routes for a question on a graph, and the refusal of one that is too wide for both.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::counters::{OfFewColours, OfPairings, OfPatterns, OfSelections, OfSpanning};
use super::ground::Ground;
use super::spanning::Spanning;
use super::tallied::Tallied;
use super::totals::{by_formula, by_sweep};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result, unless_outgrown};
use crate::counting::graph::{
    ColouringSweep, Decision, Palette, Problem, Quantity, SelectionSweep, too_wide,
};
use crate::counting::measure::Term;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter};
use crate::counting::walk::Walk;

/// Nobody would wait for a search of so many steps.
const HOPELESS: f64 = 1e10;

/// Each colour is told apart in a diagram if that is likely to have no more states to a level.
const FEW_STATES: f64 = 50_000.0;

fn tallied(request: &Request) -> Option<Tallied> {
    let question = request.question;
    let key = request.key.unwrap_or(&Term::TRUE);
    if question.as_drawn {
        return None;
    }
    let ground = Ground::of(question, key)?;
    Tallied::of(&ground, &question.condition, key, request.needs_prefixes)
}

/// The matrix-tree theorem, the exponential formula and their like.
pub(in crate::counting::plan) fn by_theorem(request: &Request) -> Result<Option<Answer>> {
    let Some(tallied) = tallied(request) else {
        return Ok(None);
    };
    if !request.needs_prefixes {
        let readings = by_formula(&tallied.problem)?;
        return readings
            .map(|it| tallied.rows(it).map(Answer::Rows))
            .transpose();
    }
    if let Some(pairings) = OfPairings::of(&tallied)? {
        return Ok(Some(Answer::counter(pairings)));
    }
    let problem = &tallied.problem;
    if let Decision::Colours(colours) = problem.decision
        && OfPatterns::has_formula(problem)
    {
        let palette = Palette::of(problem, colours);
        return Ok(Some(Answer::counter(OfPatterns::new(
            tallied, palette, colours,
        ))));
    }
    let Some(spanning) = Spanning::of(problem) else {
        return Ok(None);
    };
    Ok(Some(Answer::counter(OfSpanning {
        tallied,
        spanning,
        whole: None,
    })))
}

pub(in crate::counting::plan) fn by_frontier(request: &Request) -> Result<Option<Answer>> {
    let Some(tallied) = tallied(request) else {
        return Ok(None);
    };
    if request.needs_prefixes {
        return counter(request.question, tallied).map(Some);
    }
    let swept = by_sweep(&tallied.problem)?;
    match swept.outcome {
        Some(readings) => Ok(Some(Answer::Rows(tallied.rows(readings)?))),
        None => Err(refusal(request.question, &tallied.problem, swept.width)?),
    }
}

fn counter(question: &Question, tallied: Tallied) -> Result<Answer> {
    let problem = &tallied.problem;
    let too_wide = |width| TooWide {
        question: question.clone(),
        problem: problem.clone(),
        width,
    };
    let Decision::Colours(colours) = problem.decision else {
        let planned = SelectionSweep::plan(problem)?;
        return match planned.outcome {
            Some(sweep) => Ok(Answer::counter(OfSelections::new(tallied, sweep)?)),
            None => Ok(Answer::counter(too_wide(planned.width))),
        };
    };
    let palette = Palette::of(problem, colours);
    let planned = ColouringSweep::plan(problem, &palette, &[], BTreeSet::new())?;
    if planned.outcome.is_none() {
        return Ok(Answer::counter(too_wide(planned.width)));
    }
    let states = (colours as f64 - 1.0).powi(planned.width as i32 + 1);
    if states <= FEW_STATES
        && colours <= u64::BITS.into()
        && let Some(counter) = unless_outgrown(OfFewColours::new(&tallied, &palette, colours))?
    {
        return Ok(Answer::counter(counter));
    }
    Ok(Answer::counter(OfPatterns::new(tallied, palette, colours)))
}

/// It hands a graph that is too wide over to the search, unless that is hopeless too. A search whose
/// length cannot even be guessed quickly is taken to be so.
fn refusal(question: &Question, problem: &Problem, width: usize) -> Result<Fault> {
    const STEPS_FOR_A_GUESS: i64 = 10_000;
    let are_cliques = problem.bound_on(&Quantity::SomeGap).is_some();
    let are_small = question
        .family
        .facts()
        .longest
        .is_some_and(|longest| (problem.letters() as f64).powf(longest as f64) < HOPELESS);
    if are_cliques || are_small {
        return Ok(Fault::outgrown());
    }
    let steps = budget::within_steps(STEPS_FOR_A_GUESS, || Walk::pruned(question).estimate(&[]))?;
    Ok(match steps {
        Ok(steps) if steps < HOPELESS => Fault::outgrown(),
        _ => too_wide(width),
    })
}

/// It lets a listing walk on, and refuses only what needs a count.
struct TooWide {
    question: Question,
    problem: Problem,
    width: usize,
}

impl Counter for TooWide {
    fn extending(&mut self, _prefix: &[Choice]) -> Result<BigUint> {
        Err(refusal(&self.question, &self.problem, self.width)?)
    }

    fn searches(&self) -> bool {
        true
    }
}
