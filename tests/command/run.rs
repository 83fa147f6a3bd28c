//! Runs the binary, and looks at what it gave.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub const WAYS: &str = env!("CARGO_BIN_EXE_ways");
pub const ENDLESS: &str = "count(n in 1..10^10: isqrt(n) mod 7 = n mod 5)";

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn printed(&self, expected: &str) {
        assert_eq!(
            (self.status, self.out.as_str(), self.err.as_str()),
            (0, expected, "")
        );
    }

    #[track_caller]
    pub fn failed(&self, status: i32, words: &str) -> &Ran {
        assert!(
            self.status == status && self.err.contains(words),
            "{self:?}"
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

pub fn finish(command: &mut assert_cmd::Command) -> Ran {
    let output = command.timeout(Duration::from_secs(120)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn ways(arguments: &[&str]) -> Ran {
    finish(assert_cmd::Command::new(WAYS).args(arguments))
}

pub fn piped(input: impl Into<Vec<u8>>) -> Ran {
    finish(assert_cmd::Command::new(WAYS).write_stdin(input))
}

pub fn start(arguments: &[&str]) -> Child {
    Command::new(WAYS)
        .args(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut line)
        .unwrap();
    line
}

/// Waits without reading any more results.
pub fn status_and_messages(mut child: Child) -> (Option<i32>, String) {
    let mut messages = String::new();
    child
        .stderr
        .take()
        .unwrap()
        .read_to_string(&mut messages)
        .unwrap();
    (child.wait().unwrap().code(), messages)
}

pub fn ways_in(folder: &Path, arguments: &[&str]) -> Ran {
    finish(
        assert_cmd::Command::new(WAYS)
            .current_dir(folder)
            .args(arguments),
    )
}

/// What a script prints in a format, where it must succeed without a warning.
#[track_caller]
pub fn written(format: &str, script: &str) -> String {
    let ran = ways(&["--format", format, "-e", script]);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{script}");
    ran.out
}

/// The same lines, in each encoding and with each line end.
pub fn savings(lines: &[&str]) -> Vec<Vec<u8>> {
    let encodings = |line_end| {
        let text = lines.join(line_end);
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        [
            text.into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            marked.into(),
        ]
    };
    ["\n", "\r\n", "\r"]
        .into_iter()
        .flat_map(encodings)
        .collect()
}
