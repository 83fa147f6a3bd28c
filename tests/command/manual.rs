//! The manual's commands suit every shell, and its `console` blocks show what they print.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run::ways;

/// Each page, with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = fs::read_dir(root.join("docs")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let files = paths
        .chain([root.join("README.md")])
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let with_text = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text.replace("\r\n", "\n"))
    };
    files.map(with_text).collect()
}

/// A shell's words, where only double quotes are special.
fn words(call: &str) -> Vec<&str> {
    let pieces = call.split('"').zip([false, true].into_iter().cycle());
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
fn each_query_is_quoted_as_sh_cmd_and_powershell_all_read_it() {
    for (page, text) in pages() {
        for line in text.lines().filter(|line| line.contains("ways -")) {
            let queries = line.split(" -e \"").skip(1);
            let mut queries = queries.map(|rest| rest.split('"').next().unwrap());
            let is_special = |query: &str| query.contains(['$', '`', '\\', '%', '!']);
            let is_portable = !line.contains(" -e '") && !queries.any(is_special);
            assert!(is_portable, "{}: {line}", page.display());
        }
    }
}

#[test]
fn each_call_prints_what_is_shown() {
    let mut calls = 0;
    for (page, text) in pages() {
        for block in text.split("```console\n$ ways ").skip(1) {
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
