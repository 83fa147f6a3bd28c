//! What the word under the pointer is taken for, and which signature is shown while typing.

use itertools::Itertools;

use super::at_cursor;
use crate::analysis::Subject;

/// The subject in a few words, and the statement whose value goes with it.
fn hover(marked: &str) -> Option<(String, Option<String>)> {
    let (script, cursor) = at_cursor(marked);
    let hover = script.hover(cursor)?;
    let subject = match hover.subject {
        Subject::Builtin(row) => format!("{} {}", row.category.label(), row.name),
        Subject::Defined(definition) => format!("{:?} {}", definition.role, definition.name.text),
        Subject::Query => "query".to_owned(),
    };
    Some((
        subject,
        hover.statement.map(|span| script.quote(span).to_owned()),
    ))
}

#[test]
fn a_word_with_several_uses_is_taken_for_the_one_at_hand() {
    for (marked, subject) in [
        ("cou$nt perm 3", "verb count"),
        ("coins 3 where cou$nt(heads) = 1", "measure count"),
        ("cou$nt(n in 1..9: n > 2)", "binder count"),
        ("cho$ose 2 of 5", "family choose"),
        ("5 cho$ose 2", "operator choose"),
        ("paths KI$NG a1 -> h8", "piece king"),
        ("choose 2 of deck where has(ki$ng)", "kind kings"),
        ("paths king a1 -> h8 i$n 7 moves", "clause moves"),
        ("3 i$n 1..5", "operator in"),
        ("perm 5 up t$o rotation", "symmetry up"),
        ("Permutations$ 3", "family perm"),
        ("perm 5 where adj$acent(1,", "measure adjacent"),
        ("let sum = 3; su$m", "Value sum"),
        ("let f(n) = $n", "Parameter n"),
        (
            "perm {first, last} where before(fir$st, last)",
            "Item first",
        ),
    ] {
        assert_eq!(hover(marked).unwrap().0, subject, "{marked}");
    }
}

#[test]
fn a_value_goes_with_a_query_its_keyword_and_a_name() {
    for (marked, statement) in [
        ("1; paths king a$4 -> d4; 2", Some("paths king a4 -> d4")),
        ("pe$rm 3", Some("perm 3")),
        ("let n = 5!\n1 + n$", Some("let n = 5!")),
        ("perm 3 where fi$xed = 0", None),
    ] {
        assert_eq!(hover(marked).unwrap().1.as_deref(), statement, "{marked}");
    }
    assert_eq!([hover("perm 3  # a no$te"), hover("1\n$\n2")], [None, None]);
}

#[test]
fn the_signature_is_that_of_the_innermost_unfinished_thing() {
    for (marked, expected) in [
        ("C(5, $", Some(("C(n, k)", Some(1)))),
        ("C(fib(3)$", Some(("C(n, k)", Some(0)))),
        (
            "perm 5 where before({1, 2}$",
            Some(("before(A, B)", Some(0))),
        ),
        ("let f(a, b) = 1\nf(1,\n$", Some(("f(a, b)", Some(1)))),
        ("perm C(4, 2) $", Some(("perm S | perm k of S", None))),
        (
            "dice 3d6 where distinct = $",
            Some(("F where CONDITION", None)),
        ),
        ("tilings dominoes on $", Some(("on WxH | on plane", None))),
        ("perm 3\n$", None),
    ] {
        let (script, cursor) = at_cursor(marked);
        let found = script.signature_at(cursor);
        let found = found.map(|found| {
            (
                found.forms.iter().map(|form| &form.text).join(" | "),
                found.argument,
            )
        });
        assert_eq!(
            found,
            expected.map(|(text, argument)| (text.to_owned(), argument)),
            "{marked}"
        );
    }
}
