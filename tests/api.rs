//! The public Rust API.

use std::time::Duration;

use ways::{Limits, Output, Session};

const ENDLESS: &str = "count(n in 1..10^18: isqrt(n) mod 7 = n mod 5)";

fn value(text: &str) -> Output {
    Output::Value(text.to_owned())
}

#[test]
fn each_statement_that_prints_has_one_output() {
    let outcome =
        Session::new().run("let n = 2; n^10; list perm n where first = 9; k^2 for k in 2..3");
    let rows = Output::Rows(vec![
        vec!["2".into(), "4".into()],
        vec!["3".into(), "9".into()],
    ]);
    assert_eq!(
        outcome.outputs,
        [value("1024"), Output::Members(Vec::new()), rows]
    );
}

#[test]
fn a_failed_run_changes_nothing() {
    let mut session = Session::new();
    assert!(session.run("let x = 1; 7").is_ok());
    assert!(!session.run("let x = 2; let y = 3; 8; 1/0").is_ok());
    assert_eq!(session.run("ans + x").outputs, [value("8")]);
    assert!(!session.run("y").is_ok());
}

#[test]
fn a_warning_is_no_failure() {
    let outcome = Session::new().run("choose 2 of 2 * 3");
    assert!(outcome.is_ok() && outcome.diagnostics[0].is_warning);
    assert_eq!(outcome.outputs, [value("15")]);
}

#[test]
fn a_session_outlives_a_cancelled_run_and_a_time_limit() {
    let mut session = Session::new();
    assert!(session.run("let x = 6").is_ok());
    let canceller = session.canceller();
    std::thread::spawn(move || canceller.cancel());
    assert_eq!(session.run(ENDLESS).diagnostics[0].message, "interrupted");

    let mut limits = Limits::default();
    limits.time = Some(Duration::from_millis(30));
    session.set_limits(limits);
    assert!(
        session.run(ENDLESS).diagnostics[0]
            .message
            .contains("time limit")
    );

    session.set_limits(Limits::default());
    assert_eq!(session.run("x * 7").outputs, [value("42")]);
}
