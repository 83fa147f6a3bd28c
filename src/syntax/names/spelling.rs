//! Names as they are spelt in the source.

use std::borrow::Cow;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Span;
use crate::syntax::lexer::{TokenKind, tokens_in};
use crate::syntax::tree::Name;

/// The text in Unicode's NFC, in which the ways to write an accented letter are one.
pub(crate) fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.nfc().collect())
    }
}

/// The name that this part of the source spells.
pub(crate) fn name_at(source: &str, span: Span) -> Name {
    Name {
        text: normalized(span.text_in(source)).into(),
        span,
    }
}

/// Each word that follows a `let`: the names that a stretch with syntax errors was meant to bind.
pub(crate) fn names_after_let(source: &str, stretch: Span) -> Vec<Name> {
    tokens_in(source, stretch)
        .into_iter()
        .tuple_windows()
        .filter(|(first, second)| first.is("let", source) && second.kind == TokenKind::Word)
        .map(|(_, name)| name_at(source, name.span))
        .collect()
}
