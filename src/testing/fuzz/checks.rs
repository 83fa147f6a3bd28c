//! What must hold of every message and every place, whatever the text.

use crate::diagnostic::{Problem, Span};

/// An error or a warning says something, is no fault of ours, and points into the text.
pub fn inspect(problem: &Problem, text: &str) {
    assert!(!problem.message.is_empty());
    assert!(
        !problem.message.starts_with("internal error"),
        "{problem:?}"
    );
    assert_within(problem.span, text);
    for fix in &problem.fixes {
        assert_within(fix.span, text);
    }
}

#[track_caller]
pub fn assert_within(span: Span, text: &str) {
    assert!(
        text.get(span.start..span.end).is_some(),
        "{span:?} is not a part of the text"
    );
}
