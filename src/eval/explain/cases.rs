//! The rows of a table of values, each worked as a count of its own.

use super::worked::{MOST_ROWS, unshown_formula};
use crate::counting::explanation::formula::number;
use crate::counting::explanation::{self, DIRECT, Derivation, Wording};
use crate::counting::measure::{Term, Test};
use crate::counting::number::Number;
use crate::counting::query::Query;
use crate::counting::value::Value;

/// The row that is worked as an example is the middle one, but no later than this. The first is
/// often too easy to teach anything.
const LATEST_EXAMPLE: usize = 3;

/// A family, split into cases by the value of a key.
pub(super) struct Cases {
    pub query: Query,
    pub wording: Wording,
    pub key: Term,
    /// What each count is divided by in the table: the number of outcomes, or 1.
    pub total: Number,
}

/// The members for which the key has one value.
pub(super) struct Case {
    value: Value,
    count: Number,
    /// The reasons for the count, if any were found.
    derivation: Option<Derivation>,
}

impl Cases {
    /// The cases for as many rows of the table as are shown.
    pub fn first_cases(&self, rows: &[Vec<Value>]) -> Vec<Case> {
        let case = |row: &Vec<Value>| match &row[..] {
            [value, Value::Number(share)] => Some(self.case(value, share * &self.total)),
            _ => None,
        };
        rows.iter().take(MOST_ROWS).filter_map(case).collect()
    }

    fn case(&self, value: &Value, count: Number) -> Case {
        let test = Term::of(Test::Equal, [self.key.clone(), Term::Const(value.clone())]);
        let query = Query {
            question: self.query.question.and(&test),
            ..self.query.clone()
        };
        // The search fails when the steps run out, and the row then has its count alone.
        let derivation = explanation::derive(&query, &self.wording, &count);
        Case {
            value: value.clone(),
            count,
            derivation: derivation.ok().flatten(),
        }
    }

    /// A row of the explanation's table: the value, and the working of its count or probability.
    pub fn cells(&self, case: &Case) -> Vec<String> {
        let ways = match &case.derivation {
            Some(derivation) => derivation.formula.clone(),
            None => number(case.count.clone()),
        };
        let share = ways / number(self.total.clone());
        vec![case.value.brief(), share.working()]
    }
}

/// The start of the derivation of a table of so many rows: one case in full, if it has reasons.
pub(super) fn by_example(cases: Vec<Case>, rows: usize, key: &str) -> Derivation {
    let place = rows.div_ceil(2).min(LATEST_EXAMPLE);
    let Some(Case {
        value,
        derivation: Some(derivation),
        ..
    }) = cases.into_iter().take(place).next_back()
    else {
        return Derivation::new(DIRECT, [], unshown_formula());
    };
    let value = value.brief();
    let words = format!("For example, count those where {key} is {value}");
    Derivation::of_parts("cases", vec![(words, derivation)], unshown_formula())
}
