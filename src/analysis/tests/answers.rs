//! The values that an editor shows beside statements.

use std::time::Duration;

use super::script;
use crate::analysis::{Outcome, answer_each};
use crate::session::Canceller;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let mut shown = Vec::new();
    answer_each(
        &script(text),
        Duration::from_secs(60),
        &Canceller::default(),
        &mut |answer| {
            shown.push(match answer.outcome {
                Outcome::Value { text, .. } => text,
                Outcome::Lines { lines, is_cut } => {
                    format!(
                        "{} lines{}",
                        lines.len(),
                        if is_cut { " and more" } else { "" }
                    )
                }
                Outcome::GivenUp => "given up".to_owned(),
                Outcome::Nothing => answer.problems.first().map_or("", |_| "error").to_owned(),
            });
            true
        },
    );
    assert_eq!(shown, expected, "{text}");
}

#[test]
fn each_statement_has_its_own_value() {
    check(
        "let n = 3!; perm n; ans + 1; 1/4; assert n = 6",
        &["6", "720", "721", "1/4 = 0.25", ""],
    );
    check(
        "list perm 3; list perm 100",
        &["6 lines", "10 lines and more"],
    );
}

#[test]
fn a_failure_takes_away_only_the_values_that_rest_on_it() {
    check("let n = 1; let n = 1/0; n; 2", &["1", "error", "", "2"]);
    check("5; 1/0; ans", &["5", "error", ""]);
    check("let n = 1\nlet n = 2 +* 3\nn", &["1", ""]);
    check(
        "let n = (10^9)!; n mod 7; 2",
        &["given up", "given up", "2"],
    );
}

#[test]
fn a_random_draw_has_no_value_unless_it_has_a_seed() {
    check("sample perm 5; sample 2 of perm 5 seed 1", &["", "2 lines"]);
}
