//! What can be said of a member at the cursor: its items, and the measures and kinds that suit it.
//! Where it can be, the family is built in a dry run; otherwise they are guessed from its word.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::surroundings::{Surroundings, last_family, last_word_of};
use crate::analysis::diagnostics::within_limits;
use crate::analysis::script::Part;
use crate::builtins::{self, Category, FamilyWord};
use crate::eval::{self, MemberWords};
use crate::syntax::names::name_at;
use crate::syntax::tree::Base;
use crate::syntax::{self, Expected, TokenKind};

/// The verbs that take a measure before their family.
const STATISTICS: &[&str] = &["mean", "variance", "distinct"];

impl Surroundings<'_> {
    /// There are none unless the cursor is where a member is spoken of.
    pub(super) fn member_words(&self, expected: &Expected) -> Option<MemberWords> {
        if let Some(base) = &expected.base {
            let words = self.words_of(base, self.text);
            return Some(words.unwrap_or_else(|| guess(last_family(self.before()))));
        }
        let verb = last_word_of(Category::Verb, self.before())?;
        if !STATISTICS.contains(&verb.name) {
            return None;
        }
        Some(self.words_of_later_family())
    }

    /// The family after the cursor's `of` is asked about as if it had one more condition.
    fn words_of_later_family(&self) -> MemberWords {
        let Some(family) = family_after(&self.text[self.start..]) else {
            return guess(None);
        };
        let probe = format!("{family} where ");
        let base = self.expected_at(&probe, probe.len()).base;
        let words = base.and_then(|base| self.words_of(&base, &probe));
        words.unwrap_or_else(|| guess(last_family(family)))
    }

    /// Builds a base that was read from `text`, after the definitions that it rests on.
    fn words_of(&self, base: &Base, text: &str) -> Option<MemberWords> {
        let mut names = self.script.names.clone();
        for part in self.definitions_behind(text) {
            within_limits(|| self.script.dry_run(part, &mut names));
        }
        within_limits(|| eval::member_words(base, text, &names))
    }

    /// The earlier definitions that a text may rest on, in order.
    fn definitions_behind(&self, text: &str) -> Vec<&Part> {
        let mut wanted: FxHashSet<_> = words_in(text).collect();
        let mut needed = Vec::new();
        for part in self.earlier.iter().rev() {
            if part
                .defined()
                .iter()
                .any(|name| wanted.contains(&name.text))
            {
                wanted.extend(words_in(self.script.quote(part.span())));
                needed.push(part);
            }
        }
        needed.reverse();
        needed
    }
}

fn words_in(text: &str) -> impl Iterator<Item = Arc<str>> {
    syntax::tokens(text)
        .into_iter()
        .filter(|token| token.kind == TokenKind::Word)
        .map(|token| name_at(text, token.span).text)
}

/// The measures and kinds for a family that is known only by its word, or not at all.
fn guess(family: Option<FamilyWord>) -> MemberWords {
    let built_in = builtins::all()
        .filter(|row| matches!(row.category, Category::Measure | Category::Kind))
        .filter(|row| family.is_none_or(|family| row.suits(family)))
        .collect();
    MemberWords {
        own: Vec::new(),
        built_in,
    }
}

/// What follows the next `of`, up to the end of its line or bracket. Before the `of`, the text may
/// close brackets that were opened before it started.
fn family_after(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let mut family_start = None;
    for token in syntax::tokens(text) {
        let ends_line = token.kind.is_terminator() || token.kind == TokenKind::Comment;
        let leaves_family = token.kind.is_closing_bracket() && family_start.is_some();
        if depth == 0 && (ends_line || leaves_family) {
            return Some(&text[family_start?..token.span.start]);
        }
        if token.kind.is_opening_bracket() {
            depth += 1;
        } else if token.kind.is_closing_bracket() {
            depth = depth.saturating_sub(1);
        } else if depth == 0 && token.is("of", text) {
            family_start.get_or_insert(token.span.end);
        }
    }
    Some(&text[family_start?..])
}
