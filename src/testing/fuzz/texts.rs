//! The texts to try: noise, sentences of the grammar, and the manual's queries with some damage.

use std::fs;

use itertools::Itertools;

use super::mutation::{self, EDGES};
use crate::builtins;
use crate::syntax::tests::support::Grammar;
use crate::syntax::{self, TokenKind};
use crate::testing::properties::chance::Chance;
use crate::testing::properties::setting;

const PAGES: [&str; 3] = [
    include_str!("../../../docs/boards.md"),
    include_str!("../../../docs/cookbook.md"),
    include_str!("../../../docs/language.md"),
];

const ODD_CHARACTERS: &str =
    "\0\t\r\n\u{1b}\u{85}\u{a0}\u{301}\u{200b}\u{202e}\u{2028}\u{feff}\u{10ffff}éİß数👩“”‘’→×…≠";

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
        let blocks = PAGES.iter().flat_map(|page| {
            page.split("```")
                .filter_map(|block| block.strip_prefix("ways"))
        });
        let corpus = setting("WAYS_CORPUS")
            .map(|path| fs::read_to_string(path).expect("the corpus is a text file"));
        let lines = blocks
            .chain(corpus.as_deref())
            .flat_map(str::lines)
            .chain(builtins::all().map(|row| row.example));
        let queries = lines
            .filter_map(|line| line.split('#').next())
            .map(str::trim)
            .filter(|query| !query.is_empty() && parses(query));
        Texts {
            queries: queries.map(str::to_owned).collect(),
            grammar,
            words,
        }
    }

    pub fn of(&self, seed: u64) -> String {
        let chance = Chance::seeded(&seed.to_string());
        match chance.below(16) {
            0 => noise(&chance),
            1 => (0..chance.between(1, 12))
                .map(|_| self.word(&chance))
                .join(chance.pick(&[" ", " ", ""])),
            2 => self.grammar.sentence("script", seed),
            3..=5 => with_known_names(
                &self
                    .grammar
                    .sentence(chance.pick(&["family", "verb"]), seed),
                &chance,
            ),
            _ => (0..chance.between(1, 3))
                .fold(self.query(&chance), |text, _| self.damaged(&text, &chance)),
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

pub fn odd_character(chance: &Chance) -> char {
    chance.pick(&ODD_CHARACTERS.chars().collect_vec())
}

fn parses(text: &str) -> bool {
    syntax::parse(text, &|_| false)
        .problems
        .iter()
        .all(|problem| problem.is_warning)
}

fn noise(chance: &Chance) -> String {
    let character = |_| {
        if chance.one_in(5) {
            odd_character(chance)
        } else {
            char::from(chance.between(32, 126) as u8)
        }
    };
    (0..chance.below(40)).map(character).collect()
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
                    "2", "3", "4", "a1", "c3", "it", "sum", "first", "size", "even",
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
