//! The real terms of a query, by the ordinary evaluator with n bound to each number in turn.
//!
//! Work is measured in steps and not by the clock, so a result is the same on every machine.

use std::sync::Arc;

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::fault::{Cause, Fault};
use crate::counting::number::Number;
use crate::counting::sequence::Domain;
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, Stop, refuse};

/// With no start given, the query must make sense by this n.
const LATEST_START: i64 = 100;
/// So many values of n at which a recursion never ends may be passed over.
const MOST_ENDLESS: usize = 3;
const STEPS_TO_START: i64 = 50_000_000;

/// The terms that are worked out before anything else, if they come quickly.
const FIRST_TERMS: usize = 24;
const STEPS_FOR_FIRST_TERMS: i64 = 60_000;

const STEPS_FOR_A_PROBE: i64 = 100_000;
/// A larger number in a query is not probed.
const FURTHEST_PROBE: i64 = 1000;
const MOST_PROBES: usize = 6;

/// No terms are gathered after one with so many bits.
const MOST_BITS: u64 = 100_000;

/// Gives the term in a scope in which n is bound.
pub(super) type Source<'a> = dyn Fn(&Scope) -> Result<Number> + 'a;

pub(super) struct Terms<'a> {
    scope: &'a Scope,
    pub name: Arc<str>,
    /// None if the terms were given as a list.
    source: Option<&'a Source<'a>>,
    pub span: Span,
    pub start: i64,
    pub values: Vec<Number>,
    /// The error of the next term, if it has no value.
    pub gap: Option<Problem>,
    /// Those of the last term. Small sizes can give warnings that do not last.
    warnings: Vec<Problem>,
}

/// Runs work that may decline, and declines too if it takes more steps than this.
pub(in crate::eval) fn within<T>(
    steps: i64,
    span: Span,
    work: impl FnOnce() -> Option<T>,
) -> Result<Option<T>> {
    let finished = || work().filter(|_| budget::poll().is_ok());
    budget::within_steps(steps, finished).at(span)
}

impl<'a> Terms<'a> {
    pub fn listed(
        scope: &'a Scope,
        name: Arc<str>,
        span: Span,
        start: i64,
        values: Vec<Number>,
    ) -> Terms<'a> {
        Terms {
            scope,
            name,
            source: None,
            span,
            start,
            values,
            gap: None,
            warnings: Vec::new(),
        }
    }

    /// The first few terms, from `start` or else from the first n at which there is one.
    pub fn first(
        scope: &'a Scope,
        name: Arc<str>,
        span: Span,
        start: Option<i64>,
        source: &'a Source<'a>,
    ) -> Result<Terms<'a>> {
        let mut terms = Terms {
            source: Some(source),
            ..Terms::listed(scope, name, span, start.unwrap_or(0), Vec::new())
        };
        if start.is_some() {
            let first = terms
                .at(terms.start)
                .map_err(|error| terms.placed(error, terms.start))?;
            terms.push(first);
        } else {
            budget::within_steps(STEPS_TO_START, || terms.find_start()).at(span)??;
        }
        terms.gather(FIRST_TERMS, STEPS_FOR_FIRST_TERMS)?;
        Ok(terms)
    }

    /// Starts again after each of the first terms that has no value, as `1 / (n - 1)` needs.
    pub fn skip_gaps(&mut self) -> Result<()> {
        while self.gap.is_some() && self.end() < FIRST_TERMS as i64 {
            self.start = self.end() + 1;
            self.values.clear();
            self.gap = None;
            self.gather(FIRST_TERMS, STEPS_FOR_FIRST_TERMS)?;
        }
        Ok(())
    }

    /// Fails if a term that was wanted has no value.
    pub fn refuse_gap(&self) -> Result<()> {
        self.gap.clone().map_or(Ok(()), refuse)
    }

    fn find_start(&mut self) -> Result<()> {
        let mut endless = 0;
        let mut last_mistake = None;
        loop {
            let error = match self.at(self.start) {
                Ok(first) => {
                    self.push(first);
                    return Ok(());
                }
                Err(error) => error,
            };
            match error.cause {
                Cause::Mistake | Cause::Undefined if self.start < LATEST_START => {
                    last_mistake = Some(error)
                }
                Cause::Limit if endless < MOST_ENDLESS && budget::poll().is_ok() => endless += 1,
                Cause::Limit => return refuse(last_mistake.unwrap_or(error)),
                _ => return refuse(error),
            }
            self.start += 1;
        }
    }

    /// The n after the last term.
    pub fn end(&self) -> i64 {
        self.start + self.values.len() as i64
    }

    pub fn get(&self, n: i64) -> Option<&Number> {
        self.values.get(usize::try_from(n - self.start).ok()?)
    }

    /// The scope in which n has this value.
    pub fn scope_at(&self, n: i64) -> Scope {
        let mut scope = self.scope.clone();
        scope.bind(self.name.clone(), Value::number(n).into(), false);
        scope
    }

    /// Works out any one term.
    pub fn at(&self, n: i64) -> std::result::Result<Number, Problem> {
        let Some(source) = self.source else {
            return Err(Problem::at(
                self.span,
                &Fault::limit("the list has no more terms"),
            ));
        };
        self.scope.context.take_warnings();
        source(&self.scope_at(n)).map_err(|stop: Stop| stop.into_problem(self.span))
    }

    fn push(&mut self, term: Number) {
        self.values.push(term);
        self.warnings = self.scope.context.take_warnings();
    }

    /// The error of a term, with its n.
    fn placed(&self, mut error: Problem, n: i64) -> Problem {
        if error.cause == Cause::Undefined {
            let name = &self.name;
            error.message = format!("{}, for {name} = {n}", error.message);
            let later = n + 1;
            let help =
                format!("write `for {name} in {later}..` to start later, or a range for a table");
            error.help = Some(help);
        }
        error
    }

    /// Adds terms until there are so many, or the steps run out, or one has no value.
    pub fn gather(&mut self, count: usize, steps: i64) -> Result<()> {
        let span = self.span;
        let work = || {
            while self.values.len() < count && self.gap.is_none() && !self.ends_huge() {
                match self.at(self.end()) {
                    Ok(term) if budget::poll().is_ok() => self.push(term),
                    Err(error) if error.cause == Cause::Internal => return refuse(error),
                    Err(error) if error.cause != Cause::Limit && budget::poll().is_ok() => {
                        self.gap = Some(self.placed(error, self.end()));
                    }
                    _ => break,
                }
            }
            Ok(())
        };
        budget::within_steps(steps, work).at(span)?
    }

    fn ends_huge(&self) -> bool {
        let last = self.values.last().map(Number::to_ratio);
        last.is_some_and(|last| last.numer().bits() + last.denom().bits() > MOST_BITS)
    }

    /// Every term at hand from `from` on, and some later ones: at `sizes`, and just beyond each
    /// number that the query writes, since a pattern is likeliest to break there.
    pub fn samples(&self, from: i64, sizes: &[i64]) -> Result<Vec<(i64, Number)>> {
        let known = (self.start..).zip(self.values.iter().cloned());
        let mut samples = known.filter(|(n, _)| *n >= from).collect_vec();
        let words = self.scope.words_in(self.span);
        let numbers = words.iter().filter_map(|word| self.number_written(word));
        let beyond = numbers
            .filter(|number| *number <= FURTHEST_PROBE)
            .map(|number| number + 1);
        let sizes = beyond
            .chain(sizes.iter().copied())
            .filter(|n| *n >= from.max(self.end()));
        for n in sizes.sorted().dedup().take(MOST_PROBES) {
            let Some(term) = self.probe(n)? else {
                break;
            };
            samples.push((n, term));
        }
        Ok(samples)
    }

    /// The natural number that a word spells or names.
    fn number_written(&self, word: &str) -> Option<i64> {
        let named = || {
            let object = self.scope.bound_to(word)?;
            u32::try_from(object.constant()?.to_i128()?).ok()
        };
        word.parse().ok().or_else(named).map(i64::from)
    }

    /// One term, if it comes quickly. It fails if the query has no value there.
    fn probe(&self, n: i64) -> Result<Option<Number>> {
        match within(STEPS_FOR_A_PROBE, self.span, || Some(self.at(n)))? {
            Some(Err(error)) if error.cause != Cause::Limit => refuse(self.placed(error, n)),
            outcome => Ok(outcome.and_then(|term| term.ok())),
        }
    }

    /// Fails if the query has no value at an n that its argument leaves in doubt.
    pub fn refuse_later_gap(&self, domain: &Domain) -> Result<()> {
        self.refuse_gap()?;
        let doubtful = budget::within_steps(STEPS_FOR_A_PROBE, || domain.doubtful_values(0));
        for n in doubtful.at(self.span)? {
            if n >= self.end() {
                self.probe(n)?;
            }
        }
        Ok(())
    }

    /// Keeps only the warnings of the last term.
    pub fn restore_warnings(&self) {
        self.scope.context.take_warnings();
        for warning in &self.warnings {
            self.scope.warn(warning.clone());
        }
    }

    /// The first few, for a message.
    pub fn in_brief(&self) -> String {
        const MOST_SHOWN: usize = 12;
        let shown = self.values.iter().take(MOST_SHOWN);
        let shown = shown
            .map(|term| Value::Number(term.clone()).brief())
            .join(", ");
        format!("from {} = {} the terms are {shown}", self.name, self.start)
    }
}
