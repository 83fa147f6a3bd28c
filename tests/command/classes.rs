//! A variant for each student: `random`, `--roster` and `--variants`.

use std::collections::BTreeSet;
use std::fs;

use tempfile::TempDir;

use crate::handouts::{folder_with, page};
use crate::run::{Ran, savings, ways, ways_in};

/// A sheet whose answer is a cube, with these lines to bind `n`.
fn cubes(hidden: &str) -> String {
    format!(
        "```ways hidden\n{hidden}\n```\n\nCount the triples of `{{ways}} n` things.\n\n\
         ```ways answer\nwords 3 of n\n```\n\n::: solution\nCube it.\n:::\n"
    )
}

struct Class {
    folder: TempDir,
    ran: Ran,
}

impl Class {
    fn of(sheet: &str, roster: impl AsRef<[u8]>, flags: &[&str]) -> Class {
        let folder = folder_with(sheet);
        fs::write(folder.path().join("class.csv"), roster).unwrap();
        let command = ["handout", "sheet.md", "-o", "out"];
        let ran = ways_in(folder.path(), &[&command, flags].concat());
        Class { folder, ran }
    }

    fn named(roster: impl AsRef<[u8]>) -> Class {
        let sheet = cubes("let n = random(1..1000)");
        Class::of(&sheet, roster, &["--roster", "class.csv", "--seed", "7"])
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join("out").join(name)).unwrap()
    }

    #[track_caller]
    fn column(&self, heading: &str) -> Vec<String> {
        assert_eq!(self.ran.status, 0, "{:?}", self.ran);
        let key = self.file("key.csv");
        let mut key = csv::Reader::from_reader(key.as_bytes());
        let headings = key.headers().unwrap();
        let place = headings.iter().position(|own| own == heading).unwrap();
        key.records()
            .map(|row| row.unwrap()[place].to_owned())
            .collect()
    }
}

/// The numbers are those of `sample 4 of numbers 1..1000 seed 7`, which are promised too.
#[test]
fn a_seed_gives_the_same_sheets_for_good_and_a_late_name_changes_no_other() {
    let early = Class::named("Ann\nBo\nCy\n");
    let late = Class::named("Ann\nBo\nCy\nAbe\n");
    assert_eq!(late.column("n"), ["864", "263", "901", "242"]);
    for name in early.column("file") {
        assert_eq!(early.file(&name), late.file(&name));
    }
}

#[test]
fn the_key_answers_each_students_page_and_no_page_holds_an_answer() {
    let class = Class::named("Ann\nBo\nCy\n");
    let answers = class.column("answer 1");
    for (place, name) in class.column("file").iter().enumerate() {
        let n: u64 = class.column("n")[place].parse().unwrap();
        assert_eq!(answers[place], n.pow(3).to_string());
        assert!(class.file("key.html").contains(&answers[place]));
        for page in [class.file(name), class.file("all.html")] {
            assert!(page.contains(&format!("triples of {n} things")));
            assert!(page.contains(&class.column("name")[place]));
            for secret in [&answers[place], "words 3", "random", "Cube it"] {
                assert!(!page.contains(secret), "{secret}");
            }
        }
    }
}

#[test]
fn variants_differ_while_there_are_enough_and_then_repeat_with_a_warning() {
    // Nine pairs of draws give only five sums.
    let sheet = cubes("let n = random(1..3) + random(1..3)");
    let enough = Class::of(&sheet, "", &["--variants", "5"]);
    assert_eq!(BTreeSet::from_iter(enough.column("answer 1")).len(), 5);
    assert!(!enough.ran.err.contains("warning"));
    let short = Class::of(&sheet, "", &["--variants", "6"]);
    short.ran.failed(0, "only 5 different variants");
    assert_eq!(short.column("answer 1")[..5], enough.column("answer 1"));
}

#[test]
fn a_variant_that_fails_a_hidden_assert_is_drawn_again() {
    let sheet = cubes("let n = random(1..30)\nassert n mod 10 = 0");
    let class = Class::of(&sheet, "", &["--variants", "3"]);
    assert_eq!(
        BTreeSet::from_iter(class.column("n")),
        ["10", "20", "30"].map(String::from).into()
    );
    let sheet = cubes("let n = random(1..30)\nassert n > 30");
    Class::of(&sheet, "", &["--variants", "3"])
        .ran
        .failed(1, "ruled out all 30");
}

#[test]
fn another_error_names_its_line_and_the_draws_and_leaves_earlier_output() {
    let class = Class::of(&cubes("let n = random(1..5)"), "", &["--variants", "5"]);
    let key = class.file("key.html");
    let folder = class.folder.path();
    for slip in [
        "```ways answer\n1/(n - 4)\n```",
        "```ways\nassert n != 4\n```",
    ] {
        let sheet = format!("```ways hidden\nlet n = random(1..5)\n```\n`{{ways}} n`\n{slip}");
        fs::write(folder.join("sheet.md"), sheet).unwrap();
        let ran = ways_in(
            folder,
            &["handout", "sheet.md", "-o", "out", "--variants", "5"],
        );
        ran.failed(1, "sheet.md:6:").failed(1, "with n = 4");
        assert_eq!(class.file("key.html"), key);
        assert_eq!(fs::read_dir(folder.join("out")).unwrap().count(), 8);
    }
}

#[test]
fn names_stay_text_in_file_names_pages_and_cells() {
    let class = Class::named("../x\n=1+1\n<b>Ann</b>\nkey\nZoë 李\n");
    let files = ["001-x", "002-1-1", "003-b-Ann-b", "004-key", "005-Zoë-李"];
    assert_eq!(
        class.column("file"),
        files.map(|stem| format!("{stem}.html"))
    );
    assert_eq!(class.column("name")[..2], ["../x", "'=1+1"]);
    for name in ["all.html", "key.html"] {
        assert!(class.file(name).contains("&lt;b&gt;Ann") && !class.file(name).contains("<b>"));
    }
    assert_eq!(fs::read_dir(&class.folder).unwrap().count(), 3);
}

#[test]
fn a_roster_is_read_however_it_was_saved_and_an_unclear_one_asks_for_its_column() {
    for roster in savings(&["ID;First name;Last name", "1;Zoë;Lee", "2;Bo;Wu", ";;"]) {
        assert_eq!(Class::named(roster).column("name"), ["Zoë Lee", "Bo Wu"]);
    }
    let unclear = "who,tutor\nAnn,Kim\nBo,Kim\n";
    Class::named(unclear).ran.failed(2, "--column");
    let flags = ["--roster", "class.csv", "--column", "who"];
    assert_eq!(
        Class::of("Words", unclear, &flags).column("name"),
        ["Ann", "Bo"]
    );
}

#[test]
fn students_are_shown_what_was_drawn_or_the_teacher_is_warned() {
    let shown = "```ways\nlet n = random(1..1000)\nn^2\n```";
    assert!(page(shown, &["--hide-answers", "--seed", "7"]).contains("# drawn: 864"));
    let unseen = "```ways hidden\nlet n = random(1..9)\n```\n```ways\nperm n\n```";
    Class::of(unseen, "", &["--variants", "2"])
        .ran
        .failed(0, "does not show what this draws");
}

#[test]
fn there_may_be_as_many_variants_as_the_limit() {
    assert_eq!(
        Class::of("Words", "", &["--variants", "10000"])
            .column("file")
            .len(),
        10_000
    );
    Class::of("Words", "", &["--variants", "10001"])
        .ran
        .failed(2, "from 1 to 10000");
}

#[test]
fn random_follows_the_seed_in_a_script_and_draws_only_once() {
    ways(&["--seed", "7", "-e", "random(1..1000); random(1..1000)"]).printed("864\n263\n");
    ways(&["-e", "random(perm 40 where increasing)[40]"]).printed("40\n");
    ways(&["-e", "let random(n) = n + 1; random(4)"]).printed("5\n");
    for query in [
        "random(1..6) for n in 1..2",
        "perm 3 where first = random(1..3)",
    ] {
        ways(&["-e", query]).failed(1, "draws once");
    }
    ways(&["-e", "random({})"]).failed(1, "nothing here to draw from");
}

#[test]
fn the_example_makes_a_class_set_without_a_warning() {
    let sheet = include_str!("../../examples/homework.md");
    let class = Class::of(sheet, "", &["--variants", "3"]);
    assert!(
        class.ran.status == 0 && !class.ran.err.contains("warning"),
        "{:?}",
        class.ran
    );
}
