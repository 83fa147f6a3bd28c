//! What an audience is told. Values arrive as text, because spelling out a huge number is slow
//! work, which belongs to the worker.

use num_bigint::BigUint;

use super::state::Session;
use crate::counting::budget;
use crate::counting::number::Number;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::explain::Explanation;
use crate::eval::picture::Picture;
use crate::eval::report::Report;
use crate::eval::sequence::findings::Findings;

/// A [`Report`] with its values spelled out, or the end of a statement.
#[derive(Clone)]
pub(crate) enum Event {
    Value {
        value: Printed,
        reading: Option<String>,
    },
    /// A listing begins.
    Listing,
    /// The entries of the member whose text comes next, if the options ask for them.
    Entries(Value),
    /// UTF-8 lines that each end in a newline.
    Members(Vec<u8>),
    /// A table begins.
    Table {
        headings: Vec<String>,
    },
    Row(Vec<Printed>),
    Check {
        fast: Printed,
        listed: Printed,
    },
    Explanation(Box<Explanation>),
    Sequence(Box<Findings>),
    Picture(Box<Picture>),
    Warning(Problem),
    /// A report as it was made, for an audience that takes those in place of the events above.
    Raw(Report),
    /// The statement has succeeded.
    End,
    /// The statement was stopped because the audience was full. The script goes on.
    Cut(Box<Cut>),
}

/// A value as the command prints it to a pipe.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Printed {
    pub text: String,
    /// Whether the text is an integer or a fraction.
    pub is_number: bool,
    /// A decimal for an irrational number.
    pub approximation: Option<String>,
}

/// What it takes to go on with a listing or table that was cut short.
#[derive(Clone)]
pub(crate) struct Cut {
    pub statement: String,
    /// With the names as the statement found them.
    pub session: Session,
    /// How many lines there are in all, if that was quick to count.
    pub lines: Option<BigUint>,
}

impl From<Report> for Event {
    fn from(report: Report) -> Event {
        match report {
            Report::Value { value, reading } => Event::Value {
                value: value.into(),
                reading,
            },
            Report::Listing => Event::Listing,
            Report::Entries(entries) => Event::Entries(entries),
            Report::Members(lines) => Event::Members(lines),
            Report::Table { headings } => Event::Table { headings },
            Report::Row(cells) => Event::Row(cells.into_iter().map(Printed::from).collect()),
            Report::Check { fast, listed } => Event::Check {
                fast: fast.into(),
                listed: listed.into(),
            },
            Report::Explanation(explanation) => Event::Explanation(explanation),
            Report::Sequence(findings) => Event::Sequence(findings),
            Report::Picture(picture) => Event::Picture(picture),
            Report::Warning(warning) => Event::Warning(warning),
        }
    }
}

impl From<Value> for Printed {
    fn from(value: Value) -> Printed {
        if let Value::Number(Number::Big(_) | Number::Ratio(_)) = value {
            budget::working_on("writing out the digits", None);
        }
        Printed {
            is_number: matches!(value, Value::Number(_)),
            approximation: match &value {
                Value::Surd(surd) => surd.approximation(),
                _ => None,
            },
            text: value.to_string(),
        }
    }
}
