//! Measures, binders and arithmetic nested at random, where the simplifications of the automaton
//! meet one another.
//!
//! These conditions have no naive twin. `check` holds the search to plain listing, and every route
//! must agree with that.

use itertools::Itertools;

use super::chance::Chance;
use super::run::{self, Refusal};
use super::{is_picked, number_set};
use crate::counting::plan::{Route, forced};

const CASES: u64 = 250;

/// Families whose entries are small numbers, with the measures that only they have.
const FAMILIES: &[(&str, &[&str])] = &[
    ("perm 5", &["fixed", "cycles", "max(cycletype)"]),
    ("perm {3, 1, 2, 5, 4}", &["fixed", "cycles"]),
    ("perm {2, 4, 1, 6, 3, 5} where cycles in odd", &["cycles"]),
    ("perm 3 of 0..5", &["fixed"]),
    ("perm {1, 1, 2, 3, 3}", &["fixed"]),
    ("perm 0..3 of {2, 1, 2, 4}", &[]),
    ("words 4 of 3", &["fixed"]),
    ("words 0..4 of 0..2", &[]),
    ("words 3 of -2..2", &[]),
    ("words 5 of 0..2 up to rotation", &[]),
    ("words 4 of 3 up to reflection", &[]),
    ("perm {1, 1, 2, 3, 4} up to rotation and reflection", &[]),
    ("choose 3 of 8", &[]),
    ("choose 4 of 4 with repeats", &[]),
    ("subsets {1, 2, 2, 3, 5, 6}", &[]),
    ("numbers 0..150", &[]),
    ("numbers 100..299", &[]),
    ("tuples a, b, c in 1..5", &["a", "b", "c"]),
    ("tuples a in 1..6, b in a..6, c in 0..b", &["a", "b", "c"]),
    ("solutions a + b + 2c + d = 8", &["a", "b", "c", "d"]),
    ("solutions a + b + c <= 6", &["a", "b", "c"]),
    ("compositions 8", &[]),
    ("compositions 10 into 4", &[]),
    ("partitions 12", &[]),
    ("partitions 14 into 4", &[]),
    (
        "distribute 4 into 3",
        &[
            "box(1)",
            "sum(contents(2))",
            "count(b in boxes: has(even, b))",
        ],
    ),
    ("distribute 6 identical into 4", &[]),
    ("distribute 9 identical into 4 identical", &[]),
    ("groups 5", &["box(3)", "max(b in boxes: sum(b))"]),
];

// Each `{…}` in a pattern is a part to fill: a Number, a Test, a List, a Kind, a small number (S
// from 2, s from 1), an Index, or a new Variable with its source.
#[rustfmt::skip]
const MEASURES: &[&str] = &[
    "sum", "product", "min", "max", "size", "first", "last", "distinct", "value", "it[{I}]",
    "count({K})", "descents", "inversions", "pos({K})", "{s}",
];
#[rustfmt::skip]
const ARITHMETIC: &[&str] = &[
    "{N} + {N}", "{N} - {N}", "{N} * {N}", "{S} * {N}", "-{N}", "{N} mod {S}", "{N} mod {S}",
    "{N} mod {S}", "{N} / {S}", "{N}^2", "abs({N})", "floor({N} / {S})", "min({N}, {N})",
    "max({N}, {N})", "if {T} then {N} else {N}", "gcd({N}, 6)",
];
#[rustfmt::skip]
const OF_LISTS: &[&str] = &[
    "sum({L})", "product({L})", "min({L})", "max({L})", "size({L})", "distinct({L})",
    "count({K}, {L})", "{L}[{I}]", "it[{N}]", "count({N})",
];
const NUMBER_BINDERS: &[&str] = &[
    "sum({V}: {N})",
    "max({V}: {N})",
    "min({V}: {N})",
    "count({V}: {T})",
    "product({V}: {N})",
    "distinct({V}: {N})",
];
#[rustfmt::skip]
const COMPARISONS: &[&str] = &[
    "{N} = {N}", "{N} < {N}", "{N} <= {N}", "{N} != {N}", "{N} = {S}", "{N} > {S}", "{N} <= {S}",
    "{N} in {K}", "{N} not in {K}", "{S} divides {N}", "even({N})",
];
const TEST_BINDERS: &[&str] = &[
    "all({V}: {T})",
    "any({V}: {T})",
    "all({V}: {T})",
    "any({V}: {T})",
    "unique({V}: {N})",
];
const LOGIC: &[&str] = &[
    "{T} and {T}",
    "{T} or {T}",
    "not {T}",
    "{T} implies {T}",
    "{T} = {T}",
    "palindrome or {T}",
];
#[rustfmt::skip]
const OTHER_TESTS: &[&str] = &[
    "{N} in {L}", "{N} divides {N}", "has({K}, {L})", "all({K}, {L})", "has({N})", "unique({L})",
    "increasing({L})", "nonincreasing({L})", "{L} = {L}", "{L} = [{s}, {s}]", "adjacent({K}, {K})",
    "before({K}, {K})", "opposite({K}, {K})", "together({K})", "apart({K})", "contains([{s}, {s}])",
    "ends([{s}])", "palindrome", "unique", "nondecreasing",
];
const PLAIN_LISTS: &[&str] = &["it", "it[{s}..{S}]", "runs", "runs({K})", "sums", "shape"];
const MADE_LISTS: &[&str] = &[
    "{L}[{s}..{S}]",
    "reverse({L})",
    "sorted({L})",
    "shape({L})",
    "[{N}, {N}]",
    "[{V}: {N}]",
];
const SOURCES: &[&str] = &[
    "it", "it", "it", "{L}", "{L}", "{L}", "1..size", "1..{s}", "{N}..{s}",
];
const KINDS: &[&str] = &[
    "even",
    "odd",
    "prime",
    "square",
    "1",
    "2",
    "3",
    "1..2",
    "2..4",
    "{3, 1}",
    "{1, 2, 3}",
];

struct Writer<'a> {
    chance: &'a Chance,
    own_measures: &'a [&'a str],
}

impl Writer<'_> {
    fn fill(&self, pattern: &str, depth: usize, variables: &[String]) -> String {
        let mut text = String::new();
        let mut rest = pattern;
        let mut variables = variables.to_vec();
        while let Some(at) = rest
            .as_bytes()
            .windows(3)
            .position(|hole| hole[0] == b'{' && hole[2] == b'}')
        {
            text += &rest[..at];
            text += &self.part(&rest[at + 1..at + 2], depth, &mut variables);
            rest = &rest[at + 3..];
        }
        text + rest
    }

    fn part(&self, sort: &str, depth: usize, variables: &mut Vec<String>) -> String {
        let chance = self.chance;
        let any_of = |patterns: &[&str]| {
            self.fill(chance.pick(patterns), depth.saturating_sub(1), variables)
        };
        let is_leaf = depth == 0 || chance.one_in(5);
        match sort {
            "S" => chance.between(2, 5).to_string(),
            "s" => chance.between(1, 4).to_string(),
            "I" => chance.pick(&[1, 2, 3, 4, -1, -2]).to_string(),
            "K" => chance.pick(KINDS).to_owned(),
            "N" if is_leaf && !variables.is_empty() && !chance.one_in(3) => chance.pick(variables),
            "N" if is_leaf && !self.own_measures.is_empty() && chance.one_in(3) => {
                any_of(self.own_measures)
            }
            "N" if is_leaf => any_of(MEASURES),
            "N" => format!(
                "({})",
                any_of(chance.pick(&[ARITHMETIC, ARITHMETIC, OF_LISTS, NUMBER_BINDERS]))
            ),
            "T" if is_leaf => format!("({})", any_of(COMPARISONS)),
            "T" => format!(
                "({})",
                any_of(chance.pick(&[COMPARISONS, TEST_BINDERS, TEST_BINDERS, LOGIC, OTHER_TESTS]))
            ),
            "L" => any_of(if is_leaf || chance.one_in(3) {
                PLAIN_LISTS
            } else {
                MADE_LISTS
            }),
            _ => {
                let [one, other] = [0, 1].map(|more| format!("v{}", variables.len() + more));
                let (binding, names) = if chance.one_in(5) {
                    (format!("({one}, {other}) in pairs"), vec![one, other])
                } else {
                    (format!("{one} in {}", any_of(SOURCES)), vec![one])
                };
                variables.extend(names);
                binding
            }
        }
    }
}

#[test]
fn every_route_agrees_with_plain_listing_on_nested_conditions() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let cases = number_set("WAYS_CASES").unwrap_or(CASES);
    let mut failures = Vec::new();
    let mut answered = 0;
    for case in 0..cases {
        let chance = &Chance::seeded(&format!("nesting {seed} {case}"));
        let (family, own_measures) = chance.pick(FAMILIES);
        let verb = chance.pick(&[
            "F where {T}",
            "F where {T}",
            "F by {N}",
            "F where {T} by {N}",
            "mean {N} of F",
        ]);
        let query = Writer {
            chance,
            own_measures,
        }
        .fill(verb, 2 + chance.below(3), &[])
        .replace('F', family);
        match check(&query) {
            Ok(has_answer) => answered += u64::from(has_answer),
            Err(fault) => failures.push(format!("{query}\n    {fault}")),
        }
    }
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures.iter().take(60).join("\n")
    );
    assert!(
        answered * 2 > cases,
        "only {answered} of {cases} queries have an answer"
    );
}

/// Says whether the query has an answer.
fn check(query: &str) -> Result<bool, String> {
    match forced(Route::Search, || {
        run::lines(&format!("check {query}"), None)
    })
    .0
    {
        Err(Refusal::Panic) => return Err("panicked".to_owned()),
        Err(Refusal::Error(message)) if message.contains("plain listing differ") => {
            return Err(message);
        }
        Err(Refusal::Error(_)) => return Ok(false),
        Ok(_) => {}
    }
    let lines = |query: &str| {
        run::lines(query, None).map_err(|refusal| match refusal {
            Refusal::Error(message) => message,
            Refusal::Panic => "panicked".to_owned(),
        })
    };
    let is_family = !query.contains(" by ") && !query.starts_with("mean");
    let sample = format!("sample 2 of {query} seed 1");
    let answers = || (lines(query), is_family.then(|| lines(&sample)));
    let wanted = forced(Route::Search, answers).0;
    let routes = Route::all()
        .into_iter()
        .filter(|route| is_picked("WAYS_ROUTES", &format!("{route:?}")));
    for route in routes.map(Some).chain([None]) {
        let got = route.map_or_else(answers, |route| forced(route, answers).0);
        if got != wanted {
            return Err(format!(
                "with {route:?} forced: got {got:?}, wanted {wanted:?}"
            ));
        }
    }
    Ok(true)
}
