//! The command on a pseudo-terminal. Every step waits for output, and never for a time.

use std::fs;
use std::process::Command;

use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use tempfile::TempDir;

use crate::run::{ENDLESS, WAYS};

fn on_terminal(folder: &TempDir, arguments: &[&str]) -> PtySession {
    let mut command = Command::new(WAYS);
    command.current_dir(folder).args(arguments).envs([
        ("TERM", "xterm"),
        ("NO_COLOR", "1"),
        ("WAYS_HISTORY", "history"),
    ]);
    spawn_command(command, Some(120_000)).unwrap()
}

/// Interrupts the query once the words have been shown.
fn shows_while_running(query: &str, words: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = on_terminal(&folder, &["-e", query]);
    // A warning may be folded at any space.
    words
        .iter()
        .flat_map(|words| words.split_whitespace())
        .for_each(|word| drop(terminal.exp_string(word).unwrap()));
    terminal.send_control('c').unwrap();
    terminal.exp_eof().unwrap();
    assert!(matches!(
        terminal.process().wait().unwrap(),
        WaitStatus::Exited(_, 130)
    ));
}

#[test]
fn long_work_shows_its_progress() {
    shows_while_running("3^200000000", &["Ctrl-C stops it"]);
    shows_while_running(ENDLESS, &["%, about ", " left (Ctrl-C stops it): "]);
}

#[test]
fn a_search_that_would_take_years_says_so_and_names_the_cause() {
    let query = "perm 30 where first = 1 and prime(sum(i in 1..30: it[it[i]]^i))";
    shows_while_running(query, &["years: no shortcut is known for `prime(sum("]);
    shows_while_running(
        "sum(k in 1..10^30: isqrt(k))",
        &["`1..10^30` would take years"],
    );
    shows_while_running(
        "paths queen a1 -> h8 any length",
        &["years", "visit no square twice"],
    );
    shows_while_running("place 30 queens on 30x30", &["years", "queens"]);
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let script = "let S = {\"\u{1b}[2J\", x}; S; list S; perm S by first; show perm S; trace perm S; explain perm S";
    for format in ["plain", "json", "markdown", "latex", "svg"] {
        let shown = on_terminal(&folder, &["--format", format, "-e", script])
            .exp_eof()
            .unwrap();
        assert!(
            shown.contains("[2J") && !shown.contains("\u{1b}[2J"),
            "{format}: {shown:?}"
        );
    }
    let shown = on_terminal(&folder, &["-e", script]).exp_eof().unwrap();
    assert!(
        shown.contains("[2J") && !shown.contains("\u{1b}[2J"),
        "{shown:?}"
    );
}

#[test]
fn a_presentation_takes_queries_between_its_steps() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("talk.ways"),
        "let n = 6\n# How many orders?\nperm n",
    )
    .unwrap();
    let mut terminal = on_terminal(&folder, &["--step", "talk.ways"]);
    for (shown, keys) in [
        ("let n = 6", "\r"),
        ("How many orders?", "n * 111\r"),
        ("666", "\r"),
        ("720", "\r"),
    ] {
        terminal.exp_string(shown).unwrap();
        terminal.exp_string("step> ").unwrap();
        terminal.send(keys).and_then(|_| terminal.flush()).unwrap();
    }
    terminal.exp_eof().unwrap();
    assert!(matches!(
        terminal.process().wait().unwrap(),
        WaitStatus::Exited(_, 0)
    ));
}
