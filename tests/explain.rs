//! `explain`, through the command: its text, its JSON, and its formulas for published problems.

use serde_json::Value;

fn printed(format: &str, script: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ways"));
    let output = command.args(["--format", format]).write_stdin(script).output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The same script, with `explain` before its last statement.
fn explained(script: &str) -> String {
    let script = script.replace('\n', "; ");
    script.rsplit_once("; ").map_or(format!("explain {script}"), |(earlier, last)| format!("{earlier}; explain {last}"))
}

fn object(script: &str) -> Value {
    serde_json::from_str(&printed("json", &explained(script))).unwrap()
}

fn page(queries: &[&str]) -> String {
    queries.iter().map(|query| format!("> {}\n{}\n", explained(query), printed("plain", &explained(query)))).collect()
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
fn the_king() {
    insta::assert_snapshot!(page(&["paths king a4 -> d4", "paths king a1 -> h1", "paths king a1 -> h5"]));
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
    let mut keys: Vec<&str> = worked.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    assert_eq!(keys, ["formula", "method", "reading", "steps", "value"]);
    assert_eq!([&worked["formula"], &worked["value"]], ["11! / (4! 4! 2!)", "34650"]);
}

#[test]
fn a_formula_avoids_the_users_names() {
    let worked = object("let f = 2; let n = 10; words n of f where not contains([1, 1])");
    let formula = worked["formula"].as_str().unwrap();
    assert!(
        formula.split(|letter: char| !letter.is_alphanumeric()).all(|word| word != "f" && word != "n"),
        "{formula}"
    );
    assert_eq!(printed("plain", formula), "144\n");
}

#[test]
fn an_items_name_stays_text() {
    let query = "perm {\"<b>&_$\": 2, x, y} where first = \"<b>&_$\"";
    assert!(printed("plain", &explained(query)).contains("the 2 copies of <b>&_$ can"));
    assert!(object(query)["steps"][0].as_str().unwrap().contains("<b>&_$"));
    for format in ["markdown", "latex", "svg"] {
        assert!(!printed(format, &explained(query)).contains("<b>&_$"), "{format}");
    }
}

#[test]
fn a_huge_family_has_a_short_explanation() {
    for query in ["perm 2000 where adjacent(1, 2)", "choose 3 of 10^18", "distribute 10^12 identical into 4"] {
        let worked = object(query);
        assert_eq!(printed("plain", worked["formula"].as_str().unwrap()), printed("plain", query));
        assert!(worked["steps"].to_string().len() < 1000, "{worked}");
    }
}

#[test]
fn most_published_problems_get_a_formula_that_gives_the_published_answer() {
    let cases = include_str!("language/cases/textbook.jsonl").lines();
    let cases: Vec<Value> = cases.map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut formulas = 0;
    for case in &cases {
        let (worked, answer) = (object(case["query"].as_str().unwrap()), case["output"].as_str().unwrap());
        assert_eq!(worked["value"], answer.trim_end(), "{case}");
        if let Some(formula) = worked["formula"].as_str() {
            assert_eq!(printed("plain", formula), answer, "{case}: {formula}");
            formulas += 1;
        }
    }
    assert!(formulas * 10 >= cases.len() * 9, "only {formulas} of {} have a formula", cases.len());
}
