//! The parser's record of where names are defined and used, and of the scopes around them.

use std::ops::Range;

use crate::builtins::Builtin;
use crate::diagnostic::Span;

/// The events of each statement that has no error, in the order of the text.
#[derive(Debug, Default)]
pub(crate) struct NameLog {
    /// A definition comes before the uses that see it, even where it is written after them.
    pub(in crate::syntax) events: Vec<Event>,
    statements: Vec<LoggedStatement>,
}

#[derive(Debug)]
struct LoggedStatement {
    span: Span,
    events: Range<usize>,
}

impl NameLog {
    /// Makes the events since the last statement those of the one at `span`.
    pub(in crate::syntax) fn keep_statement(&mut self, span: Span) {
        let events = self.number_kept()..self.events.len();
        self.statements.push(LoggedStatement { span, events });
    }

    /// Drops the events since the last statement.
    pub(in crate::syntax) fn discard_statement(&mut self) {
        self.events.truncate(self.number_kept());
    }

    /// The place of each statement, with its events.
    pub(super) fn statements(&self) -> impl Iterator<Item = (Span, &[Event])> {
        let statements = self.statements.iter();
        statements.map(|statement| (statement.span, &self.events[statement.events.clone()]))
    }

    fn number_kept(&self) -> usize {
        self.statements.last().map_or(0, |last| last.events.end)
    }
}

/// A name is logged as the place where it is written.
#[derive(Clone, Copy, Debug)]
pub(in crate::syntax) enum Event {
    /// A scope starts. It lasts until the matching `Leave`.
    Enter(Scope),
    Leave,
    /// A name is bound: by `let` for the rest of the script, and otherwise within the scope.
    Define(Span, Role),
    /// The function that has just been defined is a case, such as `a(0)`.
    Case,
    /// The items that this part of the text has just spelt out may be named within the scope.
    ExposeItems(Span),
    /// A bare name.
    Use(Span),
    /// A name that is a whole element in braces. It is a new item if it means nothing yet.
    Element(Span),
    Call {
        span: Span,
        arguments: usize,
    },
    /// The word that starts a family, a verb or a binder.
    Keyword(Span, &'static Builtin),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::syntax) enum Scope {
    /// It only limits the names that are defined in it.
    Block,
    /// The test of a filter, where braces make no new items.
    Test,
    /// A test or measure of a member. It sees the items and entries of the family at this span.
    Member(Span),
    /// The left side of `solutions`, where a name that means nothing yet is an unknown.
    Equation,
}

/// What sort of thing a name is defined as.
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
