//! `formula Q for n, k`. With several open names nothing is guessed, so it needs an argument.

use itertools::Itertools;

use super::explanation::{argument, worked};
use super::findings::{Finding, Findings, Form};
use super::solution::STEPS_FOR_A_PROOF;
use super::terms::within;
use crate::counting::algebra::Expression;
use crate::counting::budget;
use crate::counting::fault::{Cause, Fault};
use crate::counting::number::Number;
use crate::counting::sequence::{Domain, Known};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::report::Report;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::syntax::tree::{Expr, OpenName};

const MOST_NAMES: usize = 4;
/// How many values each name takes in a check, for two names. With more it takes fewer.
const VALUES_CHECKED: usize = 14;
const STEPS_TO_CHECK: i64 = 500_000;

/// A value for each open name.
pub(super) type Point<'a> = Vec<(&'a str, Number)>;

pub(super) struct Grid<'a, T> {
    pub results: Vec<(Point<'a>, T)>,
    /// Whether some point had no result.
    has_gaps: bool,
}

impl Scope {
    pub(super) fn open_domain(&self, names: &[OpenName]) -> Result<Domain> {
        if let Some(extra) = names.get(MOST_NAMES) {
            let message = format!("at most {MOST_NAMES} names can be left open");
            return Err(Fault::limit(message)).at(extra.name.span);
        }
        let mut starts = Vec::new();
        for name in names {
            starts.push((name.name.text.clone(), self.start_of(name)?.unwrap_or(0)));
        }
        Ok(Domain::new(starts))
    }

    /// The results at the first points of a domain, smallest first, and then at its doubtful ones, as
    /// far as they come quickly. If no point has a result, the error is that of the last.
    pub(super) fn on_grid<'d, T>(
        &self,
        domain: &'d Domain,
        span: Span,
        evaluate: impl Fn(&Scope) -> Result<T>,
    ) -> Result<Grid<'d, T>> {
        let side = VALUES_CHECKED / domain.names().len();
        let ranges = domain
            .least_values()
            .iter()
            .map(|least| *least..=least + side as i64);
        let points = ranges
            .multi_cartesian_product()
            .sorted_by_key(|values| values.iter().sum::<i64>());
        let mut results = Vec::new();
        let mut last_error = None;
        let work = || {
            for values in points.chain(doubtful_points(domain)) {
                let names = domain.names().iter().map(|name| &**name);
                let point: Point = names.zip(values.into_iter().map(Number::from)).collect();
                match evaluate(&self.at_point(&point)).map_err(|stop| stop.into_problem(span)) {
                    _ if budget::poll().is_err() => break,
                    Ok(result) => results.push((point, result)),
                    Err(error) if error.cause == Cause::Internal => return refuse(error),
                    Err(error) => last_error = Some(error),
                }
            }
            Ok(())
        };
        budget::within_steps(STEPS_TO_CHECK, work).at(span)??;
        self.context.take_warnings();
        match last_error {
            Some(error) if results.is_empty() => refuse(error),
            _ => Ok(Grid {
                results,
                has_gaps: last_error.is_some(),
            }),
        }
    }

    pub(super) fn at_point(&self, point: &Point) -> Scope {
        let mut scope = self.clone();
        for (name, value) in point {
            scope.bind((*name).into(), Value::Number(value.clone()).into(), false);
        }
        scope
    }

    pub(super) fn formula_in_several(
        &self,
        query: &Expr,
        names: &[OpenName],
        is_explained: bool,
    ) -> Result<Report> {
        let span = query.span;
        let whole = self.open_domain(names)?;
        let read = within(STEPS_FOR_A_PROOF, span, || {
            self.read_open(query, whole.clone())
        })?;
        let Some((known, mut domain)) = read else {
            self.on_grid(&whole, span, |scope| scope.term_of_sequence(query))?;
            return refuse(no_argument(span));
        };
        let formula = within(STEPS_FOR_A_PROOF, span, || {
            Known::formula(known, &mut domain)
        })?;
        let simplified = within(STEPS_FOR_A_PROOF, span, || {
            formula.as_ref()?.simplified().ok()
        })?;
        let grid = self.on_grid(&domain, span, |scope| scope.term_of_sequence(query))?;
        let terms = &grid.results;
        let agrees = |formula: &Expression| {
            let gives =
                |(point, term): &(Point, Number)| formula.evaluate(point).as_ref() == Ok(term);
            !terms.is_empty() && terms.iter().all(gives)
        };
        let Some(formula) = simplified.into_iter().chain(formula).find(agrees) else {
            return refuse(no_argument(span));
        };
        let bounds = domain.names().iter().zip(domain.least_values());
        let mut bounds = bounds
            .map(|(name, least)| format!("{name} >= {least}"))
            .join(", ");
        if grid.has_gaps {
            bounds += ", wherever the query has a value";
        }
        let finding = Finding {
            form: Form::Formula,
            text: formula.to_string(),
            is_proved: true,
            from: domain.from(),
            comment: format!("proved for {bounds}"),
        };
        if is_explained {
            let (method, steps) = argument(&domain.reasons);
            let query = self.text_on_one_line(span);
            return Ok(Report::Explanation(Box::new(worked(
                &finding, method, steps, &query,
            ))));
        }
        Ok(Report::Sequence(Box::new(Findings {
            names: domain.names().iter().map(ToString::to_string).collect(),
            terms: None,
            found: vec![finding],
            notes: Vec::new(),
        })))
    }
}

/// The points at which one name has a doubtful value, and the others their least.
fn doubtful_points(domain: &Domain) -> Vec<Vec<i64>> {
    let mut points = Vec::new();
    for place in 0..domain.names().len() {
        for value in domain.doubtful_values(place) {
            let mut point = domain.least_values().to_vec();
            point[place] = value;
            points.push(point);
        }
    }
    points
}

fn no_argument(span: Span) -> Problem {
    let fault = Fault::undefined("no argument was found that gives a formula in all these names");
    let help = "give all but one of them values with `let`, so that a formula can be guessed";
    Problem::at(span, &fault.with_help(help))
}
