//! Whenever the product answers, the reference interpreter must give the same.

use std::cmp::Ordering;

use super::answer::Answer;
use super::generator;
use super::interpreter::{self, Stop};
use super::product;
use super::tally::{self, Verdict};

const CASES: u64 = 3000;

/// Queries that the first release got wrong, with their right answers. They hold the reference
/// itself to the specification.
const KNOWN: &[(&str, &str)] = &[
    (r#"perm "BANANA" where first < "M""#, "40"),
    (r#"words 3 of "ACEG" where it < "DOG""#, "32"),
    (r#"tuples x in "AEIOU", y in "BCD" where x < y"#, "3"),
    ("tuples p in (choose 2 of deck) where increasing(p)", "1326"),
    ("choose 2 of (groups 4 into [2,2])", "3"),
    (
        "distribute 4 into {ann, bob} where ann in {box(1), box(2)}",
        "12",
    ),
    ("tilings dominoes on 4x4 where has((a2, a1))", "18"),
    (
        "prob tuples a, b in (dice 2 of {0,0,1}) where sum(a) > sum(b)",
        "8/27",
    ),
    (
        "prob words 2 of (choose 1 of {1,1,1,2}) where it[1] = it[2]",
        "5/8",
    ),
    ("mean sum of dice 4 of {0: 0.1, 1: 0.6, 5: 0.3}", "42/5"),
];

#[test]
fn the_reference_gives_the_known_answers() {
    for (query, wanted) in KNOWN {
        let answer = interpreter::run(query).map(|answer| answer.to_string());
        assert_eq!(answer.as_deref(), Ok(*wanted), "{query}");
    }
}

#[test]
fn the_product_agrees_with_the_reference() {
    tally::run("reference", CASES, |chance| {
        let draft = generator::query(chance);
        let script = if chance.one_in(4) {
            draft.with_part_bound(chance)
        } else {
            draft.script()
        };
        let verdict = judge(&script);
        (script, verdict)
    });
}

fn judge(script: &str) -> Verdict {
    let expected = match interpreter::run(script) {
        Ok(expected) => Ok(expected),
        Err(Stop::Unsettled(reason)) => return Verdict::Unsettled(reason),
        Err(Stop::Mistake(reason)) => Err(reason),
        Err(Stop::Missing) => Err("something that does not exist"),
    };
    match (product::run(script), expected) {
        (Ok(answer), Ok(expected)) if expected.is_met_by(&answer) => Verdict::Agreed,
        (Ok(answer), Ok(expected)) => {
            Verdict::Failed(format!("gave {answer:.150}, not {expected:.150}"))
        }
        (Ok(answer), Err(_)) if holds_in_either_order(script, &answer) => {
            Verdict::Unsettled("an order that the answer does not depend on")
        }
        (Ok(answer), Err(reason)) => Verdict::Failed(format!("gave {answer:.150} for {reason}")),
        (Err(refusal), Err(_)) if !refusal.is_fault() => Verdict::RightlyRefused,
        (Err(refusal), _) => Verdict::Refused(refusal),
    }
}

/// The product need not compare two texts with no order, if other tests settle the answer.
fn holds_in_either_order(script: &str, answer: &Answer) -> bool {
    [Ordering::Less, Ordering::Greater]
        .into_iter()
        .all(|ordering| {
            let expected = interpreter::supposing(ordering, || interpreter::run(script));
            expected.is_ok_and(|expected| expected.is_met_by(answer))
        })
}
