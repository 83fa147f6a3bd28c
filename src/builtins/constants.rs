//! The names that stand for a value.

use super::row::Builtin;
use super::row::Category::Constant;

pub(super) const ROWS: &[Builtin] = &[
    Constant.row(
        "deck",
        "deck",
        "The 52 playing cards, from 2C to AS; a ten is T.",
        "choose 5 of deck",
    ),
    Constant.row(
        "ans",
        "ans",
        "The last single value that was printed.",
        "perm 5; ans / 5",
    ),
    Constant.row(
        "true",
        "true",
        "The value of a test that holds.",
        "(1 < 2) = true",
    ),
    Constant.row(
        "false",
        "false",
        "The value of a test that fails.",
        "(2 < 1) = false",
    ),
];
