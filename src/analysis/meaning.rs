//! What each word of a script means: which of the user's definitions, or which built-in.

use crate::builtins::Builtin;
use crate::diagnostic::Span;
use crate::syntax::tree::Name;

#[derive(Default)]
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

pub(crate) struct Definition {
    pub name: Name,
    pub role: Role,
    /// The whole statement that it is in.
    pub statement: Span,
    /// The items and entries that a condition on this collection or family may name.
    pub(super) brings: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Value,
    Function,
    Parameter,
    /// A name of `for` or a binder.
    Local,
    /// A name of `tuples`, or an unknown of `solutions`.
    Entry,
    Item,
}

impl Role {
    pub fn describe(self) -> &'static str {
        match self {
            Role::Value => "a name of your own",
            Role::Function => "a function of your own",
            Role::Parameter => "a parameter of this function",
            Role::Local => "a name that takes each value in turn",
            Role::Entry => "an entry of each member",
            Role::Item => "an item",
        }
    }
}

impl Meanings {
    /// The word that touches the offset. Of two, the later.
    pub fn at(&self, offset: usize) -> Option<(Span, Meaning)> {
        let started = &self.words[..self.words.partition_point(|(span, _)| span.start <= offset)];
        started
            .last()
            .filter(|(span, _)| offset <= span.end)
            .copied()
    }

    pub fn within(&self, stretch: Span) -> &[(Span, Meaning)] {
        let position = |offset| self.words.partition_point(|(span, _)| span.start < offset);
        &self.words[position(stretch.start)..position(stretch.end)]
    }
}
