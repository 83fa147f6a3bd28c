//! `explain`, through the command: its text, its JSON, and its formulas for published problems.

use serde_json::Value;

use super::command;

fn printed(format: &str, script: &str) -> String {
    let ran = command(&["--format", format], script);
    assert_eq!(ran.status, Some(0), "{script}: {}", ran.err);
    ran.out
}

/// The same script, with `explain` before its last statement.
fn explained(script: &str) -> String {
    let script = script.replace('\n', "; ");
    script
        .rsplit_once("; ")
        .map_or(format!("explain {script}"), |(earlier, last)| {
            format!("{earlier}; explain {last}")
        })
}

fn object(script: &str) -> Value {
    serde_json::from_str(&printed("json", &explained(script))).unwrap()
}

fn page(queries: &[&str]) -> String {
    queries
        .iter()
        .map(|query| {
            format!(
                "> {}\n{}\n",
                explained(query),
                printed("plain", &explained(query))
            )
        })
        .collect()
}

#[test]
fn the_textbook_arguments() {
    insta::assert_snapshot!(page(&[
        "numbers 1000..9999 where unique and value in odd",
        "let men = m1..m6; let women = w1..w4; choose 5 of men + women where count(women) >= 2",
        "perm \"MISSISSIPPI\"",
        "perm {ann, bob, p1..p4} where adjacent(ann, bob)",
        "let boys = b1..b3; perm {boys, g1..g5} up to rotation where apart(boys)",
        "solutions x + y + z = 10 where x >= 2 and y <= 3",
        "perm 5 where fixed = 0",
        "numbers 1..1000 where 2 divides value or 3 divides value",
        "paths lattice (0,0) -> (6,6) where all((x, y) in it: y <= x)",
        "words 10 of \"01\" where not contains(\"11\")",
        "solutions p + 5n + 10d = 25",
        "bracelets 6 of 3",
        "perm 4 of \"MISSISSIPPI\"",
        "place 4 rooks on 4x4 avoid {a1, b2, b3}",
    ]));
}

#[test]
fn arguments_nest() {
    insta::assert_snapshot!(page(&[
        "numbers 100..999 where has(7)",
        "perm \"DAUGHTER\" where not together(vowels)",
        "perm \"ARRANGE\" where apart(A) and apart(R)",
    ]));
}

#[test]
fn each_step_says_where_its_numbers_come_from() {
    insta::assert_snapshot!(page(&[
        "numbers 100..999 where unique and value in even",
        "perm 5 where it[1] not in {1, 2} and it[2] not in {2, 3} and it[3] not in {3, 4}",
        "prob dice 2d6 where sum = 8 given first in even",
        "solutions x + 2y = 9",
        "perm 6 where first = 1 or last = 6",
        "variance sum of dice 3d6",
        "variance count(H) of coins 10",
    ]));
}

#[test]
fn symmetries_have_their_usual_names() {
    insta::assert_snapshot!(page(&[
        "words 6 of 3 up to cube",
        "words 8 of 2 up to cube vertices",
        "words 9 of 2 up to symmetry of 3x3",
        "words 6 of 2 up to symmetry of 2x3",
        "words 4 of 2 up to [2, 3, 1, 4], [2, 1, 3, 4]",
        "perm 2 up to rotation and reflection",
        "words 2 of 3 up to reflection",
        "bracelets 1 of 3",
    ]));
}

#[test]
fn groups_by_their_cycles() {
    insta::assert_snapshot!(page(&[
        "words 4 of 3 up to (1 2 3 4), (2 4)",
        "grids 3x3 of 2 up to rotation",
        "words 6 of 2 up to rotation and relabeling",
        "words 6 of 3 up to relabeling",
    ]));
}

#[test]
fn surveys_and_tiles() {
    insta::assert_snapshot!(page(&[
        "values count(not tea and not coffee) of venn 100 into {tea, coffee} where \
         count(tea) = 60 and count(coffee) = 50 and count(tea and coffee) = 30",
        "venn 100 into {a, b} where a = 60 and b = 50 and count(a and b) = 30",
        "venn 100 into {a, b} where a = 60 and b = 50",
        "venn 100 into {a, b} where a = 70 and b = 60 and count(a and b) = 20",
        "tilings trominoes on 4x4",
        "tilings dominoes on 12x12",
    ]));
}

#[test]
fn named_people_and_kinds() {
    insta::assert_snapshot!(page(&[
        "perm 7 where before(1, 2) and before(1, 3) and first != 4",
        "perm 16 where all(i in 1..8: before(i, i + 8))",
        "perm 8 up to rotation where opposite(1, 2) and opposite(3, 4)",
        "choose 6 of \"MATHEMATICS\" where count(vowels) = 2",
        "distribute 12 identical into 4 where count(0) = 1",
        "words 10 of {-1, 1} where sum = 0 and all(s in sums: s >= 0)",
        "perm \"AABBCC\" where all((a, b) in pairs: a != b)",
        "words 8 of \"01\" where starts(\"1\") or ends(\"00\")",
        "prob dice 2d6 where sum >= 10 given first = 6",
    ]));
}

#[test]
fn the_king() {
    insta::assert_snapshot!(page(&[
        "paths king a4 -> d4",
        "paths king a1 -> h1",
        "paths king a1 -> h5"
    ]));
}

#[test]
fn verbs_and_arithmetic() {
    insta::assert_snapshot!(page(&[
        "prob dice 4d6 where has(6)",
        "prob choose 2 of {red: 3, blue: 2} where count(red) = 2",
        "nth 1000000 of perm 0..9",
        "rank [2, 4, 5] in choose 3 of 6",
        "mean count(aces) of choose 5 of deck",
        "(choose 2 of 5) * (perm 3)",
        "sum(k in 1..2: words k of 3)",
        "coins 3 by count(H)",
    ]));
}

#[test]
fn with_no_short_argument_it_says_so() {
    insta::assert_snapshot!(page(&["place 8 queens on 8x8", "place 6 queens on 6x6"]));
    assert_eq!(object("place 8 queens on 8x8")["formula"], Value::Null);
}

#[test]
fn json_has_five_keys() {
    let worked = object("perm \"MISSISSIPPI\"");
    let mut keys: Vec<&str> = worked
        .as_object()
        .unwrap()
        .keys()
        .map(String::as_str)
        .collect();
    keys.sort_unstable();
    assert_eq!(keys, ["formula", "method", "reading", "steps", "value"]);
    assert_eq!(
        [&worked["formula"], &worked["value"]],
        ["11! / (4! 4! 2!)", "34650"]
    );
}

#[test]
fn a_formula_avoids_the_users_names() {
    let worked = object("let f = 2; let n = 10; words n of f where not contains([1, 1])");
    let formula = worked["formula"].as_str().unwrap();
    assert!(
        formula
            .split(|letter: char| !letter.is_alphanumeric())
            .all(|word| word != "f" && word != "n"),
        "{formula}"
    );
    assert_eq!(printed("plain", formula), "144\n");
}

#[test]
fn an_items_name_stays_text() {
    let query = "perm {\"<b>&_$\": 2, x, y} where first = \"<b>&_$\"";
    assert!(printed("plain", &explained(query)).contains("Put <b>&_$ as the first item"));
    assert!(
        object(query)["steps"][0]
            .as_str()
            .unwrap()
            .contains("<b>&_$")
    );
    for format in ["markdown", "latex", "svg"] {
        // Markdown quotes the query in a code block, where it is text as it stands.
        let written = printed(format, &explained(query))
            .replace(&format!("```ways\n{}\n```", explained(query)), "");
        assert!(!written.contains("<b>&_$"), "{format}");
    }
}

#[test]
fn a_huge_family_has_a_short_explanation() {
    for query in [
        "perm 2000 where adjacent(1, 2)",
        "choose 3 of 10^18",
        "distribute 10^12 identical into 4",
    ] {
        let worked = object(query);
        assert_eq!(
            printed("plain", worked["formula"].as_str().unwrap()),
            printed("plain", query)
        );
        assert!(worked["steps"].to_string().len() < 1000, "{worked}");
    }
}

#[test]
fn most_published_problems_get_a_formula_that_gives_the_published_answer() {
    let cases = include_str!("cases/textbook.jsonl").lines();
    let cases: Vec<Value> = cases
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let mut formulas = 0;
    for case in &cases {
        let (worked, answer) = (
            object(case["query"].as_str().unwrap()),
            case["output"].as_str().unwrap(),
        );
        assert_eq!(worked["value"], answer.trim_end(), "{case}");
        if let Some(formula) = worked["formula"].as_str() {
            assert_eq!(printed("plain", formula), answer, "{case}: {formula}");
            assert_eq!(
                broken_rule(formula, case["query"].as_str().unwrap(), &worked),
                None,
                "{case}: {formula}"
            );
            formulas += 1;
        }
    }
    println!("{formulas} of {} problems have a formula", cases.len());
    assert!(
        formulas * 10 >= cases.len() * 9,
        "only {formulas} of {} have a formula",
        cases.len()
    );
}

#[test]
fn a_formula_that_breaks_a_rule_is_caught() {
    let broken = |formula| {
        broken_rule(
            formula,
            "let k = 4; perm k",
            &serde_json::json!({"steps": ["take 3"]}),
        )
    };
    assert_eq!(broken("sum(j in 0..4: C(4, j) * 3)"), None);
    for formula in [
        "(perm 4)",
        "sum(k in 0..4: k)",
        "sum(j in 0..4: if j = 3 then 1 else 0)",
        "4 * 6",
    ] {
        assert!(broken(formula).is_some(), "{formula}");
    }
}

/// What is wrong with a formula, beyond its value. 0 and 1 need no source.
fn broken_rule(formula: &str, query: &str, worked: &Value) -> Option<String> {
    const WORDS: &str = "let if then else and or in mod sum product C P binomial choose factorial multinomial catalan fib bell \
        motzkin derangements stirling1 stirling2 eulerian gcd lcm abs floor ceil isqrt min max";
    let pieces = |text: &'_ str, is_part: fn(char) -> bool| -> Vec<String> {
        text.split(|letter| !is_part(letter))
            .filter(|piece| !piece.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let (words, asked) = (
        pieces(formula, char::is_alphanumeric),
        pieces(query, char::is_alphanumeric),
    );
    let steps: Vec<&str> = worked["steps"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str)
        .collect();
    let sourced = pieces(&format!("0 1 {query} {}", steps.join(" ")), |letter| {
        letter.is_ascii_digit()
    });
    let is_own = |word: &String| word.chars().filter(|letter| letter.is_alphabetic()).count() == 1;
    let is_allowed = |word: &&String| match word.starts_with(|letter: char| letter.is_ascii_digit())
    {
        true => sourced.contains(word),
        false => {
            WORDS.split(' ').any(|known| known == *word) || is_own(word) && !asked.contains(word)
        }
    };
    let has_test = formula
        .rsplit("; ")
        .next()
        .is_some_and(|last| last.contains(['=', '<', '>']));
    words
        .iter()
        .find(|word| !is_allowed(word))
        .cloned()
        .or(has_test.then(|| "a test".to_owned()))
}

#[test]
fn each_method_in_the_manual_is_used_on_its_example() {
    let page = include_str!("../../docs/explain.md").replace("\r\n", "\n");
    let rows = page
        .split("\n## ")
        .find(|section| section.starts_with("Methods"))
        .unwrap()
        .lines();
    let rows: Vec<_> = rows
        .filter_map(|row| {
            row.strip_prefix("| ")?
                .strip_suffix("` |")?
                .split_once(" | `")
        })
        .collect();
    for (method, query) in &rows {
        let worked = object(query);
        assert!(
            worked["method"].as_str().unwrap().starts_with(method),
            "{worked}"
        );
    }
    assert!(!rows.is_empty());
}
