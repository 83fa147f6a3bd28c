//! How a diagnostic guesses at what was meant, and offers it.

use itertools::Itertools;

use crate::counting::value::cut_short;
use crate::diagnostic::{Problem, Span, nearest};

/// How many characters of the user's text a message quotes.
const LONGEST_QUOTE: usize = 160;

/// An error whose fixes put each of the texts that may be `meant` in its place.
pub(super) fn mistake(
    span: Span,
    message: &str,
    meant: impl IntoIterator<Item = String>,
) -> Problem {
    offer(Problem::error(span, message), span, meant)
}

/// Offers each text in place of `span`, as a fix and in the help.
pub(super) fn offer(
    mut problem: Problem,
    span: Span,
    texts: impl IntoIterator<Item = String>,
) -> Problem {
    for text in texts {
        problem = problem.with_fix(span, text);
    }
    let fixes = problem.fixes.iter();
    let choices = fixes
        .map(|fix| format!("`{}`", shortened(&fix.text)))
        .join(" or ");
    problem.with_help(format!("did you mean {choices}?"))
}

/// The user's text, cut to fit in a message.
pub(super) fn shortened(text: &str) -> String {
    cut_short(text, LONGEST_QUOTE)
}

/// The keyword that a word is a slip for. Most keywords are short, so this is stricter than
/// [`nearest`]: the two must start alike, or be one edit apart.
pub(in crate::syntax::parser) fn slip_for(
    typed: &str,
    keywords: impl IntoIterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    let close = keywords
        .into_iter()
        .filter(|keyword| is_close(&typed, keyword));
    nearest(&typed, close)
}

fn is_close(typed: &str, keyword: &str) -> bool {
    if !keyword.starts_with(char::is_alphabetic) || typed.len() > 2 * keyword.len() {
        return false;
    }
    typed.get(..1) == keyword.get(..1) || strsim::damerau_levenshtein(typed, keyword) == 1
}
