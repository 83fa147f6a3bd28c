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
    assert_eq!(contents.lines().count(), 9);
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
    ways(&["lesson", "10"]).failed(2, "from 1 to 9");
}

const EXERCISES: &str = "\
```ways hidden
let n = 12
```

Medals for `{ways} n` runners?

```ways answer
perm 3 of n
```

Which order comes 15th?

```ways answer
nth 15 of perm 1..4
```

Two sixes?

```ways answer
prob dice 2d6 where sum = 12
```
";

#[test]
fn a_question_shows_neither_its_query_nor_its_answer() {
    let out = present("sheet.md", EXERCISES, "hint\nhint\nhint\nhint\n").out;
    assert!(out.contains("Medals for 12 runners?") && out.contains("Hint 2 of"));
    assert!(out.contains("no more hints"), "{out}");
    assert!(!out.contains("perm 3 of n"), "{out}");
    assert!(!out.contains("1320") && !out.contains("let n"), "{out}");
}

#[test]
fn an_answer_may_be_any_expression_or_spelling_of_the_value() {
    for answers in [
        "1320\n3 2 1 4\n1/36\n",
        "1,320\n3, 2, 1, 4\n2/72\n",
        "C(12,3) * 3!\n[3, 2, 1, 4]\n(1/6)^2\n",
    ] {
        let ran = present("sheet.md", EXERCISES, answers);
        assert_eq!(
            (ran.status, ran.out.matches("Right").count()),
            (0, 3),
            "{ran:?}"
        );
    }
}

#[test]
fn a_wrong_answer_leaves_the_question_waiting() {
    let keys = "C(12, 3)\n1321\n1320\n3 2 4 1\n[1, 2, 3, 4]\n3 2 1 4\n0.0278\n";
    let out = present("sheet.md", EXERCISES, keys).out;
    assert!(out.contains("Not yet: that is 220."), "{out}");
    assert_eq!(out.matches("Not yet").count(), 5, "{out}");
    assert!(!out.contains("That is the end"), "{out}");
}

#[test]
fn solution_works_it_out_and_enter_gives_the_answer() {
    let out = present("sheet.md", EXERCISES, "solution\n\n").out;
    assert!(out.contains("Method: ") && out.contains("= 1320"), "{out}");
    assert!(out.contains("» nth 15 of perm 1..4\n3 2 1 4\n"), "{out}");
}

#[test]
fn markup_keeps_its_meaning_in_a_terminal() {
    let sheet = "2<sup>10</sup>, 2<sup>n-1</sup>, a<sub>n</sub>, $a*b*c$ and $5.\n\n- [x] done";
    let out = present("sheet.md", sheet, "").out;
    assert!(out.contains("2^10, 2^(n-1), a_n, a*b*c and $5."), "{out}");
    assert!(out.contains("- [x] done"), "{out}");
}

#[test]
fn a_question_is_about_the_values_that_it_shows() {
    let sheet = "```ways hidden\nlet n = random(1..9)\nassert n = 7\n```\n\n\
                 Square `{ways} n`.\n\n```ways answer\nn^2\n```\n";
    let ran = present("sheet.md", sheet, "49\n");
    assert!(
        ran.out.contains("Square 7.") && ran.out.contains("Right."),
        "{ran:?}"
    );
}

#[test]
fn a_decimal_a_table_and_a_listing_have_their_other_spellings() {
    for (query, answer) in [
        ("decimal(1/2, 2)", "0.5"),
        ("n! for n in 1..4", "1, 2, 6, 24"),
        ("list perm 2", "2 1; 1 2"),
    ] {
        let sheet = format!("```ways answer\n{query}\n```");
        let out = present("sheet.md", &sheet, &format!("7\n{answer}\n")).out;
        assert!(out.contains("Not yet.\nRight"), "{out}");
    }
}
