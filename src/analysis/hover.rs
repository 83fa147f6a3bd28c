//! What there is to say about the text under the pointer.

use super::meaning::{Definition, Meaning, Role};
use super::script::Script;
use crate::builtins::{Builtin, Category};
use crate::diagnostic::Span;

pub(crate) enum Subject<'a> {
    Builtin(&'static Builtin),
    Defined(&'a Definition),
    /// Any other part of a sound statement.
    Query,
}

pub(crate) struct Hover<'a> {
    pub span: Span,
    pub subject: Subject<'a>,
    /// The statement whose reading and value belong in the hover.
    pub statement: Option<Span>,
}

impl Script {
    /// There is nothing to say of a plain word or sign in a statement that has a syntax error.
    pub fn hover(&self, offset: usize) -> Option<Hover<'_>> {
        let statement = self.statement_at(offset);
        match self.meanings().at(offset) {
            Some((word, Meaning::Builtin(row))) => {
                let starts_query = matches!(row.category, Category::Family | Category::Verb);
                Some(Hover {
                    span: word,
                    subject: Subject::Builtin(row),
                    statement: statement.filter(|_| starts_query),
                })
            }
            Some((word, Meaning::Defined(definition))) => {
                let definition = &self.meanings().definitions[definition];
                let defining = self.statement_at(definition.name.span.start);
                Some(Hover {
                    span: word,
                    subject: Subject::Defined(definition),
                    statement: defining.filter(|_| definition.role == Role::Value),
                })
            }
            _ => Some(Hover {
                span: statement?,
                subject: Subject::Query,
                statement,
            }),
        }
    }
}
