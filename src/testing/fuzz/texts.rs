//! The texts to try: noise, sentences of the grammar, the manual's queries with some damage, and
//! files for a class.

use itertools::Itertools;

use super::mutation::{self, EDGES};
use super::trial::Kind;
use super::{files, noise, queries, quoted};
use crate::builtins;
use crate::syntax::tests::support::Grammar;
use crate::syntax::{self, TokenKind};
use crate::testing::properties::chance::Chance;

pub struct Texts {
    grammar: Grammar,
    queries: Vec<String>,
    /// Every word and sign of the language.
    words: Vec<&'static str>,
}

impl Texts {
    pub fn new() -> Texts {
        let grammar = Grammar::read();
        let words = grammar
            .literals()
            .into_iter()
            .chain(builtins::all().map(|row| row.name))
            .collect();
        Texts {
            queries: queries::all(),
            grammar,
            words,
        }
    }

    pub fn of(&self, seed: u64) -> (Kind, String) {
        let chance = Chance::seeded(&seed.to_string());
        match chance.below(16) {
            0 => (Kind::Roster, files::roster(&chance)),
            1 | 2 => (Kind::Sheet, files::sheet(&self.query(&chance), &chance)),
            _ => (Kind::Script, self.script(seed, &chance)),
        }
    }

    fn script(&self, seed: u64, chance: &Chance) -> String {
        match chance.below(20) {
            0 => noise::text(chance),
            1 => (0..chance.between(1, 12))
                .map(|_| self.word(chance))
                .join(chance.pick(&[" ", " ", ""])),
            2 => self.grammar.sentence("script", seed),
            3..=5 => {
                let rule = chance.pick(&["family", "family", "verb", "verb", "statement"]);
                with_known_names(&self.grammar.sentence(rule, seed), chance)
            }
            6 | 7 => quoted::query(chance),
            _ => (0..chance.between(1, 3))
                .fold(self.query(chance), |text, _| self.damaged(&text, chance)),
        }
    }

    /// Usually a change that still parses.
    fn damaged(&self, query: &str, chance: &Chance) -> String {
        let changes = std::iter::repeat_with(|| mutation::of(query, self, chance));
        changes
            .take(chance.pick(&[1, 8, 8, 8]))
            .find_or_last(|text| parses(text))
            .unwrap_or_default()
    }

    pub fn query(&self, chance: &Chance) -> String {
        chance.pick(&self.queries)
    }

    pub fn word(&self, chance: &Chance) -> &'static str {
        if chance.one_in(4) {
            chance.pick(EDGES)
        } else {
            chance.pick(&self.words)
        }
    }
}

fn parses(text: &str) -> bool {
    syntax::parse(text, &|_| false)
        .problems
        .iter()
        .all(|problem| problem.is_warning)
}

/// The grammar's names, which all end in a digit, are unbound, so evaluation would stop at the
/// first.
fn with_known_names(sentence: &str, chance: &Chance) -> String {
    let known = |token: syntax::Token| {
        let written = &sentence[token.span.start..token.span.end];
        let is_name =
            token.kind == TokenKind::Word && written.ends_with(|last: char| last.is_ascii_digit());
        is_name.then(|| {
            (
                token.span,
                chance.pick(&[
                    "2", "3", "4", "a1", "c3", "it", "sum", "first", "size", "even", "n", "x",
                    "petersen",
                ]),
            )
        })
    };
    let mut text = sentence.to_owned();
    for (span, name) in syntax::tokens(sentence).into_iter().rev().filter_map(known) {
        text.replace_range(span.start..span.end, name);
    }
    text
}
