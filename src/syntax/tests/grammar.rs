//! What ties `grammar/ways.ebnf` to the parser and to the table of built-ins.

use std::collections::BTreeSet;

use super::support::{Grammar, reserved_words};
use super::{errors, parse};
use crate::builtins::{self, Category};
use crate::syntax::{TokenKind, expected_at, tokens};

/// The categories whose words the parser knows.
const KEYWORDS: &[Category] = &[
    Category::Statement,
    Category::Family,
    Category::Verb,
    Category::Clause,
    Category::Symmetry,
    Category::Operator,
    Category::Binder,
    Category::Piece,
    Category::Placed,
];

fn sentences(rule: &str, count: u64) -> Vec<String> {
    let grammar = Grammar::read();
    (0..count)
        .map(|seed| grammar.sentence(rule, seed))
        // A line that is set further in may belong to the one before.
        .map(|sentence| sentence.replace("\n ", "\n"))
        .collect()
}

fn keywords_of_grammar() -> BTreeSet<&'static str> {
    Grammar::read()
        .literals()
        .into_iter()
        .filter(|literal| literal.starts_with(char::is_alphabetic))
        .collect()
}

#[test]
fn sentences_of_the_grammar_parse() {
    let all = [
        sentences("script", 2000),
        sentences("statement", 2000),
        sentences("phrase", 6000),
    ]
    .concat();
    let failures = all
        .iter()
        .filter_map(|sentence| Some((sentence, errors(sentence).pop()?)));
    let mut failures: Vec<_> = failures
        .map(|(sentence, error)| format!("{sentence}\n  {}", error.message))
        .collect();
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} fail:\n{}",
        failures.len(),
        failures[..failures.len().min(20)].join("\n")
    );

    let written: BTreeSet<_> = all
        .iter()
        .flat_map(|sentence| {
            tokens(sentence)
                .into_iter()
                .map(|token| token.text(sentence))
        })
        .collect();
    let untested: Vec<_> = keywords_of_grammar()
        .into_iter()
        .filter(|word| !written.contains(word))
        .collect();
    assert_eq!(untested, [""; 0]);
}

#[test]
fn the_parser_has_the_keywords_of_the_grammar() {
    let mut tried = BTreeSet::new();
    for sentence in sentences("phrase", 3000)
        .iter()
        .filter(|sentence| sentence.len() < 100)
    {
        for token in tokens(sentence)
            .into_iter()
            .filter(|token| token.kind == TokenKind::Word)
        {
            tried.extend(expected_at(sentence, token.span.start, &|_| false).words);
        }
    }
    // These are taken but not offered: second spellings, the letters in `3d6` and `8x8`, and the
    // binders.
    tried.extend([
        "permutations",
        "combinations",
        "rotations",
        "reflections",
        "colourings",
        "isomorphism",
        "relabelling",
        "move",
        "d",
        "x",
    ]);
    tried.extend(builtins::of_category(Category::Binder).map(|row| row.name));
    assert_eq!(tried, keywords_of_grammar());
}

#[test]
fn the_table_has_the_keywords_of_the_grammar() {
    let rows = builtins::all().filter(|row| KEYWORDS.contains(&row.category));
    let listed: BTreeSet<_> = rows
        .flat_map(|row| row.spellings())
        .chain(["true", "false", "d", "x"])
        .collect();
    assert_eq!(listed, keywords_of_grammar());
}

#[test]
fn only_the_reserved_words_cannot_be_names() {
    let words = builtins::all().flat_map(|row| row.spellings());
    let refused =
        words.filter(|word| !errors(&format!("let {word} = 1\n{word}\n{word} -1")).is_empty());
    assert_eq!(
        refused.collect::<BTreeSet<_>>(),
        reserved_words().into_iter().collect()
    );
}

#[test]
fn damaged_sentences_get_errors_that_lie_in_the_text() {
    for sentence in sentences("statement", 1500)
        .iter()
        .filter(|sentence| sentence.len() < 120)
    {
        for token in tokens(sentence) {
            let (before, after) = (&sentence[..token.span.start], &sentence[token.span.end..]);
            for damaged in [
                before.to_owned(),
                after.to_owned(),
                format!("{before}{after}"),
            ] {
                for problem in parse(&damaged).problems {
                    for span in problem
                        .fixes
                        .iter()
                        .map(|fix| fix.span)
                        .chain([problem.span])
                    {
                        assert!(damaged.get(span.start..span.end).is_some(), "{damaged}");
                    }
                }
            }
        }
    }
}
