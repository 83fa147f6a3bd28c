//! References, renaming and matching brackets.

use super::{at_cursor, with_marks, without_marks};
use crate::analysis::matching_brackets;

#[test]
fn references_follow_the_scopes() {
    for marked in [
        "let «n» = 1; let f(n) = n; «$n» + sum(n in 1..«n»: n)",
        "let n = 1; let «n» = n + 1; «n$»",
        "let «f»(n) = «$f»(n - 1); «f»(2)",
        "perm «$n» for «n» in 1..3; n",
        "solutions «x» + y = 4 where «$x» > y",
        "let S = {«ann», bob}; perm S where first = «a$nn»",
        "let «n» = 3; place «$n» rooks on («n»)x(«n»)",
        "mean «$x» of tuples «x» in 3, y in «x»",
        "rank [«b», a] in perm {a, «$b»}",
        "prob solutions «x» + y = 4 where «x» > 1 given «$x» > y",
        "let «n» = (; «$n» + 1; «n» +",
        "let «é» = 1; «$e\u{301}»",
    ] {
        let (script, cursor) = at_cursor(&without_marks(marked));
        assert_eq!(
            with_marks(script.text(), script.references_at(cursor)),
            marked.replace('$', "")
        );
    }
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let renames = |marked, name| {
        let (script, cursor) = at_cursor(marked);
        script.rename(cursor, name).map(|words| words.len()).ok()
    };
    assert_eq!(renames("let $n = 1; let m = 2; n + m", "größe"), Some(2));
    for name in ["m", "where", "two words", "", "1"] {
        assert_eq!(
            renames("let $n = 1; let m = 2; n + m", name),
            None,
            "{name}"
        );
    }
    assert_eq!(renames("let $n = 1; dice 2d6 where sum = n", "sum"), None);
    assert_eq!(
        renames("let $n = 1; perm {ann} where size = n", "ann"),
        None
    );
    assert_eq!(renames("pe$rm 3", "x"), None);
}

#[test]
fn the_bracket_at_the_cursor_is_matched() {
    for marked in [
        "«(»1 + (2)«)»$",
        "(1 + «[»$2, \")\"«]»)",
        "(1$ + 2)",
        "(1]$",
    ] {
        let (script, cursor) = at_cursor(&without_marks(marked));
        let pair = matching_brackets(script.text(), cursor)
            .into_iter()
            .flatten();
        assert_eq!(with_marks(script.text(), pair), marked.replace('$', ""));
    }
}
