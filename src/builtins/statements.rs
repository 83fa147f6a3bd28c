//! The words that shape a statement.

use super::row::Builtin;
use super::row::Category::Statement;

pub(super) const ROWS: &[Builtin] = &[
    Statement
        .row(
            "let",
            "let x = QUERY | let f(n, k) = EXPR | let a(0) = EXPR",
            "Names a value or a family, or defines a function, whose results are remembered.",
            "let n = 5; perm n",
        )
        .inserts("let <name> = <value>"),
    Statement
        .row(
            "assert",
            "assert EXPR",
            "Prints nothing if the claim is true, and fails with both sides if it is false.",
            "assert perm 4 = 24",
        )
        .inserts("assert <claim>"),
    Statement
        .row(
            "for",
            "QUERY for n in S | QUERY for n [in A..]",
            "Makes a table, with a row for each value of the name. \
             With no end to the range, gives the terms and what is found of their formula.",
            "perm n for n in 1..5",
        )
        .inserts("for <n> in <S>"),
    Statement
        .row(
            "formula",
            "formula Q for n",
            "A closed form for a query whose size is left open, and whether it is proved or guessed.",
            "formula perm n where adjacent(1, 2) for n",
        )
        .inserts("formula <Q> for <n>"),
    Statement
        .row(
            "recurrence",
            "recurrence Q for n",
            "The shortest recurrence that is found, as statements that define a.",
            r#"recurrence coins n where not contains("HH") for n"#,
        )
        .inserts("recurrence <Q> for <n>"),
    Statement
        .row(
            "series",
            "series Q for n",
            "The generating function, in x.",
            "series compositions n where max <= 2 for n",
        )
        .inserts("series <Q> for <n>"),
    Statement
        .row(
            "exponential",
            "exponential series Q for n",
            "The exponential generating function, in x.",
            "exponential series functions n -> 2 where onto for n",
        )
        .inserts("exponential series <Q> for <n>"),
];
