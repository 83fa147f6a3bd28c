//! `explain Q`: the worked solution of a query.
//!
//! The derivation of a count comes from `counting::explanation`. The files here put counts together
//! as the query does, with a verb or with arithmetic. The value is always the evaluator's own.

mod arithmetic;
mod cases;
mod chance;
mod coefficient;
mod counts;
mod graphs;
mod members;
mod middle;
mod moments;
mod reading;
mod tallies;
mod wording;
mod worked;

use super::method::method_named;
use super::object::Object;
use super::scope::Scope;
use super::statistics::Moment;
use super::stop::Result;
use super::written::{bare, verb_of};
use crate::counting::budget;
use crate::counting::explanation::{DIRECT, Derivation, Method, fit_to_screen};
pub(crate) use crate::counting::explanation::{Sketch, Step, Table, Token};
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::syntax::tree::{Expr, ExprKind, Name, Verb};
use worked::{ARITHMETIC, Worked, bare_formula};

/// A worked solution, as plain data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Explanation {
    /// The answer, as the query alone prints it.
    pub value: String,
    /// How the question was read.
    pub reading: String,
    /// The method's name, such as "stars and bars".
    pub method: String,
    pub steps: Vec<Step>,
    /// Text in the language that evaluates to the value by itself. It may start with
    /// `let f(n) = …;`.
    pub formula: Option<String>,
    /// The other methods that would do, as `using` spells them.
    pub other_methods: Vec<&'static str>,
}

impl Scope {
    /// The explanation, and the value that `ans` takes, which a table does not give.
    pub(super) fn explain(&self, query: &Expr) -> Result<(Explanation, Option<Value>)> {
        let (query, worked) = match verb_of(query) {
            Some(Verb::Using { query, method }) => (query, self.worked_using(query, method)?),
            _ => (query, self.worked(query)?),
        };
        let rivals = worked
            .derivation
            .rivals
            .iter()
            .copied()
            .filter_map(Method::named);
        let printed = worked.printed.clone();
        let printed = printed.unwrap_or_else(|| worked.value.to_string());
        let mut explanation = Explanation {
            method: worked.derivation.method(),
            formula: worked.formula(&printed),
            other_methods: rivals.map(|method| method.spelling).collect(),
            value: printed,
            reading: worked.reading,
            steps: worked.derivation.steps,
        };
        if explanation.steps.is_empty() {
            let words = "There is nothing to count here, so this was worked out as it is written";
            explanation.steps.push(Step::says(words));
        }
        fit_to_screen(&mut explanation.steps);
        match self.table_verb(query) {
            Some(_) => Ok((explanation, None)),
            None => Ok((explanation, Some(worked.value))),
        }
    }

    /// The same by a method that the user names. If that does not apply, a warning says so.
    fn worked_using(&self, query: &Expr, name: &Name) -> Result<Worked> {
        let method = method_named(name)?.name;
        let worked = self
            .with_mood(|mood| mood.method = Some(method))
            .worked(query)?;
        if worked.derivation.uses(method) {
            return Ok(worked);
        }
        let worked = self.worked(query)?;
        let message = format!("the rules find no argument by {method} here");
        let help = format!("it is explained by {} instead", worked.derivation.method());
        self.warn(Problem::warning(name.span, message).with_help(help));
        Ok(worked)
    }

    /// The value of any expression, with whatever reasons there are for it.
    fn worked(&self, expr: &Expr) -> Result<Worked> {
        let expr = bare(expr);
        if let Some(worked) = budget::deeper(|| self.worked_by_form(expr))? {
            return Ok(worked);
        }
        match self.object(expr)? {
            Object::Family(subject) => self.worked_count(&subject, expr.span),
            Object::Term(term) => Ok(self.as_written(expr, self.settle(term, expr.span)?)),
        }
    }

    /// None unless the expression is a verb, a size or arithmetic that has reasons of its own.
    fn worked_by_form(&self, expr: &Expr) -> Result<Option<Worked>> {
        if let ExprKind::Verb(verb) = &expr.kind {
            return self.nested().worked_verb(verb, expr);
        }
        if let Some(rounded) = self.rounded_by(expr)
            && let Some(worked) = self.worked_rounding(expr, rounded)?
        {
            return Ok(Some(worked));
        }
        match self.worked_size(expr)? {
            Some(worked) => Ok(Some(worked)),
            None => self.worked_arithmetic(expr),
        }
    }

    /// `decimal` of a table or a deviation, which is `rounded`. Other numbers are arithmetic.
    fn worked_rounding(&self, whole: &Expr, rounded: &Expr) -> Result<Option<Worked>> {
        let is_deviation = matches!(verb_of(rounded), Some(Verb::Stddev { .. }));
        if !is_deviation && self.table_verb(whole).is_none() {
            return Ok(None);
        }
        let mut worked = self.worked(rounded)?;
        worked.value = self.value(whole)?;
        let printed = worked.value.brief();
        worked
            .derivation
            .steps
            .push(Step::says(format!("Rounded, that is {printed}")));
        worked.printed = worked.printed.and(Some(printed));
        Ok(Some(worked))
    }

    /// None if there is nothing to say about this verb, which is the whole of `expr`.
    fn worked_verb(&self, verb: &Verb, expr: &Expr) -> Result<Option<Worked>> {
        let span = expr.span;
        let worked = match verb {
            Verb::Count(counted) => return self.worked_size_of(counted, expr),
            Verb::List(family) if self.is_family(family) => self.worked(family),
            Verb::Prob {
                family,
                event,
                given,
            } => self.worked_prob(family, event, given.as_ref(), span),
            Verb::Coefficient { monomial, series } => self.worked_coefficient(monomial, series),
            Verb::Nth { position, family } => self.worked_nth(position, family, span),
            Verb::Rank { member, family } => self.worked_rank(member, family, span),
            Verb::Sample(sample) if sample.draws.is_none() => self.worked_sample(sample, span),
            Verb::Mean { measure, family } => {
                self.worked_moment(Moment::Mean, measure, family, span)
            }
            Verb::Variance { measure, family } => {
                self.worked_moment(Moment::Variance, measure, family, span)
            }
            Verb::Stddev { measure, family } => self.worked_stddev(measure, family, span),
            Verb::Median { measure, family } => self.worked_median(measure, family, span),
            Verb::Values { measure, family } => self.worked_values(measure, family, span),
            Verb::Distinct { measure, family } => self.worked_distinct(measure, family, span),
            Verb::By { family, key } => self.worked_table(verb, key, &self.subject(family)?, span),
            Verb::ProbBy { family, key, given } => {
                self.worked_table(verb, key, &self.drawn(family, given.as_ref())?, span)
            }
            _ => return Ok(None),
        };
        worked.map(Some)
    }

    /// A value for which there are no reasons but the evaluator's.
    fn as_written(&self, expr: &Expr, value: Value) -> Worked {
        let formula = bare_formula(&value);
        let derivation = match expr.kind {
            ExprKind::Number(_) | ExprKind::Name(_) => Derivation::new(ARITHMETIC, [], formula),
            _ => {
                let words = "The rules give no short argument for this. \
                             It was worked out as it is written, value by value";
                Derivation::new(DIRECT, [Step::says(words)], formula)
            }
        };
        Worked::new(value, self.quoted(expr), derivation)
    }

    /// The user's words, on one line.
    fn spelling(&self, expr: &Expr) -> String {
        self.text_on_one_line(expr.span)
    }

    /// The same, in backquotes.
    fn quoted(&self, expr: &Expr) -> String {
        format!("`{}`", self.spelling(expr))
    }
}
