//! The `console` blocks of the manual show what the command prints.

use std::fs;
use std::path::Path;

use crate::run::ways;

/// A shell's words, where only single quotes are special.
fn words(call: &str) -> Vec<&str> {
    let pieces = call.split('\'').zip([false, true].into_iter().cycle());
    pieces
        .flat_map(|(piece, is_quoted)| {
            if is_quoted {
                vec![piece]
            } else {
                piece.split_whitespace().collect()
            }
        })
        .collect()
}

#[test]
fn each_call_prints_what_is_shown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut calls = 0;
    for page in pages
        .chain([root.join("README.md")])
        .filter(|page| page.is_file())
    {
        for block in fs::read_to_string(&page)
            .unwrap()
            .replace("\r\n", "\n")
            .split("```console\n$ ways ")
            .skip(1)
        {
            let (call, shown) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
            let printed = ways(&words(call)).out;
            let is_right = shown
                .strip_suffix("…\n")
                .map_or(printed == shown, |start| printed.starts_with(start));
            assert!(is_right, "{}: {call} printed\n{printed}", page.display());
            calls += 1;
        }
    }
    assert!(calls > 0);
}
