//! An answer in terms of n, as a typed value.

use std::fmt;

use crate::eval::sequence::findings::{Finding, Form};

/// From `formula`, `recurrence` or `series`. It prints as its text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Formula {
    /// Text in the language, with no family and no comment in it.
    pub text: String,
    /// What the text gives.
    pub form: FormulaKind,
    /// The names that were left open.
    pub names: Vec<String>,
    /// Otherwise it is a guess from the first terms.
    pub is_proved: bool,
    /// It holds from this value of the first name on.
    pub from: i64,
    /// As the command prints it, such as `proved for n >= 2`. Its wording may change.
    pub comment: String,
}

/// The ways to state a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FormulaKind {
    /// Its term, in the open names.
    Closed,
    /// Statements that define the function `a`.
    Recurrence,
    /// Its generating function, in `x`.
    Series,
    /// The same, with term n divided by n!.
    ExponentialSeries,
}

impl Formula {
    pub(super) fn new(finding: &Finding, names: &[String]) -> Formula {
        Formula {
            text: finding.text.clone(),
            form: match finding.form {
                Form::Formula => FormulaKind::Closed,
                Form::Recurrence => FormulaKind::Recurrence,
                Form::Series => FormulaKind::Series,
                Form::ExponentialSeries => FormulaKind::ExponentialSeries,
            },
            names: names.to_vec(),
            is_proved: finding.is_proved,
            from: finding.from,
            comment: finding.comment.clone(),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
