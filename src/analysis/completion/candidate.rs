//! The answer to a request for completion: the words on offer, and what is known of each.

use itertools::Itertools;

use crate::builtins::Builtin;

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Completion {
    /// A candidate replaces the text from here to the cursor.
    pub start: usize,
    /// The likeliest first.
    pub candidates: Vec<Candidate>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub word: String,
    /// A few words on it.
    pub detail: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Builtin(&'static Builtin),
    Value,
    Function,
    Item,
    /// A word that has no row of its own, such as `then`.
    Keyword,
}

impl Completion {
    /// Keeps the first of each word that begins with what has been typed from `start`.
    pub fn of(
        start: usize,
        typed: &str,
        candidates: impl IntoIterator<Item = Candidate>,
    ) -> Completion {
        let candidates = candidates
            .into_iter()
            .filter(|candidate| begins_with(&candidate.word, typed))
            .unique_by(|candidate| candidate.word.clone())
            .collect();
        Completion { start, candidates }
    }
}

impl Candidate {
    pub fn new(word: &str, detail: &str, origin: Origin) -> Candidate {
        Candidate {
            word: word.to_owned(),
            detail: detail.to_owned(),
            origin,
        }
    }

    pub fn of(row: &'static Builtin) -> Candidate {
        Candidate::new(row.name, row.help, Origin::Builtin(row))
    }

    /// The word with what must follow it, and each hole to fill in angle brackets.
    pub fn template(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Builtin(row) if row.name == self.word && row.snippet != row.name => {
                Some(row.snippet)
            }
            _ => None,
        }
    }
}

/// Whether the word begins with what has been typed, in any letter case.
pub(super) fn begins_with(word: &str, typed: &str) -> bool {
    let mut letters = word.chars().flat_map(char::to_lowercase);
    typed
        .chars()
        .flat_map(char::to_lowercase)
        .all(|letter| letters.next() == Some(letter))
}
