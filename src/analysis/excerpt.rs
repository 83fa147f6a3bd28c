//! Small helpers for pieces of a script's text.

use crate::diagnostic::Span;

const LONGEST_TITLE: usize = 80;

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

/// Says what a fix does that puts `new` in place of `old`.
pub(crate) fn fix_title(old: &str, new: &str) -> String {
    let short = shortened(new, LONGEST_TITLE);
    let is_blank = short.is_empty();
    match old {
        "" if is_blank => format!("Insert `{new}`"),
        "" => format!("Insert `{short}`"),
        _ if is_blank => format!("Remove `{}`", shortened(old, LONGEST_TITLE)),
        _ => format!("Change to `{short}`"),
    }
}
