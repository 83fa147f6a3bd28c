//! What each wrong text is told, and what it is offered instead.

use itertools::Itertools;

use super::{check, errors, parse};
use crate::diagnostic::{Fix, Problem};

fn says(rows: &[(&str, &str)]) {
    check(rows, |source| {
        errors(source)
            .iter()
            .map(|problem| &problem.message)
            .join("; ")
    });
}

fn underlines(rows: &[(&str, &str)]) {
    check(rows, |source| {
        errors(source)
            .iter()
            .map(|problem| &source[problem.span.start..problem.span.end])
            .join("; ")
    });
}

fn is_mended_to(rows: &[(&str, &str)]) {
    check(rows, |source| mended(source, &errors(source)));
}

fn warns_and_offers(rows: &[(&str, &str)]) {
    check(rows, |source| {
        assert_eq!(errors(source), [], "{source}");
        mended(source, &parse(source).problems)
    });
}

/// The text after each fix, which must leave nothing to complain of.
fn mended(source: &str, problems: &[Problem]) -> String {
    let apply = |fix: &Fix| {
        format!(
            "{}{}{}",
            &source[..fix.span.start],
            fix.text,
            &source[fix.span.end..]
        )
    };
    let texts = problems
        .iter()
        .flat_map(|problem| &problem.fixes)
        .map(apply);
    texts
        .map(|text| {
            if parse(&text).problems.is_empty() {
                text
            } else {
                format!("still wrong: {text}")
            }
        })
        .join(" | ")
}

#[test]
fn what_was_expected() {
    says(&[
        ("perm 1..", "expected a value after `..`"),
        ("choose 2", "expected `of` after `2`"),
        ("{1, 2", "expected `,` or `}` after `2`"),
        ("1)", "expected the end of the statement, found `)`"),
        ("1..2..3", "expected the end of the statement, found `..`"),
        (
            r#"perm "AB"#,
            "expected a closing quote before the end of the line",
        ),
        ("let in = 3", "expected a name, found `in`"),
        ("let f(n, n) = 1", "expected a new name, found `n` again"),
        ("if a then b", "expected `else` after `b`"),
        ("count(x in S)", "expected `:`, found `)`"),
        ("solutions x >= 3", "expected `=`, `<=` or `<`, found `>=`"),
        ("paths king a1", "expected `->` after `a1`"),
        (
            "paths king a1 -> b2 on 8",
            "expected `x` and a height, as in `8x8` or `(n)x(n)` after `8`",
        ),
        (
            "place kings on 3x3 on 4x4",
            "expected each kind of clause once, found another in `on`",
        ),
        (
            "prob F given a where b",
            "expected every `where` before `given`",
        ),
        (
            "prob dice 2d6",
            "expected `where` and an event, or `by` after `d6`",
        ),
        (
            "prob perm 4 where a limit 3",
            "in `prob`, a family with `skip` or `limit` needs brackets",
        ),
        (
            "perm 3 for perm in 2",
            "expected the end of the statement, found `3`",
        ),
        (
            "how many ways to arrange BANANA",
            "expected a query, found a question in words",
        ),
        (
            "In how many ways can 5 people sit, if it's round?",
            "expected a query, found a question in words",
        ),
        (
            "what is 5 choose 2",
            "expected a query, found a question in words",
        ),
    ]);
}

#[test]
fn reading_goes_on_after_an_error() {
    underlines(&[
        ("1 $ 2 $; 3; 4 @\n5 ?", "$; @; ?"),
        ("(1 $\n2 $)\n3 @", "$; @"),
        ("perm (3 $\nperm 4 @", "$; @"),
        ("perm 1..\nlet x = @", "; @"),
        ("let perm = $; perm[1] 2", "$; 2"),
        ("\"a\n'b", r#""a; 'b"#),
        ("F limit 3 where a; F where a up to rotation", "where; up"),
    ]);
}

#[test]
fn slips() {
    is_mended_to(&[
        ("paths kign a4 -> d4", "paths king a4 -> d4"),
        ("prem 3", "perm 3"),
        ("list (chose 2 of 4)", "list (choose 2 of 4)"),
        ("lst perm 3", "list perm 3"),
        ("asert 1 = 1", "assert 1 = 1"),
        ("perm 3 wehre a", "perm 3 where a"),
        ("F limt 3", "F limit 3"),
        ("choose 2 from 5", "choose 2 of 5"),
        ("choose 2 5", "choose 2 of 5"),
        ("place 8 queen", "place 8 queens"),
        ("place quens on 4x4", "place queens on 4x4"),
        (
            "paths king a1 -> b2 on plain",
            "paths king a1 -> b2 on plane",
        ),
        ("paths king a1 b2", "paths king a1 -> b2"),
        ("F up to rotaton", "F up to rotation"),
        (
            "F up to rotation and reflecton",
            "F up to rotation and reflection",
        ),
        ("sun(k in 3: k)", "sum(k in 3: k)"),
        ("F where a && b", "F where a and b"),
        ("F where a, b", "F where a and b"),
        ("{a b}", "{a, b}"),
        ("F where a <> b", "F where a != b"),
        (
            "F where has(1) has(2)",
            "F where has(1) and has(2) | F where has(1) * has(2)",
        ),
    ]);
}

#[test]
fn surprises() {
    is_mended_to(&[
        ("perm 3 + perm 3", "(perm 3) + (perm 3)"),
        (
            "perm 3 + perm 4 * coins 2",
            "(perm 3) + (perm 4) * (coins 2)",
        ),
        (
            "perm n+1 - 2 * perm n where a",
            "(perm n+1) - 2 * (perm n where a)",
        ),
        ("choose 2 of perm 3", "choose 2 of (perm 3)"),
        ("tuples p in dice 2d6", "tuples p in (dice 2d6)"),
        ("6 choose 3-1", "6 choose (3-1) | (6 choose 3) - 1"),
        ("n+1 choose 2", "(n+1) choose 2 | n + (1 choose 2)"),
        ("5 choose 2 + 5 choose 3", "(5 choose 2) + (5 choose 3)"),
        ("(-1)^k C(n,k)", "(-1)^k * C(n,k)"),
        (
            "sum(k in 0..n: (-1)^k C(n,k))",
            "sum(k in 0..n: (-1)^k * C(n,k))",
        ),
        ("(-1)^k min(a, b)", "(-1)^k * min(a, b)"),
        ("5C2", "C(5, 2)"),
        ("15 P 2", "P(15, 2)"),
        ("1 + 5P2", "1 + P(5, 2)"),
        ("nCr(5, 2)", "C(5, 2)"),
        ("!5", "derangements(5)"),
        (
            "F where !has(1)",
            "F where not has(1) | F where derangements(has(1))",
        ),
        ("2^3(n+1)", "2^3 * (n+1) | 2^(3(n+1))"),
        (
            "(-1)^(n-k)C(n,k)",
            "(-1)^(n-k) * C(n,k) | (-1)^((n-k)C(n,k))",
        ),
        ("2^n!k", "2^n! * k | 2^(n!k)"),
        ("perm 1,000,000", "perm 1000000"),
        ("2d6", "dice 2d6"),
        ("1e6", "(1 * 10^6)"),
    ]);
}

#[test]
fn warnings() {
    warns_and_offers(&[
        ("assert 4!=24", "assert 4! = 24 | assert 4 != 24"),
        ("4 != 24; 4≠24; F where first!=1", ""),
        (
            "choose 2 of 6 * 3",
            "(choose 2 of 6) * 3 | choose 2 of (6 * 3)",
        ),
        (
            "choose 2 of 2n; perm 2*n; perm n + 1; choose 2 * 3 of 9",
            "",
        ),
        ("perm(5, 2)", "P(5, 2)"),
        ("F where count (boys) = 2", "F where count(boys) = 2"),
    ]);
}
