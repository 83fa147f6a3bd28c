//! What each token is, for colouring, and which brackets belong together.

use super::text_of;
use crate::builtins::{self, Category};
use crate::diagnostic::Span;
use crate::eval::Names;
use crate::syntax::{self, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Keyword,
    Builtin,
    Number,
    Text,
    Comment,
    /// A sign, or one of the user's own words.
    Other,
}

/// Every token, in order.
pub(crate) fn highlight(source: &str, names: &Names) -> Vec<(Span, Class)> {
    let classified = syntax::tokens(source).into_iter().map(|token| {
        let class = match token.kind {
            TokenKind::Word => class_of_word(text_of(&token, source), names),
            TokenKind::Number => Class::Number,
            TokenKind::Text | TokenKind::UnclosedText => Class::Text,
            TokenKind::Comment => Class::Comment,
            TokenKind::LineEnd | TokenKind::Sign(_) | TokenKind::Unknown => Class::Other,
        };
        (token.span, class)
    });
    classified.collect()
}

fn class_of_word(word: &str, names: &Names) -> Class {
    match builtins::find(word).filter(|_| !names.is_bound(word)).map(|row| row.category) {
        Some(Category::Statement | Category::Verb | Category::Clause | Category::Operator) => Class::Keyword,
        Some(_) => Class::Builtin,
        None => Class::Other,
    }
}

/// The bracket that touches the cursor, and its partner.
pub(crate) fn matching_brackets(source: &str, cursor: usize) -> Option<[Span; 2]> {
    let mut open = Vec::new();
    syntax::tokens(source).into_iter().find_map(|token| {
        let TokenKind::Sign(sign) = token.kind else { return None };
        if matches!(sign, "(" | "[" | "{") {
            open.push((sign, token.span));
        }
        let (_, opening) =
            open.pop_if(|(opener, _)| matches!((*opener, sign), ("(", ")") | ("[", "]") | ("{", "}")))?;
        Some([opening, token.span]).filter(|pair| pair.iter().any(|span| (span.start..=span.end).contains(&cursor)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_classed_by_meaning() {
        let classes = highlight("list perm \"é\" + x 2 # c", &Names::default()).into_iter().map(|(_, class)| class);
        let expected = [Class::Keyword, Class::Builtin, Class::Text, Class::Other, Class::Other, Class::Number];
        assert_eq!(classes.collect::<Vec<_>>(), [&expected[..], &[Class::Comment]].concat());
    }

    #[test]
    fn brackets_in_strings_have_no_partner() {
        let starts = |cursor| matching_brackets("f(\")\", [1] )", cursor).map(|pair| pair.map(|span| span.start));
        assert_eq!([12, 7, 4].map(starts), [Some([1, 11]), Some([7, 9]), None]);
    }
}
