//! A part of the source that is kept for quoting.

use std::sync::Arc;

use crate::diagnostic::Span;

/// A function outlives the input that defined it, so it keeps a copy of its own text.
#[derive(Clone)]
pub(super) struct Excerpt {
    text: Arc<str>,
    /// The byte of the source at which the text starts.
    start: usize,
}

impl Excerpt {
    pub fn new(source: &str, span: Span) -> Excerpt {
        Excerpt {
            text: source.get(span.start..span.end).unwrap_or("").into(),
            start: span.start,
        }
    }

    pub fn whole(&self) -> &str {
        &self.text
    }

    /// The text at a span of the source, which is empty if the span lies elsewhere.
    pub fn quote(&self, span: Span) -> &str {
        let start = span.start.saturating_sub(self.start);
        let end = span.end.saturating_sub(self.start);
        self.text.get(start..end).unwrap_or("")
    }
}
