//! What can be asked of any family.

use super::row::Builtin;
use super::row::Category::Verb;

pub(super) const ROWS: &[Builtin] = &[
    Verb.row(
        "count",
        "count F",
        "How many members a family has, or the size of a collection or list.",
        "count perm 9 limit 20",
    )
    .inserts("count <F>"),
    Verb.row(
        "list",
        "list F",
        "Prints every member, one a line.",
        "list choose 2 of 4",
    )
    .inserts("list <F>"),
    Verb.row(
        "nth",
        "nth N of F",
        "The member at position N, counting from 1.",
        "nth 1000000 of perm 0..9",
    )
    .inserts("nth <N> of <F>"),
    Verb.row(
        "rank",
        "rank M in F",
        "The position of a member, counting from 1.",
        r#"rank "MOTHER" in perm "MOTHER""#,
    )
    .inserts("rank <M> in <F>"),
    Verb.row(
        "sample",
        "sample [N of] F [without repeats] [seed S]",
        "Draws members at random, each as likely as any other.",
        "sample 3 of perm 5 seed 1",
    )
    .inserts("sample <N> of <F>"),
    Verb.row(
        "draw",
        "draw [N of] F [seed S]",
        "Draws members independently, each with its chance under `prob`.",
        "draw 3 of dice 2 of {0, 0, 1} seed 1",
    )
    .inserts("draw <N> of <F>"),
    Verb.row(
        "prob",
        "prob F where A [given B] | prob F by EXPR",
        "The probability that a random draw meets the last condition, or of each value.",
        "prob dice 2d6 where sum = 7",
    )
    .inserts("prob <F> where <A>"),
    Verb.row(
        "mean",
        "mean EXPR of F",
        "The exact average of an expression over the members.",
        "mean fixed of perm 5",
    )
    .inserts("mean <EXPR> of <F>"),
    Verb.row(
        "variance",
        "variance EXPR of F",
        "The exact variance of an expression over the members.",
        "variance sum of dice 2d6",
    )
    .inserts("variance <EXPR> of <F>"),
    Verb.row(
        "stddev",
        "stddev EXPR of F",
        "The exact standard deviation: the square root of the variance.",
        "stddev sum of dice 2d6",
    )
    .inserts("stddev <EXPR> of <F>"),
    Verb.row(
        "median",
        "median EXPR of F",
        "The middle value of an expression, or the mean of the two middle ones.",
        "median max of dice 3d20",
    )
    .inserts("median <EXPR> of <F>"),
    Verb.row(
        "by",
        "F by EXPR",
        "A table of how many members give each value of an expression.",
        "dice 2d6 by sum",
    )
    .inserts("by <EXPR>"),
    Verb.row(
        "distinct",
        "distinct EXPR of F",
        "How many different values an expression takes over the members.",
        "distinct sum of subsets {1, 1, 5}",
    )
    .inserts("distinct <EXPR> of <F>"),
    Verb.row(
        "values",
        "values EXPR of F",
        "The collection of the values that an expression takes over the members.",
        "values sum of subsets {1, 1, 5}",
    )
    .inserts("values <EXPR> of <F>"),
    Verb.row(
        "coeff",
        "coeff MONOMIAL of EXPR",
        "A coefficient of a polynomial or a power series. Unbound names are variables.",
        "coeff x^3*y^4 of (2x - 3y)^7",
    )
    .inserts("coeff <MONOMIAL> of <EXPR>"),
    Verb.row(
        "expand",
        "expand EXPR [to MONOMIAL]",
        "A polynomial multiplied out, or the start of a power series.",
        "expand 1/(1 - x - x^2) to x^6",
    )
    .inserts("expand <EXPR>"),
    Verb.row(
        "explain",
        "explain Q",
        "Works out the answer step by step.",
        r#"explain perm "BANANA""#,
    )
    .inserts("explain <Q>"),
    Verb.row(
        "show",
        "show F",
        "Draws a picture of the family.",
        "show paths king a4 -> d4",
    )
    .inserts("show <F>"),
    Verb.row(
        "trace",
        "trace F",
        "Follows the depth-first search that finds the members.",
        "trace perm 3",
    )
    .inserts("trace <F>"),
    Verb.row(
        "check",
        "check Q",
        "Counts again by plain listing, and says whether the two answers agree.",
        "check perm 5 where fixed = 0",
    )
    .inserts("check <Q>"),
];
