//! A statement and its results, as the data that every kind of document is written from.

use itertools::Itertools;

use crate::diagnostic::Span;
use crate::eval::explain::{Explanation, Table};
use crate::eval::picture::Picture;

/// A statement, and what it gave.
pub(crate) struct Exhibit {
    pub span: Span,
    pub query: String,
    /// None for a statement that prints nothing.
    pub parts: Vec<Part>,
}

impl Exhibit {
    /// The result as it is printed, if it is one value.
    pub fn single_value(&self) -> Option<&str> {
        match self.parts.first()? {
            Part::Value(value) | Part::Formula(value) => Some(value),
            Part::Explanation(explanation) => Some(&explanation.value),
            _ => None,
        }
    }

    /// The result on one line, with `; ` between members or rows. A picture has none.
    pub fn on_one_line(&self) -> Option<String> {
        match self.parts.first()? {
            Part::Members(members) => Some(members.join("; ")),
            Part::Table(table) => Some(table.rows.iter().map(|row| row.join(" ")).join("; ")),
            _ => self.single_value().map(str::to_owned),
        }
    }
}

/// One thing that a statement printed.
pub(crate) enum Part {
    Value(String),
    /// Text in the language, which is typeset where it can be.
    Formula(String),
    /// How the question was read, or what is left out.
    Remark(String),
    Members(Vec<String>),
    Table(Table),
    Picture(Box<Picture>),
    Explanation(Box<Explanation>),
}
