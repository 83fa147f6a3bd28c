//! The words that can stand at the cursor.

use itertools::Itertools;

use super::text_of;
use crate::builtins::{self, Builtin, Category};
use crate::eval::Names;
use crate::syntax::{self, Expected, Token, TokenKind};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Completion {
    /// A candidate replaces the text from here to the cursor.
    pub start: usize,
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub word: String,
    /// A few words on it.
    pub detail: String,
}

impl Candidate {
    pub fn new(word: &str, detail: &str) -> Candidate {
        Candidate { word: word.to_owned(), detail: detail.to_owned() }
    }
}

impl Completion {
    /// Keeps the first of each word that begins with what has been typed from `start`.
    pub fn of(start: usize, typed: &str, candidates: impl IntoIterator<Item = Candidate>) -> Completion {
        let typed = typed.to_lowercase();
        let fitting = candidates.into_iter().filter(|candidate| candidate.word.to_lowercase().starts_with(&typed));
        Completion { start, candidates: fitting.unique_by(|candidate| candidate.word.clone()).collect() }
    }
}

pub(crate) fn complete(source: &str, cursor: usize, names: &Names) -> Completion {
    let Some((start, typed)) = source.get(..cursor).and_then(word_before) else { return Completion::default() };
    let expected = syntax::expected_at(source, start, &|name| names.is_bound(name));
    let keywords =
        expected.words.iter().map(|word| Candidate::new(word, builtins::find(word).map_or("", |row| row.help)));
    let operands = expected.operand.then(|| operands(&source[..start], &expected, names));
    Completion::of(start, typed, keywords.chain(operands.into_iter().flatten()))
}

/// The word being typed at the end of a text, which may be empty, and its start. In a string or comment there is none.
pub(crate) fn word_before(text: &str) -> Option<(usize, &str)> {
    match syntax::tokens(text).last().filter(|token| token.span.end == text.len()) {
        Some(Token { kind: TokenKind::Comment | TokenKind::UnclosedText | TokenKind::Number, .. }) => None,
        Some(word @ Token { kind: TokenKind::Word, span }) => Some((span.start, text_of(word, text))),
        _ => Some((text.len(), "")),
    }
}

/// The user's names, the words of the text so far, and the built-ins that have a value here.
fn operands(before: &str, expected: &Expected, names: &Names) -> Vec<Candidate> {
    let tokens = syntax::tokens(before);
    let words = tokens.iter().filter(|token| token.kind == TokenKind::Word).map(|token| text_of(token, before));
    // These verbs take their measure before their family, which is not yet known.
    let verb = words.clone().rev().find_map(|word| builtins::find_in(Category::Verb, word));
    let has_member =
        expected.base.is_some() || verb.is_some_and(|verb| matches!(verb.name, "mean" | "variance" | "distinct"));
    let family = expected
        .base
        .as_ref()
        .and_then(|_| words.clone().rev().find_map(|word| builtins::find_in(Category::Family, word)));
    let has_value = |row: &&Builtin| match row.category {
        Category::Function | Category::Binder | Category::Constant => true,
        Category::Measure | Category::Kind => has_member && family.is_none_or(|family| row.fits(family.name)),
        _ => false,
    };
    let locals = expected.locals.iter().map(|name| Candidate::new(name, "bound in this statement"));
    let own = names.describe().into_iter().map(|(word, detail)| Candidate { word, detail });
    let written =
        words.filter(|word| builtins::find(word).is_none()).map(|word| Candidate::new(word, "written earlier"));
    let built_in = builtins::all().filter(has_value).sorted_by_key(|row| row.category != Category::Measure);
    locals.chain(own).chain(written).chain(built_in.map(|row| Candidate::new(row.name, row.help))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(text: &str) -> Vec<String> {
        complete(text, text.len(), &Names::default()).candidates.into_iter().map(|candidate| candidate.word).collect()
    }

    #[test]
    fn offers_what_can_stand_at_the_cursor() {
        assert_eq!(offered("paths ki"), ["king"]);
        assert_eq!(offered("perm 5 wh"), ["where"]);
        assert_eq!(offered("perm 5 where inv"), ["inversions"]);
        assert_eq!(offered("perm {annabel, bob} where before(anna"), ["annabel"]);
    }

    #[test]
    fn offers_nothing_out_of_place() {
        for text in ["1 + inv", "perm 5 where tur", "perm \"pe", "1 # pe"] {
            assert_eq!(offered(text), [""; 0], "{text}");
        }
    }
}
