//! Explains `median`, by the running total of a table of the values.

use super::worked::{MOST_ROWS, Worked, bare_formula};
use crate::counting::explanation::formula::number;
use crate::counting::explanation::{Derivation, Step};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::scope::Scope;
use crate::eval::statistics::Middle;
use crate::eval::stop::{At, Result};
use crate::syntax::tree::Expr;

const METHOD: &str = "running totals";

impl Scope {
    pub(super) fn worked_median(
        &self,
        measure: &Expr,
        family: &Expr,
        span: Span,
    ) -> Result<Worked> {
        let subject = self.subject(family)?;
        let middle = self.middle(&subject, measure, span)?;
        let value = middle.median().at(span)?;
        let name = self.heading(&subject, measure);
        let reading = self
            .reading_of_measure("median", measure, &subject)
            .at(span)?;
        let table = table_around(&middle, &name);
        let (lower, upper) = middle.values().at(span)?;
        let start = Derivation::new(METHOD, [table], bare_formula(&value));
        let derivation = match (lower, upper) {
            (Value::Number(lower), Value::Number(upper)) if lower != upper => start.followed_by(
                format!("Exactly half have {lower} or less, so go midway to the next value"),
                |_| (number(lower.clone()) + number(upper.clone())) / 2,
            ),
            (Value::Number(_), _) if lower == upper => {
                start.followed_by("The running total first passes half at", |median| median)
            }
            _ => {
                let words = format!("The middle of the running total is at {}", value.brief());
                Derivation::new(
                    METHOD,
                    [start.steps, vec![Step::says(words)]].concat(),
                    start.formula,
                )
            }
        };
        Ok(Worked::new(value, reading, derivation))
    }
}

/// The rows of the running total that are nearest to the middle.
fn table_around(middle: &Middle, name: &str) -> Step {
    let total = Value::number(middle.total.clone()).brief();
    let mut words = format!(
        "Go through the values in order, and count how many of the {total} \
         equally likely outcomes give that value or less"
    );
    if middle.running.len() > MOST_ROWS {
        words += ". Near the middle";
    }
    let first = middle.lower.saturating_sub(MOST_ROWS / 2);
    let first = first.min(middle.running.len().saturating_sub(MOST_ROWS));
    let rows = middle.running.iter().skip(first).take(MOST_ROWS);
    let cells =
        rows.map(|(value, so_far)| vec![value.brief(), Value::number(so_far.clone()).brief()]);
    Step::says(words).with_table([name, "outcomes so far"], cells)
}
