//! Small helpers for pieces of a script's text.

use crate::diagnostic::Span;

/// Whether the offset is in the span, or at one of its ends.
pub(crate) fn touches(span: Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}

/// One line of at most about `length` characters.
pub(crate) fn shortened(text: &str, length: usize) -> String {
    let one_line = |text: &str| itertools::join(text.split_whitespace(), " ");
    match text.char_indices().nth(length) {
        Some((end, _)) => one_line(&text[..end]) + "…",
        None => one_line(text),
    }
}
