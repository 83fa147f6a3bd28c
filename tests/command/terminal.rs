//! The command on a pseudo-terminal. Every step waits for output, and never for a time.

use std::fs;
use std::process::Command;

use rexpect::process::{Signal, WaitStatus};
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
        WaitStatus::Signaled(_, Signal::SIGINT, _)
    ));
}

#[test]
fn long_work_shows_its_progress() {
    shows_while_running("3^200000000", &["Ctrl-C stops it"]);
    shows_while_running(ENDLESS, &["%, about ", " left (Ctrl-C stops it): "]);
}

#[test]
fn a_search_that_would_take_years_says_so_and_names_the_cause() {
    let query = "let f(p) = prime(sum(i in 1..30: p[p[i]]^i)); perm 30 where first = 1 and f(it)";
    shows_while_running(query, &["years: no shortcut is known for `f(it)`"]);
    shows_while_running(
        "sum(k in 1..10^30: isqrt(k))",
        &["`1..10^30` would take years"],
    );
    shows_while_running(
        "paths queen a1 -> h8 any length",
        &["years", "visit no square twice"],
    );
    shows_while_running("place 30 queens on 30x30", &["years", "queens"]);
    shows_while_running(
        "perm 40 where avoids([1, 3, 2, 4])",
        &["may never finish", "`avoids([1, 3, 2, 4])`"],
    );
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

/// A shell on a terminal, in which `$0` is the command.
fn shell(folder: &TempDir, term: &str, script: &str) -> PtySession {
    let mut command = Command::new("bash");
    command.current_dir(folder).args(["-c", script, WAYS]);
    command.env("TERM", term).env("WAYS_HISTORY", "history");
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    spawn_command(command, Some(120_000)).unwrap()
}

#[test]
fn ctrl_c_ends_a_shell_loop_too() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("for q in '{ENDLESS}' '6 * 111'; do \"$0\" -e \"$q\"; done");
    let mut terminal = shell(&folder, "xterm", &script);
    terminal.exp_string("Ctrl-C stops it").unwrap();
    terminal.send_control('c').unwrap();
    let rest = terminal.exp_eof().unwrap();
    assert!(!rest.contains("666"), "{rest:?}");
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    for (signal, status) in [("TERM", 143), ("HUP", 129)] {
        let folder = tempfile::tempdir().unwrap();
        let script = r#"stty -g > before; sh -c 'echo $$ > pid; exec "$0"' "$0"
            echo $? > status; stty -g > after"#;
        let mut terminal = shell(&folder, "xterm", script);
        terminal.exp_string("ways> ").unwrap();
        let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
        let kill = format!("kill -{signal} {}", read("pid"));
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(terminal.exp_eof().unwrap().contains("\x1b[?2004l"));
        assert_eq!(read("status"), format!("{status}\n"));
        assert_eq!(read("after"), read("before"));
    }
}

#[test]
fn a_dumb_terminals_prompts_stay_out_of_the_results() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = shell(&folder, "dumb", r#""$0" > results"#);
    for input in ["6 * 7", "quit"] {
        terminal.exp_string("ways> ").unwrap();
        terminal.send_line(input).unwrap();
    }
    terminal.exp_eof().unwrap();
    let results = fs::read_to_string(folder.path().join("results")).unwrap();
    assert_eq!(results, "42\n");
}

#[test]
fn the_environment_refuses_or_forces_colour() {
    let folder = tempfile::tempdir().unwrap();
    for (settings, ending, has_colour) in [
        ("", "", true),
        ("CLICOLOR=1", "", true),
        ("CLICOLOR=0", "", false),
        ("CLICOLOR=1", "2>&1 | cat", false),
        ("CLICOLOR_FORCE=0", "2>&1 | cat", false),
        ("CLICOLOR_FORCE=1 CLICOLOR=0", "2>&1 | cat", true),
        ("CLICOLOR_FORCE=1 NO_COLOR=1", "", false),
    ] {
        for query in ["6*7", "1/0"] {
            let script = format!(r#"{settings} "$0" -e '{query}' {ending}"#);
            let shown = shell(&folder, "xterm", &script).exp_eof().unwrap();
            assert_eq!(shown.contains('\x1b'), has_colour, "{script}: {shown:?}");
        }
    }
    let for_a_program = r#"CLICOLOR_FORCE=1 "$0" --format plain -e 42 | cat"#;
    let shown = shell(&folder, "xterm", for_a_program).exp_eof().unwrap();
    assert_eq!(shown.trim(), "42");
}

#[cfg(target_os = "linux")]
#[test]
fn the_history_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    for before in ["", "mkdir -m 755 ways;"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!(r#"umask 0; {before} WAYS_HISTORY= XDG_DATA_HOME=$PWD "$0""#);
        let mut terminal = shell(&folder, "dumb", &script);
        terminal.exp_string("ways> ").unwrap();
        terminal.send_line("quit").unwrap();
        terminal.exp_eof().unwrap();
        for (name, mode) in [("ways", 0o700), ("ways/history", 0o600)] {
            let made = fs::metadata(folder.path().join(name)).unwrap();
            assert_eq!(made.permissions().mode() & 0o777, mode, "{name}");
        }
    }
}
