//! Results as a document: for slides, problem sheets and handouts.
//!
//! A run is first gathered into exhibits, one for each statement. Each format then writes those out.

mod gather;
pub(crate) mod html;
mod latex;
mod markdown;
mod svg;

pub(crate) use gather::Gatherer;

use super::Format;
use crate::diagnostic::Span;
use crate::eval::explain::{Explanation, Table};
use crate::eval::picture::Picture;

/// A statement, and what it gave.
pub(crate) struct Exhibit {
    pub span: Span,
    pub query: String,
    pub parts: Vec<Part>,
}

pub(crate) enum Part {
    Value(String),
    /// How the question was read, or what is left out.
    Remark(String),
    Members(Vec<String>),
    Table(Table),
    Picture(Box<Picture>),
    Explanation(Box<Explanation>),
}

/// How a format writes a whole document, if it is one that does.
pub(crate) fn writer(format: Option<Format>) -> Option<fn(&[Exhibit]) -> String> {
    match format? {
        Format::Plain | Format::Json => None,
        Format::Markdown => Some(markdown::document),
        Format::Latex => Some(latex::document),
        Format::Svg => Some(svg::document),
    }
}

/// For each column, whether it holds only numbers, which are set to the right.
fn numeric_columns(table: &Table) -> Vec<bool> {
    let is_numeric = |column: usize| {
        table
            .rows
            .iter()
            .filter_map(|row| row.get(column))
            .all(|cell| is_number(cell))
    };
    (0..table.headings.len()).map(is_numeric).collect()
}

/// A sentence, with what it quotes between backticks set as code.
fn prose(sentence: &str, words: fn(&str) -> String, code: fn(&str) -> String) -> String {
    if !sentence.matches('`').count().is_multiple_of(2) {
        return words(sentence);
    }
    sentence
        .split('`')
        .zip([words, code].iter().cycle())
        .map(|(run, set)| set(run))
        .collect()
}

fn is_number(text: &str) -> bool {
    let mut parts = text.strip_prefix('-').unwrap_or(text).splitn(2, '/');
    parts.all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
