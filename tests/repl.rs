//! The real REPL, through a pseudo-terminal of 80 by 24. Every step waits for output, and never for a time.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use rexpect::process::{PtyProcess, Signal, WaitStatus};
use tempfile::{TempDir, tempdir};

const ENDLESS: &str = "count(n in 1..10^18: isqrt(n) mod 7 = n mod 5)";
const PATIENCE: Duration = Duration::from_secs(60);

/// The editor switches bracketed paste on when it starts to read an input, and off when it has one.
const READING: &str = "\x1b[?2004h";
const READ: &str = "\x1b[?2004l";
const UP: &str = "\x1b[A";

struct Repl {
    process: PtyProcess,
    keyboard: File,
    screen: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    greeting: String,
}

impl Repl {
    fn fresh() -> (Repl, TempDir) {
        let folder = tempdir().unwrap();
        (Repl::start(folder.path()), folder)
    }

    fn start(folder: &Path) -> Repl {
        Repl::launch(folder, false, &[])
    }

    fn launch(folder: &Path, has_colour: bool, arguments: &[&str]) -> Repl {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ways"));
        command.args(arguments);
        command
            .current_dir(folder)
            .env("WAYS_HISTORY", folder.join("data/history"))
            .env("TERM", "xterm");
        command.env("NO_COLOR", if has_colour { "" } else { "1" });
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(1000));
        let (keyboard, mut output) = (
            process.get_file_handle().unwrap(),
            process.get_file_handle().unwrap(),
        );
        let (sender, screen) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                sender.send(bytes[..length].to_vec()).unwrap_or_default();
            }
        });
        let mut repl = Repl {
            process,
            keyboard,
            screen,
            unread: Vec::new(),
            greeting: String::new(),
        };
        repl.greeting = repl.wait_for(READING);
        repl
    }

    fn press(&mut self, keys: &str) -> &mut Repl {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Gives what came before the text.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(at) = self
                .unread
                .windows(text.len())
                .position(|window| window == text.as_bytes())
            {
                let before = String::from_utf8_lossy(&self.unread[..at]).replace("\r\n", "\n");
                self.unread.drain(..at + text.len());
                return before;
            }
            match self
                .screen
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    /// Presses the keys and Enter, and gives all that is printed before the next prompt.
    #[track_caller]
    fn ask(&mut self, keys: &str) -> String {
        self.press(keys).press("\r").wait_for(READ);
        self.wait_for(READING).trim_matches('\n').to_owned()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}

#[test]
fn it_greets_in_two_lines_answers_with_a_reading_and_leaves_on_ctrl_d() {
    let (mut repl, _folder) = Repl::fresh();
    assert_eq!(repl.greeting.lines().count(), 2);
    let suggestion = repl
        .greeting
        .split_once("Try: ")
        .unwrap()
        .1
        .trim()
        .to_owned();
    assert_has(&repl.ask(&suggestion), "7\nshortest king paths");
    repl.press("\x04");
    assert!(matches!(
        repl.process.wait().unwrap(),
        WaitStatus::Exited(_, 0)
    ));
}

#[test]
fn colour_is_on_unless_refused_and_control_characters_are_disarmed() {
    let (mut plain, folder) = Repl::fresh();
    assert!(!plain.ask("1/0").contains('\x1b'));
    assert_has(
        &Repl::launch(folder.path(), true, &[]).ask("6 * 7"),
        "m42\x1b[0m",
    );
    fs::write(
        folder.path().join("bell.ways"),
        "\"a\x07\"; list perm {\"b\x07\"}; x for x in {\"c\x07\"}",
    )
    .unwrap();
    let shown = plain.ask("load bell.ways");
    assert!(
        !shown.contains('\x07') && ["a␇", "b␇", "c␇"].iter().all(|item| shown.contains(item)),
        "{shown}"
    );
}

#[test]
fn tab_completes_by_what_can_stand_at_the_cursor() {
    let (mut repl, _folder) = Repl::fresh();
    assert_has(&repl.ask("paths ki\t a1 -> h1"), "127\n");
    repl.ask("let zebras = 41");
    assert_eq!(repl.ask("1 + zeb\t"), "42");
    assert_has(&repl.ask("perm 4 u\trot\t"), "6\n");
    assert_has(&repl.ask("perm {ann, bob} where bef\tann, bo\t)"), "1\n");
    repl.press("perm 4 where \t").wait_for("first entry.");
}

#[test]
fn an_unfinished_input_goes_on_and_a_paste_runs_as_a_script() {
    let (mut repl, _folder) = Repl::fresh();
    assert_eq!(repl.ask("(1 +\r2) *\r4"), "12");
    assert_has(&repl.ask("(1 + 2\r"), "error");
    assert_eq!(
        repl.ask("\x1b[200~let a = 2\ra + 1\r# note\ra + 2\r\x1b[201~"),
        "3\n4"
    );
    assert_has(
        &repl.ask("\x1b[200~let a = 5\r1/0\x1b[201~"),
        "division by zero",
    );
    assert_eq!(repl.ask("a"), "2");
}

#[test]
fn ctrl_c_stops_a_query_and_keeps_the_names() {
    let (mut repl, _folder) = Repl::fresh();
    repl.ask("let x = 6");
    for stuck in [ENDLESS, "isqrt(3^200000000) > 0"] {
        repl.press(&format!("let x = 0; {stuck}\r"))
            .wait_for("Ctrl-C stops it");
        repl.press("\x03").wait_for("interrupted");
        repl.wait_for(READING);
        assert_eq!(repl.ask("x * 7"), "42");
    }
    repl.press("half a line\x03").wait_for(READING);
    assert_eq!(repl.ask("x"), "6");
}

#[test]
fn names_and_history_outlive_every_refusal() {
    let folder = tempdir().unwrap();
    let mut repl = Repl::launch(
        folder.path(),
        false,
        &["--max-depth", "500", "--max-memory", "64M"],
    );
    repl.ask("let x = 6");
    for (input, word) in [
        ("(64^5)!", "digits"),
        ("let f(n) = f(n + 1); f(0)", "--max-depth"),
        ("size([n in 1..10^12: n])", "memory"),
        (&format!("{}1", "-".repeat(201)), "200"),
        ("how many ways to arrange BANANA", "perm \"BANANA\""),
    ] {
        assert_has(&repl.ask(input), word);
        assert_eq!(repl.ask("x * 7"), "42");
    }
    assert_has(&repl.ask("\x1264^"), "digits");
}

#[test]
fn matching_brackets_light_up_until_the_input_is_entered() {
    let folder = tempdir().unwrap();
    let mut repl = Repl::launch(folder.path(), true, &[]);
    let open = repl.press("(\x0c").wait_for("\x1b[H");
    let closed = repl.press("x)\x0c").wait_for("\x1b[H");
    let entered = repl.press("\r").wait_for(READ);
    let is_lit = |drawn: &str| {
        drawn
            .rsplit("ways> ")
            .next()
            .unwrap()
            .contains("\x1b[1;4m(")
    };
    assert_eq!(
        [open, closed, entered].map(|drawn| is_lit(&drawn)),
        [false, true, false]
    );
}

#[test]
fn a_quick_answer_is_previewed_and_a_slow_one_shows_its_signature() {
    let (mut repl, _folder) = Repl::fresh();
    // On a busy machine any one preview may miss its 20 ms, so ask until one comes.
    repl.press("6 * 7");
    assert!((0..500).any(|_| repl.press(" \x0c").wait_for("\x1b[H").contains("= 42")));
    repl.press("\x03").wait_for(READING);
    repl.press("paths king a4 ").wait_for("paths PIECE");
}

#[test]
fn the_preview_is_off_when_asked_and_in_a_lesson() {
    let (mut repl, _folder) = Repl::fresh();
    for commands in [&["preview off"][..], &["preview on", "lesson 2"]] {
        for command in commands {
            repl.ask(command);
        }
        repl.press("6 * 7");
        assert!((0..20).all(|_| !repl.press(" \x0c").wait_for("\x1b[H").contains("= 42")));
        repl.press("\x03").wait_for(READING);
    }
}

#[test]
fn an_exercise_takes_a_hint_and_an_expression() {
    let folder = tempdir().unwrap();
    let sheet = "Teams?\n\n```ways answer\nchoose 2 of 12\n```\n";
    fs::write(folder.path().join("sheet.md"), sheet).unwrap();
    let mut repl = Repl::launch(folder.path(), false, &["--step", "sheet.md"]);
    assert_has(&repl.ask("hint"), "Hint 1 of");
    assert_has(&repl.ask("12 * 11"), "Not yet: that is 132.");
    assert_has(&repl.ask("12 * 11 / 2"), "Right: 66.");
    assert_has(&repl.ask("hint"), "no exercise is waiting");
}

#[test]
fn history_is_shared_and_survives_a_kill() {
    let (mut first, folder) = Repl::fresh();
    let mut second = Repl::start(folder.path());
    first.ask("100 +\r1");
    second.ask("200 + 2");
    first.ask("300 + 3");
    first.process.kill(Signal::SIGKILL).unwrap();
    second.press("quit\r");
    second.process.wait().unwrap();
    let mut third = Repl::start(folder.path());
    assert_eq!(third.ask(&UP.repeat(3)), "202");
    assert_eq!(third.ask("\x12100"), "101");
    assert_eq!(third.ask("\x12300"), "303");
}

#[test]
fn a_damaged_history_is_used_and_not_wiped() {
    let folder = tempdir().unwrap();
    let (path, damaged) = (
        folder.path().join("data/history"),
        b"6 * 7\n\xff\xfe\0\n\x1b[2J\xc3",
    );
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(&path, damaged).unwrap();
    let mut repl = Repl::start(folder.path());
    assert_eq!(repl.ask(UP), "42");
    repl.ask("1 + 1");
    assert_eq!(
        fs::read(path).unwrap(),
        [&damaged[..], b"\n1 + 1\n"].concat()
    );
}

#[test]
fn a_history_that_cannot_be_written_costs_one_warning() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("data"),
        "a file where the folder should be",
    )
    .unwrap();
    let mut repl = Repl::start(folder.path());
    assert_eq!(repl.greeting.matches("warning").count(), 1);
    assert_eq!([repl.ask("1 + 1"), repl.ask(UP)], ["2", "2"]);
}

#[test]
fn save_keeps_what_succeeded_and_load_brings_it_back() {
    let (mut repl, folder) = Repl::fresh();
    let saved = || fs::read_to_string(folder.path().join("my work.ways")).unwrap();
    for input in [
        "let x = 6",
        "1/0",
        "help",
        "x * 7",
        "save my work.ways",
        "let y = 1",
        "save my work.ways",
    ] {
        repl.ask(input);
    }
    assert_eq!(
        (repl.ask("").as_str(), saved().as_str()),
        ("not saved", "let x = 6\nx * 7\n")
    );
    repl.ask("save \"my work.ways\"");
    repl.ask("y");
    assert_has(&saved(), "let y = 1");

    let mut other = Repl::start(folder.path());
    assert_eq!(
        [other.ask("load my work.ways"), other.ask("x + y")],
        ["42", "7"]
    );
    assert_eq!(
        [other.ask("load my\t"), other.ask("load \"my\t")],
        ["42", "42"]
    );
    assert_has(&other.ask("load nothing.ways"), "nothing.ways");
}

#[test]
fn commands_work_until_the_user_takes_their_names() {
    let (mut repl, _folder) = Repl::fresh();
    assert_has(&repl.ask("help"), "help families");
    assert_eq!(repl.ask("?"), repl.ask("help"));
    assert_has(&repl.ask("help where"), "Example");
    assert_has(&repl.ask("help families"), "partitions");
    repl.ask("let quit = 3");
    assert_eq!(repl.ask("quit"), "3");
    assert_has(&repl.ask("names"), "quit");
    repl.ask("clear names");
    assert_has(&repl.ask("names"), "no names");
}

#[test]
fn numbers_and_tables_are_laid_out_for_reading() {
    let (mut repl, _folder) = Repl::fresh();
    assert_eq!(
        [repl.ask("10!"), repl.ask("3_628_800 / 9!"), repl.ask("1/6")],
        ["3_628_800", "10", "1/6  ≈ 0.166667"]
    );
    assert_has(&repl.ask("10^500 + 7"), "07 (501 digits)");
    assert_eq!(repl.ask("more"), format!("1{}7", "0".repeat(499)));
    let table = repl.ask("n^2 for n in 9..10");
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(
        rows[0].starts_with(" 9 ") && rows[0].ends_with(" 81") && rows[0].len() == rows[1].len(),
        "{table}"
    );
}

#[test]
fn a_long_listing_stops_at_a_screen_and_goes_on_when_asked() {
    let (mut repl, _folder) = Repl::fresh();
    let screens = [
        repl.ask("list numbers 1..100"),
        repl.ask("more"),
        repl.ask("more all"),
    ];
    let members = screens
        .iter()
        .flat_map(|screen| screen.lines())
        .filter_map(|line| line.parse().ok());
    assert_eq!(members.collect::<Vec<u32>>(), Vec::from_iter(1..=100));
    assert_has(&screens[0], "20\n… 80 more");
    assert_has(&repl.ask("more"), "no more");
    // Each of these members takes four rows.
    assert_has(
        repl.ask("list perm 100").lines().nth(5).unwrap(),
        "… about 9.3e157 more",
    );
    assert!(repl.ask("list perm 100; 6 * 7").ends_with("the rest\n42"));
}

#[test]
fn a_paste_that_arrives_as_keys_runs_line_by_line() {
    let (mut repl, _folder) = Repl::fresh();
    repl.press("let n = 4\r# note\rperm n where\r\t\tfixed = 0 and\r\tn > 1; n^7\r");
    repl.wait_for("\n9\r\n");
    assert!(!repl.wait_for("\n16384").contains("error"));
}

#[test]
fn a_hint_holds_no_control_character() {
    let (mut repl, folder) = Repl::fresh();
    fs::write(folder.path().join("bell.ways"), "let bell = \"a\x1b[2Jb\"").unwrap();
    repl.ask("load bell.ways");
    // On a busy machine any one preview may miss its 20 ms, so ask until one comes.
    repl.press("bell");
    assert!((0..500).any(|_| repl.press(" \x0c").wait_for("\x1b[H").contains("= a␛[2Jb")));
}

#[test]
fn help_finds_a_recipe_by_a_word_or_by_a_question() {
    let (mut repl, _folder) = Repl::fresh();
    for (input, query) in [
        ("help recurrence", "let hanoi(n)"),
        ("help anagrams of BANANA", "perm \"BANANA\""),
        ("help seat a couple", "rotation where together(1, 2)"),
        ("help birthday", "words 23 of 365"),
        ("how many ways to color a cube", "up to cube"),
        ("help cookbook", "prob dice 2d6"),
    ] {
        assert_has(&repl.ask(input), query);
    }
}
