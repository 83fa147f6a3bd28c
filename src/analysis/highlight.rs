//! What each token is, for colouring, and which brackets belong together.

use super::meaning::{Meaning, Role};
use super::script::Script;
use super::touches;
use crate::builtins::Category;
use crate::diagnostic::Span;
use crate::syntax::{self, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Keyword,
    Builtin(Category),
    Defined(Role),
    Number,
    Text,
    Comment,
    /// A sign, or a word that the text does not define.
    Other,
}

impl Script {
    /// Every token, in order.
    pub fn highlight(&self) -> Vec<(Span, Class)> {
        let classified = syntax::tokens(self.text()).into_iter().map(|token| {
            let class = match token.kind {
                TokenKind::Word => self.class_of_word(token.span),
                TokenKind::Number => Class::Number,
                TokenKind::Text | TokenKind::UnclosedText => Class::Text,
                TokenKind::Comment => Class::Comment,
                TokenKind::LineEnd | TokenKind::Sign(_) | TokenKind::Unknown => Class::Other,
            };
            (token.span, class)
        });
        classified.collect()
    }

    fn class_of_word(&self, word: Span) -> Class {
        match self.meanings().at(word.start) {
            Some((_, Meaning::Defined(definition))) => {
                Class::Defined(self.meanings().definitions[definition].role)
            }
            Some((_, Meaning::Builtin(row))) if !self.names.is_bound(self.quote(word)) => match row
                .category
            {
                Category::Statement | Category::Verb | Category::Clause | Category::Operator => {
                    Class::Keyword
                }
                category => Class::Builtin(category),
            },
            _ => Class::Other,
        }
    }
}

/// The bracket that touches the cursor, and its partner.
pub(crate) fn matching_brackets(source: &str, cursor: usize) -> Option<[Span; 2]> {
    let mut open = Vec::new();
    syntax::tokens(source).into_iter().find_map(|token| {
        let TokenKind::Sign(sign) = token.kind else {
            return None;
        };
        if matches!(sign, "(" | "[" | "{") {
            open.push((sign, token.span));
        }
        let (_, opening) = open.pop_if(|(opener, _)| {
            matches!((*opener, sign), ("(", ")") | ("[", "]") | ("{", "}"))
        })?;
        Some([opening, token.span]).filter(|pair| pair.iter().any(|span| touches(*span, cursor)))
    })
}
