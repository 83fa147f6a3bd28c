//! What is offered at the cursor.

use itertools::Itertools;

use super::at_cursor;
use crate::{builtins, syntax};

fn offered(marked: &str) -> Vec<String> {
    let (script, cursor) = at_cursor(marked);
    script
        .complete(cursor)
        .candidates
        .into_iter()
        .map(|candidate| candidate.word)
        .collect()
}

#[track_caller]
fn check_all(marked: &str, words: &str) {
    assert_eq!(
        offered(marked).iter().sorted().join(" "),
        words.split(' ').sorted().join(" "),
        "{marked}"
    );
}

/// The words must be offered, but for those after a `-`, which must not.
#[track_caller]
fn check(marked: &str, words: &str) {
    let offered = offered(marked);
    for word in words.split(' ') {
        let is_offered = offered
            .iter()
            .any(|other| other == word.trim_start_matches('-'));
        assert_eq!(
            is_offered,
            !word.starts_with('-'),
            "{word} at `{marked}`, among {offered:?}"
        );
    }
}

#[track_caller]
fn check_first(marked: &str, word: &str) {
    assert_eq!(
        offered(marked).first().map(String::as_str),
        Some(word),
        "{marked}"
    );
}

#[test]
fn each_builtin_is_offered_wherever_an_example_has_it() {
    for example in builtins::all().map(|row| row.example) {
        for token in syntax::tokens(example) {
            let word = token.span.text_in(example);
            if word.len() > 1 && builtins::find_all(word).any(|row| row.name == word) {
                let all_but_its_last_letter = &example[..token.span.end - 1];
                check(&format!("{all_but_its_last_letter}$"), word);
            }
        }
    }
}

#[test]
fn a_statement_starts_with_a_family_a_verb_or_a_function() {
    check_first("$", "perm");
    check("$", "let list explain -where -king -fixed");
    check("fi$", "fib -fixed");
    check("PA$", "paths partitions -perm");
    check("perm 3\n$", "perm let -where");
    check("prob $", "dice -let");
}

#[test]
fn a_family_is_offered_what_it_needs_next() {
    check_all(
        "paths $",
        "king knight rook bishop queen wazir lattice leaper steps",
    );
    check_all("paths k$ a1 -> h8", "king knight");
    check_all("paths king a1 -> $", "anywhere");
    check_all("paths king a1 -> h8 on $", "plane");
    check_all("paths king a1 -> h8 in 3 $", "moves");
    check_all("place 8 $", "queens rooks bishops knights kings stones");
    check_all("choose 2 $", "of");
    check_all("distribute 5 $", "identical into");
    check_all("perm {men: 3 $", "identical distinct");
    check("perm fa$", "factorial");
    check("perm 7 m$", "mod");
}

#[test]
fn a_clause_is_offered_until_it_is_used() {
    check(
        "paths king a1 -> h8 $",
        "on avoid via in within any where limit -closed -mod",
    );
    check(
        "paths king a1 -> h8 on 8x8 avoid c3 $",
        "via within -on -avoid",
    );
    check("paths king a1 -> h8 any length $", "on -within -any");
    check("perm 5 limit 3 $", "skip -limit");
    check("prob dice 2d6 where sum = 7 $", "given and or");
    check("dice 2d6 where sum = 7 $", "and where -given");
    check_all(
        "perm 5 up to $",
        "rotation reflection symmetry cube relabeling",
    );
    check_all("place 4 rooks on 4x4 up to $", "rotation symmetry");
    check("perm 5 up to rotation $", "and where -up");
    check("perm (partitions 4) $", "up");
}

#[test]
fn a_condition_is_offered_the_measures_that_fit_its_family() {
    check(
        "perm 5 where $",
        "not fixed cycles sum adjacent even -moves -box -hearts -explain",
    );
    check(
        "paths king a1 -> h8 where $",
        "moves turns has -fixed -cycles",
    );
    check("distribute 4 into 2 where $", "box contents -cycles");
    check("choose 5 of deck where count($", "aces hearts -heads");
    check("choose 5 of deck where has(A$", "AS aces");
    check("coins 3 by $", "heads count");
    check("mean $ of perm 4", "fixed -moves");
    check("perm 5 where (\n  fi$\n)", "first fixed");
}

#[test]
fn a_condition_is_offered_its_familys_own_names() {
    check_first("perm {ann, bob} where before(a$", "ann");
    check_first("perm {ann, bob} where before(ann, $)", "ann");
    check_first(
        "let S = {zoë, bob}\nlet F = perm S\nF where first = z$",
        "zoë",
    );
    check_first("solutions red + blue = 4 where bl$", "blue");
    check_first("tuples width, height in 1..3 where h$", "height");
    check_first("distribute 5 into {ann, bob} where b$", "bob");
    check_first("perm {\"Mary Jo\"} where first = $", "\"Mary Jo\"");
    check(
        "perm {men: 3 distinct, women: 2 distinct} where apart(w$",
        "women women2",
    );
    check("perm {ann, bob}\nperm 3 where a$", "-ann");
}

#[test]
fn the_users_names_are_offered_where_they_are_bound() {
    check_all(
        "let abc = 5\nlet abd(x) = 1\nab$\nlet abe = 1",
        "abc abd abs",
    );
    check_first("let f(number) = nu$", "number");
    check_first("sum(index in 1..3: in$", "index");
    check_first("perm si$ for sizes in 1..3", "sizes");
    check("sum(index in 1..3: 1) + in$", "-index");
    check_all("let n = 4\nperm $", "n");
}

#[test]
fn mistakes_elsewhere_do_not_matter() {
    check_first("1 +* 2\nperm {ann, bob} where first = a$\nfoo(", "ann");
    check_first("let zebra = 1 +* 2\nzeb$", "zebra");
}

#[test]
fn nothing_is_offered_in_a_comment_a_text_a_number_or_a_new_name() {
    for marked in ["# pe$", "perm \"pe$", "perm \"pe$\"", "12$", "let $"] {
        assert_eq!(offered(marked), [""; 0], "{marked}");
    }
}
