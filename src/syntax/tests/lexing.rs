//! The tokens of a text, and whether it is finished.

use itertools::Itertools;

use super::check;
use crate::syntax::{TokenKind, is_unfinished, tokens};

fn splits(rows: &[(&str, &str)]) {
    check(rows, |source| {
        let shown = tokens(source).into_iter().map(|token| match token.kind {
            TokenKind::Sign(sign) => sign.to_owned(),
            TokenKind::Number | TokenKind::Word => token.text(source).to_owned(),
            other => format!("{other:?}"),
        });
        shown.into_iter().join(" ")
    });
}

#[test]
fn numbers_and_words() {
    splits(&[
        (
            "1..9 1...9 1…9 0.25 1.",
            "1 .. 9 1 .. 9 1 .. 9 0.25 1 Unknown",
        ),
        ("1_000 1_ 8x8 3d6 a44", "1_000 1 _ 8 x8 3 d6 a44"),
        ("\u{feff}Zoë\u{a0}李\t_x", "Zoë 李 _x"),
    ]);
}

#[test]
fn signs() {
    splits(&[
        ("a4->d4 → –>", "a4 -> d4 -> ->"),
        ("× · ÷ − – ≤ ≥ ≠ == ** %", "* * / - - <= >= != = ^ %"),
        ("4!=24 4! = 3!!", "4 != 24 4 ! = 3 ! !"),
    ]);
}

#[test]
fn strings_comments_and_lines() {
    splits(&[
        (r#""a'#" 'b' “c” ‘d’"#, "Text Text Text Text"),
        ("\"a\nb", "UnclosedText LineEnd b"),
        (
            "1 # \"a\r\n2\r3\u{2028}$",
            "1 Comment LineEnd 2 LineEnd 3 LineEnd Unknown",
        ),
    ]);
}

#[test]
fn unfinished_statements() {
    for source in [
        "perm {a,",
        "(1\n",
        "1 + # more\n",
        "F WHERE",
        "a given",
        "1..",
        "let x =",
        "5 choose",
        "a ->",
    ] {
        assert!(is_unfinished(source), "{source}");
    }
    for source in [
        "",
        "3!",
        "(1))",
        "1;",
        "perm (\"AB",
        "choose 2 of",
        "1 + divides",
        "# (",
        "'('",
    ] {
        assert!(!is_unfinished(source), "{source}");
    }
}
