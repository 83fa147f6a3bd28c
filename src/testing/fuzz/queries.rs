//! The well-formed queries from which damage starts: every example of the manual and the built-ins.

use std::fs;

use itertools::Itertools;

use crate::testing::manual;
use crate::testing::properties::setting;
use crate::{builtins, syntax};

/// Each query comes after the definitions that its block has made so far.
pub fn all() -> Vec<String> {
    let mut queries = Vec::new();
    for page in manual::pages() {
        let text = manual::read(&page);
        queries.extend(blocks_of(&text).flat_map(queries_in));
    }
    queries.extend(builtins::all().map(|row| row.example.to_owned()));
    if let Some(path) = setting("WAYS_CORPUS") {
        let corpus = fs::read_to_string(path).expect("the corpus is a text file");
        queries.extend(corpus.lines().flat_map(queries_in));
    }
    queries.into_iter().unique().collect()
}

/// The code of each `ways` block.
fn blocks_of(page: &str) -> impl Iterator<Item = &str> {
    page.split("```ways").skip(1).filter_map(|rest| {
        let (_, from_code) = rest.split_once('\n')?;
        from_code.split("```").next()
    })
}

fn queries_in(script: &str) -> Vec<String> {
    let mut definitions = String::new();
    let mut queries = Vec::new();
    for statement in syntax::parse(script, &|_| false).statements {
        let text = statement.span.text_in(script);
        if text.starts_with("let ") {
            definitions.extend([text, "\n"]);
        } else {
            queries.push(format!("{definitions}{text}"));
        }
    }
    queries
}

#[test]
fn the_queries_have_every_word_and_keep_their_tiles_and_definitions() {
    let queries = all().join("\n");
    assert!(builtins::all().all(|row| queries.contains(row.name)));
    assert_eq!(
        queries_in("let n = 2 # two\ntilings '##' on\t(n)x2 # => 2\nperm n where\n  fixed = 0"),
        [
            "let n = 2\ntilings '##' on\t(n)x2",
            "let n = 2\nperm n where\n  fixed = 0"
        ]
    );
}
