//! One small change to a query. Most changes leave it well formed, so that it reaches the
//! evaluator.

use itertools::Itertools;

use super::noise::{odd_character, with_slips};
use super::texts::Texts;
use crate::builtins;
use crate::syntax;
use crate::testing::properties::chance::Chance;

/// Sizes at which something tends to be empty, to overflow or to need a refusal.
#[rustfmt::skip]
pub const EDGES: &[&str] = &[
    "0", "0", "1", "1", "2", "3", "4", "(-1)", "(1/2)", "63", "64", "65", "128", "256", "1000",
    "65536", "1000000", "2147483648", "4294967296", "1000000000000", "9223372036854775807",
    "18446744073709551616", "(2^126)", "170141183460469231731687303715884105727", "(-2^127)",
    "(10^40)", "(10^400)",
];

#[rustfmt::skip]
const OPERANDS: &[&str] = &[
    "{}", "[]", "\"\"", "true", "deck", "it", "pairs", "(1..0)", "(1, 2)", "[[1], []]", "[2, 1, 3]",
    "{a, 1, (1, 2)}", "{a: 2, b: 0}", "{a: 10^12, b: 2}", "{a: 10^12 distinct}", "(1..10^18)",
    "(-2..2)", "(perm 3)", "(subsets 99)", "\"AAB\"", "\"<b>&_$\"", "a1", "zz99", "anywhere",
    "plane", "n", "(2n + 1)", "(9 - n)", "x", "(1 - x)", "(x + 1/y)", "exp(x)", "sqrt(2)",
    "(1 - sqrt(5))", "{H: 0.75, T: 0.25}", "{1: 1/3, 2: 2/3}", "(dice d4 + 2d2)", "highest(2)",
    "petersen", "complete(0)", "cycle(4)", "grid(2, 3)", "graph(\"a-b c\")", "digraph(\"1->2->1\")",
    "(trees cycle(3))", "degrees", "rows", "neighbours", "{\"#\", \"##/#.\"}", "{red: \"##\"}",
];

/// `@` stands for the last statement.
#[rustfmt::skip]
const FRAMES: &[&str] = &[
    "list @", "show @", "trace @", "explain @", "check @", "check @", "nth 2 of @",
    "show nth 1 of @", "prob @", "sample 2 of @ seed 1", "show sample @ seed 2", "rank [1, 2] in @",
    "rank \"1 2 3\" in @", "mean sum of @", "variance size of @", "distinct first of @",
    "@ by size", "show @ by last", "prob @ by first", "@ skip 1 limit 2", "(@) up to rotation",
    "(@) up to reflection", "(@) up to symmetry", "(@) up to cube", "perm (@)", "choose 2 of (@)",
    "@ for n in 0..2", "show @ for n in 0..1, k in 0..n", "let F = @; F where size > 1",
    "let f(n) = @; f(1)", "assert (@) = 1", "sum(m in (@): size(m))",
    "median sum of @", "stddev first of @", "values last of @", "draw 2 of @ seed 1",
    "sample 2 of @ without repeats seed 1", "decimal(prob @ by size, 2)", "explain @ using cases",
    "prob tuples a, b in (@) where a < b", "(@) up to relabeling", "(@) up to (1 2)(3 4)",
    "(@) up to rotation and relabeling", "(@) up to isomorphism", "grids 2x2 of (@)", "(@) mod 7",
    "coeff x^2 of (@)", "expand (1 + x)^(@) to x^3", "colorings path(2) with (@)",
];

/// What takes the place of a number, to leave it open.
const OPEN_SIZES: &[&str] = &[
    "n", "n", "(n)", "(n)", "(2n + 1)", "(n - 2)", "(9 - n)", "(n^2)",
];

/// `@` stands for a query in n.
#[rustfmt::skip]
const OPEN_FRAMES: &[&str] = &[
    "formula @ for n", "formula @ for n", "recurrence @ for n", "series @ for n", "@ for n",
    "exponential series @ for n", "formula @ for n in 3..", "formula @ for n, k", "show @ for n",
    "explain formula @ for n", "assert (@) = 2^n for n", "let f(n) = @; f(10^18) mod 1009",
];

pub fn of(query: &str, texts: &Texts, chance: &Chance) -> String {
    let spans = syntax::tokens(query)
        .into_iter()
        .map(|token| token.span.start..token.span.end)
        .collect_vec();
    let starting = |test: fn(char) -> bool| {
        let fitting = spans
            .iter()
            .filter(|span| query[span.start..].starts_with(test))
            .cloned()
            .collect_vec();
        chance.try_pick(&fitting).cloned().unwrap_or(0..0)
    };
    let number = starting(char::is_numeric);
    let word = starting(char::is_alphabetic);
    let quoted = starting(|letter| letter == '"');
    let any = starting(|_| true);
    let (span, text) = match chance.below(24) {
        0..=4 => (number, chance.pick(EDGES).to_owned()),
        5..=6 => (
            chance.pick(&[number, word]),
            chance.pick(OPERANDS).to_owned(),
        ),
        7..=9 => (word.clone(), sibling(&query[word], chance).to_owned()),
        10..=13 => return framed(query, chance.pick(FRAMES)),
        14..=15 => (query.len()..query.len(), borrowed_condition(texts, chance)),
        16 => (any, texts.word(chance).to_owned()),
        17 => (
            any.start..chance.pick(&[any.end, query.len()]),
            String::new(),
        ),
        18 => (any.clone(), query[any].repeat(chance.pick(&[2, 3, 250]))),
        19 => (any.end..any.end, odd_character(chance).to_string()),
        20 => (quoted.clone(), with_slips(query[quoted].to_owned(), chance)),
        _ => {
            let size = chance.pick(OPEN_SIZES);
            let open = [&query[..number.start], size, &query[number.end..]].concat();
            return framed(&open, chance.pick(OPEN_FRAMES));
        }
    };
    [&query[..span.start], &text, &query[span.end..]].concat()
}

/// Puts the last statement into a frame, and leaves any definitions before it.
fn framed(script: &str, frame: &str) -> String {
    let statements = syntax::parse(script, &|_| false).statements;
    let start = statements.last().map_or(0, |last| last.span.start);
    let (before, last) = script.split_at(start);
    format!("{before}{}", frame.replace('@', last))
}

/// Another built-in of the same category.
fn sibling<'a>(word: &'a str, chance: &Chance) -> &'a str {
    builtins::find(word).map_or(word, |row| {
        chance
            .pick(&builtins::of_category(row.category).collect_vec())
            .name
    })
}

fn borrowed_condition(texts: &Texts, chance: &Chance) -> String {
    let condition = |query: String| query.find(" where ").map(|at| query[at..].to_owned());
    std::iter::repeat_with(|| texts.query(chance))
        .find_map(condition)
        .unwrap_or_default()
}
