//! Files as people save them, and streams that go wrong.

use std::fs;

use crate::run::{WAYS, finish, next_line, piped, savings, start, status_and_messages, ways};

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    for bytes in savings(&["#!/usr/bin/env ways", "let é = 3\t ", "", "perm e\u{301}"]) {
        piped(bytes).printed("6\n");
    }
}

#[test]
fn an_error_has_the_same_place_however_the_script_was_saved() {
    for bytes in savings(&["1", "", "\"é\"; 2/0"]) {
        piped(bytes).failed(1, "<stdin>:3:6");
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
        assert_eq!(
            ways(&["-e", "1", path.to_str().unwrap()])
                .failed(2, path.to_str().unwrap())
                .out,
            ""
        );
    }
}

#[test]
fn a_script_may_have_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &std::ffi::OsStr, before: &[&str]| {
        fs::write(folder.path().join(name), "perm 3").unwrap();
        finish(
            assert_cmd::Command::new(WAYS)
                .current_dir(&folder)
                .args(before)
                .arg(name),
        )
        .printed("6\n");
    };
    run("./man".as_ref(), &[]);
    run("completions".as_ref(), &["--"]);
    run("-e".as_ref(), &["--"]);
    run("数 é.txt".as_ref(), &[]);
    #[cfg(target_os = "linux")]
    run(
        std::os::unix::ffi::OsStrExt::from_bytes(b"caf\xe9.ways"),
        &[],
    );
}

#[test]
fn control_characters_are_not_echoed_in_errors() {
    assert!(
        !piped("\"\u{1b}[2J\" + \u{1b}")
            .failed(1, "␛[2J")
            .err
            .contains('\u{1b}')
    );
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
    use std::process::{Command, Stdio};
    for arguments in [
        &["-e", "1"][..],
        &["-e", "list perm 20"],
        &["--format=json", "-e", "1"],
        &["--format=svg", "-e", "1"],
        &["man"],
        &["lessons"],
        &["--help"],
    ] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let child = Command::new(WAYS)
            .args(arguments)
            .stdout(full)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (status, messages) = status_and_messages(child);
        assert!(
            status == Some(2) && messages.contains("cannot write"),
            "{messages}"
        );
    }
}

#[cfg(unix)]
#[test]
fn results_come_promptly_and_ctrl_c_ends_the_process_by_its_signal() {
    use std::os::unix::process::ExitStatusExt;
    const SIGINT: i32 = 2;
    for stuck in [
        crate::run::ENDLESS,
        "isqrt(3^200000000) > 0",
        "list perm 100",
    ] {
        let mut child = start(&["-e", "6 * 7", "-e", stuck]);
        assert_eq!(next_line(&mut child), "42\n");
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
        assert_eq!(status_and_messages(child), (None, String::new()));
    }
}

#[test]
fn a_no_break_space_in_a_string_is_a_space() {
    piped("perm {\"Mary Jo\", bob} where first = \"Mary\u{a0}Jo\"").printed("1\n");
}
