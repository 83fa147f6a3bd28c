//! The words that shape a statement.

use super::row::Builtin;
use super::row::Category::Statement;

pub(super) const ROWS: &[Builtin] = &[
    Statement
        .row(
            "let",
            "let x = QUERY | let f(n, k) = EXPR",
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
            "QUERY for n in S",
            "Makes a table, with a row for each value of the name.",
            "perm n for n in 1..5",
        )
        .inserts("for <n> in <S>"),
];
