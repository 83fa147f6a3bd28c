//! Writes docs/reference.md from the table of built-ins.

use itertools::Itertools;

use super::{in_project, read};
use crate::builtins::{self, Builtin, Category};

const OPENING: &str = "\
<!-- Made from src/builtins. To bring it up to date: \
WAYS_UPDATE_REFERENCE=1 cargo test --lib manual::reference -->

# Reference

Every built-in word. `help WORD` in the REPL shows the same entries, and \
[The language](language.md) says how they fit
together. Parts in square brackets are optional. F is a family, \
Q a query, S a collection, L a list and K a kind.
";

fn heading(category: Category) -> &'static str {
    match category {
        Category::Statement => "Statements",
        Category::Family => "Families",
        Category::Verb => "Verbs",
        Category::Clause => "Clauses",
        Category::Symmetry => "Symmetries",
        Category::Operator => "Operators",
        Category::Function => "Functions",
        Category::Measure => "Measures",
        Category::Binder => "Binders",
        Category::Kind => "Kinds",
        Category::Piece => "Pieces that move",
        Category::Placed => "Pieces to place",
        Category::Constant => "Constants",
    }
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn table_row(row: &Builtin) -> String {
    let note = |opening: &str, words: &[&str]| match words {
        [] => String::new(),
        _ => format!(" {opening} {}.", words.iter().copied().map(code).join(", ")),
    };
    let forms = row.signature.split(" | ").map(code).join("<br>");
    let meaning = format!(
        "{}{}{}",
        row.help,
        note("Also", row.aliases),
        note("For", row.families)
    );
    format!(
        "| {} |\n",
        [forms, meaning, code(row.example)]
            .map(|cell| cell.replace('|', "\\|"))
            .join(" | ")
    )
}

fn page() -> String {
    let categories = || builtins::all().map(|row| row.category).unique();
    let link = |title: &str| format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"));
    let section = |category| {
        let rows: String = builtins::of_category(category).map(table_row).collect();
        format!(
            "## {}\n\n| Written | Meaning | Example |\n|---|---|---|\n{rows}",
            heading(category)
        )
    };
    format!(
        "{OPENING}\n{}\n\n{}",
        categories().map(heading).map(link).join(" ·\n"),
        categories().map(section).join("\n")
    )
}

#[test]
fn the_page_is_current() {
    let path = in_project("docs/reference.md");
    if std::env::var_os("WAYS_UPDATE_REFERENCE").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    assert!(
        read(&path) == page(),
        "docs/reference.md is out of date; its first line says how to update it"
    );
}
