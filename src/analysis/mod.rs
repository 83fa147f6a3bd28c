//! What an editor wants to know about text that may be unfinished, as plain data with byte offsets. The REPL and the
//! language server are its two clients. Nothing here does I/O or names a type of the protocol.
//!
//! Only [`answers`] runs queries. Everything else is quick enough to do at each keystroke.

mod answers;
mod completion;
pub(crate) mod cookbook;
mod diagnostics;
mod highlight;
mod hover;
mod keywords;
mod meaning;
mod navigation;
mod resolver;
mod script;
mod signature;
#[cfg(test)]
mod tests;

pub(crate) use answers::{Answer, Outcome, answer_each, preview};
pub(crate) use completion::{Candidate, Completion, Origin, word_before};
pub(crate) use diagnostics::Cleared;
pub(crate) use highlight::{Class, matching_brackets};
pub(crate) use hover::Subject;
pub(crate) use meaning::Role;
pub(crate) use script::Script;

use crate::diagnostic::Span;

fn quote(source: &str, span: Span) -> &str {
    source.get(span.start..span.end).unwrap_or_default()
}

/// Whether the offset is in the span, or at one of its ends.
pub(crate) fn touches(span: Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}

/// One line of at most about `length` characters.
pub(crate) fn shortened(text: &str, length: usize) -> String {
    let start = text
        .char_indices()
        .nth(length)
        .map_or(text, |(end, _)| &text[..end]);
    itertools::join(start.split_whitespace(), " ")
        + if start.len() < text.len() { "…" } else { "" }
}
