//! What the sentences of explanations claim, against the facts; readings; and `using`.

use serde_json::Value;

use super::{command, members};

fn explained(script: &str) -> Value {
    let (earlier, last) = script
        .rsplit_once("; ")
        .unwrap_or(("let unused = 0", script));
    let ran = command(&["--format", "json"], &format!("{earlier}; explain {last}"));
    assert_eq!(ran.status, Some(0), "{script}: {}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

fn steps(script: &str) -> String {
    let worked = explained(script);
    let steps = worked["steps"].as_array().unwrap().iter();
    steps
        .map(|step| format!("{}\n", step.as_str().unwrap()))
        .collect()
}

/// The numbers that a phrase such as `1, 2 or 4`, `2 to 9` or `2, 4, …, 20` stands for.
fn numbers_in(phrase: &str) -> Vec<usize> {
    let written = phrase.split(|letter: char| !letter.is_ascii_digit());
    let written: Vec<usize> = written.filter_map(|digits| digits.parse().ok()).collect();
    match written[..] {
        [first, last] if phrase.contains(" to ") => (first..=last).collect(),
        [first, second, last] if phrase.contains('…') => {
            (first..=last).step_by(second - first).collect()
        }
        _ => written,
    }
}

#[test]
fn the_turns_that_burnsides_table_names_are_each_turn_once() {
    for beads in 2..=32 {
        let text = steps(&format!("necklaces {beads} of 2"));
        let rows = text
            .lines()
            .filter_map(|line| line.strip_prefix("a turn by "));
        let phrases = rows.filter_map(|row| row.split("  ").next());
        if phrases.clone().any(|phrase| phrase.starts_with("one of")) {
            continue;
        }
        let mut turns: Vec<usize> = phrases.flat_map(numbers_in).collect();
        turns.sort_unstable();
        assert_eq!(turns, Vec::from_iter(1..beads), "{text}");
    }
}

#[test]
fn a_set_that_is_picked_from_has_as_many_objects_as_its_step_says() {
    let mut checked = 0;
    for query in [
        "perm 'AABCDE' where first in {A, B} using copies",
        "perm 'AABBBCDEF' where last in {A, B}",
        "perm {2, 2, 3, 3, 7, 9, 4, 4} where first in {3, 7}",
        "words 3 of 'AEGIKOPRSTUV' where first in {A, G, K, O, P, R, S, T}",
    ] {
        for line in steps(query).lines() {
            if let Some((_, rest)) = line.split_once("from {")
                && let Some((set, count)) = rest.split_once("}: ")
            {
                assert_eq!(set.split(", ").count().to_string(), count, "{line}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 4);
}

#[test]
fn a_condition_on_places_is_not_said_to_ask_only_for_counts() {
    let query = "words 7 of '01' where count(1) = 3 and \
                 ([it[1], it[2]] = [1, 1] or [it[1], it[2]] = [0, 0])";
    assert!(!steps(query).contains("only how many"));
}

#[test]
fn a_window_on_a_family_is_not_called_all_of_it() {
    let ran = command(&[], "show distribute 4 identical into 3 limit 6");
    assert!(ran.out.contains("6 members shown, of 15."), "{}", ran.out);
}

#[test]
fn outcomes_that_are_listed_are_the_members() {
    let text = steps("prob dice 1d8 where sum in odd or sum > 6");
    assert!(text.contains("1, 3, 5, 7 and 8"), "{text}");
    let query = "numbers 100..999 where min > 4 and 6 divides value";
    let text = steps(query);
    let listed = text.split(|letter: char| !letter.is_ascii_digit());
    let listed: Vec<&str> = listed.filter(|digits| digits.len() == 3).collect();
    assert_eq!(listed, members(&format!("list {query}")));
}

#[test]
fn a_mirrored_path_ends_where_the_named_edge_puts_it() {
    for (query, edge, end) in [
        ("paths king a1 -> h1", "bottom", "2 ranks below"),
        ("paths king a7 -> h8", "top", "3 ranks above"),
        ("paths king b8 -> a1", "left", "3 files to the left"),
        ("paths king h1 -> h8", "right", "2 files to the right"),
    ] {
        let text = steps(query);
        assert!(text.contains(&format!("cross the {edge} edge")), "{text}");
        assert!(text.contains(&format!("It then ends {end}")), "{text}");
    }
}

#[test]
fn a_lattice_path_cannot_make_one_stop_twice() {
    let text = steps("paths lattice (0,0) -> (4,4) via (2,2), (2,2)");
    assert!(text.contains("cannot visit a point twice: 0"), "{text}");
}

#[test]
fn a_limit_is_said_to_be_idle_only_if_no_digit_can_pass_it() {
    for total in 5..=12 {
        let text = steps(&format!("numbers 1..9999 where sum = {total}"));
        assert_eq!(text.contains("none can be too large"), total <= 9, "{text}");
    }
}

#[test]
fn the_classic_arguments_give_the_classic_formulas() {
    for (query, formula) in [
        (
            "words 10 of {A..Z, 0..9} where count(0..9) = 4 and all(d in 0..9: count(d) <= 1)",
            "C(10, 4) * P(10, 4) * 26^6",
        ),
        ("paths king a1 -> h1 on 8x2", "2^6"),
        ("trees complete(6) where degree(1) = 2", "C(4, 1) * 5^3"),
        (
            "choose 5 of deck where has(hearts) and has(spades) and has(clubs) and has(diamonds)",
            "4 * C(13, 2) * C(13, 1)^3",
        ),
        (
            "perm 4 of 0..6 where first != 0 and 5 divides value",
            "P(6, 3) + 5 * P(5, 2)",
        ),
        (
            "perm 8 up to rotation where opposite(1, 2) and opposite(3, 4)",
            "6 * 4!",
        ),
        (
            "coins 20 where count(H) > count(T)",
            "(2^20 - C(20, 10)) / 2",
        ),
        (
            "perm 8 where all((a, b) in pairs: (a + b) in odd)",
            "4! * 4! + 4! * 4!",
        ),
        (
            "numbers 100..999 where (it[1] + it[2]) mod 10 = it[3]",
            "9 * 10",
        ),
        ("perm 9 where avoids([1, 2, 3])", "C(18, 9) - C(18, 10)"),
        (
            "prob words 5 of {H: 0.75, T: 0.25} where count(H) = 3",
            "C(5, 3) * (3/4)^3 * (1/4)^2",
        ),
    ] {
        assert_eq!(explained(query)["formula"], formula, "{query}");
    }
}

#[test]
fn a_method_can_be_asked_for() {
    for (query, words, method) in [
        ("numbers 100..999 where has(7)", "cases", "cases"),
        (
            "coins 6 where count(H) = 2",
            "the complement",
            "the complement",
        ),
        (
            "distribute 9 identical into 3",
            "generating functions",
            "a generating function",
        ),
        (
            "perm 7 where first != 1 and last != 7",
            "inclusion-exclusion",
            "inclusion-exclusion",
        ),
        ("choose 2 of 4", "'listing'", "listing the cases"),
    ] {
        let worked = explained(&format!("{query} using {words}"));
        assert!(
            worked["method"].as_str().unwrap().contains(method),
            "{worked}"
        );
        assert_eq!(worked["value"], explained(query)["value"]);
    }
}

#[test]
fn a_method_that_does_not_apply_or_exist_is_named() {
    let ran = command(&[], "explain perm 6 using stars and bars");
    assert_eq!(ran.status, Some(0));
    assert!(
        ran.err.contains("no argument by stars and bars"),
        "{}",
        ran.err
    );
    assert!(ran.out.ends_with("6! = 720\n"));
    let ran = command(&[], "explain perm 6 using magic");
    assert!(ran.err.contains("`magic` is not a method"), "{}", ran.err);
    assert_eq!(command(&[], "let using = 3; perm using").out, "6\n");
}

#[test]
fn each_other_method_that_is_offered_can_be_had() {
    let mut offered = 0;
    for query in [
        "numbers 100..999 where has(7)",
        "perm 7 where first != 1 and last != 7",
        "perm 6 where not adjacent(1, 2)",
        "choose 5 of {men: 6 distinct, women: 4 distinct} where count(women) >= 2",
        "prob dice 4d6 where has(6)",
    ] {
        let text = command(&[], &format!("explain {query}")).out;
        let others = text
            .lines()
            .filter_map(|line| line.strip_prefix("Also works: "));
        for clause in others.flat_map(|line| line.split(", ")) {
            let ran = command(
                &[],
                &format!("explain {query} {}", clause.trim_matches('`')),
            );
            assert_eq!(ran.err, "", "{query} {clause}");
            offered += 1;
        }
    }
    assert!(offered >= 3);
}

#[test]
fn questions_are_read_in_words() {
    let queries = [
        "functions 1..3 -> a..d where unique",
        "paths king a4 -> d4",
        "let men = m1..m6; let women = w1..w4; choose 5 of men + women where count(women) >= 2",
        "perm {ann, bob, p1..p4} up to rotation where not adjacent(ann, bob)",
        "perm {boys: 4 distinct, girls: 3 distinct} where before(boys, girls)",
        "numbers 1000..9999 where unique and value mod 3 = 1 and first > last",
        "prob dice 2d6 where sum = 8 given first in even",
        "prob choose 5 of deck where shape(c in it: face(c)) = [3, 2]",
        "coins 10 where count(H) > count(T) and not contains('TT')",
        "words 4 of 1..6 where all((a, b) in pairs: (a + b) mod 2 = 1)",
        "words 5 of A..Z where not (has(vowels) or starts('B'))",
        "distribute 9 identical into {ann, bob, cy} where min >= 1 and ann < 4",
        "solutions x + y + z = 10 where x + 1 >= 2y",
        "mean max of dice 3d6",
    ];
    let read = |query: &str| {
        format!(
            "{query}\n  {}\n",
            explained(query)["reading"].as_str().unwrap()
        )
    };
    insta::assert_snapshot!(queries.map(read).concat());
}

#[test]
fn a_handout_draws_the_picture_beside_the_step() {
    for (query, mark) in [
        ("distribute 4 identical into 3", "<polygon"),
        (
            "perm {'<b>', x, y, z} where adjacent('<b>', x)",
            "&lt;b&gt; x",
        ),
        ("paths king a1 -> h1", ">mirrored<"),
        ("numbers 100..999 where unique and value in odd", "×"),
    ] {
        let html = ways::embed::html(&mut ways::Session::new(), &format!("explain {query}"));
        let html = html.outputs.concat();
        let (_, sketch) = html.split_once("<div class=\"sketch\"").unwrap();
        assert!(sketch.contains(mark), "{query}: {sketch}");
    }
}
