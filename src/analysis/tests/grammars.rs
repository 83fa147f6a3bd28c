//! Ties the word lists of the editors' grammars to the table of built-ins.

use itertools::Itertools;

use crate::builtins::{self, Category::*};

const TEXTMATE: &str = include_str!("../../../grammar/vscode/ways.tmLanguage.json");
const VIM: &str = include_str!("../../../grammar/vim/syntax/ways.vim");

/// The TextMate scope and the Vim group. A word with several uses has the colour of its first row.
fn colour(word: &str) -> (&'static str, &'static str) {
    match builtins::find(word).unwrap().category {
        Statement | Verb | Clause | Symmetry | Operator => ("keyword.control.ways", "waysKeyword"),
        Family => ("support.type.ways", "waysFamily"),
        Function | Binder | Measure => ("support.function.ways", "waysFunction"),
        Kind | Piece | Placed | Constant => ("constant.language.ways", "waysConstant"),
    }
}

#[test]
fn both_grammars_list_exactly_the_builtins() {
    let textmate: serde_json::Value = serde_json::from_str(TEXTMATE).unwrap();
    // `C` and `P` are coloured as calls, since `c` and `p` are common names.
    let words = builtins::all()
        .flat_map(|row| row.spellings())
        .filter(|word| word.len() > 1)
        .sorted()
        .dedup();
    for ((scope, group), words) in words.into_group_map_by(|word| colour(word)) {
        let list = words.join("|");
        let rule = serde_json::json!({"name": scope, "match": format!(r"(?i)\b({list})\b")});
        assert!(
            textmate["patterns"].as_array().unwrap().contains(&rule),
            "ways.tmLanguage.json lacks\n{rule}"
        );
        let line = format!(r"syntax match {group} /\v\c<({list})>/");
        assert!(
            VIM.lines().contains(&line.as_str()),
            "ways.vim lacks\n{line}"
        );
    }
}
