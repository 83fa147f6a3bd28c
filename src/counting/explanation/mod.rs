//! The arguments that a teacher would give for a count.
//!
//! A rule takes the whole problem or declines it, and may hand smaller problems back to the [`Tutor`]. Of the arguments
//! that the rules offer, the shortest wins. No rule is trusted: an argument is dropped unless its value is the engine's.

mod allowance;
mod clue;
mod direct;
pub(crate) mod formula;
mod place;
mod problem;
mod rules;
mod step;
mod voice;

use std::cell::Cell;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::fault::Result;
use super::number::{self, Number};
use super::query::{Query, Window};
use super::{budget, plan};
use crate::counting::tree::Choice;
pub(crate) use allowance::within;
use formula::{Formula, number};
use problem::Problem;
pub(crate) use rules::{by_elimination, divisors, expectation, variance};
pub(crate) use step::{Argument, DIRECT, PRODUCT_RULE, SUM_RULE, Step, Table, fit_to_screen};
pub(crate) use voice::Voice;

/// How many problems may be looked at for one question.
const PATIENCE: usize = 1500;
/// How many of those a rule may use to better an argument from reasons. One that needs more is seldom the clearer.
const PATIENCE_FOR_A_RIVAL: usize = 60;
const DEEPEST: usize = 7;
const LONGEST_FORMULA: usize = 260;
/// An argument as short as this ends the search for a shorter one.
const SHORT: usize = 70;

/// Counts a query, and says why that is the count. The formula's value is the engine's.
pub(crate) fn count(query: &Query, voice: &Voice) -> Result<Argument> {
    if !query.window.is_whole() {
        return windowed(query, voice);
    }
    let start = Instant::now();
    let (count, route) = match query.symmetry {
        Some(_) => (query.count()?, None),
        None => {
            plan::count_with_route(&query.question).map(|(count, route)| (count, Some(route)))?
        }
    };
    number::check_digits(number::log10(&count))?;
    let spent = start.elapsed();
    match argue(query, voice, &count.clone().into(), spent)? {
        Some(argument) => Ok(argument),
        None => within(spent, || direct::account(query, &count, route)),
    }
}

/// The clearest argument that a query with no `skip` or `limit` has this count, which took `spent` to find.
pub(crate) fn argue(
    query: &Query,
    voice: &Voice,
    count: &Number,
    spent: Duration,
) -> Result<Option<Argument>> {
    let (size, order) = (
        query.question.family.facts().size,
        query.question.order.as_deref(),
    );
    let found = within(spent, || {
        let wording = query
            .question
            .wording
            .iter()
            .map(|(test, text)| (clue::standard(test, size, order), text.clone()));
        let voice = Voice {
            wording: wording.collect(),
            ..voice.clone()
        };
        Tutor {
            voice,
            patience: Cell::new(PATIENCE),
            depth: Cell::new(0),
        }
        .solve(&Problem::of(query))
    })?;
    Ok(found.filter(|argument| {
        let agrees = argument.formula.value.as_ref() == Some(count);
        #[cfg(test)]
        assert!(
            agrees,
            "a rule gave {} for {count}: {:?}",
            argument.formula.working(),
            argument.methods
        );
        agrees
    }))
}

/// The whole family may be far harder to count than the part that `skip` and `limit` leave.
fn windowed(query: &Query, voice: &Voice) -> Result<Argument> {
    let (start, Window { skip, limit }) = (Instant::now(), query.window.clone());
    let shown = query.count()?;
    let whole = Query {
        window: Window::default(),
        ..query.clone()
    };
    let Ok(mut argument) = within(start.elapsed(), || count(&whole, voice))? else {
        return Ok(Argument::brief(
            DIRECT,
            "The members were counted in order, as far as the limit",
            number(shown),
        ));
    };
    let (all, skipped) = (argument.formula.value.clone(), number(skip.clone()));
    if skipped.value > all {
        return Ok(argument.then(
            format!("That is fewer than the {skip} that are skipped, so none is left"),
            |_| number(0),
        ));
    } else if !skipped.is_zero() {
        argument = argument.then(format!("Skip the first {skip}"), |all| all - skipped);
    }
    Ok(match limit {
        Some(limit) => argument.then(format!("Keep at most {limit}"), |left| {
            Formula::least(left, number(limit))
        }),
        None => argument,
    })
}

/// Why so many members come before this one, which took `spent` to find.
pub(crate) fn earlier(
    query: &Query,
    member: &[Choice],
    before: &BigUint,
    spent: Duration,
) -> Result<Argument> {
    within(spent, || place::earlier(query, member, before))
}

struct Tutor {
    voice: Voice,
    patience: Cell<usize>,
    depth: Cell<usize>,
}

impl Tutor {
    fn solve(&self, problem: &Problem) -> Option<Argument> {
        const MOST_TESTS: usize = 200;
        self.patience.set(self.patience.get().checked_sub(1)?);
        let depth = self.depth.get();
        if depth > DEEPEST || problem.tests.len() > MOST_TESTS || budget::poll().is_err() {
            return None;
        }
        self.depth.set(depth + 1);
        let best = rules::for_problem(problem)
            .iter()
            .fold(None, |best: Option<Argument>, tier| match best {
                Some(best) if best.toil() == 0 => Some(best),
                best => shortest(best.into_iter().chain(self.best_of(tier, problem))),
            });
        self.depth.set(depth);
        best
    }

    /// Solves a problem whose entries are not those of the question, so that they need another word.
    fn solve_as(&self, noun: &'static str, problem: &Problem) -> Option<Argument> {
        let voice = Voice {
            noun,
            entries: Vec::new(),
            ..self.voice.clone()
        };
        let tutor = Tutor {
            voice,
            patience: self.patience.clone(),
            depth: self.depth.clone(),
        };
        let argument = tutor.solve(problem);
        self.patience.set(tutor.patience.get());
        argument
    }

    fn best_of(&self, rules: &[rules::Rule], problem: &Problem) -> Option<Argument> {
        let mut best: Option<Argument> = None;
        for rule in rules {
            let is_rival = best.as_ref().is_some_and(|best| best.toil() == 0);
            let held_back = if is_rival {
                self.patience.get().saturating_sub(PATIENCE_FOR_A_RIVAL)
            } else {
                0
            };
            self.patience.set(self.patience.get() - held_back);
            let offered = rule(self, problem).filter(|argument| {
                argument.formula.value.is_some() && argument.formula.text.len() <= LONGEST_FORMULA
            });
            self.patience.set(self.patience.get() + held_back);
            best = shortest(best.into_iter().chain(offered));
            if best.as_ref().is_some_and(|best| length(best) <= SHORT) {
                break;
            }
        }
        best
    }
}

/// The first of the shortest.
fn shortest(arguments: impl IntoIterator<Item = Argument>) -> Option<Argument> {
    arguments.into_iter().min_by_key(length)
}

/// How much there is to take in. A sum over a range hides its terms, and a direct count hides its reasons.
fn length(argument: &Argument) -> usize {
    let (script, is_direct) = (
        argument.formula.script(),
        argument.methods.contains(&DIRECT),
    );
    let hidden =
        40 * script.matches("sum(").count() + 200 * argument.toil() + 600 * usize::from(is_direct);
    script.len() + 8 * step::lines(&argument.steps) + hidden
}
