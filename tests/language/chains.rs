//! Whatever can be repeated without nesting, repeated far more often than anyone would, ends in its
//! answer or in an error that names a limit. So does an endless recursion through a condition.

use itertools::Itertools;

use super::command;

const LINKS: usize = 2000;

/// The pattern with each `«part|separator»` repeated, and `#` in the part counted from 0.
fn repeated(pattern: &str, links: usize) -> String {
    let Some((before, rest)) = pattern.split_once('«') else {
        return pattern.to_owned();
    };
    let (chain, after) = rest.split_once('»').unwrap();
    let (part, separator) = chain.split_once('|').unwrap();
    let mut parts = (0..links).map(|link| part.replace('#', &link.to_string()));
    format!(
        "{before}{}{}",
        parts.join(separator),
        repeated(after, links)
    )
}

#[track_caller]
fn assert_prints(script: &str, expected: &str) {
    let ran = command(&[], script);
    assert_eq!(ran.out.trim(), expected, "{script:.80}: {:.300}", ran.err);
}

#[track_caller]
fn assert_refused(flags: &[&str], script: &str, cause: &str) {
    let ran = command(flags, script);
    let message = ran.err.lines().next().unwrap_or_default();
    assert!(
        ran.status == Some(1) && message.contains(cause),
        "{script:.80}: {message}"
    );
}

#[test]
fn a_hundred_thousand_clauses_stay_flat() {
    assert_prints(&repeated("perm 2 «where unique| »", 100_000), "2");
}

#[test]
fn every_flat_chain_has_its_answer() {
    for (pattern, expected) in [
        ("prob perm 3 «where first != 2 + #| »", "1"),
        ("perm 3 where «first != 3 + #| and »", "4"),
        ("perm 3 where «first = 3 + #| or »", "2"),
        ("perm 3 where «first| <= »", "6"),
        ("perm 3 where «first| + » > 2000", "4"),
        ("perm 3 where «first| * » > 1", "4"),
        ("perm 3 where size(«it| + ») = 6000", "6"),
        ("perm 3 where size(it - «#| - ») = 0", "6"),
        ("size((1..3000) - «#| - »)", "1001"),
        ("perm 3 where first not in {«last|, »}", "6"),
        ("perm 3 where max([«last|, »]) = 2", "2"),
        ("perm 3 where gcd(«last|, ») = 2", "2"),
        ("tuples «a# in 1|, » where a1 = 1", "1"),
        ("sum(«a# in 1|, »: 1)", "1"),
        ("perm 1 where sum(«a# in it|, »: 1) = 1", "1"),
        ("let f(«a#|, ») = a7; f(«#|, »)", "7"),
        ("solutions «a#| + » = 1", "2000"),
        ("words 2 of 2 up to «[2, 1]|, »", "3"),
        ("dice «1d1| + » + 1d2", "2"),
        ("«(1)|»", "1"),
        ("«sqrt(#)| + » > 59000", "true"),
        (
            "let K = even; let L = prime; «let K = {K, L};|» perm 3 where first in K",
            "4",
        ),
    ] {
        assert_prints(&repeated(pattern, LINKS), expected);
    }
}

#[test]
fn removals_that_depend_on_the_member_have_a_limit() {
    let pattern = "perm 3 where size(it - «first| - ») = 2";
    assert_prints(&repeated(pattern, 200), "6");
    assert_refused(&[], &repeated(pattern, 201), "at most 200");
}

#[test]
fn nesting_in_a_source_does_not_double_the_work() {
    for (opening, closing) in [
        ("{x in ", ": x > 0}"),
        ("[x in ", ": x]"),
        ("(tuples x in ", ")"),
    ] {
        let source = format!("{}1..y{}", opening.repeat(30), closing.repeat(30));
        assert_prints(&format!("tuples y in 1..3, z in {source}"), "6");
    }
}

#[test]
fn a_filter_has_a_limit_after_its_bounds() {
    // The test fails on the first item, which shows that the filter was started.
    assert_refused(
        &[],
        "{x in 1..10^12: x <= 10^9 and 1 / (x - 1) > 0}",
        "zero",
    );
    assert_refused(
        &[],
        "{x in 1..10^12: x <= 10^9 + 1 and 1 / (x - 1) > 0}",
        "10^9",
    );
}

#[test]
fn a_recursion_through_a_condition_ends() {
    let shallow = ["--max-depth=5000"];
    assert_refused(
        &shallow,
        "let f(n) = f(n + 1); perm 1000 where f(first) = 1",
        "5000",
    );
    assert_refused(&[], "let f(n) = perm 3 where f(first) > 0; f(1)", "endless");
    assert_refused(
        &[],
        "let f(n) = perm 3 where f(first + n) > 0; f(1)",
        "endless",
    );

    let count_down = "let f(n) = if n = 0 then 1 else (tuples x in 1 where f(n - x) = 1)";
    assert_prints(&format!("{count_down}; f(2000)"), "1");
    assert_refused(&[], &format!("{count_down}; f(2001)"), "2000");

    // No member reaches the calls that have no end.
    let guarded = "let f(n) = if n = 0 then 1 else n * f(n - 1)
                   tuples x in -5..3 where x >= 0 and f(x) > 2";
    assert_eq!(command(&shallow, guarded).out, "1\n");
}
