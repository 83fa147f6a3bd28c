//! Deep and long input. A test's thread has a stack of 2 MB.

use super::{errors, parse};
use crate::syntax::expected_at;
use crate::syntax::tree::{ExprKind, StatementKind};

fn nest(before: &str, after: &str, levels: usize) -> String {
    format!("{}x{}", before.repeat(levels), after.repeat(levels))
}

fn is_refused(source: &str, limit: &str) -> bool {
    matches!(&errors(source)[..], [only] if only.message.contains(limit))
}

#[test]
fn nesting_stops_at_200() {
    let shapes = [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("f(", ")"),
        ("sum(k in ", ": 1)"),
        ("-", ""),
        ("not ", ""),
        ("2^", ""),
        ("a implies ", ""),
        ("if a then b else ", ""),
        ("list ", ""),
        ("perm 3 where ", ""),
        ("", "[1]"),
        ("", "!!"),
        ("(a or b and c = 1..2 + 3 * 4", ")"),
    ];
    for (before, after) in shapes {
        assert_eq!(errors(&nest(before, after, 200)), [], "{before}x{after}");
        for levels in [201, 20_000] {
            assert!(
                is_refused(&nest(before, after, levels), "limit of 200"),
                "{levels} of {before}x{after}"
            );
        }
    }
}

#[test]
fn postfix_operators_count_the_depth_of_their_operand() {
    assert_eq!(errors(&nest("(", ")!", 100)), []);
    assert!(is_refused(&nest("(", ")!", 101), "limit of 200"));
}

#[test]
fn deep_mistakes_are_refused() {
    for (before, after) in [
        ("perm 3 + ", ""),
        ("!(", ")"),
        ("(", ""),
        ("solutions (", ") = 1"),
        ("a for (", ""),
    ] {
        assert_eq!(
            errors(&nest(before, after, 20_000)).len(),
            1,
            "{before}x{after}"
        );
    }
}

#[test]
fn names_that_share_a_source_cannot_double_the_tree_without_end() {
    assert_eq!(errors(&nest("[a, b in ", ": 1]", 10)), []);
    assert!(is_refused(
        &nest("[a, b in ", ": 1]", 100),
        "limit of 1000000"
    ));
}

#[test]
fn the_deepest_tree_can_be_copied() {
    let deep = nest("(a or b and c = 1..2 + 3 * 4", ")", 198);
    assert_eq!(errors(&format!("tuples a, b in {deep}")), []);
    let source = format!("perm {deep} where ");
    assert!(
        expected_at(&source, source.len(), &|_| false)
            .base
            .is_some()
    );
}

#[test]
fn a_long_sum_is_flat() {
    let statements = parse(&format!("1{}", "+1".repeat(1_000_000))).statements;
    let StatementKind::Query { query, .. } = &statements[0].kind else {
        panic!("not a query")
    };
    assert!(matches!(&query.kind, ExprKind::Sum(_, rest) if rest.len() == 1_000_000));
}

#[test]
fn every_line_of_a_long_script_has_its_error() {
    assert_eq!(errors(&"perm (3 4\n".repeat(20_000)).len(), 20_000);
}
