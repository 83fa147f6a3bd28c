//! `--step` and the lessons, with the keys coming from a pipe.

use std::fs;

use crate::run::{Ran, WAYS, finish, ways};

const SCRIPT: &str = "#!/usr/bin/env ways\nlet n = 4\n# How many orders?\nperm n  # => 24\n# And teams?\nchoose 2 of n\n";

fn present(name: &str, text: &str, keys: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    finish(
        assert_cmd::Command::new(WAYS)
            .current_dir(&folder)
            .args(["--step", name])
            .write_stdin(keys),
    )
}

#[test]
fn an_answer_waits_for_enter() {
    let asked = "\n» let n = 4\n\nHow many orders?\n» perm n\n";
    present("talk.ways", SCRIPT, "\n").printed(asked);
    present("talk.ways", SCRIPT, "\n\n")
        .printed(&format!("{asked}24\n\nAnd teams?\n» choose 2 of n\n"));
}

#[test]
fn the_teacher_can_ask_anything_between_steps_and_a_slip_ends_nothing() {
    let ran = present("talk.ways", SCRIPT, "\nn *\n100\n1/0\n\n\n");
    assert!(
        ran.failed(1, "division by zero")
            .out
            .contains("» perm n\n400\n24\n"),
        "{ran:?}"
    );
    assert!(ran.out.contains("» choose 2 of n\n6\n"), "{ran:?}");
}

#[test]
fn an_error_names_its_line() {
    assert_eq!(
        present("talk.ways", "1\n\n2 + * 3", "\n\n")
            .failed(1, "talk.ways:3:")
            .out,
        ""
    );
    present("talk.md", "# Talk\n\n```ways\n1/0\n```", "\n").failed(1, "talk.md:4:1");
}

#[test]
fn every_lesson_is_listed_runs_to_its_end_and_has_exercises() {
    let contents = ways(&["lessons"]).out;
    assert_eq!(contents.lines().count(), 6);
    for (number, title) in contents.lines().map(|line| line.split_once("  ").unwrap()) {
        let ran = finish(
            assert_cmd::Command::new(WAYS)
                .args(["lesson", number])
                .write_stdin("\n".repeat(50)),
        );
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{title}");
        for part in [title, "Exercises", "That is the end."] {
            assert!(ran.out.contains(part), "no {part} in {title}");
        }
        assert!(!ran.out.contains("=>"), "{title} gives an answer away");
    }
    ways(&["lesson", "7"]).failed(2, "from 1 to 6");
}
