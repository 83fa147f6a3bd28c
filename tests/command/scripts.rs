//! Arguments, scripts, plain and JSON output, and exit statuses.

use std::fs;

use serde_json::json;

use crate::handouts::folder_with;
use crate::run::{ENDLESS, piped, ways, ways_in};

#[test]
fn a_pipe_gets_the_results_alone() {
    ways(&[
        "-e",
        "10!",
        "-e",
        "1/6",
        "-e",
        "-3^2",
        "-e",
        "list perm 2",
        "-e",
        "n^2 for n in 2..3",
    ])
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
    let script: String = (0..20_000)
        .map(|n| format!("let x{n} = {n}; x{n} + 1\n"))
        .collect();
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
    assert_eq!(
        piped("1\n2/0\n3")
            .failed(1, "division by zero")
            .failed(1, "2 | 2/0")
            .out,
        "1\n"
    );
    piped("assert 1 = 2").failed(1, "assert 1 = 2");
}

#[test]
fn a_question_in_english_is_pointed_to_the_cookbook() {
    piped("how many ways to arrange BANANA")
        .failed(1, "cookbook")
        .failed(1, "perm \"BANANA\"");
}

#[test]
fn wrong_usage_has_status_2() {
    for flag in [
        "--nonsense",
        "--shard=0/2",
        "--shard=3/2",
        "--timeout=nan",
        "--threads=0",
        "--max-memory=9x",
    ] {
        ways(&[flag, "-e", "1"]).failed(2, "error");
    }
}

#[test]
fn the_command_describes_itself() {
    ways(&["--version"]).printed(concat!("ways ", env!("CARGO_PKG_VERSION"), "\n"));
    for arguments in [
        &["--help"][..],
        &["man"],
        &["completions", "bash"],
        &["completions", "powershell"],
    ] {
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
        json!({"members": ["1 2", "2 1"], "entries": [["1", "2"], ["2", "1"]]}),
        json!({"members": [], "entries": []}),
        json!({"rows": [["2", "4"], ["3", "9"]]}),
        json!({"value": "a\"\\é\u{9b}"}),
    ];
    assert_eq!(lines[..5], expected);
    assert_eq!(
        (&lines[5]["error"]["message"], &lines[5]["error"]["line"]),
        (&json!("division by zero"), &json!(7))
    );
    assert!(!ran.out.contains('\u{9b}'));
}

#[test]
fn json_gives_the_entries_of_each_member() {
    let entries = |query| ways(&["--format=json", "-e", query]).json()[0]["entries"].clone();
    let orders = json!([["a b", "c"], ["c", "a b"]]);
    assert_eq!(entries("list perm {\"a b\", c}"), orders);
    assert_eq!(entries("nth 2 of perm {\"a b\", c}"), orders[1]);
    assert_eq!(entries("sample 2 of perm 1"), json!([["1"], ["1"]]));
    assert_eq!(entries("list paths rook a1 -> a2"), json!([["a1", "a2"]]));
    assert_eq!(entries("nth 1 of groups 2"), json!([["1", "2"]]));
    let rows = json!([["1"], ["1", "2"]]);
    assert_eq!(entries("nth 1 of perm n for n in 1..2"), rows);
    assert_eq!(entries("perm 2"), json!(null));
}

#[test]
fn json_has_the_entries_of_a_listing_too_long_to_keep_in_memory() {
    let lines = ways(&["--format=json", "-e", "list coins 13"]).json();
    let entries = lines[0]["entries"].as_array().unwrap();
    assert_eq!(entries.len(), 1 << 13);
    assert_eq!(entries.last(), Some(&json!(vec!["T"; 13])));
}

#[test]
fn json_puts_warnings_on_the_next_line_that_it_writes() {
    let script = "let x = choose 2 of 2 * 3\nx\n1\nlet y = choose 2 of 2 * 3";
    let ran = ways(&["--format=json", "-e", script]);
    let lines = ran.json();
    assert_eq!(lines.len(), 2);
    assert_eq!(lines[0]["value"], "15");
    assert_eq!(lines[0]["warnings"][0]["line"], 1);
    assert_eq!(lines[1], json!({"value": "1"}));
    assert_eq!(ran.err.matches("warning:").count(), 2);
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
    let shards = ["1/4", "2/4", "3/4", "4/4"]
        .map(|shard| ways(&["--shard", shard, "--threads=2", "-e", "list perm 3"]).out);
    assert_eq!(
        shards.concat(),
        "1 2 3\n1 3 2\n2 1 3\n2 3 1\n3 1 2\n3 2 1\n"
    );
    assert!(shards.iter().all(|shard| !shard.is_empty()));
}

#[test]
fn an_identity_that_holds_is_silent() {
    piped("assert sum(k in 0..n: C(n, k)) = 2^n for n in 0..20").printed("");
}

#[test]
fn an_identity_that_fails_names_the_first_case_and_both_sides() {
    // Moser's circle: 1, 2, 4, 8, 16, 31.
    piped("assert 1 + C(n, 2) + C(n, 4) = 2^(n-1) for n in 1..20")
        .failed(1, "for n = 6: the left side is 31 and the right side is 32");
    piped("assert (perm k of n) = (choose k of n) for n in 0..5, k in 0..n").failed(
        1,
        "for n = 2, k = 2: the left side is 2 and the right side is 1",
    );
}

#[test]
fn each_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    ways(&["man", folder.path().to_str().unwrap()]).printed("");
    assert!(
        fs::read_to_string(folder.path().join("ways-handout.1"))
            .unwrap()
            .contains("answers")
    );
}

#[test]
fn single_quotes_that_a_shell_has_passed_on_are_explained() {
    ways(&["-e", "'perm", "5'"]).failed(2, "single quotes");
    ways(&["-e", "'perm'"]).printed("perm\n");
}

#[test]
fn a_sheet_given_as_a_script_gets_one_error_that_names_the_commands() {
    let run = |text: &str| ways_in(folder_with(text).path(), &["sheet.md"]);
    let ran = run("Count them.\n\n```ways\nperm 3\n```\n");
    assert_eq!(ran.failed(1, "ways handout").err.lines().count(), 1);
    run("# Only named like one\nperm 3\n").printed("6\n");
}

#[test]
fn a_tool_after_a_flag_is_not_reported_as_a_missing_file() {
    ways(&["--seed", "5", "handout", "sheet.md"]).failed(2, "write `ways handout` first");
}
