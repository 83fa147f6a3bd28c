//! What there is to say about the text under the pointer.

use super::meaning::{Definition, Meaning};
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
    pub fn hover(&self, offset: usize) -> Option<Hover<'_>> {
        let here = self.statement_at(offset);
        let (span, subject, statement) = match self.meanings().at(offset) {
            Some((word, Meaning::Builtin(row))) => {
                let asks = matches!(row.category, Category::Family | Category::Verb);
                (word, Subject::Builtin(row), here.filter(|_| asks))
            }
            Some((word, Meaning::Defined(definition))) => {
                let definition = &self.meanings().definitions[definition];
                let is_a_value = definition.role == super::Role::Value;
                (
                    word,
                    Subject::Defined(definition),
                    self.statement_at(definition.name.span.start)
                        .filter(|_| is_a_value),
                )
            }
            _ => (here?, Subject::Query, here),
        };
        Some(Hover {
            span,
            subject,
            statement,
        })
    }
}
