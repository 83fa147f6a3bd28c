//! What each word of a script means: which of the user's definitions, or which built-in.

use crate::builtins::Builtin;
use crate::diagnostic::Span;
pub(crate) use crate::syntax::names::{Definition, Role};

pub(super) struct Meanings {
    pub definitions: Vec<Definition>,
    /// Every word, in the order of the text. A definition's own name is among them.
    pub words: Vec<(Span, Meaning)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A position among the definitions.
    Defined(usize),
    Builtin(&'static Builtin),
    /// A square, an item that is not spelt out, a name from earlier input, or a slip.
    Other,
}

impl Meanings {
    /// The word that touches the offset. Of two, the later.
    pub fn at(&self, offset: usize) -> Option<(Span, Meaning)> {
        let started = self.words.partition_point(|(span, _)| span.start <= offset);
        let &(span, meaning) = self.words[..started].last()?;
        if span.end < offset {
            return None;
        }
        Some((span, meaning))
    }

    /// The words that start in a stretch of the text.
    pub fn within(&self, stretch: Span) -> &[(Span, Meaning)] {
        let position = |offset| self.words.partition_point(|(span, _)| span.start < offset);
        &self.words[position(stretch.start)..position(stretch.end)]
    }
}
