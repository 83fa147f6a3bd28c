//! The errors and warnings, their places and their fixes.

use super::{script, with_marks, without_marks};

/// Each marked place must have a problem whose message holds the text for it, and there must be no
/// others.
#[track_caller]
fn check(marked: &str, messages: &[&str]) {
    let text = without_marks(marked);
    let problems = script(&text).diagnostics(&mut Default::default());
    assert_eq!(
        with_marks(&text, problems.iter().map(|problem| problem.span)),
        marked,
        "{problems:?}"
    );
    assert_eq!(problems.len(), messages.len());
    for (problem, message) in problems.iter().zip(messages) {
        assert!(problem.message.contains(message), "{problem:?}");
    }
}

#[test]
fn every_error_of_a_script_is_reported() {
    check(
        "paths «kign» a1 -> h8\nperm 3\nperm «sise»\n«C(5)»\n\
         paths king a1 -> «j9»\nperm {ann} where has(«anne»)",
        &["kign", "unknown name", "argument", "board", "unknown name"],
    );
    check(
        "\"😀\"; «é»\r\n«é»\r1 +«*» 2",
        &["unknown name", "unknown name", "expected"],
    );
}

#[test]
fn a_faulty_definition_is_reported_once() {
    check("let n = «nope»\nperm n\nn + 1", &["unknown name"]);
    check("let n = 1 +«*» 2\nperm n", &["expected"]);
    check("let f(n) = n * «m»\nf(1)\nf(2)", &["unknown name"]);
}

#[test]
fn a_mistake_is_found_in_a_query_that_is_too_slow_to_run() {
    check("place 30 queens on 30x30 where has(«a31»)", &["board"]);
    check(
        "let n = place 30 queens on 30x30\n(n) + «oops»",
        &["unknown name"],
    );
    check("let f(n) = f(n + 1)\nf(0)\n(10^7)!\nlist perm 100", &[]);
}

#[test]
fn a_question_in_english_is_pointed_to_the_cookbook() {
    for (question, query) in [
        ("how many ways to arrange BANANA", "perm \"BANANA\""),
        (
            "In how many ways can 5 people sit at a round table?",
            "up to rotation",
        ),
        ("what is the chance of 3 heads", "prob coins"),
        ("arrange BANANA", "perm \"BANANA\""),
    ] {
        let problems = script(question).diagnostics(&mut Default::default());
        assert!(
            matches!(&problems[..], [only] if only.help.as_ref().unwrap().contains(query)),
            "{problems:?}"
        );
    }
}

#[test]
fn a_fix_gives_what_was_meant() {
    for (written, meant) in [
        ("paths kign a1 -> h8", "paths king a1 -> h8"),
        ("prem 5", "perm 5"),
        ("let total = 3; totl", "let total = 3; total"),
        (
            "perm {red, blue} where has(\"rde\")",
            "perm {red, blue} where has(red)",
        ),
        (
            "dice 3d6 where has(1, 2)",
            "dice 3d6 where has(1) and has(2)",
        ),
        ("size(123)", "size(digits(123))"),
        ("perm 3 + perm 3", "(perm 3) + (perm 3)"),
        ("6 choose 3-1", "6 choose (3-1)"),
        ("let n = 4; n(n+1)", "let n = 4; n*(n+1)"),
        ("5C2", "C(5, 2)"),
        ("nCr(5, 2)", "C(5, 2)"),
        ("!5", "derangements(5)"),
        ("1..9 - {5}", "(1..9) - {5}"),
        ("dice 2d6 where sum = 2..4", "dice 2d6 where sum in 2..4"),
        (
            "perm {red, blue} where it = red",
            "perm {red, blue} where first = red",
        ),
        (
            "perm {red: 2, blue: 1} where red = 1",
            "perm {red: 2, blue: 1} where count(red) = 1",
        ),
        (
            "choose 3 of {men: 4, women: 5}",
            "choose 3 of {men: 4 distinct, women: 5 distinct}",
        ),
        (
            "distribute 5 into {box: 3}",
            "distribute 5 into 3 identical",
        ),
        ("perm 1,000", "perm 1000"),
    ] {
        let problems = script(written).diagnostics(&mut Default::default());
        let mut fixes = problems.iter().flat_map(|problem| &problem.fixes);
        let is_meant = fixes.any(|fix| {
            [
                &written[..fix.span.start],
                &fix.text,
                &written[fix.span.end..],
            ]
            .concat()
                == meant
        });
        assert!(is_meant, "{written}: {problems:?}");
    }
}

#[test]
fn what_may_mislead_gets_a_warning() {
    for text in [
        "assert 4!=25",
        "choose 2 of 6 * 3",
        "let red = 1; perm {\"red\", \"blue\"} where pos(\"blue\") = red",
        "let x = 2; solutions x + y + z = 5",
        "words 3 of {red: 2, blue: 1}",
        "choose 3 of {men: 4, women: 5}",
        "tuples x in {1, 1, 2}",
    ] {
        let problems = script(text).diagnostics(&mut Default::default());
        assert!(
            matches!(&problems[..], [only] if only.is_warning),
            "{text}: {problems:?}"
        );
    }
}

#[test]
fn no_example_of_a_builtin_has_a_problem() {
    for row in crate::builtins::all() {
        check(row.example, &[]);
    }
}

#[test]
fn what_an_earlier_version_cleared_hides_no_new_problem() {
    let versions = [
        ("let S = {ann, bob}\nperm S where first = ann", 0),
        ("1/0\nlet S = {ann, bob}\nperm S where first = ann", 1),
        ("let S = {cy, bob}\nperm S where first = ann", 1),
        ("let S = {cy, bob}\nperm S where first = ann", 1),
        ("let S = {ann, bob}\nperm S where first = ann", 0),
        ("perm S where first = ann\nlet S = {ann, bob}", 1),
    ];
    let mut cleared = Default::default();
    for (text, problems) in versions {
        assert_eq!(
            script(text).diagnostics(&mut cleared).len(),
            problems,
            "{text}"
        );
    }
}
