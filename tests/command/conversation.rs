//! `--interactive`, as another program would use it.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::run::{WAYS, finish, next_line};

fn conversation(input: &[u8]) -> crate::run::Ran {
    finish(assert_cmd::Command::new(WAYS).arg("-i").write_stdin(input))
}

#[test]
fn each_input_is_answered_before_the_next_is_sent() {
    let mut command = Command::new(WAYS);
    command.args(["--interactive", "--format=json"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    for (input, answer) in [
        ("let n = 4\nperm n\n", r#"{"value": "24"}"#),
        ("let n = 0; 1/n\n", "division by zero"),
        ("(n +\r\n1) *\n2\n", r#"{"value": "10"}"#),
        ("(n +\n\n", "error"),
        ("n\n", r#"{"value": "4"}"#),
    ] {
        let keys = child.stdin.as_mut().unwrap();
        keys.write_all(input.as_bytes()).unwrap();
        let line = next_line(&mut child);
        assert!(line.contains(answer), "{input}: {line}");
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_byte_order_mark_and_a_missing_line_end_change_nothing() {
    conversation("\u{feff}1\r\n\r\n# note\n2".as_bytes()).printed("1\n2\n");
}

#[test]
fn an_input_that_is_cut_short_is_an_error() {
    assert_eq!(conversation(b"1\n2 +").failed(1, "error").out, "1\n");
}

#[test]
fn bytes_that_are_not_text_end_it() {
    assert_eq!(conversation(b"1\n\xff\n2\n").failed(2, "UTF-8").out, "1\n");
}
