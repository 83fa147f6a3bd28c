//! Semantic tokens: the colours of a document, by what each word means there.

use lsp_types::{Position, Range, SemanticToken, SemanticTokens};

use super::document::Document;
use crate::analysis::{Class, Role};
use crate::builtins::Category;

pub(super) const TYPES: &[&str] = &[
    "keyword",
    "type",
    "function",
    "property",
    "enumMember",
    "variable",
    "parameter",
    "number",
    "string",
    "comment",
];
pub(super) const MODIFIERS: &[&str] = &["defaultLibrary"];

/// Every coloured word. The protocol places each relative to the one before.
pub(super) fn of(document: &Document) -> SemanticTokens {
    let mut data = Vec::new();
    let mut previous = Position::default();
    for (span, class) in document.script().highlight() {
        let name = type_of(class);
        let Some(token_type) = TYPES.iter().position(|known| Some(*known) == name) else {
            continue;
        };
        let Range { start, end } = document.text.range(span);
        // A value in a sheet's prose may run over a line end, which a token may not.
        if end.line != start.line {
            continue;
        }
        if start.line != previous.line {
            previous.character = 0;
        }
        data.push(SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - previous.character,
            length: end.character - start.character,
            token_type: token_type as u32,
            token_modifiers_bitset: matches!(class, Class::Builtin(_)).into(),
        });
        previous = start;
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}

/// The one of [`TYPES`] that a word is coloured as, if any.
fn type_of(class: Class) -> Option<&'static str> {
    Some(match class {
        Class::Keyword | Class::Builtin(Category::Symmetry) => "keyword",
        Class::Builtin(Category::Family) => "type",
        Class::Builtin(Category::Function | Category::Binder) | Class::Defined(Role::Function) => {
            "function"
        }
        Class::Builtin(Category::Measure) => "property",
        Class::Builtin(_) | Class::Defined(Role::Item) => "enumMember",
        Class::Defined(Role::Parameter) => "parameter",
        Class::Defined(_) => "variable",
        Class::Number => "number",
        Class::Text => "string",
        Class::Comment => "comment",
        Class::Other => return None,
    })
}
