//! Answers in terms of n. An answer has many right spellings, so it is judged by its terms.
//!
//! To run the generator for longer and see its shares:
//! `WAYS_OPEN_QUERIES=2000 cargo test --release --test language open::no_proved -- --nocapture`

use std::collections::BTreeMap;
use std::time::Duration;

use ways::{Formula, FormulaKind, Limits, Session, Value};

use super::files;

/// The last value that a script prints, if it runs in good time.
fn value(script: &str) -> Option<Value> {
    let mut session = Session::new();
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs(60));
    session.set_limits(limits);
    let mut outcome = session.evaluate(script);
    outcome.outputs.pop().filter(|_| outcome.is_ok())
}

fn answer(script: &str) -> Option<Formula> {
    match value(script)? {
        Value::Formula(formula) => Some(*formula),
        other => panic!("{script} gave {other:?}"),
    }
}

/// Term n of an answer, by running its text.
fn term(answer: &Formula, n: i64) -> Option<Value> {
    let text = &answer.text;
    value(&match answer.form {
        FormulaKind::Closed => format!("let n = {n}; {text}"),
        FormulaKind::Recurrence => format!("{text}; a({n})"),
        FormulaKind::Series => format!("coeff x^{n} of ({text})"),
        _ => format!("{n}! * (coeff x^{n} of ({text}))"),
    })
}

/// Puts a word before the last statement of a script, and `for n` after it.
fn asking(form: &str, script: &str) -> String {
    let (definitions, query) = script.rsplit_once("; ").unwrap_or(("", script));
    format!("{definitions}\n{form} {query} for n")
}

/// The first size at which an answer is not the count: near its start, or past each constant.
fn first_wrong(answer: &Formula, script: &str) -> Option<i64> {
    let numbers = script.split(|letter: char| !letter.is_ascii_digit());
    let largest = numbers
        .filter_map(|digits| digits.parse::<i64>().ok())
        .filter(|number| *number < 50)
        .max();
    let beyond = answer.from.max(largest.unwrap_or(0));
    let sizes = [
        answer.from,
        answer.from + 1,
        beyond + 2,
        2 * beyond + 7,
        3 * beyond + 12,
    ];
    sizes.into_iter().find(|n| {
        let count = value(&format!("let n = {n}; {script}"));
        count.is_some() && term(answer, *n) != count
    })
}

#[test]
fn known_sequences_have_their_terms() {
    let mut failures = Vec::new();
    for line in files("open", "jsonl")
        .iter()
        .flat_map(|(_, text)| text.lines())
    {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let found = answer(case["query"].as_str().unwrap());
        let is_trap = case["status"] == "trap";
        let gives_terms = |answer: &Formula| {
            let mut terms = case["terms"].as_object().unwrap().iter();
            terms.all(|(n, right)| {
                let n = n.parse().unwrap();
                (is_trap && n < answer.from) || term(answer, n) == value(right.as_str().unwrap())
            })
        };
        let is_right = match &found {
            Some(answer) if answer.is_proved || case["status"] == "found" => gives_terms(answer),
            _ => is_trap,
        };
        failures.extend((!is_right).then(|| format!("{}: {found:?}", case["query"])));
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_route_proves_its_own_kind() {
    let mut failures = Vec::new();
    for script in files("open", "ways")
        .iter()
        .flat_map(|(_, text)| text.lines())
    {
        if script.is_empty() || script.starts_with('#') {
            continue;
        }
        match answer(&asking("formula", script)) {
            Some(answer) if answer.is_proved => {
                let wrong = first_wrong(&answer, script);
                failures.extend(wrong.map(|n| format!("{script}: {answer} is wrong at {n}")));
            }
            other => failures.push(format!("{script}: {other:?}")),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn two_names_give_one_formula() {
    for query in [
        "choose k of n",
        "compositions n into k",
        "perm n where fixed = k",
    ] {
        let formula = answer(&format!("formula {query} for n, k")).expect(query);
        for (n, k) in [(9, 4), (3, 11), (12, 12)] {
            let at = |text: &str| value(&format!("let n = {n}; let k = {k}; {text}")).expect(text);
            assert_eq!(at(&formula.text), at(query), "{query}: {formula}");
        }
    }
}

#[test]
fn too_few_cases_give_the_general_solution() {
    let general = answer("let a(n + 2) = 3a(n + 1) - 2a(n); formula a(n) for n").unwrap();
    let solution = format!("let c1 = 5; let c2 = 7; let b(n) = {general}");
    let claim = "assert b(n + 2) = 3b(n + 1) - 2b(n) for n in 0..9; b(1) != 2b(0) and b(1) != b(0)";
    assert_eq!(
        value(&format!("{solution}; {claim}")),
        Some(Value::Bool(true))
    );
}

/// Each family with the tests that suit it. `A` and `B` become small numbers, `K` a larger one, `M` a
/// modulus and `R` a relation.
const FAMILIES: &[(&[&str], &[&str])] = &[
    (
        &[
            "words n of 3",
            "dice n of 4",
            "words 2n + 1 of 3",
            "choose n of 3 with repeats",
        ],
        &[
            "count(A) R K",
            "count(A) mod M = 1",
            "contains([A, B])",
            "occurrences([A, B]) R A",
            "sum mod M = 0",
            "first R last",
            "it[K] = A",
            "max(runs) R A",
            "has(A)",
            "size R K",
            "count(A) R count(B)",
            "n R K",
        ],
    ),
    (
        &[
            "subsets n",
            "compositions n",
            "partitions n where max <= 4",
            "subsets 3..n",
        ],
        &[
            "has(K)",
            "size mod M = 0",
            "size R A",
            "all(odd)",
            "max R K",
            "count(even) R A",
            "first = A",
        ],
    ),
    (
        &[
            "choose 3 of n",
            "words 3 of n",
            "perm 3 of n",
            "tuples p in n, q in p..2n, r in 4",
            "necklaces 3 of n",
        ],
        &[
            "sum R n",
            "max R K",
            "has(K)",
            "first R it[2] + A",
            "sum mod M = 1",
            "distinct R 2",
            "2 * min R n",
            "has(n)",
        ],
    ),
    (
        &[
            "solutions x + 2y + 3z = n",
            "solutions x + y + z <= n",
            "compositions n into 3",
            "partitions n into 3",
        ],
        &[
            "first R K",
            "first R it[2]",
            "even(last)",
            "min R A",
            "max R K",
            "unique",
            "2 * last R n",
            "last mod M = 1",
        ],
    ),
    (
        &["perm n", "perm 2n"],
        &[
            "adjacent(A, K)",
            "before(A, B)",
            "pos(A) R K",
            "it[K] = A",
            "last != n",
            "apart(1, 2, n)",
            "pos(1) R pos(2) + A",
        ],
    ),
    (
        &["distribute n into 3"],
        &["min R A", "first R K", "last mod M = 0", "has(A)"],
    ),
];

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn test(&mut self, patterns: &[&str]) -> String {
        let pattern = self.pick(patterns);
        let filled = pattern.chars().map(|letter| match letter {
            'A' | 'B' => (1 + self.below(3)).to_string(),
            'K' => (4 + self.below(11)).to_string(),
            'M' => (2 + self.below(3)).to_string(),
            'R' => self.pick(&["=", "!=", "<", "<=", ">", ">="]).to_owned(),
            _ => letter.to_string(),
        });
        filled.collect()
    }

    fn query(&mut self) -> String {
        let (families, patterns) = self.pick(FAMILIES);
        let family = self.pick(families);
        let mut test = self.test(patterns);
        if self.below(2) == 0 {
            let join = self.pick(&["and", "or", "and not"]);
            test = format!("{test} {join} {}", self.test(patterns));
        }
        let verb = self.pick(&["", "", "", "", "prob ", "mean size of ", "mean sum of "]);
        format!("{verb}{family} where {test}")
    }
}

#[test]
fn no_proved_answer_differs_from_the_count() {
    let queries = std::env::var("WAYS_OPEN_QUERIES").map_or(30, |number| number.parse().unwrap());
    let mut shares: BTreeMap<&str, usize> = BTreeMap::new();
    let mut failures = Vec::new();
    for seed in 0..queries {
        let mut dice = Dice(seed);
        let query = dice.query();
        let form = dice.pick(&["formula", "formula", "recurrence", "series"]);
        let share = match answer(&asking(form, &query)) {
            Some(answer) if answer.is_proved => {
                let wrong = first_wrong(&answer, &query);
                failures.extend(wrong.map(|n| format!("{form} {query}: {answer} is wrong at {n}")));
                "proved"
            }
            Some(_) => "guessed",
            None => "not found",
        };
        println!("{share}: {form} {query}");
        *shares.entry(share).or_default() += 1;
    }
    println!("of {queries} queries: {shares:?}");
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    assert!(2 * shares["proved"] > shares.values().sum(), "{shares:?}");
}
