//! Small helpers for pieces of a script's text.

use crate::diagnostic::Span;

/// The text of a span. One that lies outside the source has none.
pub(super) fn quote(source: &str, span: Span) -> &str {
    source.get(span.start..span.end).unwrap_or("")
}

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
