//! The words that join expressions.

use super::row::Builtin;
use super::row::Category::Operator;

pub(super) const ROWS: &[Builtin] = &[
    Operator
        .row(
            "if",
            "if TEST then A else B",
            "A when the test holds, and otherwise B.",
            "if 2^10 > 1000 then 1 else 0",
        )
        .also(&["then", "else"])
        .inserts("if <TEST> then <A> else <B>"),
    Operator.row(
        "implies",
        "A implies B",
        "True unless A holds and B does not.",
        "perm 4 where first = 1 implies last = 2",
    ),
    Operator.row(
        "or",
        "A or B",
        "At least one of the two holds.",
        "dice 2d6 where sum = 7 or sum = 11",
    ),
    Operator.row(
        "and",
        "A and B",
        "Both hold.",
        "dice 2d6 where has(1) and has(2)",
    ),
    Operator.row(
        "not",
        "not A | x not in S",
        "The opposite of a test.",
        "dice 2d6 where not has(6)",
    ),
    Operator.row(
        "in",
        "x in S",
        "The value is in a collection, or of a kind.",
        "dice 2d6 where sum in 2..4",
    ),
    Operator.row(
        "divides",
        "d divides n",
        "The number n is a multiple of d.",
        "numbers 1..100 where 7 divides value",
    ),
    Operator.row(
        "mod",
        "a mod b",
        "The remainder, with the sign of b; also written `%`.",
        "2^10 mod 7",
    ),
    Operator.row(
        "choose",
        "n choose k",
        "The number of selections of k from n.",
        "10 choose 3",
    ),
];
