//! Equal forms of one condition must meet: in the answer, in the route, and roughly in the steps.
//!
//! The sizes are far beyond listing, so a spelling that misses its route runs out of steps.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::chance::Chance;
use super::{number_set, run};
use crate::counting::budget::{Budget, Caps};
use crate::counting::fault::Fault;
use crate::counting::plan::{Route, last_taken};

const CASES: u64 = 2;
/// Steps are counted in calls of a budget's monitor, which come every so many polls.
const MOST_STEPS: u64 = 20_000;
/// One spelling may take so many times the steps of another, and so many more for being read.
const MOST_RATIO: u64 = 8;
const STEPS_TO_READ: u64 = 300;

/// A family and its equal conditions. In them, n is an even number from 20 to 30, and k is from 2
/// to 5.
const EQUALS: &[(&str, &[&str])] = &[
    (
        "words n of 40",
        &[
            "unique",
            "distinct = size",
            "all(i in 1..n, j in i+1..n: it[i] != it[j])",
            "all(i in 1..n, j in 1..n: i = j or it[i] != it[j])",
        ],
    ),
    (
        "words n of 40",
        &[
            "max(shape) <= k",
            "all(d in 1..40: count(d) <= k)",
            "all(x in it: count(x) < k + 1)",
            "all(c in shape: c <= k)",
        ],
    ),
    ("words n of 40", &["palindrome", "it = reverse(it)"]),
    ("words n of 40", &["nondecreasing", "sorted(it) = it"]),
    (
        "words n of 9",
        &[
            "it[1..n/2] != it[n/2+1..n]",
            "not it[n/2+1..n] = it[1..n/2]",
            "any(i in 1..n/2: it[i] != it[i + n/2])",
        ],
    ),
    (
        "words n of 12",
        &[
            "count(first) = k and count(it[2]) = 1",
            "count(it[n-1]) = k and count(last) = 1",
        ],
    ),
    (
        "perm n",
        &[
            "inversions = 9k",
            "count(i in 1..n, j in i+1..n: it[i] > it[j]) = 9k",
        ],
    ),
    (
        "perm n",
        &[
            "all(x in it: it[it[x]] = x)",
            "all(i in 1..n: it[it[i]] = i)",
            "all(c in cycletype: c divides 2)",
        ],
    ),
    (
        "perm n",
        &[
            "all((a, b) in pairs: abs(a - b) != k)",
            "all(i in 1..n-1: abs(it[i] - it[i+1]) != k)",
            "not any((a, b) in pairs: a + k = b or b + k = a)",
        ],
    ),
    (
        "subsets n",
        &[
            "all(a in it: a + k not in it)",
            "all(a in it, b in it: b - a != k)",
            "all(a in 1..n: not (has(a) and has(a + k)))",
        ],
    ),
    ("partitions 5n", &["unique", "distinct = size"]),
    ("partitions 5n", &["max = size + k", "first - k = size"]),
    (
        "words 100n of {-1, 1}",
        &["min(sums) >= -k", "all(s in sums: s >= -k)"],
    ),
    (
        "choose 3 of 1..50n",
        &[
            "it[1] + it[2] > it[3]",
            "2max < sum",
            "last - first < it[2]",
        ],
    ),
    (
        "tuples a, b in 1..10^k * n",
        &[
            "a + b in even and a < 2b",
            "2 divides a - b and 2b > a",
            "a mod 2 = b mod 2 and a + 1 <= 2b",
        ],
    ),
];

#[derive(Debug)]
struct Work {
    answer: Result<Vec<String>, String>,
    route: Option<Route>,
    steps: u64,
}

#[test]
fn equal_forms_take_one_route_and_about_as_many_steps() {
    let seed = number_set("WAYS_SEED").unwrap_or(1);
    let mut failures = Vec::new();
    for (row, (family, conditions)) in EQUALS.iter().enumerate() {
        for case in 0..number_set("WAYS_CASES").unwrap_or(CASES) {
            let chance = Chance::seeded(&format!("{seed} {row} {case}"));
            let n = 2 * chance.between(10, 15);
            let k = chance.between(2, 5);
            let query = |test: &str| format!("let n = {n}; let k = {k}; {family} where {test}");
            let plain = work_of(&query(conditions[0]));
            for condition in *conditions {
                let query = query(&disguised(condition, &chance));
                let work = work_of(&query);
                let is_alike = work.answer == plain.answer
                    && work.route == plain.route
                    && work.steps <= MOST_RATIO * plain.steps + STEPS_TO_READ;
                if !is_alike || work.answer.is_err() {
                    failures.push(format!("{query}\n    {work:?}, beside {plain:?}"));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The condition under two laws of logic, none of which changes it.
fn disguised(condition: &str, chance: &Chance) -> String {
    const LAWS: &[&str] = &[
        "@",
        "not not (@)",
        "(@) and k > 0",
        "k = 0 or (@)",
        "k > 0 implies (@)",
        "all(once in 1..1: @)",
    ];
    let inner = chance.pick(LAWS).replace('@', condition);
    chance.pick(LAWS).replace('@', &inner)
}

fn work_of(query: &str) -> Work {
    let steps = Arc::new(AtomicU64::new(0));
    let counted = steps.clone();
    let budget = Budget::monitored(Caps::default(), move |_| {
        match counted.fetch_add(1, Ordering::Relaxed) {
            ..MOST_STEPS => Ok(()),
            _ => Err(Fault::limit("it took too many steps")),
        }
    });
    let answer = budget.enter(|| run::printed(query, &Default::default()));
    Work {
        answer,
        route: last_taken(),
        steps: steps.load(Ordering::Relaxed),
    }
}
