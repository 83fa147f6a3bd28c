//! Questions in a textbook's words with their queries, for someone who types English at the prompt.

mod recipes;
mod search;

use itertools::Itertools;

pub(crate) use recipes::{Recipe, recipes};
pub(crate) use search::nearest;

use crate::diagnostic::{Problem, Span};
use crate::session::Source;
use search::words_of;

/// The first two words of a question.
const OPENINGS: &[&str] = &[
    "how many",
    "how do",
    "how can",
    "in how",
    "what is",
    "what are",
    "what s",
    "find the",
    "number of",
];

/// How the error for a statement that starts with unknown words ends.
const PARSERS_VERDICT: &str = "a question in words";

/// If the line of an error is a question in English, says so instead and offers the nearest recipe.
pub(crate) fn advise(error: Problem, source: &Source) -> Problem {
    let line = source.place(error.span.start).bounds;
    let line = Span::new(line.start, line.end);
    let text = line.text_in(source.text());
    let is_a_question = opens_as_a_question(text);
    if !is_a_question && !error.message.ends_with(PARSERS_VERDICT) {
        return error;
    }
    let help = match nearest(text).next() {
        Some(recipe) => format!("the nearest entry of the cookbook is:\n{recipe}"),
        None if is_a_question => "in the REPL, `help cookbook` lists common questions".to_owned(),
        None => return error,
    };
    Problem::error(line, "this is a question in English, and not a query").with_help(help)
}

fn opens_as_a_question(line: &str) -> bool {
    let opening = words_of(line).take(2).join(" ");
    line.trim_start().starts_with(char::is_alphabetic) && OPENINGS.contains(&opening.as_str())
}
