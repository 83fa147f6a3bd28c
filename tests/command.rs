//! The command off a terminal: its arguments, formats, exit statuses, files, streams and limits.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

const WAYS: &str = env!("CARGO_BIN_EXE_ways");
const ENDLESS: &str = "count(n in 1..10^18: isqrt(n) mod 7 = n mod 5)";

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    #[track_caller]
    fn printed(&self, expected: &str) {
        assert_eq!((self.status, self.out.as_str(), self.err.as_str()), (0, expected, ""));
    }

    #[track_caller]
    fn failed(&self, status: i32, words: &str) -> &Ran {
        assert!(self.status == status && self.err.contains(words), "{self:?}");
        self
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn finish(command: &mut assert_cmd::Command) -> Ran {
    let output = command.timeout(Duration::from_secs(120)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn ways(arguments: &[&str]) -> Ran {
    finish(assert_cmd::Command::new(WAYS).args(arguments))
}

fn piped(input: impl Into<Vec<u8>>) -> Ran {
    finish(assert_cmd::Command::new(WAYS).write_stdin(input))
}

fn start(arguments: &[&str]) -> Child {
    Command::new(WAYS).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

/// Waits without reading any more results.
fn status_and_messages(mut child: Child) -> (Option<i32>, String) {
    let mut messages = String::new();
    child.stderr.take().unwrap().read_to_string(&mut messages).unwrap();
    (child.wait().unwrap().code(), messages)
}

#[test]
fn a_pipe_gets_the_results_alone() {
    ways(&["-e", "10!", "-e", "1/6", "-e", "-3^2", "-e", "list perm 2", "-e", "n^2 for n in 2..3"])
        .printed("3628800\n1/6\n-9\n1 2\n2 1\n2\t4\n3\t9\n");
    piped("10^400").printed(&format!("1{}\n", "0".repeat(400)));
    piped("").printed("");
}

#[test]
fn files_and_queries_run_in_the_order_written_and_share_names() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("double.ways");
    fs::write(&script, "let y = 2x; y").unwrap();
    ways(&["-e", "let x = 4", script.to_str().unwrap(), "-e", "y + 1"]).printed("8\n9\n");
}

#[test]
fn a_long_script_runs() {
    let script: String = (0..20_000).map(|n| format!("let x{n} = {n}; x{n} + 1\n")).collect();
    piped(script).printed(&(1..=20_000).map(|n| format!("{n}\n")).collect::<String>());
}

#[test]
fn syntax_errors_are_all_reported_and_nothing_runs() {
    let ran = piped("1\n2 + * 3\n4\n5 )\n");
    ran.failed(1, "<stdin>:2:").failed(1, "<stdin>:4:");
    assert_eq!(ran.out, "");
}

#[test]
fn another_error_stops_the_script_after_its_earlier_results() {
    assert_eq!(piped("1\n2/0\n3").failed(1, "division by zero").failed(1, "2 | 2/0").out, "1\n");
    piped("assert 1 = 2").failed(1, "assert 1 = 2");
}

#[test]
fn a_question_in_english_is_pointed_to_the_cookbook() {
    piped("how many ways to arrange BANANA").failed(1, "cookbook").failed(1, "perm \"BANANA\"");
}

#[test]
fn wrong_usage_has_status_2() {
    for flag in ["--nonsense", "--shard=0/2", "--shard=3/2", "--timeout=nan", "--threads=0", "--max-memory=9x"] {
        ways(&[flag, "-e", "1"]).failed(2, "error");
    }
}

#[test]
fn the_command_describes_itself() {
    ways(&["--version"]).printed(concat!("ways ", env!("CARGO_PKG_VERSION"), "\n"));
    for arguments in [&["--help"][..], &["man"], &["completions", "bash"], &["completions", "powershell"]] {
        let ran = ways(arguments);
        assert!(ran.status == 0 && ran.out.contains("shard"), "{ran:?}");
    }
}

#[test]
fn json_has_a_line_for_each_statement_that_prints() {
    let script = "let n = 2\n1/6\nlist perm n\nlist perm n where first = 9\nk^2 for k in 2..3\n'a\"\\é\u{9b}'\n  1/0";
    let ran = ways(&["--format", "json", "-e", script]);
    let lines = ran.failed(1, "division by zero").json();
    let expected = [
        json!({"value": "1/6"}),
        json!({"members": ["1 2", "2 1"]}),
        json!({"members": []}),
        json!({"rows": [["2", "4"], ["3", "9"]]}),
        json!({"value": "a\"\\é\u{9b}"}),
    ];
    assert_eq!(lines[..5], expected);
    assert_eq!((&lines[5]["error"]["message"], &lines[5]["error"]["line"]), (&json!("division by zero"), &json!(7)));
    assert!(!ran.out.contains('\u{9b}'));
}

#[test]
fn json_that_is_broken_off_parses_and_says_so() {
    let lines = ways(&["--format=json", "-e", "1/(2 - n) for n in 1..3"]).json();
    assert_eq!((lines.len(), &lines[0]["rows"]), (1, &json!([["1", "1"]])));
    assert_eq!(lines[0]["error"]["message"], "division by zero");
    let lines = ways(&["--format=json", "--timeout=0.2", "-e", ENDLESS]).json();
    assert_eq!(lines[0]["error"]["line"], 1);
}

#[test]
fn shards_join_up() {
    let shards =
        ["1/4", "2/4", "3/4", "4/4"].map(|shard| ways(&["--shard", shard, "--threads=2", "-e", "list perm 3"]).out);
    assert_eq!(shards.concat(), "1 2 3\n1 3 2\n2 1 3\n2 3 1\n3 1 2\n3 2 1\n");
    assert!(shards.iter().all(|shard| !shard.is_empty()));
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = ["#!/usr/bin/env ways", "let é = 3\t ", "", "perm e\u{301}"].join(line_end);
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [text.clone().into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            piped(bytes).printed("6\n");
        }
    }
}

#[test]
fn bytes_that_are_not_text_are_refused() {
    for bytes in [&b"perm \"caf\xe9\""[..], b"1\0+\x001\0"] {
        piped(bytes).failed(2, "UTF-8");
    }
}

#[test]
fn a_missing_file_or_a_folder_is_named_before_anything_runs() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("missing.ways")] {
        assert_eq!(ways(&["-e", "1", path.to_str().unwrap()]).failed(2, path.to_str().unwrap()).out, "");
    }
}

#[test]
fn a_script_may_have_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &std::ffi::OsStr, before: &[&str]| {
        fs::write(folder.path().join(name), "perm 3").unwrap();
        finish(assert_cmd::Command::new(WAYS).current_dir(&folder).args(before).arg(name)).printed("6\n");
    };
    run("./man".as_ref(), &[]);
    run("completions".as_ref(), &["--"]);
    run("-e".as_ref(), &["--"]);
    run("数 é.txt".as_ref(), &[]);
    #[cfg(target_os = "linux")]
    run(std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9.ways"), &[]);
}

#[test]
fn control_characters_are_not_echoed_in_errors() {
    assert!(!piped("\"\u{1b}[2J\" + \u{1b}").failed(1, "␛[2J").err.contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start(&["-e", "list perm \"ABCDEFGHIJKLMNOPQRSTUVWXYZ\""]);
    assert_eq!(next_line(&mut child), "ABCDEFGHIJKLMNOPQRSTUVWXYZ\n");
    child.stdout = None;
    assert_eq!(status_and_messages(child), (Some(0), String::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in [&["-e", "1"][..], &["-e", "list perm 20"], &["--format=json", "-e", "1"], &["man"]] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let child = Command::new(WAYS).args(arguments).stdout(full).stderr(Stdio::piped()).spawn().unwrap();
        let (status, messages) = status_and_messages(child);
        assert!(status == Some(2) && messages.contains("cannot write"), "{messages}");
    }
}

#[cfg(unix)]
#[test]
fn results_come_promptly_and_ctrl_c_gives_status_130() {
    for stuck in [ENDLESS, "3^200000000 mod 7", "list perm 100"] {
        let mut child = start(&["-e", "6 * 7", "-e", stuck]);
        assert_eq!(next_line(&mut child), "42\n");
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
        assert_eq!(status_and_messages(child), (Some(130), String::new()));
    }
}

#[test]
fn the_time_limit_holds_even_if_nobody_reads() {
    ways(&["--timeout=100", "-e", "perm 3"]).printed("6\n");
    ways(&["--timeout=0.1", "-e", ENDLESS]).failed(1, "--timeout");
    let (status, messages) = status_and_messages(start(&["--timeout=0.2", "-e", "list perm 100"]));
    assert!(status == Some(1) && messages.contains("--timeout"), "{messages}");
}

#[test]
fn the_limit_on_digits_has_two_sides() {
    ways(&["--max-digits=100", "-e", "10^99"]).printed(&format!("1{}\n", "0".repeat(99)));
    ways(&["--max-digits=100", "-e", "10^101"]).failed(1, "--max-digits");
}

#[test]
fn the_limit_on_depth_has_two_sides() {
    let count_down = "let f(n) = if n = 0 then 0 else 1 + f(n - 1)";
    ways(&["--max-depth=100", "-e", count_down, "-e", "f(99)"]).printed("99\n");
    ways(&["--max-depth=100", "-e", count_down, "-e", "f(101)"]).failed(1, "--max-depth");
}

#[test]
fn the_limit_on_memory_has_two_sides() {
    let query = "size([n in 1..20000: 2^50000 + n])";
    ways(&["--max-memory=1G", "-e", query]).printed("20000\n");
    ways(&["--max-memory=20M", "-e", query]).failed(1, "--max-memory").failed(1, "20 MiB");
}
