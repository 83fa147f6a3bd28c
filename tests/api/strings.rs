//! Runs whose results are strings.

use ways::{Output, Session};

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
