//! Calls that run a name over a list or collection.

use super::row::Builtin;
use super::row::Category::Binder;

pub(super) const ROWS: &[Builtin] = &[
    Binder
        .row(
            "all",
            "all(x in L: TEST)",
            "The test holds for every x.",
            "all(n in 2..5: n! mod 2 = 0)",
        )
        .inserts("all(<x> in <L>: <TEST>)"),
    Binder
        .row(
            "any",
            "any(x in L: TEST)",
            "The test holds for at least one x.",
            "any(n in 1..9: n^2 = 49)",
        )
        .inserts("any(<x> in <L>: <TEST>)"),
    Binder
        .row(
            "count",
            "count(x in L: TEST)",
            "How many x pass the test.",
            "count(n in 1..100: 3 divides n)",
        )
        .inserts("count(<x> in <L>: <TEST>)"),
    Binder
        .row(
            "sum",
            "sum(x in L: EXPR)",
            "The total of the values.",
            "sum(k in 0..5: C(5, k)^2)",
        )
        .inserts("sum(<x> in <L>: <EXPR>)"),
    Binder
        .row(
            "product",
            "product(x in L: EXPR)",
            "The values multiplied together.",
            "product(k in 1..5: 2k - 1)",
        )
        .inserts("product(<x> in <L>: <EXPR>)"),
    Binder
        .row(
            "min",
            "min(x in L: EXPR)",
            "The least of the values.",
            "min(x in -3..3: x^2 + x)",
        )
        .inserts("min(<x> in <L>: <EXPR>)"),
    Binder
        .row(
            "max",
            "max(x in L: EXPR)",
            "The greatest of the values.",
            "max(k in 0..10: C(10, k))",
        )
        .inserts("max(<x> in <L>: <EXPR>)"),
    Binder
        .row(
            "distinct",
            "distinct(x in L: EXPR)",
            "How many different values there are.",
            "distinct(n in 1..10: n^2 mod 10)",
        )
        .inserts("distinct(<x> in <L>: <EXPR>)"),
    Binder
        .row(
            "unique",
            "unique(x in L: EXPR)",
            "No value occurs twice.",
            "unique(n in 1..6: 3n mod 7)",
        )
        .inserts("unique(<x> in <L>: <EXPR>)"),
    Binder
        .row(
            "shape",
            "shape(x in L: EXPR)",
            "How often each value occurs, the most often first.",
            "shape(n in 1..5: n mod 2)",
        )
        .inserts("shape(<x> in <L>: <EXPR>)"),
];
