//! Of the keywords that the parser would accept at the cursor, those worth offering, the likeliest first.

use itertools::Itertools;

use super::completion::{Candidate, Origin};
use crate::builtins::Category::{
    self, Clause, Family, Operator, Piece, Placed, Statement, Symmetry, Verb,
};
use crate::builtins::{self, Builtin};
use crate::syntax::Expected;

/// The uses of a word, in order of likelihood at each sort of place.
const AT_AN_OPERAND: &[Category] = &[
    Family, Verb, Statement, Clause, Piece, Placed, Symmetry, Operator,
];
const AFTER_AN_OPERAND: &[Category] = &[Clause, Piece, Placed, Symmetry, Verb, Statement, Operator];

/// The verbs that print something other than a value.
const WHOLE_STATEMENTS: &[&str] = &["list", "explain", "show", "trace", "check"];

/// `family` is the one being written, if any.
pub(super) fn offered(
    expected: &Expected,
    family: Option<&Builtin>,
    has_a_letter: bool,
) -> Vec<Candidate> {
    let may = |word| expected.words.contains(&word);
    let uses = if expected.operand {
        AT_AN_OPERAND
    } else {
        AFTER_AN_OPERAND
    };
    let row_of = |word| match word {
        "in" if may("within") => builtins::find_in(Clause, "moves"),
        _ => uses
            .iter()
            .find_map(|category| builtins::find_in(*category, word))
            .or_else(|| builtins::find(word)),
    };
    let keywords = expected
        .words
        .iter()
        .map(|word| (*word, row_of(word)))
        .collect_vec();
    let is_of = |row: Option<&Builtin>, categories: &[Category]| {
        row.is_some_and(|row| categories.contains(&row.category))
    };
    // What a family still needs matters more than the arithmetic that could go on in its last argument.
    let is_in_a_base = family.is_some() && expected.base.is_none() && !may("given");
    let is_worth_it = |&(word, row): &(&str, Option<&Builtin>)| match row {
        Some(row) if row.category == Symmetry => family.is_none_or(|family| row.fits(family.name)),
        _ if WHOLE_STATEMENTS.contains(&word) => family.is_none(),
        _ if has_a_letter || !is_in_a_base || expected.operand && may("perm") => true,
        _ if expected.operand => is_of(row, &[Clause, Piece, Placed]),
        _ => {
            !is_of(row, &[Operator])
                || matches!(word, "then" | "else")
                || word == "and" && may("where") && !may("up")
        }
    };
    let rank = |(_, row): &(_, Option<&Builtin>)| match expected.base {
        Some(_) if is_of(*row, &[Operator]) => 0,
        _ => {
            uses.iter()
                .position(|category| is_of(*row, &[*category]))
                .unwrap_or(uses.len())
                + 1
        }
    };
    let candidate = |(word, row): (_, Option<&'static Builtin>)| match row {
        Some(row) if row.name == word => Candidate::of(row),
        row => Candidate::new(word, row.map_or("", |row| row.help), Origin::Keyword),
    };
    keywords
        .into_iter()
        .filter(is_worth_it)
        .sorted_by_key(rank)
        .map(candidate)
        .collect()
}
