//! Asks the product, through the library's public session.

use std::time::Duration;

use super::answer::Answer;
use crate::testing::properties::setting;
use crate::{Limits, Session, Value};

/// Every query is small, so one that takes this long has gone wrong.
const PATIENCE: Duration = Duration::from_secs(60);

/// What the product said instead of an answer.
pub struct Refusal(pub String);

impl Refusal {
    /// Whether it is the product's fault, and not the query's.
    pub fn is_fault(&self) -> bool {
        FAULTS.iter().any(|fault| self.0.contains(fault))
    }
}

const FAULTS: &[&str] = &["internal error", "plain listing differ", "time limit"];

/// The result of the last statement.
pub fn run(script: &str) -> Result<Answer, Refusal> {
    if setting("WAYS_VERBOSE").is_some() {
        eprintln!("{}", script.replace('\n', "; "));
    }
    let mut session = Session::new();
    session.set_limits(Limits {
        time: Some(PATIENCE),
        ..Limits::default()
    });
    let outcome = session.evaluate(script);
    if let Some(error) = outcome
        .diagnostics
        .iter()
        .find(|problem| !problem.is_warning)
    {
        return Err(Refusal(error.message.clone()));
    }
    let result = outcome.outputs.last().map(answer);
    result.ok_or_else(|| Refusal("internal error: no result".to_owned()))
}

fn answer(value: &Value) -> Answer {
    let list = |values: &Vec<Value>| Answer::List(values.iter().map(answer).collect());
    match value {
        Value::Integer(integer) => Answer::Word(integer.to_string()),
        Value::Fraction(fraction) => Answer::Word(fraction.to_string()),
        Value::Bool(truth) => Answer::Word(truth.to_string()),
        Value::Text(text) => Answer::of_text(text),
        Value::List(entries) => list(entries),
        Value::Table(table) => Answer::List(table.rows.iter().map(list).collect()),
        other => Answer::Word(format!("{other:?}")),
    }
}
