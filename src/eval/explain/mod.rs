//! `explain Q`: the worked solution of a query.

mod arithmetic;
mod counts;
mod verbs;

use itertools::Itertools;

use super::expression::bare;
use super::scope::{At, Object, Result, Scope};
use crate::counting::budget;
use crate::counting::explanation::formula::number;
use crate::counting::explanation::{DIRECT, Derivation, fit_to_screen};
pub(crate) use crate::counting::explanation::{Step, Table};
use crate::counting::value::Value;
use crate::syntax::tree::{Expr, ExprKind, Verb};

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
    /// Text in the language that evaluates to the value by itself. It may start with `let f(n) = …;`.
    pub formula: Option<String>,
}

/// A value as the evaluator gives it, and the reasons for it.
struct Worked {
    value: Value,
    reading: String,
    derivation: Derivation,
    /// How it prints, if it is a member.
    printed: Option<String>,
}

impl Worked {
    fn new(value: Value, reading: String, derivation: Derivation) -> Worked {
        Worked {
            value,
            reading,
            derivation,
            printed: None,
        }
    }

    /// A count, whose derivation has been checked against the engine.
    fn counted(reading: String, derivation: Derivation) -> Worked {
        Worked::new(
            derivation
                .formula
                .value
                .clone()
                .map_or(Value::Missing, Value::Number),
            reading,
            derivation,
        )
    }

    /// The answer alone is no formula, unless it comes from reasons and not from counting.
    fn formula(&self, printed: &str) -> Option<String> {
        let Derivation { formula, steps, .. } = &self.derivation;
        let is_bare = formula.text == printed
            && (self.derivation.brute_force_parts() > 0 || steps.is_empty());
        (formula.value.as_ref() == Some(self.value.as_number().ok()?) && !is_bare)
            .then(|| formula.script())
    }
}

impl Scope {
    /// The explanation, and the value that `ans` takes.
    pub(super) fn explain(&self, query: &Expr) -> Result<(Explanation, Option<Value>)> {
        let worked = self.worked(query)?;
        let value = worked
            .printed
            .clone()
            .unwrap_or_else(|| worked.value.to_string());
        let (method, formula) = (worked.derivation.method(), worked.formula(&value));
        let mut steps = worked.derivation.steps;
        if steps.is_empty() {
            steps.push(Step::says(
                "There is nothing to count here, so this was worked out as it is written",
            ));
        }
        fit_to_screen(&mut steps);
        let is_table = matches!(&bare(query).kind, ExprKind::Verb(verb) if matches!(**verb, Verb::By { .. } | Verb::ProbBy { .. }));
        Ok((
            Explanation {
                value,
                reading: worked.reading,
                method,
                steps,
                formula,
            },
            (!is_table).then_some(worked.value),
        ))
    }

    fn worked(&self, expr: &Expr) -> Result<Worked> {
        let expr = bare(expr);
        let found = budget::deeper(|| match &expr.kind {
            ExprKind::Verb(verb) => self.nested().worked_verb(verb, expr),
            _ => self
                .worked_size(expr)?
                .map_or_else(|| self.worked_arithmetic(expr), |size| Ok(Some(size))),
        })?;
        match found {
            Some(worked) => Ok(worked),
            None => match self.object(expr)? {
                Object::Family(subject) => self.worked_count(&subject, expr.span),
                Object::Term(term) => Ok(self.as_written(expr, self.settle(term, expr.span)?)),
            },
        }
    }

    /// A value for which there are no reasons but the evaluator's.
    fn as_written(&self, expr: &Expr, value: Value) -> Worked {
        let formula = number(
            value
                .as_number()
                .at(expr.span)
                .ok()
                .cloned()
                .unwrap_or(0.into()),
        );
        let derivation = match expr.kind {
            ExprKind::Number(_) | ExprKind::Name(_) => {
                Derivation::new(arithmetic::ARITHMETIC, [], formula)
            }
            _ => {
                let words = "The rules give no short argument for this. It was worked out as it is written, value by value";
                Derivation::new(DIRECT, [Step::says(words)], formula)
            }
        };
        Worked::new(value, self.quoted(expr), derivation)
    }

    /// The user's words, on one line.
    fn spelling(&self, expr: &Expr) -> String {
        self.text(expr.span).split_whitespace().join(" ")
    }

    fn quoted(&self, expr: &Expr) -> String {
        format!("`{}`", self.spelling(expr))
    }
}
