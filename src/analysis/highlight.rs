//! What each token is, for colouring, and which brackets belong together.

use super::excerpt::touches;
use super::meaning::{Meaning, Role};
use super::script::Script;
use crate::builtins::Category;
use crate::diagnostic::Span;
use crate::syntax::{self, Token, TokenKind};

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
        let tokens = syntax::tokens(self.text()).into_iter();
        tokens
            .map(|token| (token.span, self.class_of(token)))
            .collect()
    }

    fn class_of(&self, token: Token) -> Class {
        match token.kind {
            TokenKind::Word => self.class_of_word(token.span),
            TokenKind::Number => Class::Number,
            TokenKind::Text | TokenKind::UnclosedText => Class::Text,
            TokenKind::Comment => Class::Comment,
            TokenKind::LineEnd | TokenKind::Sign(_) | TokenKind::Unknown => Class::Other,
        }
    }

    /// A name from earlier input hides the built-in of its spelling.
    fn class_of_word(&self, word: Span) -> Class {
        match self.meanings().at(word.start) {
            Some((_, Meaning::Defined(definition))) => {
                Class::Defined(self.meanings().definitions[definition].role)
            }
            Some((_, Meaning::Builtin(row))) if !self.names.is_bound(self.quote(word)) => {
                class_of_builtin(row.category)
            }
            _ if self.ends_a_size(word) => Class::Number,
            _ => Class::Other,
        }
    }

    /// Whether this is the `x8` of `8x8`, or the `d6` of `3d6`.
    fn ends_a_size(&self, word: Span) -> bool {
        let is_digit = |character: char| character.is_ascii_digit();
        let digits = self.quote(word).strip_prefix(['x', 'd']);
        digits.is_some_and(|digits| !digits.is_empty() && digits.chars().all(is_digit))
            && self.quote(Span::new(0, word.start)).ends_with(is_digit)
    }
}

fn class_of_builtin(category: Category) -> Class {
    match category {
        Category::Statement | Category::Verb | Category::Clause | Category::Operator => {
            Class::Keyword
        }
        _ => Class::Builtin(category),
    }
}

/// The bracket that touches the cursor, and its partner.
pub(crate) fn matching_brackets(source: &str, cursor: usize) -> Option<[Span; 2]> {
    let mut open = Vec::new();
    for token in syntax::tokens(source) {
        if token.kind.is_opening_bracket() {
            open.push(token);
        } else if let Some(opener) = open.pop_if(|opener| token.kind.closes(opener.kind))
            && (touches(opener.span, cursor) || touches(token.span, cursor))
        {
            return Some([opener.span, token.span]);
        }
    }
    None
}
