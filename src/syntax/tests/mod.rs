//! Tests of the syntax layer. Most are tables of a text and what it should give.

mod completion;
mod errors;
mod grammar;
mod lexing;
mod limits;
mod outline;
#[path = "../../../tests/support/grammar.rs"]
pub(crate) mod support;
mod trees;

use super::parser::Parsed;
use crate::diagnostic::Problem;

/// Parses as if earlier input had bound only `earlier`.
fn parse(source: &str) -> Parsed {
    super::parse(source, &|name| name == "earlier")
}

fn errors(source: &str) -> Vec<Problem> {
    parse(source)
        .problems
        .into_iter()
        .filter(|problem| !problem.is_warning)
        .collect()
}

/// Runs every row, and then fails with all those that gave something else.
fn check(rows: &[(&str, &str)], run: impl Fn(&str) -> String) {
    let outcomes = rows
        .iter()
        .map(|(source, wanted)| (source, wanted, run(source)));
    let wrong = outcomes.filter(|(_, wanted, found)| *wanted != found);
    let report: Vec<_> = wrong
        .map(|(source, wanted, found)| format!("{source}\n  want {wanted}\n  have {found}"))
        .collect();
    assert!(report.is_empty(), "\n{}", report.join("\n"));
}
