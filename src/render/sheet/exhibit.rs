//! A statement and its results, as the data that every kind of document is written from.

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

/// One thing that a statement printed.
pub(crate) enum Part {
    Value(String),
    /// How the question was read, or what is left out.
    Remark(String),
    Members(Vec<String>),
    Table(Table),
    Picture(Box<Picture>),
    Explanation(Box<Explanation>),
}
