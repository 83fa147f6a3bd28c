//! Semantic tokens: the colours of a document, by what each word means there.

use lsp_types::{Position, SemanticToken, SemanticTokens};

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

pub(super) fn of(document: &Document) -> SemanticTokens {
    let mut previous = Position::default();
    let data = document
        .script()
        .highlight()
        .into_iter()
        .filter_map(|(span, class)| {
            let name = type_of(class)?;
            let range = document.text.range(span);
            let before = std::mem::replace(&mut previous, range.start);
            Some(SemanticToken {
                delta_line: range.start.line - before.line,
                delta_start: range.start.character
                    - if range.start.line == before.line {
                        before.character
                    } else {
                        0
                    },
                length: range.end.character - range.start.character,
                token_type: TYPES.iter().position(|known| *known == name)? as u32,
                token_modifiers_bitset: matches!(class, Class::Builtin(_)).into(),
            })
        });
    SemanticTokens {
        result_id: None,
        data: data.collect(),
    }
}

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
